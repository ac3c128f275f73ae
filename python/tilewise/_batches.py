"""Hands a batch of boards to the native scorer, in the cheapest form that holds it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import ArgumentError, InputError
from ._tiles import are_numbers, as_letters, decoded, is_missing, tile_text
from ._types import Boards

Array = NDArray[Any]
Scores = NDArray[np.int64]

# The native scorer takes these types of number as they are.
_NATIVE_TYPES = frozenset(map(np.dtype, (np.uint8, np.uint32, np.int64)))
_CHARACTER_TYPES = frozenset(map(np.dtype, ("S1", "<U1", ">U1")))


def score_batch(
    scorer: _core.Scorer, boards: Boards, size: str | None, context: _core.Context
) -> Scores:
    if not hasattr(boards, "__array__"):
        return _score_items(scorer, boards, size, context)

    array = np.asarray(boards)
    if array.ndim > 0 and len(array) == 0:
        return np.zeros(0, np.int64)
    if array.ndim not in (1, 2, 3) or array.size == 0 or array.dtype.kind not in "iufSUTO":
        raise InputError(f"an array of {array.dtype} with shape {array.shape} holds no boards")
    if isinstance(boards, np.ma.MaskedArray) and np.ma.is_masked(boards):
        array = np.array(boards.tolist(), object)

    if array.ndim == 1:
        return _score_strings(scorer, array, size, context)
    if array.ndim == 2 and array.shape[1] == 1 and array.dtype.kind in "SUTO":
        return _score_strings(scorer, array[:, 0], size, context)
    if array.dtype.kind in "iu":
        return _score_numbers(scorer, _native(array), size, context)
    if array.dtype in _CHARACTER_TYPES:
        return _score_characters(scorer, array, size, context)

    indexes, texts = _distinct_tiles(array)
    if all(len(text) == 1 for text in texts):
        return _score_characters(scorer, np.array(texts)[indexes], size, context)
    in_rows = as_boards(indexes, size)
    if in_rows is None:
        raise _misfit(indexes.shape[1], size)
    return scorer.of_listed_tiles(in_rows, texts, context)


def _score_items(
    scorer: _core.Scorer, boards: Any, size: str | None, context: _core.Context
) -> Scores:
    if isinstance(boards, str | bytes):
        raise InputError("give a list of boards; solve takes a single one")
    items = list(boards)
    try:
        return scorer.of_strings(items, size, context)
    except TypeError:
        # Checking each item beforehand would slow down the usual case, where all are strings.
        texts = [_board_text(item, number) for number, item in enumerate(items, 1)]
    return scorer.of_strings(texts, size, context)


def _board_text(board: object, number: int) -> str:
    if isinstance(board, str):
        return board
    if isinstance(board, bytes):
        return decoded(board)
    raise ArgumentError(
        f"line {number}: a board is a string, not {board!r:.40};"
        " tiles go in an array of the shape (boards, cells) or (boards, rows, columns)"
    )


def _score_strings(
    scorer: _core.Scorer, boards: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores an array with a string for each board."""
    text = _stored_text(boards)
    if text is None:
        return _score_items(scorer, boards.tolist(), size, context)
    return scorer.of_padded_strings(text, len(text) // len(boards), size, context)


def _stored_text(strings: Array) -> str | None:
    """The array's memory as text, if each string takes the same number of characters there."""
    if strings.dtype.kind == "U":
        codec = "utf-32-be" if strings.dtype.str[0] == ">" else "utf-32-le"
        return strings.tobytes().decode(codec)
    if strings.dtype.kind == "S" and (stored := strings.tobytes()).isascii():
        return stored.decode()
    return None


def _score_numbers(
    scorer: _core.Scorer, numbers: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores an array of code points, or of 0 to 25."""
    in_rows = as_boards(numbers, size)
    scores = None if in_rows is None else scorer.of_numbers(in_rows, context)
    if scores is not None:
        return scores
    least = int(numbers.min())
    first_letter, _ = _core.letters_of([least, int(numbers.max())])
    code_points = numbers.astype(np.uint32) + max(0, ord(first_letter) - least)
    return _score_cut_text(scorer, code_points, size, context)


def _score_characters(
    scorer: _core.Scorer, characters: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores an array with one character in each item."""
    if characters.dtype.kind == "U":
        codes = _native(characters.astype("=U1", copy=False).view(np.uint32))
    else:
        codes = _native(characters.view(np.uint8))
        if not codes.tobytes().isascii():
            raise InputError("an array of single bytes holds only ASCII tiles")

    in_rows = as_boards(codes, size)
    may_be_padded = codes.ndim == 2 and size is None
    scores = None if in_rows is None else scorer.of_characters(in_rows, may_be_padded, context)
    if scores is not None:
        return scores
    return _score_cut_text(scorer, codes.astype(np.uint32, copy=False), size, context)


def _score_cut_text(
    scorer: _core.Scorer, code_points: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores boards' text that was cut into characters, with its slashes, padding or `qu`."""
    if code_points.ndim == 3:
        size = f"{code_points.shape[1]}x{code_points.shape[2]}"
    rows = code_points.reshape(len(code_points), -1)
    return _score_strings(scorer, rows.view(f"U{rows.shape[1]}")[:, 0], size, context)


def _native(numbers: Array) -> Array:
    """The same numbers as the native part needs them: of a type that it takes, and in one block."""
    if numbers.dtype not in _NATIVE_TYPES:
        if numbers.dtype.kind == "u" and numbers.dtype.itemsize == 8:
            # A number that is too large for the signed type must stay too large for a tile.
            numbers = np.minimum(numbers, 2**32)
        numbers = numbers.astype(np.int64)
    flags = numbers.flags
    return numbers if flags.c_contiguous and flags.aligned else numbers.copy("C")


def _distinct_tiles(tiles: Array) -> tuple[Array, list[str]]:
    """The texts of the different tiles, and an array of indexes into them."""
    items = tiles.reshape(-1).tolist()
    try:
        index_of = {tile: index for index, tile in enumerate(dict.fromkeys(items))}
    except TypeError:
        raise InputError("a tile is a string or a number, not a list") from None
    indexes = np.fromiter(map(index_of.__getitem__, items), np.uint32).reshape(tiles.shape)

    distinct = list(index_of)
    if are_numbers(distinct):
        return indexes, as_letters(distinct)
    for tile in distinct:
        if not isinstance(tile, str | bytes) and not is_missing(tile):
            raise InputError(
                f"tiles must be all text or all whole numbers, and one is {tile!r};"
                " drop any column that holds no tiles, such as an index"
            )
    return indexes, [tile_text(tile) for tile in distinct]


def as_boards(tiles: Array, size: str | None) -> Array | None:
    """The array as (boards, rows, columns), unless its boards make neither `size` nor a square."""
    if tiles.ndim == 3:
        return tiles
    boards, cells = tiles.shape
    if size is None:
        rows = columns = math.isqrt(cells)
    else:
        rows, columns = _core.parse_size(size)
    return tiles.reshape(boards, rows, columns) if rows * columns == cells else None


def _misfit(cells: int, size: str | None) -> InputError:
    if size is not None:
        return InputError(f"a board has {cells} tiles, but the size given is {size}")
    remedy = f'give the rows and columns, as in size="1x{cells}"'
    return InputError(f"a board has {cells} tiles, which make no square; {remedy}")
