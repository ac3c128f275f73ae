"""Playtests of match-3 levels."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from . import _core
from ._options import DEFAULTS, make_request, or_any_seed
from ._results import from_report
from ._types import AnyLevel, Bot


@dataclass(frozen=True)
class Notable:
    """A game that stands out: its number, its moves, and the share of its goals that it met."""

    game: int
    moves: int
    progress: float


@dataclass(frozen=True)
class Report:
    """What a playtest found. The fields are the keys of `match3 playtest --json`, and the seed."""

    complete: bool
    games: int
    wins: int
    win_rate: float
    interval: list[float]
    move_limit: int
    wins_by_limit: list[int] = field(repr=False)
    best_5_percent_moves: int | None
    moves_played: int
    shuffles: int
    losses_by_progress: list[int]
    quickest_win: Notable | None
    nearest_loss: Notable | None
    seed: int

    def limit_for(self, win_rate: float) -> int | None:
        """The least move limit that gives this win rate, if one up to twice the level's does."""
        return _core.limit_for(asdict(self), win_rate)

    def svg(self, title: str = "Playtest") -> str:
        """A chart of the win rate for each move limit."""
        return _core.chart(asdict(self), title)

    def _repr_svg_(self) -> str:
        return self.svg()


def as_report(report: Mapping[str, Any], seed: int) -> Report:
    def notable(key: str) -> Notable | None:
        return None if report[key] is None else from_report(Notable, report[key])

    # An array of a fixed length comes from the native part as a tuple.
    return from_report(
        Report,
        report,
        interval=list(report["interval"]),
        losses_by_progress=list(report["losses_by_progress"]),
        quickest_win=notable("quickest_win"),
        nearest_loss=notable("nearest_loss"),
        seed=seed,
    )


def playtest(
    level: AnyLevel,
    *,
    games: int = DEFAULTS["playtest"]["games"],
    bot: Bot = DEFAULTS["playtest"]["bot"],
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Report:
    """Lets a bot play a level: a `Level`, a file, or an example's name."""
    seed = or_any_seed(seed)
    context = _core.Context(time_limit=time_limit, threads=threads, seed=seed, encoding=encoding)
    request = make_request(context, level=level, games=games, bot=bot)
    return as_report(_core.playtest(request, context), seed)
