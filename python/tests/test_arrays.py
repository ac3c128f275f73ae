"""Arrays and data frames are read as they are meant, or refused."""

import textwrap

import numpy as np
import pandas as pd
import pytest

import tilewise

BOARDS = ["perslatgsineters", "quitabcdefghijkl", "xxxxxxxxxxxxxxxx"]
SCORES = [tilewise.solve(board).score for board in BOARDS]
TILES = np.array([list(board) for board in BOARDS])
CODE_POINTS = TILES.view(np.uint32)
LETTERS = CODE_POINTS.astype(int) - ord("a")
SCORER = tilewise.Scorer()

# The first board, with a hole for its second tile.
HOLED_SCORE = tilewise.solve("p.rs/latg/sine/ters").score
IS_SECOND_TILE = np.arange(16) == 1

SLASHED = np.array([list("/".join(textwrap.wrap(board, 4))) for board in BOARDS])


def field_of_records(tiles):
    """The same tiles, with a byte between boards, as a packed file has them."""
    records = np.zeros(len(tiles), [("flag", "u1"), ("tiles", tiles.dtype, tiles.shape[1:])])
    records["tiles"] = tiles
    return records["tiles"]


BATCHES = {
    "list": BOARDS,
    "tuple": tuple(BOARDS),
    "list of bytes": [board.encode() for board in BOARDS],
    "padded strings": np.array(BOARDS, "U20"),
    "big-endian strings": np.array(BOARDS, ">U16"),
    "bytes": np.array(BOARDS, "S"),
    "objects": np.array(BOARDS, object),
    "every other string": np.repeat(BOARDS, 2)[::2],
    "column": np.array(BOARDS)[:, None],
    "column of objects": np.array(BOARDS, object)[:, None],
    "series": pd.Series(BOARDS, index=[5, 6, 7]),
    "frame of boards": pd.DataFrame({"cats": BOARDS}),
    "characters": TILES,
    "big-endian characters": TILES.astype(">U1"),
    "characters with slashes": SLASHED,
    "objects with slashes": SLASHED.astype(object),
    "code points with slashes": SLASHED.view(np.uint32).astype(np.uint8),
    "characters in records": field_of_records(TILES),
    "numbers in records": field_of_records(LETTERS),
    "column-major numbers": np.asfortranarray(LETTERS),
    "chararray": np.char.array(TILES),
    "padded characters": np.array(BOARDS, "U25").view("U1").reshape(3, 25),
    "wide tiles": TILES.astype("U2"),
    "byte tiles": TILES.astype("S1"),
    "wide byte tiles": TILES.astype("S2"),
    "object tiles": TILES.astype(object),
    "transposed": TILES.reshape(3, 4, 4).transpose(0, 2, 1),
    "code points": CODE_POINTS,
    "code points as bytes": CODE_POINTS.astype(np.uint8),
    "0 to 25": LETTERS,
    "0 to 25, narrow": LETTERS.astype(np.int8),
    "0 to 25, unsigned": LETTERS.astype(np.uint64),
    "0 to 25, big-endian": LETTERS.astype(">i8"),
    "0 to 25 as objects": LETTERS.astype(object),
    "code points as objects": CODE_POINTS.astype(object),
    "mask of nothing": np.ma.array(LETTERS, mask=False),
    "frame of tiles": pd.DataFrame(TILES, columns=list("catsdogsbirdfish")),
    "frame of numbers": pd.DataFrame(LETTERS),
}


@pytest.mark.parametrize("name", BATCHES)
@pytest.mark.parametrize("time_limit", [None, 60], ids=["on this thread", "on a pool"])
def test_a_batch_comes_in_any_form(name, time_limit):
    scores = SCORER.score(BATCHES[name], time_limit=time_limit)
    assert scores.dtype == np.int64
    assert scores.tolist() == SCORES


def test_an_iterator_long_tiles_and_no_boards():
    assert SCORER.score(iter(BOARDS)).tolist() == SCORES
    assert tilewise.score(np.array([[["th", "é", "s"]]]), dictionary=["thés"]).tolist() == [1]
    assert tilewise.score(np.array([list("thés")]), size="1x4", dictionary=["thés"]).tolist() == [1]
    assert SCORER.score([]).shape == SCORER.score(np.array([])).shape == (0,)


@pytest.mark.parametrize("board", ["pers/latg", "pers,latg", "quits", "[th]e/an"])
def test_text_that_was_cut_into_characters_is_still_text(board):
    expected = [tilewise.solve(board).score]
    assert expected != [0]
    characters = np.array([list(board)])
    for boards in (characters, characters.astype(object), characters.view(np.uint32)):
        assert SCORER.score(boards).tolist() == expected


def test_a_large_array_scores_as_its_strings_do_and_names_a_faulty_board():
    letters = np.random.default_rng(1).integers(0, 26, (5000, 16))
    strings = ["".join(chr(ord("a") + letter) for letter in board) for board in letters]
    assert SCORER.score(letters).tolist() == SCORER.score(strings).tolist()
    oblong = SCORER.score(letters.reshape(-1, 2, 8))
    assert oblong.tolist() == SCORER.score(strings, size="2x8").tolist()
    tiles = np.array([list(board) for board in strings], "U3")
    tiles[:, 0] = "th"
    long_strings = ["[th]" + board[1:] for board in strings[:100]]
    assert SCORER.score(tiles[:100]).tolist() == SCORER.score(long_strings).tolist()
    tiles[[3000, 4500], 5] = "a b"
    with pytest.raises(tilewise.InputError, match="line 3001: row 2, column 2"):
        SCORER.score(tiles)


