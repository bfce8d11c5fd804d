import multiprocessing
from itertools import chain

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from dasapada import Error, Game
from dasapada.env import Env
from dasapada.pettingzoo import env as zoo

FAMILIES = ["chess", "crazyhouse", "draughts", "damary-solitaire", "flipello", "chaturaji"]


def random_actions(state, draw):
    return np.array([draw.choice(np.flatnonzero(mask)) for mask in state.legal_action_mask])


@pytest.mark.parametrize(
    "name", [*FAMILIES, "duck", "amazons", "shogi", "seirawan", "russian-draughts"]
)
def test_actions_reach_exactly_the_legal_moves(name):
    env, draw = Env(name, auto_reset=False, max_plies=300), np.random.default_rng(0)
    state, open_moves = env.reset(), None
    while state.legal_action_mask.any():
        position, moves = env.position(), env.moves()
        assert sorted(moves) == np.flatnonzero(state.legal_action_mask[0]).tolist()
        assert sorted(chain(*moves.values())) == sorted(open_moves or position.moves)
        assert state.current_player[0] == position.mover
        [action] = random_actions(state, draw)
        state = env.step([action])
        open_moves = moves[action] if len(moves[action]) > 1 else None
        if not open_moves and name != "chaturaji":
            assert env.position().fen == position.play(moves[action][0]).fen
    if state.terminated[0]:
        assert state.rewards[0] == pytest.approx(2 * np.array(env.position().scores) - 1)
    assert env.game.position("start", env.position().played) == env.position()
    assert state.terminated[0] != state.truncated[0]


def test_the_planes_and_the_actions_are_as_the_manual_says():
    env = Env("chess")
    state, pawn = env.reset(), "BKNPQR".index("P")
    assert (env.observation_shape, env.num_actions) == ((8, 8, 19), 64 * 64 + 6 * 64 + 1 + 6 + 64)
    assert state.observation[0, 1, :, pawn].all() and state.observation[0, 6, :, 6 + pawn].all()
    assert state.observation[0, :, :, :12].sum() == 32 and state.observation[0, :, :, 12].all()
    assert env.moves()[12 * 64 + 28] == ["e2e4"]
    assert env.step([12 * 64 + 28]).observation[0, 3, 4, pawn] == 1
    assert state.observation[0, 3, 4, pawn] == 0


def test_games_start_again_and_threads_change_nothing(small):
    def play(threads):
        env, draw = Env(small, 128, threads=threads), np.random.default_rng(1)
        states = [env.reset()]
        for _ in range(60):
            states.append(env.step(random_actions(states[-1], draw)))
        return [np.stack(arrays) for arrays in zip(*states, strict=True)]

    observations, _, _, rewards, terminated, _ = alone = play(1)
    assert all(np.array_equal(a, b) for a, b in zip(alone, play(2), strict=True))
    assert terminated.any() and (observations[terminated] == observations[0, 0]).all()
    assert (
        rewards[terminated].any() and not rewards[~terminated].any() and not rewards.sum(-1).any()
    )


def test_the_child_of_a_fork_can_step():
    env = Env("chess", 64)
    actions = env.reset().legal_action_mask.argmax(axis=1)
    child = multiprocessing.get_context("fork").Process(
        target=env.step, args=[actions], daemon=True
    )
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize("actions", [[796], [796, 0], [796, -1], [796, 10**9], [796.0, 796.0]])
def test_a_wrong_action_changes_nothing(actions):
    env = Env("chess", 2)
    with pytest.raises(Error, match="actions"):
        env.step(actions)
    assert env.position(0) == Game("chess").start()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", FAMILIES)
def test_pettingzoo_accepts_a_game_of_each_family(name):
    api_test(zoo(name), num_cycles=300)
    seed_test(lambda: zoo(name), num_cycles=50)
