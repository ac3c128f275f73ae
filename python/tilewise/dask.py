"""`prove`, `optimize` and `playtest` on a Dask cluster, with the answers of one process.

Each Dask task uses one core. Dask does the scheduling, and runs again what a lost worker held.
"""

import time
from functools import partial, reduce
from itertools import pairwise
from typing import Any, Unpack

from distributed import Client

from . import _core
from ._errors import StoppedError
from ._match3 import Report, as_report
from ._options import DEFAULTS, Request, check_keys, make_request, or_any_seed
from ._search import Proof, Ranking, as_proof, as_ranked
from ._shares import MOST_AT_ONCE, Share, spread, worker_context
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

# A worker hands back the rest of a proof's share after this long, so its findings are soon saved.
_SHARE_SECONDS = 5
_MOST_TASKS_IN_A_SHARE = 100
_MOST_RUN_SHARES = 10_000
# A playtest has several shares for each thread, so that a slow worker holds up little of it.
_SHARES_PER_THREAD = 8
# A cluster may have no workers yet, or grow with the number of tasks that wait.
_FEWEST_SHARES = 256


def _even_shares(total: int, count: int) -> list[range]:
    """The numbers below `total`, in up to `count` ranges and at least one."""
    count = max(1, min(total, count))
    cuts = [total * share // count for share in range(count + 1)]
    return [range(start, end) for start, end in pairwise(cuts)]


def _prover(request: Request) -> _core.Prover:
    return _core.Prover(request, _core.Context(threads=1))


def _prove_share(tasks: Share, prover: _core.Prover) -> tuple[Any, Share]:
    deadline = time.monotonic() + _SHARE_SECONDS
    findings: list[Any] = []
    for task in tasks:
        findings += prover.run([task], worker_context())
        if time.monotonic() > deadline:
            break
    return findings, tasks[len(findings) :]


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

    proof = prover.open(context)
    try:
        tasks = proof.pending()
        count = max(MOST_AT_ONCE, len(tasks) // _MOST_TASKS_IN_A_SHARE)
        shares = [tasks[first::count] for first in range(min(len(tasks), count))]
        spread(
            client,
            recipe,
            _prove_share,
            shares,
            lambda _, findings: proof.add(findings),
            retry_singly=True,
        )
    finally:
        report = proof.close()
    return as_proof(report)


def _optimizer(request: Request, seed: int) -> _core.Optimizer:
    return _core.Optimizer(request, _core.Context(threads=1, seed=seed))


def _optimize_share(runs: Share, optimizer: _core.Optimizer) -> tuple[Any, Share]:
    return optimizer.run(runs[0] if runs else 0, len(runs), worker_context()), []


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
    found: dict[Share, Any] = {}
    shares = _even_shares(int(runs), _MOST_RUN_SHARES)
    complete = spread(client, recipe, _optimize_share, shares, found.__setitem__)
    parts = [found[share] for share in shares if share in found]
    boards = optimizer.merge([board for part in parts for board in part["boards"]])
    value = "count" if maximize == "words" else "score"
    at_best = [part for part in parts if part["boards"][0][value] == boards[0][value]]
    runs_made = sum(part["runs"] for part in parts)
    runs_at_best = sum(part["runs_at_best"] for part in at_best)
    return Ranking(as_ranked(boards), complete, seed, runs_made, runs_at_best)


def _playtest_share(games: Share, request: Request, seed: int) -> tuple[Any, Share]:
    span = {"first_game": games[0] if games else 0, "games": len(games)}
    return _core.playtest(request | span, worker_context(seed)), []


def playtest(
    client: Client,
    level: AnyLevel,
    *,
    games: int = DEFAULTS["playtest"]["games"],
    bot: Bot = DEFAULTS["playtest"]["bot"],
    skill: float = 1.0,
    moves: int | None = None,
    seed: int | None = None,
    encoding: str | None = None,
) -> Report:
    """As `tilewise.playtest`."""
    seed = or_any_seed(seed)
    request = make_request(
        _core.Context(encoding=encoding), level=level, bot=bot, skill=skill, moves=moves
    )
    threads = sum(client.nthreads().values())
    shares = _even_shares(int(games), max(_FEWEST_SHARES, _SHARES_PER_THREAD * threads))
    reports: dict[Share, Any] = {}
    work = partial(_playtest_share, seed=seed)
    complete = spread(client, request.copy, work, shares, reports.__setitem__)
    if not reports:
        raise StoppedError("no game was played, since every worker died")
    report = reduce(_core.merge_reports, [reports[share] for share in shares if share in reports])
    return as_report(report | {"complete": complete}, seed)
