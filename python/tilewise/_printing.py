"""Puzzles to print, with their answer keys."""

from collections.abc import Iterable
from dataclasses import asdict

from . import _core
from ._errors import InputError
from ._puzzle import Puzzle
from ._types import Paper
from ._word_search import WordSearch

Printable = Puzzle | WordSearch | Iterable[Puzzle] | Iterable[WordSearch]


def html(
    puzzles: Printable, *, title: str | None = None, paper: Paper = "a4", lowercase: bool = False
) -> str:
    """A page for each puzzle, and then the keys. Save it as UTF-8, and print it from a browser.

    `lowercase` is for the grids of word searches.
    """
    return _print(puzzles, title, paper, lowercase)


def svg(puzzles: Printable, *, title: str | None = None, lowercase: bool = False) -> str:
    """The puzzles one below another, each with its key under a line to fold along."""
    return _print(puzzles, title, None, lowercase)


def _print(puzzles: Printable, title: str | None, paper: Paper | None, lowercase: bool) -> str:
    given = [puzzles] if isinstance(puzzles, Puzzle | WordSearch) else list(puzzles)
    boards = [puzzle._native for puzzle in given if isinstance(puzzle, Puzzle)]
    word_searches = [asdict(puzzle) for puzzle in given if isinstance(puzzle, WordSearch)]
    if not given or len(given) not in (len(boards), len(word_searches)):
        raise InputError("give word searches, or the Puzzles that tilewise.puzzles makes of boards")
    if boards:
        return _core.print_boards(boards, title, paper)
    return _core.print_word_searches(word_searches, lowercase, title, paper)
