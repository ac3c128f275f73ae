"""Tiles as callers hold them: in lists, NumPy arrays and data frames."""

import numbers
from collections.abc import Iterable
from typing import Any

import numpy as np

from . import _core
from ._errors import ArgumentError, InputError

HOLE = "."

# Each row is its text, or a list of its tiles as they came.
Rows = list[str | list[Any]]


def is_missing(value: object) -> bool:
    """Whether this is None, NaN, or the missing value of NumPy or pandas."""
    if type(value) in (str, int):
        return False
    if value is None or value is np.ma.masked:
        return True
    try:
        return not isinstance(value, Iterable) and bool(value != value)
    except TypeError:
        # Only pandas' NA cannot say whether it equals itself.
        return True


def whole_number(value: object) -> int | None:
    """A column of whole numbers turns to floats when one is missing, so 3.0 counts."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        return None
    return int(float(value)) if float(value).is_integer() else None


def decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        raise InputError(f"{text[:40]!r} is not UTF-8") from None


def tile_text(tile: object) -> str:
    """A number is the tile of its digits, and a missing value is a hole."""
    if isinstance(tile, str):
        return tile
    if type(tile) is int:
        return str(tile)
    if isinstance(tile, bytes):
        return decoded(tile)
    if is_missing(tile):
        return HOLE
    if isinstance(tile, Iterable):
        raise InputError(f"a tile is a string or a number, not a {type(tile).__name__}")
    if isinstance(tile, numbers.Integral) and not isinstance(tile, bool):
        return str(int(tile))
    number = whole_number(tile)
    return str(tile if number is None else number)


def are_numbers(tiles: Iterable[object]) -> bool:
    """Whether every tile is a whole number or is missing."""
    return all(whole_number(tile) is not None or is_missing(tile) for tile in tiles)


def as_letters(tiles: list[Any]) -> list[str]:
    """The letters that numbers stand for. A missing one is a hole."""
    present = [int(tile) for tile in tiles if not is_missing(tile)]
    # Clamping keeps a number within 64 bits, and as wrong as it was.
    letters = iter(_core.letters_of([max(-1, min(number, 2**32)) for number in present]))
    return [HOLE if is_missing(tile) else next(letters) for tile in tiles]


def listed_rows(grid: Any) -> str | Rows:
    """A grid's text, or its rows."""
    if hasattr(grid, "__array__") and not isinstance(grid, str | bytes):
        # A data frame iterates over its column names, and a masked array lists None where masked.
        grid = np.asanyarray(grid).tolist()
    if isinstance(grid, str | bytes):
        return tile_text(grid)
    if not isinstance(grid, Iterable):
        raise ArgumentError(f"a grid is text, a path, or a list or array of rows, not {grid!r}")
    rows: Rows = []
    for number, row in enumerate(grid, 1):
        if isinstance(row, str | bytes):
            rows.append(tile_text(row))
        elif isinstance(row, Iterable) and row is not np.ma.masked:
            rows.append(list(row))
        else:
            raise ArgumentError(f"row {number} is {row!r}; a row is a string or a list of tiles")
    return rows


def rows_of(grid: object) -> str | list[str | list[str]]:
    """A grid as a request takes it."""
    rows = listed_rows(grid)
    if isinstance(rows, str):
        return rows
    return [row if isinstance(row, str) else list(map(tile_text, row)) for row in rows]


def has_only_numbers(rows: Rows) -> bool:
    return all(not isinstance(row, str) and are_numbers(row) for row in rows)


def with_numbers_as_letters(rows: Rows) -> Rows:
    letters = iter(as_letters([tile for row in rows for tile in row]))
    return [[next(letters) for _ in row] for row in rows]
