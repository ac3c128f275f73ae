"""Playtests of match-3 levels."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from . import _core
from ._errors import InputError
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
    """What a playtest found. Its figures are named as in `match3 playtest --json`."""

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
    stuck: int = field(default=0, repr=False)
    leftovers: Sequence[Sequence[float | None]] = field(default=(), repr=False)
    wins_by_stars: Sequence[int] | None = field(default=None, repr=False)
    wins_by_score: Sequence[tuple[int, int]] = field(default=(), repr=False)

    @property
    def moves_to_spare(self) -> float | None:
        """The mean number of moves that a win had left."""
        return _core.summary(asdict(self))[0]

    @property
    def mean_stars(self) -> float | None:
        """The mean stars of a win, if the level sets them."""
        return _core.summary(asdict(self))[1]

    @property
    def suggested_stars(self) -> tuple[int, int, int] | None:
        """Scores that would give one star to every win, two to half, and three to about 15%."""
        return _core.summary(asdict(self))[2]

    def limit_for(self, win_rate: float) -> int | None:
        """The least move limit that gives this win rate, if one up to twice the level's does."""
        return _core.limit_for(asdict(self), win_rate)

    def svg(self, title: str = "Playtest") -> str:
        """A chart of the win rate for each move limit, and a heat map of any leftovers."""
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
    skill: float = 1.0,
    moves: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Report:
    """Lets a bot play a level: a `Level`, a file, or an example's name.

    The bot makes a share `skill` of the moves, and the others are random. `moves` is a limit in
    place of the level's own.
    """
    seed = or_any_seed(seed)
    context = _core.Context(time_limit=time_limit, threads=threads, seed=seed, encoding=encoding)
    request = make_request(context, level=level, games=games, bot=bot, skill=skill, moves=moves)
    return as_report(_core.playtest(request, context), seed)


def calibrate(
    level: AnyLevel,
    win_rate: float,
    *,
    games: int = DEFAULTS["playtest"]["games"],
    bot: Bot = DEFAULTS["playtest"]["bot"],
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> float:
    """The `skill` at which a bot wins a level so often, for playtests of other levels."""
    context = _core.Context(time_limit=time_limit, threads=threads, seed=seed)
    request = make_request(context, level=level, games=games, bot=bot)
    return _core.calibrate(request, win_rate, context)


@dataclass(frozen=True)
class Difference:
    """One win rate less another. It is `significant` if its 95% interval leaves out 0."""

    difference: float
    interval: tuple[float, float]
    significant: bool


def compare(a: Report, b: Report) -> Difference:
    """The win rate of playtest `b` less that of `a`."""
    if not (isinstance(a, Report) and isinstance(b, Report)):
        raise InputError("compare takes two playtests, as in compare(playtest(a), playtest(b))")
    return from_report(Difference, _core.difference(asdict(a), asdict(b)))
