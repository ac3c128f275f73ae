"""What version 0.1.0 of the package promised to the programs that use it.

The files in `release/` hold that version's answers, and are never rewritten to make a test pass.
Modules may gain names, functions optional parameters, results fields, and dicts keys. The wording
of errors, the optimiser's path and the games of any bot but the random one are free to change.
"""

import dataclasses
import doctest
import inspect
import pickle
import pkgutil
from pathlib import Path

import numpy as np
import pytest
from distributed import Client

import tilewise
import tilewise.dask
import tilewise.gym

DATA = Path(__file__).parent / "release"
SIGNATURES = (DATA / "signatures.txt").read_text().splitlines()
WORDS = ["ate", "eat", "seat", "teas"]

# The keywords that functions take through `**options`, each with a value that is valid.
RULE_OPTIONS = {
    "dictionary": WORDS,
    "block": ["zoo"],
    "block_offensive": False,
    "rules": "word-hunt",
    "min_length": 4,
    "lang": "tr",
    "ignore_accents": True,
}
WORD_OPTIONS = RULE_OPTIONS | {"reuse": True, "moves": "hex", "wrap": "columns"}
PLAN_OPTIONS = WORD_OPTIONS | {"template": "??/??", "alphabet": "aest", "require": "teas"}
DICE_OPTIONS = {"dictionary": WORDS, "size": "2x2", "dice": "modern"}
# Those options leave "seat" and "teas", at 400 points each.
SCORE_WITH_OPTIONS = 800


@pytest.fixture(scope="module")
def client():
    options = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None}
    with Client(processes=False, n_workers=1, **options) as client:
        yield client


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


def test_public_names():
    names = {
        tilewise: """Batch Dictionary Error ImpossibleError InputError Level Notable Proof Ranked
            Ranking Report Scorer Solution StoppedError Swap Word best_swap best_swaps count
            generate optimize playtest prove score solve""",
        tilewise.gym: "Match3Env Match3VectorEnv",
        tilewise.dask: "optimize playtest prove",
    }
    for module, released in names.items():
        for name in released.split():
            assert name in module.__all__
            assert hasattr(module, name)
    assert isinstance(tilewise.__version__, str)
    assert (Path(tilewise.__file__).parent / "py.typed").exists()


def test_exceptions():
    assert issubclass(tilewise.Error, Exception)
    assert issubclass(tilewise.InputError, tilewise.Error)
    assert issubclass(tilewise.InputError, ValueError)
    assert issubclass(tilewise.ImpossibleError, tilewise.Error)
    assert issubclass(tilewise.StoppedError, tilewise.Error)
    assert issubclass(tilewise.StoppedError, TimeoutError)
    for name in ("Error", "InputError", "ImpossibleError", "StoppedError"):
        error_class = getattr(tilewise, name)
        copy = through_pickle(error_class("cause"))
        assert type(copy) is error_class
        assert str(copy) == "cause"


@pytest.mark.parametrize("line", SIGNATURES, ids=lambda line: line.partition("(")[0])
def test_signatures(line):
    """The constructor of a result class stands for its fields and their order."""
    name, _, parameters = line.removesuffix(")").partition("(")
    function = pkgutil.resolve_name(name)
    released = inspect.signature(eval(f"lambda {parameters}: None")).parameters
    actual = inspect.signature(function).parameters

    for position, old in enumerate(released.values()):
        assert old.name in actual
        new = actual[old.name]
        assert new.kind in (old.kind, new.POSITIONAL_OR_KEYWORD), old.name
        if old.default is not old.empty:
            assert new.default == old.default, old.name
        if old.kind is not old.KEYWORD_ONLY:
            assert list(actual).index(old.name) == position

    # A new field needs no default, since it is the package that builds results.
    if dataclasses.is_dataclass(function):
        return
    for new in actual.values():
        is_variadic = new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
        is_optional = is_variadic or new.default is not new.empty
        assert new.name in released or is_optional, new.name


def test_solving_takes_every_word_option():
    assert tilewise.solve("at/es", **WORD_OPTIONS).score == SCORE_WITH_OPTIONS
    assert tilewise.score(["at/es"], **WORD_OPTIONS)[0] == SCORE_WITH_OPTIONS
    assert tilewise.Scorer(**WORD_OPTIONS).score(["at/es"])[0] == SCORE_WITH_OPTIONS


def test_proofs_take_every_rule_option(client):
    assert tilewise.prove("2x2", **RULE_OPTIONS).at_least == SCORE_WITH_OPTIONS
    assert tilewise.dask.prove(client, "2x2", **RULE_OPTIONS).at_least == SCORE_WITH_OPTIONS


