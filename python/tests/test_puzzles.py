"""Daily boards, a game in play, word searches and printing."""

import pickle

import pytest

import tilewise

DAILY = {"common": "english", "min_length": 4}


def test_daily_boards_meet_their_conditions_in_common_words():
    boards = tilewise.generate(
        5, words=(40, 60), longest=(9, None), all_tiles_used=True, seed=1, **DAILY
    )
    everyday = set(tilewise.Dictionary.common_english())
    for puzzle in tilewise.puzzles(boards, **DAILY):
        assert all(word.common == (word.word in everyday) for word in puzzle.words)
        assert puzzle.words == tilewise.solve(puzzle.board, **DAILY).words
        start = puzzle.progress()
        assert 40 <= start.left <= 60
        assert max(start.left_by_length) >= 9
        assert all(uses > 0 for row in start.uses for uses in row)


def test_a_game_can_be_played_to_its_end_by_hints():
    puzzle = tilewise.Puzzle(
        "ca/ts", dictionary=["cat", "cats", "act", "tas"], common=["cat", "cats"]
    )
    puzzle = pickle.loads(pickle.dumps(puzzle))
    found = ["TAS", "dog"]
    while hint := puzzle.progress(found, reveal=9).hint:
        found.append(puzzle.check(hint.path).word)
    assert found[2:] == ["cat", "cats"]
    zeros = ((0, 0), (0, 0))
    assert puzzle.progress(found) == tilewise.Progress(2, 1, 0, {}, zeros, zeros, None, ("dog",))


def test_a_refused_path_has_its_reason():
    puzzle = tilewise.Puzzle("cat/x.s", block=["tax"])
    refused = puzzle.check([(0, 0), (0, 2)])
    assert not refused
    assert (refused.reason, refused.cell) == ("not adjacent", (0, 2))
    assert puzzle.check([(0, 2), (0, 1), (1, 0)]).reason == "blocked"
    with pytest.raises(tilewise.InputError, match="row, column"):
        puzzle.check([(0, -1)])


def test_a_word_search_keeps_its_phrases_and_prints_after_pickling(tmp_path):
    (tmp_path / "words.txt").write_text("ice cream\nQueen's\n")
    made = tilewise.word_search(
        ["<b>"], dictionary=tmp_path / "words.txt", directions=["e", "s"], message="hi", seed=1
    )
    [puzzle] = pickle.loads(pickle.dumps(made))
    assert [word.word for word in puzzle.words] == ["<b>", "ice cream", "Queen's"]
    [queens] = tilewise.solve(puzzle.board, dictionary=["queens"]).words
    assert len(queens.path) == 6
    page = tilewise.html(puzzle, title="A & B", paper="letter")
    assert "A &amp; B" in page
    assert "&lt;b&gt;" in page
    assert "size: letter" in page


def test_words_that_do_not_fit_name_a_size():
    with pytest.raises(tilewise.ImpossibleError, match='size="8x8"'):
        tilewise.word_search(["elephant"], size=(5, 5))


def test_a_qu_tile_is_drawn_as_qu():
    assert ">Qu<" in tilewise.solve("qi/ts").svg()
    assert ">Qu<" in tilewise.svg(tilewise.Puzzle("qi/ts"))
    assert ">Qu<" not in tilewise.solve("qi/ts", rules="plain").svg()
