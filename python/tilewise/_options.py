"""Options as callers give them, turned into what the native part takes."""

import json
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypedDict

from . import _core

Cell = tuple[int, int]
Path = os.PathLike[str]
Grid = str | Path | Sequence[str] | Sequence[Sequence[str | int | None]]
Size = str | tuple[int, int]
Words = _core.Dictionary | str | Path | Iterable[str]
Moves = Literal["king", "rook", "knight", "hex", "line"]
Wrap = bool | Literal["rows", "columns"]


class RuleOptions(TypedDict, total=False):
    """Which words count, and what they score."""

    dictionary: Words
    block: Words
    block_offensive: bool
    rules: str | Path
    min_length: int
    lang: str
    ignore_accents: bool


class WordOptions(RuleOptions, total=False):
    """The same, and how a path may move."""

    reuse: bool
    moves: Moves
    wrap: Wrap


def check_keys(options: Mapping[str, object], known: Iterable[str]) -> None:
    names = sorted(known)
    for key in options.keys() - names:
        raise TypeError(f"unknown option {key!r}; choose from {', '.join(names)}")


def size_text(size: Size | None) -> str | None:
    return "x".join(map(str, size)) if isinstance(size, tuple | list) else size


def grid_text(grid: Grid) -> str:
    """A string is the grid itself, a path is a file, and anything else is rows."""
    if isinstance(grid, os.PathLike):
        return _core.read_text(grid)
    if isinstance(grid, str):
        return grid
    rows = [row if isinstance(row, str) else list(row) for row in grid]
    return json.dumps(rows, default=str)


def geometry(moves: Moves, wrap: Wrap) -> tuple[str, str]:
    return moves, wrap if isinstance(wrap, str) else "both" if wrap else "none"


def preset_or_text(name: str | Path) -> tuple[str | None, str]:
    if isinstance(name, os.PathLike) or os.path.splitext(name)[1]:
        return None, _core.read_text(name)
    return name, ""


def any_seed(seed: int | None) -> int:
    return secrets.randbelow(1_000_000_000) if seed is None else seed


def _word_list(words: Words) -> _core.Dictionary:
    if isinstance(words, _core.Dictionary):
        return words
    if isinstance(words, str | os.PathLike):
        return _core.Dictionary.load(words)
    return _core.Dictionary(words)


class SolverParts:
    """Word options with their files read, so that they can travel to another machine."""

    def __init__(self, options: WordOptions) -> None:
        check_keys(options, WordOptions.__annotations__)
        dictionary, block = options.get("dictionary"), options.get("block")
        self.dictionary = None if dictionary is None else _word_list(dictionary)
        self.block = _word_list(block) if block else None
        self.block_offensive = options.get("block_offensive", False)
        rules = preset_or_text(options.get("rules", "boggle"))
        self.rules = (*rules, options.get("min_length"), options.get("reuse", False))
        self.geometry = geometry(options.get("moves", "king"), options.get("wrap", False))
        self.language = options.get("lang"), options.get("ignore_accents", False)

    def build(self) -> _core.Solver:
        words = self.dictionary or _core.Dictionary.english()
        return _core.Solver(
            words, self.block, self.block_offensive, self.rules, self.geometry, self.language
        )
