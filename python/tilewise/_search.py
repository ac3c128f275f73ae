"""Boards made to order, searched for, and proved the best."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _core
from ._options import DEFAULTS, check_keys, make_request, or_any_seed, or_no_limit
from ._results import ListOfBoards, from_report
from ._types import (
    GenerateOptions,
    Objective,
    Path,
    PlanOptions,
    Range,
    RuleOptions,
    Shard,
    Size,
    WordOptions,
)


@dataclass(frozen=True)
class Batch(ListOfBoards[str]):
    """Generated boards, in the `/` form. It can be indexed and iterated like a list of them.

    If time ran out it is not `complete`, and `hardest` names the condition that was missed most.
    """

    complete: bool
    hardest: str | None
    seed: int


@dataclass(frozen=True)
class Ranked:
    """A board in the `/` form, with its score and its number of words."""

    board: str
    score: int
    count: int


@dataclass(frozen=True)
class Ranking(ListOfBoards[Ranked]):
    """The best boards found, best first. It can be indexed and iterated like a list of them.

    It is not `complete` if a target was missed, or if time ran out before the last of its `runs`.
    Of its independent `runs`, `runs_at_best` did as well as the first board. While that is 1, a
    longer search may well find a better one.
    """

    complete: bool
    seed: int
    runs: int = field(default=0, compare=False)
    runs_at_best: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Proof:
    """The boards that score `at_least` so much: all of them, if it is `complete`."""

    complete: bool
    size: str
    at_least: int
    alphabet: str
    shard: str
    tasks: int
    tasks_done: int
    boards: tuple[Ranked, ...]


def as_ranked(boards: Iterable[Mapping[str, Any]]) -> tuple[Ranked, ...]:
    return tuple(from_report(Ranked, board) for board in boards)


def as_proof(report: Mapping[str, Any]) -> Proof:
    return from_report(Proof, report, boards=as_ranked(report["boards"]))


def generate(
    count: int = DEFAULTS["generate"]["count"],
    *,
    size: Size | None = None,
    words: Range | None = None,
    score: Range | None = None,
    longest: Range | None = None,
    all_tiles_used: bool = False,
    seed: int | None = None,
    time_limit: float | None = _core.TIME_LIMIT,
    threads: int | None = None,
    **options: Unpack[GenerateOptions],
) -> Batch:
    """Different boards that meet conditions. A range is (least, most), both included.

    `longest` is the length of the longest word. With `common`, it speaks of common words alone, as
    `words` and `all_tiles_used` do. The other options are `template`, `dice`, `alphabet`,
    `require`, and those of `solve`.
    """
    check_keys(options, GenerateOptions)
    seed = or_any_seed(seed)
    context = _core.Context(
        time_limit=or_no_limit(time_limit),
        threads=threads,
        seed=seed,
        encoding=options.get("encoding"),
    )
    request = make_request(
        context,
        count=count,
        size=size,
        words=words,
        score=score,
        longest=longest,
        all_tiles_used=all_tiles_used,
        **options,
    )
    boards, hardest = _core.generate(request, context)
    return Batch(tuple(boards), hardest is None, hardest, seed)


def optimize(
    size: Size | None = None,
    *,
    maximize: Objective = DEFAULTS["optimize"]["maximize"],
    target: int | None = None,
    runs: int | None = None,
    top: int = DEFAULTS["optimize"]["top"],
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[PlanOptions],
) -> Ranking:
    """The best boards found, best first. It takes the options of `generate`.

    It ends at the `target`, after so many `runs`, or at `time_limit`, which is 10 seconds unless
    `runs` is given.
    """
    check_keys(options, PlanOptions)
    seed = or_any_seed(seed)
    context = _core.Context(
        time_limit=time_limit, threads=threads, seed=seed, encoding=options.get("encoding")
    )
    request = make_request(
        context, size=size, maximize=maximize, target=target, runs=runs, top=top, **options
    )
    report = _core.optimize(request, context)
    return from_report(Ranking, report, boards=as_ranked(report["boards"]), seed=seed)


def prove(
    size: Size,
    *,
    at_least: int | None = None,
    alphabet: str | None = None,
    state: str | Path | None = None,
    shard: Shard = DEFAULTS["prove"]["shard"],
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[RuleOptions],
) -> Proof:
    """Every board that scores `at_least` so much, one for each set of mirror images.

    Without `at_least` it proves the best board that a search finds. `state` is a folder to record
    in and resume from, shared with the command.
    """
    # The engine says why it cannot prove with another geometry, which beats "unknown option".
    check_keys(options, WordOptions)
    context = _core.Context(
        time_limit=time_limit, threads=threads, encoding=options.get("encoding")
    )
    request = make_request(
        context,
        size=size,
        at_least=at_least,
        alphabet=alphabet,
        state=state,
        shard=shard,
        **options,
    )
    return as_proof(_core.prove(request, context))
