"""Games of match-3, replays and playtests."""

import copy
import pickle

import pytest

import tilewise


def play_out(game):
    swaps = []
    while game.status == "playing":
        swaps.append(game.hint())
        game.play(swaps[-1])
    return swaps


def test_copies_and_pickles_go_on_alike_and_a_new_seed_does_not():
    game = tilewise.Game("citadel", seed=3)
    game.play(game.legal_swaps()[0])
    twins = [copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    reseeded = game.copy(seed=3)
    assert reseeded.board == game.board
    swaps = play_out(game)
    for twin in twins:
        assert play_out(twin) == swaps
        assert (twin.board, twin.goals, twin.status) == (game.board, game.goals, game.status)
    assert play_out(reseeded) != swaps


def test_a_step_is_a_play_with_its_events():
    game = tilewise.Game("harvest", seed=1)
    twin = game.copy()
    turn = game.step(game.hint())
    assert twin.play(turn.swap).points == turn.points == game.score
    assert str(twin) == str(game)
    assert turn.events[0] == {"type": "swap", "cells": turn.swap}
    assert turn.cleared == sum(len(it["cells"]) for it in turn.events if it["type"] == "clear")
    for swap in [((0, 0), (5, 5)), ((0, 0), (-1, 0)), (1, 2)]:
        with pytest.raises(tilewise.InputError):
            game.step(swap)


def test_a_replay_shows_the_game_that_was_played(tmp_path):
    start = tilewise.Game("ivy", seed=2)
    game = start.copy()
    (tmp_path / "game.json").write_text(tilewise.Replay.of_swaps(start, play_out(game)).text)
    *_, (_, last) = pickle.loads(pickle.dumps(tilewise.Replay.load(tmp_path / "game.json")))
    assert (last.board, last.status, last.stars) == (game.board, game.status, game.stars)

    win = tilewise.playtest("ivy", games=20, seed=2).quickest_win
    assert len(list(tilewise.Replay.of_playtest("ivy", win.game, seed=2))) == win.moves


def test_one_measured_level_predicts_another():
    skill = tilewise.calibrate("pond", 0.4, games=200, seed=1)
    measured = tilewise.playtest("pond", skill=skill, games=200, seed=1)
    assert measured.win_rate == pytest.approx(0.4, abs=0.04)
    assert measured.leftovers[0][0] == 0 < measured.leftovers[1][2]
    longer = tilewise.playtest("pond", skill=skill, games=200, seed=1, moves=30)
    assert longer.wins == measured.wins_by_limit[29]
    assert tilewise.compare(measured, longer).interval[0] > 0
    assert longer.moves_to_spare > measured.moves_to_spare
    assert len(longer.suggested_stars) == 3


def test_moves_and_settle():
    assert tilewise.moves("aab/bba") == [tilewise.Move(((0, 2), (1, 2)), 6)]
    assert tilewise.settle("xy./aaa") == tilewise.Settled(((None, None, "."), ("x", "y", None)), 3)


def test_compare_says_that_it_takes_playtests():
    with pytest.raises(tilewise.InputError, match="two playtests"):
        tilewise.compare("marsh", "chains")
