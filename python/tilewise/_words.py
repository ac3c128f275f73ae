"""Solving one board, and scoring many."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Unpack, cast

import numpy as np

from . import _core
from ._batches import Scores, as_boards, score_batch
from ._errors import InputError, warn
from ._options import (
    DEFAULTS,
    Request,
    SolverParts,
    check_keys,
    make_request,
    or_no_limit,
    size_text,
)
from ._results import cells, from_report
from ._tiles import has_only_numbers, listed_rows, with_numbers_as_letters
from ._types import Boards, Cell, Grid, Size, SolveOptions, WordOptions

# A notebook draws a board only if its text is at most this long.
_LONGEST_DRAWN_BOARD = 2500


@dataclass(frozen=True)
class Word:
    """A word as the list spells it, with its points and the cells of a path."""

    word: str
    points: int
    path: tuple[Cell, ...]


@dataclass(frozen=True)
class PuzzleWord(Word):
    """A word that is either `common`, and so one to find, or a bonus word."""

    common: bool


def as_word(report: Mapping[str, Any]) -> Word:
    word_class = PuzzleWord if "common" in report else Word
    return from_report(word_class, report, path=cells(report["path"]))


@dataclass(frozen=True)
class Solution:
    """The words of a board, the longest first. It is not `complete` if time ran out.

    `notes` say what the readers passed over or reinterpreted. Each was also an InputWarning.
    """

    board: str
    score: int
    count: int
    longest: str | None
    complete: bool
    words: tuple[Word, ...] = field(repr=False)
    moves: str = field(repr=False)
    wrap: str = field(default="none", repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    q_is_qu: bool = field(default=False, repr=False, compare=False)

    def svg(self, word: Word | str | None = None) -> str:
        """The board, with the path of one of its words."""
        if isinstance(word, str):
            word = self._find(word)
        path = word.path if word else ()
        request = {"grid": self.board, "moves": self.moves, "wrap": self.wrap, "path": path}
        return _core.draw(request | {"q_is_qu": self.q_is_qu}, _core.Context(threads=1))

    def _find(self, text: str) -> Word:
        for word in self.words:
            if word.word == text:
                return word
        raise InputError(f"{text!r} is not among the words, as their list spells them")

    def _repr_svg_(self) -> str | None:
        if len(self.board) > _LONGEST_DRAWN_BOARD:
            return None
        return self.svg(self.words[0] if self.words else None)


def solve(
    grid: Grid,
    *,
    size: Size | None = None,
    time_limit: float | None = _core.TIME_LIMIT,
    threads: int | None = None,
    **options: Unpack[SolveOptions],
) -> Solution:
    """Every word on a grid.

    The word options are `dictionary`, `column`, `skip_capitalized`, `block`, `block_offensive`,
    `allow`, `rules`, `min_length`, `reuse`, `lang`, `ignore_accents`, `fold`, `moves`, `wrap` and
    `encoding`. With `common`, each word is a PuzzleWord.
    """
    check_keys(options, SolveOptions)
    context = _core.Context(
        time_limit=or_no_limit(time_limit), threads=threads, encoding=options.get("encoding")
    )
    request = make_request(context, size=size, **options)
    request |= grid_request(grid, request, context)
    board, q_is_qu, report = _core.solve(request, context)

    used = DEFAULTS["solve"] | request
    return from_report(
        Solution,
        report,
        board=board,
        words=tuple(map(as_word, report["words"])),
        moves=used["moves"],
        wrap=used["wrap"],
        notes=tuple(context.notes),
        q_is_qu=q_is_qu,
    )


def grid_request(grid: Grid, options: Request, context: _core.Context) -> Request:
    """The part of a request that gives a grid of letters, to go with its other `options`."""
    grid = _as_scored(_folded_into_rows(grid, options.get("size")), options.get("dictionary"))
    return make_request(context, grid=grid)


def _folded_into_rows(grid: Grid, size: str | None) -> Grid:
    """A flat array of tiles, such as one board of a batch, has the shape that `score` gives it."""
    if getattr(grid, "ndim", None) != 1:
        return grid
    items = np.asanyarray(grid)
    # Rows all hold several tiles, so only an array of tiles has an item as short as one.
    if all(isinstance(item, str | bytes) and len(item) > 1 for item in items):
        return grid
    boards = as_boards(items.reshape(1, -1), size)
    return grid if boards is None else cast(Grid, boards[0])


def _as_scored(grid: Grid, dictionary: _core.Dictionary | None) -> Grid:
    """A grid of numbers stands for letters, as in `score`, unless digits can spell a word."""
    if isinstance(grid, os.PathLike):
        return grid
    rows = listed_rows(grid)
    if isinstance(rows, str):
        return rows
    if any(isinstance(row, list) and bool in map(type, row) for row in rows):
        raise InputError("a tile is a string or a number, not True or False")
    if not has_only_numbers(rows):
        return rows
    if dictionary is not None and any(word.isdigit() for word in dictionary):
        warn("the numbers were read as tiles of digits, because the word list has words of digits")
        return rows
    return with_numbers_as_letters(rows)


class Scorer:
    """Scores batch after batch with one index of the word list. It takes `solve`'s word options."""

    def __init__(self, **options: Unpack[WordOptions]) -> None:
        check_keys(options, WordOptions)
        context = _core.Context(encoding=options.get("encoding"))
        self.__setstate__({"request": make_request(context, **options)})

    def __getstate__(self) -> dict[str, Request]:
        return {"request": self._request}

    def __setstate__(self, state: dict[str, Request] | SolverParts) -> None:
        self._request = state.as_request() if isinstance(state, SolverParts) else state["request"]
        self._scorer = _core.Scorer(self._request, _core.Context())

    def score(
        self,
        boards: Boards,
        *,
        size: Size | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> Scores:
        """The score of each board. An error names the faulty board as a line, counted from 1.

        An array or a data frame holds a string for each board, or has the shape (boards, cells) or
        (boards, rows, columns) and holds tiles: strings, code points, or 0 to 25 for a to z. A
        tile that is missing or masked is a hole.
        """
        context = _core.Context(time_limit=time_limit, threads=threads)
        return score_batch(self._scorer, boards, None if size is None else size_text(size), context)


def score(
    boards: Boards,
    *,
    size: Size | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[WordOptions],
) -> Scores:
    """The score of each board. For many batches, keep a `Scorer`."""
    return Scorer(**options).score(boards, size=size, time_limit=time_limit, threads=threads)
