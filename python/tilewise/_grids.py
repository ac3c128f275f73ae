"""Walks, swaps and cascades."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack, overload

from . import _core
from ._options import check_keys, make_request, or_no_limit
from ._results import cells
from ._types import Cell, CountOptions, Grid, Size


@overload
def count(grid: Grid, string: str, **options: Unpack[CountOptions]) -> int: ...  # type: ignore[overload-overlap]
@overload
def count(grid: Grid, string: Sequence[str], **options: Unpack[CountOptions]) -> list[int]: ...
def count(
    grid: Grid, string: str | Sequence[str], **options: Unpack[CountOptions]
) -> int | list[int]:
    """The exact number of walks that spell a string, or each string of a list.

    The options are `size`, `moves`, `wrap`, `no_reuse`, `mod`, `lang`, `ignore_accents`, `fold`,
    `encoding`, `threads` and `time_limit`, which is 60 seconds with `no_reuse` and raises
    StoppedError.
    """
    check_keys(options, CountOptions)
    context = _core.Context(
        time_limit=or_no_limit(options["time_limit"]) if "time_limit" in options else None,
        threads=options.get("threads"),
        encoding=options.get("encoding"),
    )
    request = make_request(context, grid=grid, strings=string, **options)
    counts = [int.from_bytes(digits, "little") for digits in _core.count(request, context)]
    return counts[0] if isinstance(string, str) else counts


@dataclass(frozen=True)
class Swap:
    """Two cells to swap, and the `length` and the ends of the longest `run` that it leaves."""

    length: int
    swap: tuple[Cell, ...]
    run: tuple[Cell, ...]


def best_swaps(
    grid: Grid,
    *,
    top: int,
    size: Size | None = None,
    time_limit: float | None = None,
    encoding: str | None = None,
) -> list[Swap]:
    """The `top` swaps of adjacent, different tiles that leave the longest runs."""
    context = _core.Context(time_limit=time_limit, threads=1, encoding=encoding)
    found = _core.best_swaps(make_request(context, grid=grid, size=size, top=top), context)
    return [Swap(swap["length"], cells(swap["swap"]), cells(swap["run"])) for swap in found]


def best_swap(grid: Grid, *, size: Size | None = None, encoding: str | None = None) -> Swap | None:
    """The swap that leaves the longest run, or None if no two adjacent tiles differ."""
    swaps = best_swaps(grid, top=1, size=size, encoding=encoding)
    return swaps[0] if swaps else None


@dataclass(frozen=True)
class Move:
    """A swap that makes a run, and the tiles that its cascade clears with no refill."""

    swap: tuple[Cell, ...]
    cleared: int


def moves(
    grid: Grid,
    *,
    top: int | None = None,
    size: Size | None = None,
    time_limit: float | None = _core.TIME_LIMIT,
    threads: int | None = None,
    encoding: str | None = None,
) -> list[Move]:
    """Every legal swap of a grid of any tiles, the one that clears most first."""
    context = _core.Context(time_limit=or_no_limit(time_limit), threads=threads, encoding=encoding)
    found = _core.moves(make_request(context, grid=grid, size=size, top=top), context)
    return [Move(cells(move["swap"]), move["cleared"]) for move in found]


@dataclass(frozen=True)
class Settled:
    """A grid at rest: rows of tiles, with None for an empty cell and "." for a hole."""

    board: tuple[tuple[str | None, ...], ...]
    cleared: int


def settle(
    grid: Grid,
    *,
    size: Size | None = None,
    time_limit: float | None = None,
    encoding: str | None = None,
) -> Settled:
    """Clears every run and lets the tiles fall, with no refill, until there is no run."""
    context = _core.Context(time_limit=time_limit, threads=1, encoding=encoding)
    report = _core.settle(make_request(context, grid=grid, size=size), context)
    return Settled(tuple(map(tuple, report["board"])), report["cleared"])