@pytest.mark.parametrize("options", [PLAN_OPTIONS, DICE_OPTIONS])
def test_searches_take_every_plan_option(options, client):
    assert len(tilewise.generate(seed=1, **options)) == 1
    assert len(tilewise.optimize(seed=1, runs=1, top=1, **options)) == 1
    assert len(tilewise.dask.optimize(client, seed=1, runs=1, top=1, **options)) == 1


def fields(result, names):
    """The named fields as a tuple. The repr of a whole result would change with a new field."""
    return tuple(getattr(result, name) for name in names.split())


def array(value):
    """An array's type, shape and content, in a form that every version of NumPy prints alike."""
    return value.dtype.name, value.shape, value.tolist()


def raised(function, *arguments, **options):
    """The name of the exception that a call raises. Its wording is free to change."""
    try:
        function(*arguments, **options)
    except (tilewise.Error, OSError, TypeError) as error:
        return type(error).__name__
    return None


@pytest.mark.parametrize("name", ["words", "grids", "search", "match3", "gym", "dask"])
def test_results(name, client, tmp_path, monkeypatch):
    """The examples compare reprs, so a list never passes for a tuple, nor 1.0 for 1."""
    monkeypatch.chdir(tmp_path)
    names = {"tilewise": tilewise, "np": np, "Path": Path, "client": client}
    helpers = {"fields": fields, "array": array, "raised": raised}
    outcome = doctest.testfile(
        str(DATA / f"{name}.txt"),
        module_relative=False,
        globs=names | helpers,
        optionflags=doctest.NORMALIZE_WHITESPACE | doctest.DONT_ACCEPT_TRUE_FOR_1,
        encoding="utf-8",
    )
    assert outcome.attempted > 0
    assert outcome.failed == 0


def sample_results():
    return [
        tilewise.solve("at/es", dictionary=WORDS),
        tilewise.best_swap("CCP/CCP/PPC"),
        tilewise.generate(size="2x2", dictionary=WORDS, seed=1),
        tilewise.optimize(template="te/a?", dictionary=["teas"], runs=1, top=1, seed=1),
        tilewise.prove("2x2", dictionary=WORDS),
        tilewise.playtest("meadow", games=10, bot="random", seed=1),
    ]


def test_results_are_frozen_dataclasses_that_pickle():
    for result in sample_results():
        assert through_pickle(result) == result
        assert dataclasses.replace(result) == result
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, dataclasses.fields(result)[0].name, None)
        if not isinstance(result, tilewise.Report):
            assert hash(result) == hash(dataclasses.replace(result))


def test_word_lists_levels_and_scorers_pickle():
    assert list(through_pickle(tilewise.Dictionary(WORDS))) == WORDS
    assert through_pickle(tilewise.Level.example("pond")).name == "Pond"
    scorer = through_pickle(tilewise.Scorer(dictionary=WORDS, rules="word-hunt"))
    assert scorer.score(["at/es"]).tolist() == [1000]


def test_an_empty_list_of_words_to_block_or_require_is_none():
    for empty in ([], (), ""):
        assert tilewise.solve("at/es", dictionary=WORDS, block=empty).count == len(WORDS)
        assert len(tilewise.generate(size="2x2", dictionary=WORDS, require=empty)) == 1


def test_an_argument_of_the_wrong_type_is_a_type_error():
    for call in (
        lambda: tilewise.solve("at/es", min_length="4"),
        lambda: tilewise.solve(None),
        lambda: tilewise.score([1], dictionary=WORDS),
    ):
        with pytest.raises(TypeError):
            call()


def test_the_scorers_that_the_release_pickled_open():
    scorers = pickle.loads((DATA / "scorers.pickle").read_bytes())
    assert [scorer.score(["at/es"]).tolist() for scorer in scorers] == [[900], [14]]


def test_the_pickles_of_the_release_open():
    """The file holds `sample_results()`, a word list and a level."""
    stored = pickle.loads((DATA / "results.pickle").read_bytes())
    solution, swap, batch, ranking, proof, report, words, level = stored
    assert solution.words[0].word == "seat"
    assert solution.svg(solution.words[0]).startswith("<svg")
    assert swap.length == 3
    assert batch.seed == 1
    assert ranking[0].board == "te/as"
    assert proof.boards[0].score == 4
    assert report.games == 10
    assert report.svg().startswith("<svg")
    assert list(words) == WORDS
    assert level.name == "Pond"
