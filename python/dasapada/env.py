"""Any game as a batched NumPy environment. `docs/python.md` lays out its planes and actions."""

import operator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import GameName, load
from ._native import Error, Position

_MOST_SEATS = 4


class State(NamedTuple):
    """Each array has a row for each game, and is the caller's to keep."""

    observation: NDArray[np.uint8]
    """By rank, file and plane."""
    legal_action_mask: NDArray[np.bool_]
    current_player: NDArray[np.int8]
    rewards: NDArray[np.float32]
    """By seat, from -1 to 1. They are 0 unless the last action ended the game."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    """Whether the last action took the game to a limit, without a result."""


class Env:
    """So many games, which are stepped in parallel without the GIL.

    With `auto_reset`, a game that ends starts again in the same step: the state has the old game's
    rewards and flags, and the new one's observation. Without it, the game stays over, has no legal
    action, and ignores the one that it is given.
    """

    def __init__(
        self,
        game: GameName,
        size: int = 1,
        *,
        max_plies: int = 1000,
        auto_reset: bool = True,
        threads: int = 0,
    ) -> None:
        self.game, self.size = load(game), operator.index(size)
        self._batch = _native.Batch(self.game, size, max_plies, auto_reset, threads)
        self.num_actions = self._batch.actions
        self.num_players = len(self.game.seats)
        self.observation_shape = self._batch.shape

    def reset(self, seed: int = 0) -> State:
        """Starts every game again. `seed` is for dice and shuffled arrays."""
        self._batch.reset(seed)
        return self._state(bytearray(4 * _MOST_SEATS * self.size), bytearray(self.size))

    def step(self, actions: ArrayLike) -> State:
        """Takes an action in each game. If one is not legal, it raises, and no game changes."""
        given = np.asarray(actions)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            found = f"{given.dtype} of shape {given.shape}"
            raise Error(f"actions: expected {self.size} whole numbers in a row, not {found}")
        return self._state(*self._batch.step(given.astype(np.int64).tobytes()))

    def position(self, index: int = 0) -> Position:
        """Where one game stands."""
        return self._batch.position(index)

    def moves(self, index: int = 0) -> dict[int, list[str]]:
        """For each legal action of one game, the moves that it leaves open."""
        moves: dict[int, list[str]] = {}
        for action, text in self._batch.moves(index):
            moves.setdefault(action, []).append(text)
        return moves

    def _state(self, rewards: bytearray, ends: bytearray) -> State:
        size, cells = self.size, np.frombuffer(self._batch.observe(), np.uint8)
        masks, flags = len(cells) - size * (self.num_actions + 1), np.frombuffer(ends, np.uint8)
        return State(
            cells[:masks].reshape(size, *self.observation_shape),
            cells[masks:-size].view(np.bool_).reshape(size, -1),
            cells[-size:].astype(np.int8),
            np.frombuffer(rewards, np.float32).reshape(size, -1)[:, : self.num_players],
            flags == 1,
            flags == 2,
        )
