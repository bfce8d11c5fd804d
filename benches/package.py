"""Times the Python package beside python-chess and PettingZoo's chess, in one run.

Usage: package.py [SECONDS]. It needs the package and `scripts/requirements.txt`.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator

import chess
import numpy as np
from pettingzoo.classic.chess import chess as zoo_chess

import dasapada
from dasapada.env import Env

ROUNDS = 3
BATCH = 1024
# Each yields the steps that it has just taken, and the seconds of those that don't count.
Work = Callable[[], Iterator[tuple[int, float]]]


def our_plies() -> Iterator[tuple[int, float]]:
    start = dasapada.Game("chess").start()
    while True:
        position, plies = start, 0
        while moves := position.moves:
            position, plies = position.play(random.choice(moves)), plies + 1
        yield plies, 0


def their_plies() -> Iterator[tuple[int, float]]:
    """It is spared the search for repetitions, which ours makes at every ply."""
    while True:
        board = chess.Board()
        while board.halfmove_clock < 100 and not board.is_insufficient_material():
            if not (moves := list(board.legal_moves)):
                break
            board.push(random.choice(moves))
        yield board.ply(), 0


def our_steps() -> Iterator[tuple[int, float]]:
    env, draw = Env("chess", BATCH), np.random.default_rng(0)
    state = env.reset()
    while True:
        started = time.perf_counter()
        games, actions = np.divmod(np.flatnonzero(state.legal_action_mask), env.num_actions)
        counts = np.bincount(games)
        chosen = actions[np.cumsum(counts) - 1 - draw.integers(counts)]
        choosing = time.perf_counter() - started
        state = env.step(chosen)
        yield BATCH, choosing


def their_steps() -> Iterator[tuple[int, float]]:
    env = zoo_chess.env()
    env.reset()
    while True:
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
            continue
        started = time.perf_counter()
        action = random.choice(np.flatnonzero(observation["action_mask"]))
        choosing = time.perf_counter() - started
        env.step(action)
        yield 1, choosing


def rate(work: Work, seconds: float) -> float:
    steps, started, skipped = 0, time.perf_counter(), 0.0
    for done, idle in work():
        steps, skipped = steps + done, skipped + idle
        if time.perf_counter() - started > seconds:
            break
    return steps / (time.perf_counter() - started - skipped)


def main() -> None:
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 2
    rows: list[tuple[str, Work, Work, int]] = [
        ("random plies, against python-chess", our_plies, their_plies, 5),
        ("batched steps, against PettingZoo's chess", our_steps, their_steps, 50),
    ]
    random.seed(0)
    for name, ours, theirs, target in rows:
        pairs = [(rate(ours, seconds), rate(theirs, seconds)) for _ in range(ROUNDS)]
        a, b = sorted(pairs, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]
        print(f"{name}: {a:,.0f} and {b:,.0f} a second, {a / b:.1f} times (target {target})")


if __name__ == "__main__":
    main()
