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
_NATIVE_TYPES = (np.dtype(np.uint8), np.dtype(np.uint32), np.dtype(np.int64))


def score_batch(
    scorer: _core.Scorer, boards: Boards, size: str | None, context: _core.Context
) -> Scores:
    if isinstance(boards, list | tuple) or not hasattr(boards, "__array__"):
        return _score_items(scorer, boards, size, context)

    array = np.asarray(boards)
    if array.ndim > 0 and len(array) == 0:
        return np.zeros(0, np.int64)
    if array.ndim not in (1, 2, 3) or array.size == 0 or array.dtype.kind not in "iufSUTO":
        raise InputError(f"an array of {array.dtype} with shape {array.shape} holds no boards")
    if isinstance(boards, np.ma.MaskedArray) and np.ma.is_masked(boards):
        array = np.array(boards.tolist(), object)

    is_column = array.ndim == 2 and array.shape[1] == 1 and array.dtype.kind in "SUTO"
    if array.ndim == 1 or is_column:
        return _score_strings(scorer, array.reshape(-1), size, context)
    if array.dtype.kind in "iu":
        return _score_numbers(scorer, _native(array), size, context)
    if array.dtype.str[1:] in ("S1", "U1"):
        return _score_characters(scorer, array, size, context)

    indexes, texts = _distinct_tiles(array)
    if all(len(text) == 1 for text in texts):
        return _score_characters(scorer, np.array(texts)[indexes], size, context)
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
    if numbers.ndim == 2 and _is_cut_text(numbers, size):
        least = int(numbers.min())
        first_letter, _ = _core.letters_of([least, int(numbers.max())])
        code_points = numbers.astype(np.uint32) + max(0, ord(first_letter) - least)
        return _score_strings(scorer, _joined(code_points, "U"), size, context)
    return scorer.of_numbers(_in_rows(numbers, size), context)


def _score_characters(
    scorer: _core.Scorer, characters: Array, size: str | None, context: _core.Context
) -> Scores:
    """Scores an array with one character in each item."""
    kind = characters.dtype.kind
    if kind == "U":
        codes = _native(characters.astype("=U1", copy=False).view(np.uint32))
    else:
        codes = _native(characters.view(np.uint8))
        if codes.max() > 127:
            raise InputError("an array of single bytes holds only ASCII tiles")

    if codes.ndim == 2:
        is_padded = size is None and not codes[:, -1].all()
        if is_padded or _is_cut_text(codes, size):
            return _score_strings(scorer, _joined(codes, kind), size, context)
    return scorer.of_tiles(_in_rows(codes, size), None, context)


def _is_cut_text(codes: Array, size: str | None) -> bool:
    """Whether rows hold boards' text, with slashes, brackets or a `qu`, and not a tile an item."""
    return _board_shape(codes.shape[1], size) is None or _core.has_punctuation(codes[np.newaxis])


def _joined(codes: Array, kind: str) -> Array:
    """Each row of bytes (kind "S") or code points ("U") as one string."""
    return codes.view(f"{kind}{codes.shape[1]}").reshape(-1)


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
