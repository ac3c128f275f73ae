"""Playtests of match-3 levels."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal

from . import _core
from ._options import Path, any_seed

AnyLevel = _core.Level | str | Path
Bot = Literal["random", "greedy", "search"]


def as_level(level: AnyLevel) -> _core.Level:
    if isinstance(level, _core.Level):
        return level
    if isinstance(level, str) and level in _core.Level.examples():
        return _core.Level.example(level)
    return _core.Level.load(level)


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
        return _core.limit_for(json.dumps(asdict(self)), win_rate)

    def svg(self, title: str = "Playtest") -> str:
        """A chart of the win rate for each move limit."""
        return _core.chart(json.dumps(asdict(self)), title)

    def _repr_svg_(self) -> str:
        return self.svg()


def read_report(text: str, seed: int) -> Report:
    fields = json.loads(text)
    for key in ("quickest_win", "nearest_loss"):
        fields[key] = fields[key] and Notable(**fields[key])
    return Report(**fields, seed=seed)


def playtest(
    level: AnyLevel,
    *,
    games: int = 1000,
    bot: Bot = "greedy",
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Report:
    """Lets a bot play a level: a `Level`, a file, or an example's name."""
    seed, limits = any_seed(seed), _core.Limits(time_limit, threads)
    return read_report(_core.playtest(as_level(level), bot, 0, games, seed, limits), seed)
