import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import tilewise
import tilewise.gym

ID = "tilewise/Match3-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("level", tilewise.Level.examples())
def test_check_env(level):
    env = gymnasium.make(ID, level=level, render_mode="rgb_array")
    check_env(env.unwrapped)
    env.reset()
    assert env.render().shape == (*(32 * side for side in env.unwrapped.level.size), 3)


def has_run(colors):
    lines = (colors, colors.T)
    return any(((c[2:] == c[1:-1]) & (c[2:] == c[:-2])).any() for c in lines)


def test_the_mask_marks_the_swaps_that_match_and_observations_stay():
    level = tilewise.Level("size = '5x7'\nspecials = false\nmoves = 30\ngoal.tiles = 50")
    env = gymnasium.make(ID, level=level)
    observation, info = env.reset(seed=1)
    kept, total, ended = [], 0.0, False
    while not ended:
        kept.append((observation, copy.deepcopy(observation)))
        for (a, b), legal in zip(env.unwrapped.swaps, info["action_mask"], strict=True):
            colors = observation["board"][0].copy()
            colors[a], colors[b] = colors[b], colors[a]
            assert has_run(colors) == legal
        observation, reward, ended, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    assert info["is_success"] and total == pytest.approx(1)
    assert all(np.array_equal(given[key], saved[key]) for given, saved in kept for key in saved)


def test_an_illegal_action_wastes_a_move():
    env = gymnasium.make(ID)
    before, info = env.reset(seed=1)
    after, reward, *_, info = env.step(info["action_mask"].argmin())
    assert np.array_equal(before["board"], after["board"]) and reward == 0 and not info["legal"]
    assert after["progress"][-1] == pytest.approx(1 / 20)
    with pytest.raises(ValueError, match="no action -1"):
        env.step(-1)


def test_a_batch_plays_as_single_games_do_and_starts_anew():
    single, batch = gymnasium.make(ID, level="quarry"), gymnasium.make_vec(ID, 3, level="quarry")
    assert isinstance(batch, tilewise.gym.Match3VectorEnv)
    (one, _), (many, info), ended = single.reset(seed=4), batch.reset(seed=4), False
    while not ended:
        assert many in batch.observation_space and np.array_equal(one["board"], many["board"][0])
        actions = info["action_mask"].argmax(1)
        one, reward, ended, *_ = single.step(actions[0])
        many, rewards, all_ended, _, info = batch.step(actions)
        assert (reward, ended) == (rewards[0], all_ended[0])
    many, rewards, all_ended, *_ = batch.step(actions)
    assert not many["progress"][0].any() and rewards[0] == 0 and not all_ended[0]
