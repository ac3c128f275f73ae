"""`prove`, `optimize` and `playtest` on a Dask cluster, with the answers of one process.

Each Dask task uses one core. Dask does the scheduling, and runs again what a lost worker held.
"""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import pairwise
from typing import Any, Generic, TypeVar, Unpack, cast

from distributed import Client, Future, as_completed

from . import _core
from ._match3 import AnyLevel, Bot, Report, as_level, read_report
from ._options import Path, RuleOptions, Size, SolverParts, WordOptions, any_seed, size_text
from ._search import Objective, PlanOptions, PlanParts, Proof, Ranking, gather, ranked

__all__ = ["optimize", "playtest", "prove"]

T = TypeVar("T")

# More Dask tasks than this would only burden the scheduler.
_MOST_PARTS = 10_000


class _Shared(Generic[T]):
    """Something that travels as its recipe, and is built once on each worker that needs it."""

    def __init__(self, recipe: Callable[[], T]) -> None:
        self.recipe, self.lock = recipe, threading.Lock()
        self.built: T | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Shared, (self.recipe,)

    def __sizeof__(self) -> int:
        # Dask would otherwise pickle it to measure it, or spill it and have it built anew.
        return 1024

    def get(self) -> T:
        with self.lock:
            if self.built is None:
                self.built = self.recipe()
            return self.built


@contextmanager
def _spread(
    client: Client,
    recipe: Callable[[], T],
    work: Callable[[Any, _Shared[T]], str],
    parts: list[Any],
) -> Iterator[list["Future[str]"]]:
    # Unlike scattered data, a task's result comes back even if every worker that held it is lost.
    shared = client.submit(_Shared, recipe, pure=False)
    futures = client.map(work, parts, [shared] * len(parts), pure=False)
    try:
        yield futures
    finally:
        client.cancel([*futures, shared])


def _spans(total: int, parts: int) -> list[tuple[int, int]]:
    """The first number and the length of each of up to `parts` even spans, and at least one."""
    parts = max(1, min(total, parts, _MOST_PARTS))
    cuts = [total * part // parts for part in range(parts + 1)]
    return [(start, end - start) for start, end in pairwise(cuts)]


def _one_core() -> _core.Limits:
    return _core.Limits(None, 1)


def _prover(parts: SolverParts, size: str, alphabet: str | None, at_least: int) -> _core.Prover:
    return _core.Prover(parts.build(), size, alphabet, at_least, None, _one_core())


def _prove_part(tasks: list[int], prover: _Shared[_core.Prover]) -> str:
    return prover.get().findings(tasks, _one_core())


def prove(
    client: Client,
    size: Size,
    *,
    at_least: int | None = None,
    alphabet: str | None = None,
    state: str | Path | None = None,
    shard: str | tuple[int, int] = "0/1",
    **options: Unpack[RuleOptions],
) -> Proof:
    """As `tilewise.prove`. The `state` folder is on this machine; workers write nothing."""
    parts, text = SolverParts(cast(WordOptions, options)), size_text(size) or ""
    prover = _core.Prover(parts.build(), text, alphabet, at_least, state, _core.Limits(None, None))

    def work(proof: _core.Proof) -> None:
        tasks, recipe = proof.pending(), partial(_prover, parts, text, alphabet, prover.at_least)
        shares = [tasks[first::_MOST_PARTS] for first in range(min(len(tasks), _MOST_PARTS))]
        with _spread(client, recipe, _prove_part, shares) as futures:
            for future in as_completed(futures):
                proof.add(future.result())

    return gather(prover, shard, state, work)


def _optimizer(parts: PlanParts, maximize: str, top: int, seed: int) -> _core.Optimizer:
    return _core.Optimizer(parts.build(), maximize, top, seed)


def _optimize_part(span: tuple[int, int], optimizer: _Shared[_core.Optimizer]) -> str:
    return optimizer.get().run(*span, None, _one_core())


def optimize(
    client: Client,
    size: Size | None = None,
    *,
    runs: int = 100,
    maximize: Objective = "score",
    top: int = 10,
    seed: int | None = None,
    **options: Unpack[PlanOptions],
) -> Ranking:
    """As `tilewise.optimize` with so many `runs`."""
    seed = any_seed(seed)
    recipe = partial(_optimizer, PlanParts(size, options), maximize, top, seed)
    optimizer = recipe()
    with _spread(client, recipe, _optimize_part, _spans(runs, runs)) as futures:
        boards = [board for part in client.gather(futures) for board in json.loads(part)["boards"]]
    return Ranking(ranked(json.loads(optimizer.merge(json.dumps(boards)))), True, seed)


def _playtest_part(span: tuple[int, int], level: _core.Level, bot: str, seed: int) -> str:
    return _core.playtest(level, bot, *span, seed, _one_core())


def playtest(
    client: Client,
    level: AnyLevel,
    *,
    games: int = 1000,
    bot: Bot = "greedy",
    seed: int | None = None,
) -> Report:
    """As `tilewise.playtest`."""
    seed, spans = any_seed(seed), _spans(games, 8 * sum(client.nthreads().values()) + 8)
    futures = client.map(_playtest_part, spans, level=as_level(level), bot=bot, seed=seed)
    return read_report(reduce(_core.merge_reports, client.gather(futures)), seed)
