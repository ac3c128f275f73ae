"""Turns a call's keywords into a request, which is a dict of plain values.

A request holds the text of its files and not their paths, so it can be pickled and run elsewhere.
"""

import math
import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any

import numpy as np

from . import _core
from ._errors import InputError, warn
from ._tiles import rows_of
from ._types import AnyLevel, Grid, Path, Range, Shard, Size, Words, Wrap

Request = dict[str, Any]

DEFAULTS = _core.defaults()

# These go to the call's `_core.Context`, and not into its request.
CONTEXT_OPTIONS = ("time_limit", "threads", "encoding")
_LISTS_THAT_MAY_BE_EMPTY = ("block", "require")
_WORD_LISTS = ("dictionary", "common", "block")
# These decide how a word list's file is read.
_LIST_OPTIONS = ("column", "skip_capitalized", "fold", "lang", "ignore_accents")


def check_keys(options: Mapping[str, object], known: type) -> None:
    """Refuses a keyword that the options class `known` lacks."""
    names = sorted(known.__annotations__)
    for key in options:
        if key not in names:
            raise TypeError(f"unknown option {key!r}; choose from {', '.join(names)}")


def make_request(context: _core.Context, /, **options: object) -> Request:
    """An option that is None is left out, and so has its default."""
    request = {}
    word_lists: dict[str, Any] = {}
    for key, value in options.items():
        if value is None or key in CONTEXT_OPTIONS:
            continue
        if key in _LISTS_THAT_MAY_BE_EMPTY and _is_empty(value):
            continue
        if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
            value = value.item()
        if key in _WORD_LISTS:
            word_lists[key] = value
            continue
        if key in _READERS:
            value = _READERS[key](value, context)
        elif key in _CONVERTERS:
            value = _CONVERTERS[key](value)
        request[key] = value
    list_options = {key: request[key] for key in _LIST_OPTIONS if key in request}
    for key, words in word_lists.items():
        if key == "common" and isinstance(words, str) and words.lower() == "english":
            words = _core.Dictionary.common_english()
        role = "word_bank" if "hidden" in request else "dictionary"
        role = role if key == "dictionary" else "secondary"
        request[key] = _word_list(words, list_options, role, context)
    return request


def _is_empty(value: object) -> bool:
    return value is False or (isinstance(value, Sized) and len(value) == 0)


class SolverParts:
    """The state of a `Scorer` that version 0.1.0 pickled. Pickles find it by this name."""

    def as_request(self) -> Request:
        parts = vars(self)
        preset, rules_text, min_length, reuse = parts["rules"]
        options = {
            "dictionary": parts["dictionary"],
            "block": parts["block"],
            "block_offensive": parts["block_offensive"],
            "rules": {"text": rules_text} if preset is None else preset,
            "min_length": min_length,
            "reuse": reuse,
            **dict(zip(("moves", "wrap"), parts["geometry"], strict=True)),
            **dict(zip(("lang", "ignore_accents"), parts["language"], strict=True)),
        }
        return {key: value for key, value in options.items() if value is not None}


def or_no_limit(time_limit: float | None) -> float:
    """For a job whose default is a limit: there, None turns the limit off."""
    return math.inf if time_limit is None else time_limit


def or_any_seed(seed: int | None) -> int:
    """The caller's seed, or else a new one that is short enough to type."""
    return secrets.randbelow(1_000_000_000) if seed is None else seed


def size_text(size: Size) -> str:
    return "x".join(map(str, size)) if isinstance(size, tuple | list) else size


def as_level(level: AnyLevel) -> _core.Level:
    if isinstance(level, _core.Level):
        return level
    if isinstance(level, str):
        return _core.find_level(level, _core.Context())
    return _core.Level.load(level)


def _grid(grid: Grid, context: _core.Context) -> object:
    """A string is the grid itself, a path is a file, and anything else is rows."""
    if isinstance(grid, os.PathLike):
        return _core.read_file(grid, context)
    if isinstance(grid, str) and os.path.isfile(grid):
        warn(f"{grid!r} was read as a grid's tiles; to read the file, give a pathlib.Path")
    return rows_of(grid)


def _word_list(
    words: Words, options: Request, role: str, context: _core.Context
) -> _core.Dictionary:
    if isinstance(words, _core.Dictionary):
        return words
    if isinstance(words, str | os.PathLike):
        return _core.Dictionary._read(words, options, role, context)
    return _core.Dictionary(words)


def _preset_or_file(kind: str) -> Callable[[str | Path, _core.Context], object]:
    """A string is a preset's name or else a file's, and a path is always a file."""

    def read(name: str | Path, context: _core.Context) -> object:
        if isinstance(name, os.PathLike):
            return _core.read_file(name, context)
        return _core.read_named(kind, name, context)

    return read


def _level(level: AnyLevel, context: _core.Context) -> object:
    if isinstance(level, _core.Level):
        return {"text": level.text}
    return _preset_or_file("level")(level, context)


def _wrap(wrap: Wrap) -> str:
    if isinstance(wrap, str):
        return wrap
    return "both" if wrap else "none"


def _bounds(bounds: Range) -> list[object]:
    """The least and the most, both included."""
    if isinstance(bounds, range):
        return [bounds.start, bounds.stop - 1]
    ends = bounds if isinstance(bounds, tuple | list) else (bounds, bounds)
    return [end.item() if isinstance(end, np.generic) else end for end in ends]


def _shard(shard: Shard) -> str:
    return shard if isinstance(shard, str) else "/".join(map(str, shard))


def _one_or_many(strings: str | Iterable[str]) -> list[str]:
    if getattr(strings, "ndim", 1) > 1:
        raise InputError("give one column of strings, not a whole table")
    return [strings] if isinstance(strings, str) else list(strings)


# An option that is in neither table goes into the request as it is.
_READERS: dict[str, Callable[[Any, _core.Context], object]] = {
    "grid": _grid,
    "template": _grid,
    "rules": _preset_or_file("rules"),
    "dice": _preset_or_file("dice"),
    "level": _level,
}
_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "size": size_text,
    "wrap": _wrap,
    "words": _bounds,
    "score": _bounds,
    "longest": _bounds,
    "hidden": _one_or_many,
    "secret": _one_or_many,
    "directions": lambda directions: ",".join(_one_or_many(directions)),
    "shard": _shard,
    "state": os.fspath,
    "strings": _one_or_many,
    "require": _one_or_many,
    "allow": _one_or_many,
    "fold": _one_or_many,
    "column": str,
    "no_reuse": bool,
}
