"""Solving one board, and scoring many."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import InputError
from ._grids import cells
from ._options import Cell, Grid, Size, SolverParts, WordOptions, grid_text, size_text

Boards = Iterable[str] | NDArray[Any]


@dataclass(frozen=True)
class Word:
    """A word as the list spells it, with its points and the cells of a path."""

    word: str
    points: int
    path: tuple[Cell, ...]


@dataclass(frozen=True)
class Solution:
    """The words of a board, the longest first. It is not `complete` if time ran out."""

    board: str
    score: int
    count: int
    longest: str | None
    complete: bool
    words: tuple[Word, ...] = field(repr=False)
    moves: str = field(repr=False)

    def svg(self, word: Word | None = None) -> str:
        """The board, with the path of one of its words."""
        return _core.picture(self.board, self.moves, word.path if word else ())

    def _repr_svg_(self) -> str | None:
        is_small = len(self.board) <= 2500
        return self.svg(next(iter(self.words), None)) if is_small else None


def solve(
    grid: Grid,
    *,
    size: Size | None = None,
    time_limit: float | None = 60,
    threads: int | None = None,
    **options: Unpack[WordOptions],
) -> Solution:
    """Every word on a grid.

    The word options are `dictionary`, `block`, `block_offensive`, `rules`, `min_length`, `reuse`,
    `lang`, `ignore_accents`, `moves` and `wrap`.
    """
    solver, limits = SolverParts(options).build(), _core.Limits(time_limit, threads)
    board, text = solver.solve((grid_text(grid), size_text(size)), limits)
    found = json.loads(text)
    words = tuple(
        Word(word["word"], word["points"], cells(word["path"])) for word in found["words"]
    )
    totals = found["score"], found["count"], found["longest"], found["complete"]
    return Solution(board, *totals, words, options.get("moves", "king"))


class Scorer:
    """Scores batch after batch with one index of the word list. It takes `solve`'s word options."""

    def __init__(self, **options: Unpack[WordOptions]) -> None:
        self._parts = SolverParts(options)
        self._scorer = _core.Scorer(self._parts.build())

    def __getstate__(self) -> SolverParts:
        return self._parts

    def __setstate__(self, parts: SolverParts) -> None:
        self._parts, self._scorer = parts, _core.Scorer(parts.build())

    def score(
        self,
        boards: Boards,
        *,
        size: Size | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int64]:
        """The score of each board. An error names the faulty board as a line, counted from 1.

        An array holds a string for each board, or has the shape (boards, cells) or (boards, rows,
        columns) and holds tiles: strings, code points, or 0 to 25 for a to z.
        """
        limits = _core.Limits(time_limit, threads)
        if isinstance(boards, str):
            raise InputError("give a list of boards; solve takes a single one")
        if not isinstance(boards, np.ndarray):
            scores = self._scorer.of_strings(list(boards), size_text(size), limits)
        elif len(boards) == 0:
            scores = bytearray()
        else:
            size = (boards.shape[1], boards.shape[2]) if boards.ndim == 3 else size
            scores = self._scorer.of_block(*_block(boards), size_text(size), limits)
        return np.frombuffer(scores, np.int64)


def _block(boards: NDArray[Any]) -> tuple[str, int]:
    """All the boards as one text, and the characters that each takes."""
    if boards.dtype.kind in "OT":
        boards = np.array(boards.tolist(), str)
    if boards.dtype.kind in "iu" and boards.ndim > 1 and boards.size:
        least, most = int(boards.min()), int(boards.max())
        if least < 0 or most > 0x10FFFF or (most > 25 and least <= ord(" ")):
            raise InputError("numbers for tiles are code points, or all from 0 to 25 for a to z")
        codes = boards.astype(np.uint8 if most < 128 else np.uint32)
        boards = (codes + ord("a") * (most <= 25)).view("S1" if most < 128 else "U1")
    if boards.dtype.kind not in "SU" or boards.ndim > 3 or not boards.size:
        raise InputError(f"an array of {boards.dtype} with shape {boards.shape} holds no boards")
    if boards.dtype.kind == "S" and not boards.tobytes().isascii():
        boards = np.char.decode(boards, "utf-8")
    if boards.ndim > 1 and boards.dtype.str[1:] not in ("S1", "U1"):
        tiles = boards.astype(str).reshape(len(boards), -1).tolist()
        boards = np.array(["".join(t if len(t) == 1 else f"[{t}]" for t in row) for row in tiles])
    codec = {"|": "ascii", "<": "utf-32-le", ">": "utf-32-be"}[boards.dtype.str[0]]
    text = boards.tobytes().decode(codec)
    return text, len(text) // len(boards)


def score(
    boards: Boards,
    *,
    size: Size | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[WordOptions],
) -> NDArray[np.int64]:
    """The score of each board. For many batches, keep a `Scorer`."""
    return Scorer(**options).score(boards, size=size, time_limit=time_limit, threads=threads)
