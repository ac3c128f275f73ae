import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import tilewise
import tilewise.gym

ID = "tilewise/Match3-v0"
ID_1 = "tilewise/Match3-v1"


@pytest.mark.filterwarnings("error", "ignore:.*Match3-v0 is out of date")
@pytest.mark.parametrize("level", tilewise.Level.examples())
def test_check_env(level):
    env = gymnasium.make(ID, level=level, render_mode="rgb_array")
    check_env(env.unwrapped)
    env.reset(seed=1)
    assert env.render().shape == (*(32 * side for side in env.unwrapped.level.size), 3)


def has_run(colors):
    lines = (colors, colors.T)
    return any(((c[2:] == c[1:-1]) & (c[2:] == c[:-2])).any() for c in lines)


def test_the_mask_marks_the_swaps_that_match_and_observations_stay():
    level = tilewise.Level("size = '5x7'\nspecials = false\nmoves = 30\ngoal.tiles = 50")
    env = gymnasium.make(ID, level=level)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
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


@pytest.mark.filterwarnings("error", "ignore:.*Match3-v0 is out of date")
def test_version_1_shows_the_obstacles_that_version_0_refuses():
    with pytest.raises(tilewise.InputError, match="Match3-v1"):
        gymnasium.make(ID, level="citadel")
    env = gymnasium.make(ID_1, level="citadel", render_mode="rgb_array")
    check_env(env.unwrapped)
    lock, wall, spreader, ingredient = env.reset(seed=1)[0]["board"][5:]
    assert (lock[3, 4], wall[3, 2], spreader[8, 1], ingredient[0, 4]) == (2, 1, 1, 1)
    assert (lock.sum(), wall.sum(), spreader.sum(), ingredient.sum()) == (7, 2, 4, 1)


def assert_same(ours, theirs):
    """Ours always has each key of the info, where Gymnasium's drops one that no game has."""
    *ours, our_info = ours
    *theirs, their_info = theirs
    assert data_equivalence(ours, theirs)
    for key, values in our_info.items():
        if key not in their_info:
            assert not values.any(), key
        elif key == "action_mask":
            games = their_info["_action_mask"]
            assert np.array_equal(values[games], their_info[key][games])
        else:
            assert data_equivalence(values, their_info[key]), key
    assert their_info.keys() <= our_info.keys()


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("most_steps", [None, 5])
def test_a_batch_does_what_gymnasiums_own_does(mode, most_steps):
    options = {"num_envs": 4, "level": "harvest", "max_episode_steps": most_steps}
    ours = gymnasium.make_vec(ID_1, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(
        ID_1, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options
    )
    assert_same(ours.reset(seed=[5, 6, 9, 5]), theirs.reset(seed=[5, 6, 9, 5]))
    random = np.random.default_rng(0)
    for step in range(70):
        masks = ours.action_masks()
        assert np.array_equal(masks, np.array(theirs.call("action_masks")))
        actions = (masks + 1.1 * random.random(masks.shape)).argmax(1)
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        mask = result[2] | result[3] if mode == AutoresetMode.DISABLED else np.zeros(4, bool)
        mask[1] |= step % 23 == 7
        if mask.any():
            seed = step if step % 2 else None
            assert_same(
                *(env.reset(seed=seed, options={"reset_mask": mask}) for env in (ours, theirs))
            )


def test_an_action_is_a_whole_number():
    single = gymnasium.make(ID)
    batch = gymnasium.make_vec(ID, 2)
    for env, action in [(single, 1.9), (single, "1"), (batch, [0, 1.9]), (batch, [0, np.nan])]:
        env.reset(seed=1)
        with pytest.raises(tilewise.InputError, match="whole number"):
            env.step(action)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_on_alike(duplicate):
    for env in gymnasium.make(ID_1, level="ivy"), gymnasium.make_vec(ID_1, 3, level="ivy"):
        _, info = env.reset(seed=1)
        *_, info = env.step(info["action_mask"].argmax(-1))
        twin = duplicate(env)
        for _ in range(45):
            action = info["action_mask"].argmax(-1)
            result = env.step(action)
            assert data_equivalence(result, twin.step(action))
            info = result[-1]


@pytest.mark.parametrize(
    ("level", "name", "layer"), [("marsh", "jelly", 3), ("chains", "locks", 5)]
)
def test_the_text_draws_jelly_and_locks(level, name, layer):
    env = gymnasium.make(ID_1, level=level, render_mode="ansi")
    observation, _ = env.reset(seed=1)
    drawing = env.render().split(f"{name}:\n")[1].split("\n\n")[0].replace(".", "0")
    rows = [[int(count) for count in row.split()] for row in drawing.splitlines()]
    assert rows == observation["board"][layer].tolist()
