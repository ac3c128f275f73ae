"""Walks and swaps."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict, Unpack, overload

from . import _core
from ._options import Cell, Grid, Moves, Size, Wrap, check_keys, geometry, grid_text, size_text


class CountOptions(TypedDict, total=False):
    size: Size
    moves: Moves
    wrap: Wrap
    no_reuse: bool
    mod: int
    lang: str
    ignore_accents: bool
    time_limit: float | None
    threads: int


@overload
def count(grid: Grid, string: str, **options: Unpack[CountOptions]) -> int: ...  # type: ignore[overload-overlap]
@overload
def count(grid: Grid, string: Sequence[str], **options: Unpack[CountOptions]) -> list[int]: ...
def count(
    grid: Grid, string: str | Sequence[str], **options: Unpack[CountOptions]
) -> int | list[int]:
    """The exact number of walks that spell a string, or each string of a list.

    The options are `size`, `moves`, `wrap`, `no_reuse`, `mod`, `lang`, `ignore_accents`,
    `threads` and `time_limit`, which is 60 seconds with `no_reuse` and raises StoppedError.
    """
    check_keys(options, CountOptions.__annotations__)
    reuse = not options.get("no_reuse")
    counts = _core.count(
        (grid_text(grid), size_text(options.get("size"))),
        [string] if isinstance(string, str) else list(string),
        geometry(options.get("moves", "king"), options.get("wrap", False)),
        (options.get("lang"), options.get("ignore_accents", False)),
        (reuse, options.get("mod")),
        _core.Limits(options.get("time_limit", None if reuse else 60), options.get("threads")),
    )
    numbers = [int.from_bytes(digits, "little") for digits in counts]
    return numbers[0] if isinstance(string, str) else numbers


@dataclass(frozen=True)
class Swap:
    """Two cells to swap, and the `length` and the ends of the longest `run` that it leaves."""

    length: int
    swap: tuple[Cell, ...]
    run: tuple[Cell, ...]


def cells(pairs: Sequence[Sequence[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)


def best_swaps(
    grid: Grid, *, top: int, size: Size | None = None, time_limit: float | None = None
) -> list[Swap]:
    """The `top` swaps of adjacent, different tiles that leave the longest runs."""
    limits = _core.Limits(time_limit, 1)
    found = json.loads(_core.best_swaps((grid_text(grid), size_text(size)), top, limits))
    return [Swap(swap["length"], cells(swap["swap"]), cells(swap["run"])) for swap in found]


def best_swap(grid: Grid, *, size: Size | None = None) -> Swap | None:
    """The swap that leaves the longest run, or None if no two adjacent tiles differ."""
    return next(iter(best_swaps(grid, top=1, size=size)), None)
