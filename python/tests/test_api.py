import _thread
import doctest
import pickle
import signal
import threading
from pathlib import Path

import numpy as np
import pytest

import tilewise


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.failed == 0 and result.attempted > 15


def test_a_grid_comes_in_any_form(tmp_path):
    (tmp_path / "grid.csv").write_text("c,a\r\nt,s\r\n", "utf-16")
    forms = ["ca/ts", ["ca", "ts"], [["c", "a"], ["t", "s"]], np.array([list("ca"), list("ts")])]
    for grid in [*forms, tmp_path / "grid.csv"]:
        words = tilewise.solve(grid, dictionary=["Cats", "dog"]).words
        assert words == (tilewise.Word("Cats", 1, ((0, 0), (0, 1), (1, 0), (1, 1))),)
    assert tilewise.best_swap([[110, 7], [7, 110]]).length == 2
    assert tilewise.best_swap("aa/aa") is None


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: tilewise.solve("abc/de"), ValueError, "row 2 has 2 tiles"),
        (lambda: tilewise.solve("abcd", wrapp=True), TypeError, "unknown option 'wrapp'"),
        (lambda: tilewise.solve("abcd", rules="x"), tilewise.InputError, "choose from boggle"),
        (lambda: tilewise.solve("abcd", threads=0), tilewise.InputError, "threads"),
        (lambda: tilewise.score(["abcd", "abc"]), tilewise.InputError, "line 2"),
        (lambda: tilewise.score(np.array([[1, 2, 3, 99]])), tilewise.InputError, "0 to 25"),
        (lambda: tilewise.Dictionary.load("none.txt"), FileNotFoundError, "none.txt: no such"),
        (lambda: tilewise.generate(size="2x2", require="garden"), tilewise.ImpossibleError, "long"),
        (lambda: tilewise.count("aa/aa", "aa", time_limit=0), TimeoutError, "time limit"),
        (lambda: tilewise.Level("size = '2x2'"), tilewise.Error, "missing key"),
    ],
)
def test_errors_are_ordinary_exceptions(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_lists_levels_and_results_can_be_pickled():
    def copy(value):
        return pickle.loads(pickle.dumps(value))

    assert list(copy(tilewise.Dictionary(["Straße", "a,b"]))) == ["Straße", "a,b"]
    assert copy(tilewise.Level.example("pond")).text == tilewise.Level.example("pond").text
    results = [
        tilewise.solve("cats"),
        tilewise.best_swap("ab/ba"),
        tilewise.generate(seed=1),
        tilewise.optimize("2x2", runs=1, seed=1),
        tilewise.prove("2x2"),
        tilewise.playtest("pond", games=20, seed=1),
    ]
    assert copy(results) == results


def test_results_draw_themselves():
    assert "&lt;b&gt;" in tilewise.solve("[<b>]a/ts")._repr_svg_()
    assert "<polyline" in tilewise.playtest("pond", games=20, seed=1)._repr_svg_()


@pytest.mark.parametrize(
    "call",
    [
        lambda: tilewise.optimize(runs=10**9),
        lambda: tilewise.generate(words=9000, time_limit=None),
        lambda: tilewise.prove("4x4", at_least=4000),
        lambda: tilewise.playtest("pond", games=10**15),
        lambda: tilewise.count("a" * 64, "a" * 40, no_reuse=True, time_limit=None),
    ],
)
def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(call):
    # A process that a shell starts in the background ignores Ctrl-C until it asks for it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        call()


def test_a_search_keeps_to_its_alphabet_and_says_what_it_missed():
    found = tilewise.optimize("2x2", alphabet="aest", runs=1, target=999, seed=1)
    assert not found.complete and set(found[0].board) == set("aest/")
    proof = tilewise.prove("2x2", alphabet="aest", shard=(1, 2))
    assert (proof.alphabet, proof.shard) == ("aest", "1/2")
