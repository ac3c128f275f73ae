"""What callers may pass. Each key of an options class is a key of a request."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, TypedDict

from numpy.typing import NDArray

from . import _core


class ArrayLike(Protocol):
    """A NumPy array, or what converts to one, such as a pandas DataFrame."""

    def __array__(self) -> NDArray[Any]: ...


Cell = tuple[int, int]
Path = os.PathLike[str]
Grid = str | Path | Sequence[str] | Sequence[Sequence[str | int | None]] | ArrayLike
Boards = Iterable[str] | ArrayLike
Size = str | tuple[int, int]
Words = _core.Dictionary | str | Path | Iterable[str]
AnyLevel = _core.Level | str | Path
Range = int | range | tuple[int | None, int | None]
Shard = str | tuple[int, int]

Moves = Literal["king", "rook", "knight", "hex", "line"]
Wrap = bool | Literal["none", "both", "rows", "columns"]
Objective = Literal["score", "words"]
Paper = Literal["a4", "letter"]
Shape = Literal[
    "rectangle", "circle", "ring", "diamond", "triangle", "hexagon", "heart", "star", "tree"
]
Bot = Literal["random", "greedy", "search"]


class ReadingOptions(TypedDict, total=False):
    """How files are decoded, and when two spellings are the same letters."""

    encoding: str
    lang: str
    ignore_accents: bool
    fold: str | Iterable[str]


class GeometryOptions(TypedDict, total=False):
    """Which cells are neighbours."""

    moves: Moves
    wrap: Wrap


class RuleOptions(ReadingOptions, total=False):
    """Which words count, and what they score."""

    dictionary: Words
    column: str | int
    skip_capitalized: bool
    block: Words
    block_offensive: bool
    allow: str | Iterable[str]
    rules: str | Path
    min_length: int


class WordOptions(RuleOptions, GeometryOptions, total=False):
    """The options of every job that finds words."""

    reuse: bool


class PuzzleOptions(WordOptions, total=False):
    """Those, and the words to find. `common` may be "english", for a list of everyday words."""

    common: Words


class SolveOptions(PuzzleOptions, total=False):
    """The options of `solve`. One that only `solve` takes goes here."""


class PlanOptions(WordOptions, total=False):
    """Which boards `generate` and `optimize` may make."""

    template: Grid
    dice: str | Path
    alphabet: str
    require: str | Iterable[str]


class GenerateOptions(PlanOptions, PuzzleOptions, total=False):
    """The options of `generate`."""


class WordSearchOptions(ReadingOptions, total=False):
    """The word lists of `word_search`."""

    dictionary: Words
    column: str | int
    skip_capitalized: bool
    block: Words
    block_offensive: bool
    allow: str | Iterable[str]


class CountOptions(ReadingOptions, GeometryOptions, total=False):
    """The options of `count`."""

    size: Size
    no_reuse: bool
    mod: int
    time_limit: float | None
    threads: int
