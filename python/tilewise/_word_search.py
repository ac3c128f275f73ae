"""Word searches."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _core
from ._errors import InputError
from ._options import check_keys, make_request, or_any_seed, or_no_limit
from ._results import ListOfBoards, cells, from_report
from ._types import Cell, Grid, Shape, Size, WordSearchOptions


@dataclass(frozen=True)
class HiddenWord:
    """A word as it was typed, and where it is. A `secret` one is left out of the word bank."""

    word: str
    path: tuple[Cell, ...]
    direction: str
    secret: bool


@dataclass(frozen=True)
class WordSearch:
    """A `board` in the `/` form, with its `words`. `tilewise.html` and `tilewise.svg` print it."""

    board: str
    words: tuple[HiddenWord, ...]
    message: str | None
    message_path: tuple[Cell, ...] = field(repr=False)
    directions: str = field(repr=False)
    lang: str | None = field(repr=False)


@dataclass(frozen=True)
class WordSearches(ListOfBoards[WordSearch]):
    """Puzzles, which can be indexed and iterated like a list.

    If there are too few it is not `complete`, and `shortfall` says why the next was not made.
    """

    complete: bool
    shortfall: str | None
    seed: int


def word_search(
    words: Iterable[str] = (),
    *,
    count: int = 1,
    size: Size | None = None,
    shape: Shape = "rectangle",
    template: Grid | None = None,
    directions: str | Iterable[str] = "medium",
    message: str | None = None,
    secret: str | Iterable[str] = (),
    pick: int | None = None,
    seed: int | None = None,
    time_limit: float | None = _core.TIME_LIMIT,
    threads: int | None = None,
    **options: Unpack[WordSearchOptions],
) -> WordSearches:
    """Grids in which each of the words or phrases is hidden once.

    Words that do not fit raise ImpossibleError, with a size that would do. The other options are
    `dictionary`, `column`, `block`, `block_offensive`, `allow`, `lang`, `ignore_accents`, `fold`
    and `encoding`.
    """
    check_keys(options, WordSearchOptions)
    if isinstance(words, str | os.PathLike):
        raise InputError("give a list of words; dictionary= reads a file")
    seed = or_any_seed(seed)
    context = _core.Context(
        time_limit=or_no_limit(time_limit),
        threads=threads,
        seed=seed,
        encoding=options.get("encoding"),
    )
    # A file keeps its phrases only where marks and spaces are passed over.
    folds = options.get("fold") or []
    options["fold"] = [*([folds] if isinstance(folds, str) else folds), "punctuation"]
    request = make_request(
        context,
        hidden=words,
        count=count,
        size=size,
        shape=shape,
        template=template,
        directions=directions,
        message=message,
        secret=secret,
        pick=pick,
        **options,
    )
    reports, shortfall = _core.word_searches(request, context)
    made = (
        _as_word_search(report, request["directions"], options.get("lang")) for report in reports
    )
    return WordSearches(tuple(made), shortfall is None, shortfall, seed)


def _as_word_search(report: Mapping[str, Any], directions: str, lang: str | None) -> WordSearch:
    words = (from_report(HiddenWord, word, path=cells(word["path"])) for word in report["words"])
    message_path = cells(report.get("message_path", ()))
    return WordSearch(
        report["board"], tuple(words), report.get("message"), message_path, directions, lang
    )
