"""Match-3 for Gymnasium. Importing this module registers `tilewise/Match3-v0` and `-v1`."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _core
from ._board_picture import picture_of
from ._errors import InputError
from ._options import as_level
from ._types import AnyLevel, Cell

__all__ = ["Match3Env", "Match3VectorEnv"]

Array = NDArray[Any]
Observation = dict[str, Array]
Info = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}
# The greatest value on each layer after the colours: the special, the blocker, the jelly and the
# hole; and from version 1 the lock, the wall, the spreader and the ingredient.
_GREATEST_BY_VERSION = {0: (4, 9, 9, 1), 1: (4, 9, 9, 1, 9, 1, 1, 1)}
# The layers that a layout does not show, with their places in the observation.
_DRAWN_LAYERS = {"jelly": 3, "locks": 5}


def _game_seed(random: np.random.Generator) -> int:
    return int(random.integers(2**63))


def _whole_numbers(actions: object) -> Array:
    given = np.asarray(actions)
    if given.dtype.kind == "f" and np.isfinite(given).all() and (given % 1 == 0).all():
        return given.astype(np.int64)
    if given.dtype.kind not in "iub":
        raise InputError(f"an action is a whole number, not {actions!r}")
    return given.astype(np.int64)


class _Games:
    """What the single and the vector environment share. `batch_shape` is () for a single game."""

    def __init__(
        self, level: AnyLevel, batch_shape: tuple[int, ...], render_mode: str | None, version: int
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise InputError(f"unknown render mode {render_mode!r}; choose ansi or rgb_array")
        if version not in _GREATEST_BY_VERSION:
            raise InputError(f"there is no version {version!r}; choose 0 or 1")
        self.level = as_level(level)
        if version == 0 and self.level._has_obstacle_pieces:
            raise InputError(
                "version 0 cannot show locks, walls, spreaders or ingredients; "
                "use tilewise/Match3-v1"
            )
        self.greatest = (self.level.colors, *_GREATEST_BY_VERSION[version])
        self.version = version
        self.batch_shape = batch_shape
        self.render_mode = render_mode
        self.native = _core.Episodes(self.level, (), len(self.greatest), 0)
        self.swaps = self.native.swaps
        self.was_reset = False

    def check_was_reset(self) -> None:
        if not self.was_reset:
            raise gymnasium.error.ResetNeeded("call reset first")

    def observation_space(self) -> spaces.Space[Any]:
        most = np.array(self.greatest, np.uint8)[:, None, None]
        board = spaces.Box(0, most * np.ones(self.level.size, np.uint8), dtype=np.uint8)
        progress = spaces.Box(0, 1, (self.native.goals + 1,), np.float32)
        return spaces.Dict({"board": board, "progress": progress})

    def deal_all(self, seed: int) -> None:
        self.native = _core.Episodes(self.level, self.batch_shape, len(self.greatest), seed)
        self.was_reset = True

    def observe(self) -> tuple[Observation, Array]:
        """The observation and the action mask. They are new, so a later step never changes them."""
        self.check_was_reset()
        board, progress, action_mask = self.native.observe()
        return {"board": board, "progress": progress}, action_mask

    def render(self) -> list[Any]:
        """A rendering of each game."""
        boards = self.native.observe()[0].reshape(-1, len(self.greatest), *self.level.size)
        if self.render_mode == "rgb_array":
            return [picture_of(board) for board in boards]
        if self.render_mode is None:
            return [None] * len(boards)
        return list(map(self._text, self.native.layouts(), boards))

    def _text(self, layout: str, board: Array) -> str:
        """The layout as a level file draws it, and from version 1 any jelly and locks too."""
        drawings = [layout]
        if self.version >= 1:
            for name, layer in _DRAWN_LAYERS.items():
                if board[layer].any():
                    rows = (" ".join(str(count or ".") for count in row) for row in board[layer])
                    drawings.append("\n".join([f"{name}:", *rows]))
        return "\n\n".join(drawings)


class Match3Env(gymnasium.Env[Observation, np.int64]):
    """One game of a level: a `Level`, a file, or an example's name.

    Action `a` swaps the cells `swaps[a]`; an illegal one only wastes a move. The reward is the gain
    in the mean share of the goals, so a won game's rewards add up to 1.
    """

    metadata = _METADATA

    def __init__(
        self, level: AnyLevel = "meadow", render_mode: str | None = None, *, version: int = 0
    ) -> None:
        self._games = _Games(level, (), render_mode, version)
        self._has_ended = False
        self.render_mode = render_mode
        self.level = self._games.level
        self.swaps: list[tuple[Cell, Cell]] = self._games.swaps
        self.observation_space = self._games.observation_space()
        self.action_space = spaces.Discrete(len(self.swaps))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._games.deal_all(_game_seed(self.np_random))
        self._has_ended = False
        observation, mask = self._games.observe()
        return observation, {"action_mask": mask}

    def step(self, action: int | np.int64) -> tuple[Observation, float, bool, bool, Info]:
        """A step after the end plays no action, and starts a new game."""
        self._games.check_was_reset()
        number = action if type(action) is int else _whole_numbers(action).item()
        if self._has_ended:
            if not 0 <= number < len(self.swaps):
                raise InputError(f"an action is a number from 0 to {len(self.swaps) - 1}")
            self._games.native.restart([(0, None)])
            outcome = (0.0, False, False, True)
        else:
            outcome = self._games.native.step_one(number)
        reward, self._has_ended, won, legal = outcome
        observation, mask = self._games.observe()
        info = {"action_mask": mask, "is_success": won, "legal": legal}
        return observation, reward, self._has_ended, False, info

    def action_masks(self) -> Array:
        """Which actions are legal now."""
        return self._games.native.observe()[2].astype(bool)

    def render(self) -> Any:
        return self._games.render()[0]


class Match3VectorEnv(VectorEnv[Observation, Array, Array]):
    """Many games, stepped in one native call. It takes the options of Gymnasium's own."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        level: AnyLevel = "meadow",
        render_mode: str | None = None,
        *,
        version: int = 0,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if num_envs < 1:
            raise InputError("num_envs is at least 1")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise InputError("max_episode_steps is at least 1")
        self._games = _Games(level, (num_envs,), render_mode, version)
        self._most_steps = np.inf if max_episode_steps is None else max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self._needs_reset = np.zeros(num_envs, bool)
        # The games that were given a seed of their own. The others share one.
        self._own_generators: dict[int, np.random.Generator] = {}
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.level = self._games.level
        self.swaps: list[tuple[Cell, Cell]] = self._games.swaps
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = spaces.Discrete(len(self.swaps))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """With a list of seeds, each game goes on as a single environment with its seed would."""
        is_reset = np.ones(self.num_envs, bool)
        has_mask = options is not None and "reset_mask" in options
        if options is not None and has_mask:
            is_reset = self._checked_mask(options["reset_mask"])

        if not has_mask and (seed is None or isinstance(seed, int | np.integer)):
            super().reset(seed=None if seed is None else int(seed))
            self._games.deal_all(_game_seed(self.np_random))
            if seed is not None:
                self._own_generators.clear()
            self._steps[:] = 0
            self._needs_reset[:] = False
            self._restart(np.isin(np.arange(self.num_envs), list(self._own_generators)))
        else:
            seeds = self._seed_of_each(seed)
            if not self._games.was_reset:
                self._games.deal_all(_game_seed(self.np_random))
            for index in np.flatnonzero(is_reset).tolist():
                if seeds[index] is not None:
                    self._own_generators[index] = seeding.np_random(int(seeds[index]))[0]
            self._restart(is_reset)
        observation, masks = self._games.observe()
        return observation, {"action_mask": masks, "_action_mask": is_reset}

    def _checked_mask(self, mask: object) -> Array:
        is_reset = np.array(mask)
        if is_reset.dtype != bool or is_reset.shape != (self.num_envs,):
            raise InputError(f"reset_mask is an array of {self.num_envs} booleans")
        return is_reset

    def _seed_of_each(self, seed: int | Sequence[int | None] | None) -> Sequence[Any]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"give one seed, or {self.num_envs}")
        return seed

    def _restart(self, is_reset: Array) -> None:
        """Deals new games in place of these."""
        own = self._own_generators
        indexes = np.flatnonzero(is_reset).tolist()
        self._games.native.restart(
            [(index, _game_seed(own[index]) if index in own else None) for index in indexes]
        )
        self._steps[is_reset] = 0
        self._needs_reset[is_reset] = False

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        self._games.check_was_reset()
        is_stepped = ~self._needs_reset
        if self.autoreset_mode == AutoresetMode.DISABLED and not is_stepped.all():
            raise gymnasium.error.ResetNeeded("reset each game that has ended, with reset_mask")
        rewards, (terminated, won, legal) = self._games.native.step_all(
            _whole_numbers(actions).reshape(-1), is_stepped
        )
        self._steps += 1
        self._restart(~is_stepped)
        truncated = self._steps >= self._most_steps
        self._needs_reset = terminated | truncated

        observation, masks = self._games.observe()
        results = {"is_success": won, "legal": legal}
        info: Info = {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and self._needs_reset.any():
            has_ended = self._needs_reset.copy()
            info = _final_info(observation, results | {"action_mask": masks}, has_ended)
            self._restart(has_ended)
            observation, masks = self._games.observe()
            is_stepped = ~has_ended
        info |= _info_of(results, is_stepped) | {
            "action_mask": masks,
            "_action_mask": np.ones(self.num_envs, bool),
        }
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> Array:
        """Which actions are legal now, with a row for each game."""
        return self._games.observe()[1].astype(bool)

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._games.render()) if self.render_mode else None


def _info_of(arrays: dict[str, Array], games: Array) -> Info:
    """Gymnasium pairs each entry with a mask of the games that have it. The others hold zeros."""
    info = {}
    for key, values in arrays.items():
        info[key] = (values.T * games).T
        info[f"_{key}"] = games.copy()
    return info


def _final_info(observation: Observation, arrays: dict[str, Array], has_ended: Array) -> Info:
    """The last observation and info of the games that start anew within a step."""
    final_observations = np.full(len(has_ended), None, object)
    for index in np.flatnonzero(has_ended):
        final_observations[index] = {key: values[index] for key, values in observation.items()}
    return {
        "final_obs": final_observations,
        "_final_obs": has_ended.copy(),
        "final_info": _info_of(arrays, has_ended),
        "_final_info": has_ended.copy(),
    }


for _version in _GREATEST_BY_VERSION:
    gymnasium.register(
        f"tilewise/Match3-v{_version}",
        entry_point="tilewise.gym:Match3Env",
        vector_entry_point="tilewise.gym:Match3VectorEnv",
        kwargs={"version": _version},
    )
