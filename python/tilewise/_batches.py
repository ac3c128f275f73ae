"""Hands a batch of boards to the native scorer, in the cheapest form that holds it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError
from ._tiles import are_numbers, as_letters, decoded, is_missing, tile_text
from ._types import Boards

Array = NDArray[Any]
Scores = NDArray[np.int64]

# The native scorer takes these types of number as they are.
_NATIVE_TYPES = (np.dtype(np.uint8), np.dtype(np.uint32), np.dtype(np.int64))


def score_batch(
    scorer: _core.Scorer, boards: Boards, size: str | None, context: _core.Context
) -> Scores:
    if isinstance(boards, list | tuple) or not hasattr(boards, "__array__"):
        return _score_items(scorer, boards, size, context)

    array = np.asanyarray(boards)
    if array.ndim > 0 and len(array) == 0:
        return np.zeros(0, np.int64)
    if array.ndim not in (1, 2, 3) or array.size == 0 or array.dtype.kind not in "iufSUTO":
        raise InputError(f"an array of {array.dtype} with shape {array.shape} holds no boards")
    if isinstance(array, np.ma.MaskedArray):
        array = np.array(array.tolist(), object) if np.ma.is_masked(array) else array.data

    is_column = array.ndim == 2 and array.shape[1] == 1 and array.dtype.kind in "SUTO"
    if array.ndim == 1 or is_column:
        return _score_strings(scorer, array.reshape(-1), size, context)
    if array.dtype.kind in "iu":
        numbers = array if array.dtype in _NATIVE_TYPES else _widened(array)
        return scorer.of_numbers(_in_rows(numbers, size), context)
    if array.dtype.str[1:] in ("S1", "U1"):
        return _score_characters(scorer, array, size, context)
    indexes, texts = _distinct_tiles(array)
    return scorer.of_tiles(_in_rows(indexes, size), texts, context)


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
    raise InputError(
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


def _score_characters(
    scorer: _core.Scorer, characters: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores an array with one character in each item."""
    if characters.dtype.kind == "U":
        codes = characters.astype("=U1", copy=False).view(np.uint32)
    else:
        codes = characters.view(np.uint8)
        if codes.max() > 127:
            raise InputError("an array of single bytes holds only ASCII tiles")

    # Strings that were cut into characters may hold slashes, a `qu`, or padding at their end.
    if codes.ndim == 2:
        is_padded = size is None and not codes[:, -1].all()
        if is_padded or _board_shape(codes.shape[1], size) is None:
            whole = f"{characters.dtype.str[:2]}{codes.shape[1]}"
            strings = np.ascontiguousarray(characters).view(whole).reshape(-1)
            return _score_strings(scorer, strings, size, context)
    return scorer.of_tiles(_in_rows(codes, size), None, context)


def _widened(numbers: Array) -> Array:
    """The same numbers in a native type. One that is too large to fit stays too large."""
    if numbers.dtype.kind == "u" and numbers.dtype.itemsize == 8:
        numbers = np.minimum(numbers, 2**32)
    return numbers.astype(np.int64)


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
            raise InputError(f"the tiles are all text or all whole numbers, but one is {tile!r}")
    return indexes, [tile_text(tile) for tile in distinct]


def _board_shape(cells: int, size: str | None) -> tuple[int, int] | None:
    """The rows and columns of a board of so many cells: those of `size`, or else of a square."""
    side = math.isqrt(cells)
    rows, columns = (side, side) if size is None else _core.parse_size(size)
    return (rows, columns) if rows * columns == cells else None


def _in_rows(tiles: Array, size: str | None) -> Array:
    """The array in the shape (boards, rows, columns)."""
    if tiles.ndim == 3:
        return tiles
    boards, cells = tiles.shape
    shape = _board_shape(cells, size)
    if shape is None and size is None:
        remedy = f'give the rows and columns, as in size="1x{cells}"'
        raise InputError(f"a board has {cells} tiles, which make no square; {remedy}")
    if shape is None:
        raise InputError(f"a board has {cells} tiles, but the size given is {size}")
    return tiles.reshape(boards, *shape)
