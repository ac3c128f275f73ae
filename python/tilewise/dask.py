"""`prove`, `optimize` and `playtest` on a Dask cluster, with the answers of one process.

Each Dask task uses one core. Dask does the scheduling, and runs again what a lost worker held.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from itertools import pairwise
from typing import Any, Generic, TypeVar, Unpack

from distributed import Client, Future, as_completed

from . import _core
from ._match3 import Report, as_report
from ._options import DEFAULTS, Request, check_keys, make_request, or_any_seed
from ._search import Proof, Ranking, as_proof, as_ranked
from ._types import (
    AnyLevel,
    Bot,
    Objective,
    Path,
    PlanOptions,
    RuleOptions,
    Shard,
    Size,
    WordOptions,
)

__all__ = ["optimize", "playtest", "prove"]

T = TypeVar("T")

# More Dask tasks than this would only burden the scheduler.
_MOST_PARTS = 10_000
# A playtest has several parts for each thread, so that a slow worker holds up little of it.
_PARTS_PER_THREAD = 8


class _Shared(Generic[T]):
    """Something that travels as its recipe, and is built once on each worker that needs it."""

    def __init__(self, recipe: Callable[[], T]) -> None:
        self.recipe = recipe
        self.lock = threading.Lock()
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
    work: Callable[[Any, _Shared[T]], Any],
    parts: list[Any],
) -> Iterator[list["Future[Any]"]]:
    """Starts `work` on each of the `parts`, with what `recipe` builds. Leaving cancels the rest."""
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


def _one_core(seed: int | None = None) -> _core.Context:
    return _core.Context(threads=1, seed=seed)


def _prover(request: Request) -> _core.Prover:
    return _core.Prover(request, _one_core())


def _prove_part(tasks: list[int], prover: _Shared[_core.Prover]) -> Any:
    return prover.get().run(tasks, _one_core())


def prove(
    client: Client,
    size: Size,
    *,
    at_least: int | None = None,
    alphabet: str | None = None,
    state: str | Path | None = None,
    shard: Shard = DEFAULTS["prove"]["shard"],
    **options: Unpack[RuleOptions],
) -> Proof:
    """As `tilewise.prove`. The `state` folder is on this machine; workers write nothing."""
    check_keys(options, WordOptions)
    context = _core.Context(encoding=options.get("encoding"))
    claim = make_request(context, size=size, alphabet=alphabet, **options)
    local = make_request(context, at_least=at_least, state=state, shard=shard)
    prover = _core.Prover(claim | local, context)
    recipe = partial(_prover, claim | {"at_least": prover.at_least})

    proof = prover.open()
    try:
        tasks = proof.pending()
        parts = [tasks[first::_MOST_PARTS] for first in range(min(len(tasks), _MOST_PARTS))]
        with _spread(client, recipe, _prove_part, parts) as futures:
            for future in as_completed(futures):
                proof.add(future.result())
    finally:
        report = proof.close()
    return as_proof(report)


def _optimizer(request: Request, seed: int) -> _core.Optimizer:
    return _core.Optimizer(request, _one_core(seed))


def _optimize_part(span: tuple[int, int], optimizer: _Shared[_core.Optimizer]) -> Any:
    return optimizer.get().run(*span, _one_core())


def optimize(
    client: Client,
    size: Size | None = None,
    *,
    runs: int = 100,
    maximize: Objective = DEFAULTS["optimize"]["maximize"],
    top: int = DEFAULTS["optimize"]["top"],
    seed: int | None = None,
    **options: Unpack[PlanOptions],
) -> Ranking:
    """As `tilewise.optimize` with so many `runs`."""
    check_keys(options, PlanOptions)
    seed = or_any_seed(seed)
    context = _core.Context(encoding=options.get("encoding"))
    request = make_request(context, size=size, maximize=maximize, top=top, **options)
    recipe = partial(_optimizer, request, seed)
    optimizer = recipe()
    with _spread(client, recipe, _optimize_part, _spans(int(runs), int(runs))) as futures:
        boards = [board for ranking in client.gather(futures) for board in ranking["boards"]]
    return Ranking(as_ranked(optimizer.merge(boards)), True, seed)


def _playtest_part(span: tuple[int, int], request: Request, seed: int) -> Any:
    first_game, games = span
    return _core.playtest(request | {"first_game": first_game, "games": games}, _one_core(seed))


def playtest(
    client: Client,
    level: AnyLevel,
    *,
    games: int = DEFAULTS["playtest"]["games"],
    bot: Bot = DEFAULTS["playtest"]["bot"],
    seed: int | None = None,
    encoding: str | None = None,
) -> Report:
    """As `tilewise.playtest`."""
    seed = or_any_seed(seed)
    request = make_request(_core.Context(encoding=encoding), level=level, bot=bot)
    threads = sum(client.nthreads().values())
    spans = _spans(int(games), _PARTS_PER_THREAD * (threads + 1))
    futures = client.map(partial(_playtest_part, request=request, seed=seed), spans)
    return as_report(reduce(_core.merge_reports, client.gather(futures)), seed)
