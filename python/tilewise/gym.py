"""Match-3 for Gymnasium. Importing this module registers `tilewise/Match3-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _core
from ._errors import InputError
from ._options import as_level
from ._types import AnyLevel, Cell

__all__ = ["Match3Env", "Match3VectorEnv"]

Array = NDArray[Any]
Observation = dict[str, Array]
Info = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}
_COLORS = (
    "ffffff e03131 2f9e44 f5c211 1c7ed6 ae3ec9 15aabf f76707 7048e8 f783ac 0b7285 8d5a2b a9e34b"
)
_PALETTE = np.frombuffer(bytes.fromhex(_COLORS), np.uint8).reshape(-1, 3)
# The side of a cell in a picture.
_PIXELS = 32
_LAYERS = 5


class _Games:
    """What the single and the vector environment share. `batch_shape` is () for a single game."""

    def __init__(
        self, level: AnyLevel, batch_shape: tuple[int, ...], render_mode: str | None
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise InputError(f"unknown render mode {render_mode!r}; choose ansi or rgb_array")
        self.level = as_level(level)
        self.batch_shape = batch_shape
        self.render_mode = render_mode
        self.native = _core.Games(self.level, (), 0)
        self.swaps = self.native.swaps
        self.was_reset = False

    def check_was_reset(self) -> None:
        if not self.was_reset:
            raise gymnasium.error.ResetNeeded("call reset before step")

    def observation_space(self) -> spaces.Space[Any]:
        # The layers are the colour, the special, the blocker, the jelly and the hole.
        most = np.array([self.level.colors, 4, 9, 9, 1], np.uint8)[:, None, None]
        board = spaces.Box(0, most * np.ones(self.level.size, np.uint8), dtype=np.uint8)
        progress = spaces.Box(0, 1, (self.native.goals + 1,), np.float32)
        return spaces.Dict({"board": board, "progress": progress})

    def reset(self, random: np.random.Generator) -> tuple[Observation, Array]:
        self.native = _core.Games(self.level, self.batch_shape, int(random.integers(2**63)))
        self.was_reset = True
        return self.observe()

    def observe(self) -> tuple[Observation, Array]:
        """The observation and the action mask. They are new, so a later step never changes them."""
        board, progress, action_mask = self.native.observe()
        return {"board": board, "progress": progress}, action_mask

    def render(self) -> list[Any]:
        """A rendering of each game."""
        boards = self.native.observe()[0].reshape(-1, _LAYERS, *self.level.size)
        if self.render_mode == "rgb_array":
            return [_picture(board) for board in boards]
        return [self.native.text(game) if self.render_mode else None for game in range(len(boards))]


def _picture(board: Array) -> Array:
    """A board's layers as RGB: a disc for each tile, with a dark mark if it is a special."""
    color, special, blocker, jelly, hole = board.repeat(_PIXELS, 1).repeat(_PIXELS, 2)
    # Each pixel's distance from the middle of its cell.
    y, x = np.abs(np.indices(color.shape) % _PIXELS - (_PIXELS - 1) / 2)
    disc = np.hypot(x, y) < 13
    # No special, a row, a column, a bomb and a colour bomb.
    marks = np.choose(special, [False, y < 2, x < 2, np.hypot(x, y) < 6, (x + y) % 6 < 3])
    picture = np.full((*color.shape, 3), 245, np.uint8)
    picture[:, :, 1] -= 20 * jelly
    picture[disc] = _PALETTE[color[disc]]
    picture[disc & (marks > 0)] = 20
    picture[blocker > 0] = 170 - 15 * blocker[blocker > 0, None]
    picture[hole > 0] = 0
    return picture


class Match3Env(gymnasium.Env[Observation, np.int64]):
    """One game of a level: a `Level`, a file, or an example's name.

    Action `a` swaps the cells `swaps[a]`; an illegal one only wastes a move. The reward is the gain
    in the mean share of the goals, so a won game's rewards add up to 1.
    """

    metadata = _METADATA

    def __init__(self, level: AnyLevel = "meadow", render_mode: str | None = None) -> None:
        self._games = _Games(level, (), render_mode)
        self.render_mode = render_mode
        self.level = self._games.level
        self.swaps: list[tuple[Cell, Cell]] = self._games.swaps
        self.observation_space = self._games.observation_space()
        self.action_space = spaces.Discrete(len(self.swaps))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        observation, mask = self._games.reset(self.np_random)
        return observation, {"action_mask": mask}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        self._games.check_was_reset()
        reward, ended, won, legal = self._games.native.step_one(np.int64(action).item())
        observation, mask = self._games.observe()
        info = {"action_mask": mask, "is_success": won, "legal": legal}
        return observation, reward, ended, False, info

    def action_masks(self) -> Array:
        """Which actions are legal now."""
        return self._games.observe()[1].astype(bool)

    def render(self) -> Any:
        return self._games.render()[0]


class Match3VectorEnv(VectorEnv[Observation, Array, Array]):
    """Many games, stepped in one native call. One that has ended starts anew at its next step."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, level: AnyLevel = "meadow", render_mode: str | None = None
    ) -> None:
        if num_envs < 1:
            raise InputError("num_envs is at least 1")
        self._games = _Games(level, (num_envs,), render_mode)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.level = self._games.level
        self.swaps: list[tuple[Cell, Cell]] = self._games.swaps
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = spaces.Discrete(len(self.swaps))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self, **arrays: Array) -> Info:
        """Gymnasium pairs each entry with a mask of the games that have it."""
        return arrays | {f"_{key}": np.ones(self.num_envs, bool) for key in arrays}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        observation, masks = self._games.reset(self.np_random)
        return observation, self._info(action_mask=masks)

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        self._games.check_was_reset()
        actions = np.array(actions, np.int64).reshape(-1)
        rewards, (ended, won, legal) = self._games.native.step_all(actions)
        observation, masks = self._games.observe()
        info = self._info(action_mask=masks, is_success=won, legal=legal)
        return observation, rewards, ended, np.zeros(self.num_envs, bool), info

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._games.render()) if self.render_mode else None


gymnasium.register(
    "tilewise/Match3-v0",
    entry_point="tilewise.gym:Match3Env",
    vector_entry_point="tilewise.gym:Match3VectorEnv",
)
