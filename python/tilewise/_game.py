"""One game of a match-3 level, for people who write their own bots, and replays."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, cast

from . import _core
from ._errors import InputError
from ._options import DEFAULTS, as_level, make_request, or_any_seed
from ._results import cells
from ._types import AnyLevel, Bot, Cell, Path

Status = Literal["playing", "won", "lost", "stuck"]
AnySwap = Sequence[Sequence[int]]


class Square(NamedTuple):
    """What is on a cell. `color` is from 1, or 0 where there is no tile or a colour bomb."""

    color: int
    special: str | None
    blocker: int
    jelly: int
    lock: int
    wall: bool
    spreader: bool
    ingredient: bool


class Goal(NamedTuple):
    """How far one of a level's goals has come."""

    name: str
    done: int
    needed: int


@dataclass(frozen=True)
class Turn:
    """What one move did. Each of its `events` is a dict, as in `match3 replay --json`."""

    swap: tuple[Cell, ...]
    cleared: int
    waves: int
    points: int
    shuffled: bool
    events: tuple[dict[str, Any], ...] = field(default=(), repr=False)


def _as_turn(report: Mapping[str, Any], events: Iterable[dict[str, Any]] = ()) -> Turn:
    fields = {**report, "swap": cells(report["swap"])}
    return Turn(**fields, events=tuple(events))


def _checked(swap: AnySwap) -> AnySwap:
    try:
        first, second = cells(swap)
        if min(*first, *second) >= 0:
            return first, second
    except (TypeError, ValueError):
        pass
    raise InputError("a swap is two cells, each (row, column) counted from 0")


class Game:
    """A game of a level: a `Level`, a file, or an example's name. It can be copied and pickled.

    It is the game of that `number` in a playtest with the same seed.
    """

    def __init__(self, level: AnyLevel, seed: int | None = None, *, number: int = 0) -> None:
        self._native = _core.Game(as_level(level), or_any_seed(seed), number)

    @classmethod
    def _of(cls, native: _core.Game) -> Self:
        game = cls.__new__(cls)
        game._native = native
        return game

    def copy(self, seed: int | None = None) -> Self:
        """The same position. With a `seed` it gets other tiles, so a search cannot foresee them."""
        return self._of(self._native.copy(seed))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __getstate__(self) -> str:
        return self._native.to_json()

    def __setstate__(self, state: str) -> None:
        self._native = _core.Game.from_json(state)

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<Game {self.status}, after {self.moves_played} of {self.level.moves} moves>"

    @property
    def level(self) -> _core.Level:
        return self._native.level()

    @property
    def status(self) -> Status:
        """A game is "stuck", and so lost, if obstacles leave it no legal swap."""
        return cast(Status, self._native.status())

    @property
    def moves_played(self) -> int:
        return self._native.moves_played()

    @property
    def score(self) -> int:
        return self._native.score()

    @property
    def progress(self) -> float:
        """The mean share that is met of the goals, from 0 to 1."""
        return self._native.progress()

    @property
    def goals(self) -> tuple[Goal, ...]:
        return tuple(map(Goal._make, self._native.goals()))

    @property
    def stars(self) -> int | None:
        """The stars of a game that is won, if its level sets them."""
        return self._native.stars()

    @property
    def board(self) -> list[list[Square | None]]:
        """The squares in rows, with None for a hole."""
        squares = [Square._make(fields) if fields else None for fields in self._native.squares()]
        columns = self.level.size[1]
        return [squares[start : start + columns] for start in range(0, len(squares), columns)]

    def legal_swaps(self) -> list[tuple[Cell, Cell]]:
        """The swaps that match: those within rows, then those within columns.

        A game can be played on past its end, so ask `status` whether it is over.
        """
        return self._native.legal_swaps()

    def hint(self, bot: Bot = DEFAULTS["playtest"]["bot"]) -> tuple[Cell, Cell] | None:
        """The swap that a bot would play, unless the game is stuck."""
        return self._native.hint(bot)

    def play(self, swap: AnySwap) -> Turn:
        """Plays a legal swap, quickly and with no events."""
        return _as_turn(self._native.play(_checked(swap)))

    def step(self, swap: AnySwap) -> Turn:
        """Plays a legal swap, and reports its events."""
        return _as_turn(*self._native.step(_checked(swap)))


class Replay:
    """A recorded game, from the text of a replay file. It iterates as (Turn, Game after it)."""

    def __init__(self, text: str) -> None:
        self._native = _core.Replay(text)

    @classmethod
    def _of(cls, native: _core.Replay) -> Self:
        replay = cls.__new__(cls)
        replay._native = native
        return replay

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Reads a replay file."""
        return cls._of(_core.Replay.load(os.fspath(path), _core.Context()))

    @classmethod
    def of_playtest(
        cls,
        level: AnyLevel,
        game: int,
        *,
        seed: int,
        bot: Bot = DEFAULTS["playtest"]["bot"],
        skill: float = 1.0,
        moves: int | None = None,
    ) -> Self:
        """The game of this number, in a playtest with these options."""
        context = _core.Context(seed=seed, threads=1)
        request = make_request(
            context, level=level, first_game=game, games=1, bot=bot, skill=skill, moves=moves
        )
        return cls._of(_core.Replay.of_playtest(request, context))

    @classmethod
    def of_swaps(cls, start: Game, swaps: Iterable[AnySwap]) -> Self:
        """The game that these swaps make of one that has had no move yet."""
        return cls._of(_core.Replay.of_swaps(start._native, [_checked(swap) for swap in swaps]))

    @property
    def text(self) -> str:
        """The text of its file, which `tilewise match3 replay` shows."""
        return self._native.text()

    @property
    def start(self) -> Game:
        """The game before its first move."""
        return Game._of(self._native.start())

    def __iter__(self) -> Iterator[tuple[Turn, Game]]:
        return ((_as_turn(*turn), Game._of(game)) for turn, game in self._native.steps())

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)