def with_hole(tiles, missing):
    holed = tiles[0].astype(object)
    holed[1] = missing
    return holed


HOLED = {
    "None": with_hole(TILES, None),
    "nan": with_hole(TILES, np.nan),
    "NA": with_hole(TILES, pd.NA),
    "empty string": with_hole(TILES, "").astype("U1"),
    "None among numbers": with_hole(LETTERS, None),
    "nan among floats": with_hole(LETTERS, np.nan).astype(float),
    "masked character": np.ma.array(TILES[0], mask=IS_SECOND_TILE),
    "masked number": np.ma.array(LETTERS[0], mask=IS_SECOND_TILE),
}


@pytest.mark.parametrize("name", HOLED)
def test_a_missing_tile_is_a_hole(name):
    assert HOLED_SCORE not in SCORES
    assert SCORER.score(HOLED[name].reshape(1, 16)).tolist() == [HOLED_SCORE]
    assert tilewise.solve(HOLED[name].reshape(4, 4)).score == HOLED_SCORE
    assert tilewise.solve(list(HOLED[name].reshape(4, 4))).score == HOLED_SCORE


@pytest.mark.parametrize(
    ("boards", "cause"),
    [
        ([BOARDS[0], None], "line 2: a board is a string, not None"),
        (np.array([BOARDS[0], None]), "line 2: a board is a string, not None"),
        (np.array([BOARDS[0], np.nan], object), "line 2: a board is a string, not nan"),
        (pd.Series([BOARDS[0], None]), "line 2: a board is a string"),
        (np.ma.array(BOARDS, mask=[0, 1, 0]), "line 2: a board is a string"),
        (LETTERS[0], "line 1: a board is a string, not 15"),
        (np.array([["a", "b", "c", 3]], object), "all text or all whole numbers"),
        (np.array([[0.5, 1, 2, 3]]), "all text or all whole numbers"),
        (np.array([[1, 2, 3, 99]], object), "0 to 25"),
        (np.array([[97, 98, 99, 2**64 - 1]], np.uint64), "code points"),
        (np.array([[97, 98, 99, 0xD800]]), "row 2, column 2"),
        (np.ones((1, 4), bool), "holds no boards"),
        (np.ones((1, 2, 2, 2), int), "holds no boards"),
        (np.ones((1, 5), int), 'size="1x5"'),
        (np.full((1, 5), "th"), 'size="1x5"'),
        (BOARDS[0], "a list of boards"),
    ],
)
def test_a_batch_that_cannot_be_meant_is_refused(boards, cause):
    with pytest.raises(tilewise.InputError, match=cause):
        SCORER.score(boards)


GRIDS = {
    "rows": ["pers", "latg", "sine", "ters"],
    "rows of bytes": np.array(["pers", "latg", "sine", "ters"], "S"),
    "bytes": BOARDS[0].encode(),
    "byte tiles": TILES[0].reshape(4, 4).astype("S1"),
    "characters": TILES[0].reshape(4, 4),
    "frame": pd.DataFrame(TILES[0].reshape(4, 4), columns=list("cats")),
    "0 to 25": LETTERS[0].reshape(4, 4),
    "code points as objects": CODE_POINTS[0].reshape(4, 4).astype(object),
    "board of a batch": TILES[0],
    "board of a batch of numbers": LETTERS[0],
    "row of a frame": pd.DataFrame(TILES).iloc[0],
    "item of an array": np.array(BOARDS)[0],
}


@pytest.mark.parametrize("name", GRIDS)
def test_a_grid_comes_in_any_form(name):
    assert tilewise.solve(GRIDS[name]).board == "pers/latg/sine/ters"


def test_a_flat_array_takes_its_size():
    assert tilewise.solve(np.array(["qu", "i", "t"]), size="1x3").longest == "quit"
    assert tilewise.solve(TILES[0], size=(2, 8)).board == "perslatg/sineters"


def test_a_table_is_not_taken_for_its_column_names():
    table = pd.DataFrame({"word": ["cat"]})
    for call in (
        lambda: tilewise.solve("ca/ts", dictionary=table),
        lambda: tilewise.solve("ca/ts", block=table),
        lambda: tilewise.count("ca/ts", table),
    ):
        with pytest.raises(tilewise.InputError, match="one column"):
            call()
    assert tilewise.solve("ca/ts", dictionary=table["word"]).longest == "cat"


def test_numbers_are_digits_where_digits_can_be_meant():
    with pytest.warns(tilewise.InputWarning, match="tiles of digits"):
        assert tilewise.solve([[1, 2], [3, 4]], dictionary=["124"]).count == 1
    assert tilewise.count(np.array([[1, 2], [2, 1]]), "12") == 4
    assert tilewise.best_swap(pd.DataFrame([[110, 7], [7, 110]])).length == 2


@pytest.mark.parametrize(
    "grid", [None, 5, ["ab", None], [[True, False]], TILES.reshape(3, 4, 4), LETTERS[0, :5]]
)
def test_a_grid_that_cannot_be_meant_is_refused(grid):
    with pytest.raises(tilewise.InputError):
        tilewise.solve(grid)
