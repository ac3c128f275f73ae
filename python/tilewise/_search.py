"""Boards made to order, searched for, and proved the best."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, Unpack, cast

from . import _core
from ._options import (
    Grid,
    Path,
    RuleOptions,
    Size,
    SolverParts,
    WordOptions,
    any_seed,
    grid_text,
    preset_or_text,
    size_text,
)

Range = int | range | tuple[int | None, int | None]
Objective = Literal["score", "words"]

_MOST = 2**64 - 1
_Board = TypeVar("_Board")


class PlanOptions(WordOptions, total=False):
    """Which boards may be laid."""

    template: Grid
    dice: str | Path
    alphabet: str
    require: str | Iterable[str]


class PlanParts:
    """Plan options with their files read, so that they can travel to another machine."""

    def __init__(self, size: Size | None, options: PlanOptions) -> None:
        options = options.copy()
        template, dice = options.pop("template", None), options.pop("dice", None)
        require = options.pop("require", None) or ()
        self.size, self.alphabet = size_text(size), options.pop("alphabet", None)
        self.template = None if template is None else grid_text(template)
        self.dice = None if dice is None else preset_or_text(dice)
        self.require = [require] if isinstance(require, str) else list(require)
        self.solver = SolverParts(options)

    def build(self) -> _core.Plan:
        boards = self.size, self.template, self.dice, self.alphabet, self.require
        return _core.Plan(self.solver.build(), *boards)


@dataclass(frozen=True)
class _Boards(Generic[_Board]):
    """A result that can be indexed and iterated like a list of its boards."""

    boards: tuple[_Board, ...]

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, index: int) -> _Board:
        return self.boards[index]

    def __iter__(self) -> Iterator[_Board]:
        return iter(self.boards)


@dataclass(frozen=True)
class Batch(_Boards[str]):
    """Generated boards, in the `/` form. It can be indexed and iterated like a list of them.

    If time ran out it is not `complete`, and `hardest` names the wish that was missed most.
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
class Ranking(_Boards[Ranked]):
    """The best boards found, best first. It can be indexed and iterated like a list of them.

    It is not `complete` if a target was missed, or if time ran out before the last of its `runs`.
    """

    complete: bool
    seed: int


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


def ranked(boards: list[dict[str, Any]]) -> tuple[Ranked, ...]:
    return tuple(Ranked(board["board"], board["score"], board["count"]) for board in boards)


def _ends(wish: Range | None) -> tuple[int, int]:
    if isinstance(wish, range):
        return wish.start, wish.stop - 1
    least, most = wish if isinstance(wish, tuple | list) else (wish, wish)
    return least or 0, _MOST if most is None else most


def generate(
    count: int = 1,
    *,
    size: Size | None = None,
    words: Range | None = None,
    score: Range | None = None,
    all_tiles_used: bool = False,
    seed: int | None = None,
    time_limit: float | None = 60,
    threads: int | None = None,
    **options: Unpack[PlanOptions],
) -> Batch:
    """Different boards that meet the wishes. `words` and `score` are (least, most), both included.

    The other options are `template`, `dice`, `alphabet`, `require`, and those of `solve`.
    """
    plan, seed = PlanParts(size, options).build(), any_seed(seed)
    ranges, limits = (_ends(words), _ends(score)), _core.Limits(time_limit, threads)
    boards, hardest = plan.generate(count, ranges, all_tiles_used, seed, limits)
    return Batch(tuple(boards), hardest is None, hardest, seed)


def optimize(
    size: Size | None = None,
    *,
    maximize: Objective = "score",
    target: int | None = None,
    runs: int | None = None,
    top: int = 10,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[PlanOptions],
) -> Ranking:
    """The best boards found, best first. It takes the options of `generate`.

    It ends at the `target`, after so many `runs`, or at `time_limit`, which is 10 seconds unless
    `runs` is given.
    """
    seed = any_seed(seed)
    optimizer = _core.Optimizer(PlanParts(size, options).build(), maximize, top, seed)
    limits = _core.Limits(10 if time_limit is None and runs is None else time_limit, threads)
    found = json.loads(optimizer.run(0, runs, target, limits))
    return Ranking(ranked(found["boards"]), found["complete"], seed)


def gather(
    prover: _core.Prover,
    shard: str | tuple[int, int],
    state: str | Path | None,
    work: Callable[[_core.Proof], None],
) -> Proof:
    """Lets `work` add to a proof, and frees its state whatever happens."""
    proof = _core.Proof(prover, shard if isinstance(shard, str) else "{}/{}".format(*shard), state)
    try:
        work(proof)
    finally:
        answer = json.loads(proof.close())
    return Proof(**{**answer, "boards": ranked(answer["boards"])})


def prove(
    size: Size,
    *,
    at_least: int | None = None,
    alphabet: str | None = None,
    state: str | Path | None = None,
    shard: str | tuple[int, int] = "0/1",
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[RuleOptions],
) -> Proof:
    """Every board that scores `at_least` so much, one for each set of mirror images.

    Without `at_least` it proves the best board that a search finds. `state` is a folder to record
    in and resume from, shared with the command.
    """
    solver, limits = (
        SolverParts(cast(WordOptions, options)).build(),
        _core.Limits(time_limit, threads),
    )
    prover = _core.Prover(solver, size_text(size) or "", alphabet, at_least, state, limits)
    return gather(prover, shard, state, lambda proof: proof.run(prover, limits))
