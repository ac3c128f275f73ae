"""What a word game needs while it is played: checking a path, and hints."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from . import _core
from ._errors import InputError
from ._options import Request, check_keys, make_request, or_no_limit
from ._results import cells, from_report
from ._types import Cell, Grid, PuzzleOptions, Size
from ._words import PuzzleWord, grid_request

TileCounts = tuple[tuple[int | None, ...], ...]


@dataclass(frozen=True)
class Check:
    """The `word` that a path spells, or else the `reason`. It is true if there is a word.

    A reason is "no tile", "not adjacent", "not straight" or "tile reused", each with the first
    `cell` at fault; or "too short", "blocked" or "not a word". A path over a blank may spell
    `others` too.
    """

    word: str | None
    points: int
    common: bool
    reason: str | None = None
    cell: Cell | None = None
    others: tuple["Check", ...] = ()

    def __bool__(self) -> bool:
        return self.word is not None


@dataclass(frozen=True)
class Hint:
    """The first `letters` of a word of `length` letters, and the `path` that spells those."""

    length: int
    letters: str
    path: tuple[Cell, ...]


@dataclass(frozen=True)
class Progress:
    """How a game stands. All but `bonus_found` and `unknown` speak of common words.

    `starts` and `uses` count, for each tile, the words that are left and can start on it or pass
    through it; a hole has None. `unknown` is what was given as found, but is no word of the puzzle.
    """

    found: int
    bonus_found: int
    left: int
    left_by_length: dict[int, int]
    starts: TileCounts
    uses: TileCounts
    hint: Hint | None
    unknown: tuple[str, ...]


class Puzzle:
    """A solved board. It keeps no state of a game, so one serves any number of players.

    It takes the options of `solve`. For many boards, `puzzles` is quicker.
    """

    _native: _core.Puzzle
    _request: Request

    def __init__(
        self,
        grid: Grid,
        *,
        size: Size | None = None,
        time_limit: float | None = _core.TIME_LIMIT,
        **options: Unpack[PuzzleOptions],
    ) -> None:
        [opened] = puzzles([grid], size=size, time_limit=time_limit, **options)
        vars(self).update(vars(opened))

    def __getstate__(self) -> tuple[str, Request]:
        return self.board, self._request

    def __setstate__(self, state: tuple[str, Request]) -> None:
        board, self._request = state
        [self._native] = _core.puzzles(self._request, [{"grid": board}], _core.Context())

    def __repr__(self) -> str:
        return f"<Puzzle {self.board}>"

    @property
    def board(self) -> str:
        """In the `/` form."""
        return self._native.board

    @cached_property
    def words(self) -> tuple[PuzzleWord, ...]:
        """All its words, the longest first."""
        return tuple(
            PuzzleWord(word["word"], word["points"], cells(word["path"]), word.get("common", True))
            for word in self._native.solution()["words"]
        )

    def check(self, path: Iterable[Sequence[int]]) -> Check:
        """What the cells of `path` spell. Each is (row, column), counted from 0."""
        try:
            report = self._native.check(cells(path))
        except (OverflowError, TypeError, ValueError) as error:
            raise InputError("a path is a list of (row, column), each counted from 0") from error
        cell = report["cell"] and tuple(report["cell"])
        others = tuple(Check(**other) for other in report["others"])
        return Check(
            report["word"], report["points"], report["common"], report["reason"], cell, others
        )

    def progress(self, found: Iterable[str] = (), *, reveal: int = 1) -> Progress:
        """How the game stands once these words are `found`. Its hint shows `reveal` tiles."""
        if reveal < 0:
            raise InputError("reveal is a number of tiles, from 0")
        report = self._native.progress([found] if isinstance(found, str) else list(found), reveal)
        return from_report(
            Progress,
            report,
            left_by_length={same["length"]: same["count"] for same in report["left_by_length"]},
            starts=tuple(map(tuple, report["starts"])),
            uses=tuple(map(tuple, report["uses"])),
            hint=_as_hint(report["hint"]),
            unknown=tuple(report["unknown"]),
        )


def _as_hint(report: Mapping[str, Any] | None) -> Hint | None:
    return None if report is None else from_report(Hint, report, path=cells(report["path"]))


def puzzles(
    grids: Iterable[Grid],
    *,
    size: Size | None = None,
    time_limit: float | None = _core.TIME_LIMIT,
    **options: Unpack[PuzzleOptions],
) -> list[Puzzle]:
    """A Puzzle for each grid, such as those of `generate`. The time limit is for each."""
    check_keys(options, PuzzleOptions)
    if isinstance(grids, str | os.PathLike):
        raise InputError("give a list of grids; Puzzle takes one")
    context = _core.Context(time_limit=or_no_limit(time_limit), encoding=options.get("encoding"))
    request = make_request(context, **options)
    sized = make_request(context, size=size)
    grid_requests = [sized | grid_request(grid, request | sized, context) for grid in grids]
    opened = []
    for native in _core.puzzles(request, grid_requests, context):
        puzzle = object.__new__(Puzzle)
        puzzle._native = native
        puzzle._request = request
        opened.append(puzzle)
    return opened
