"""What was learned of a game."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from . import _native
from ._arguments import PathName, milliseconds
from ._native import Error, Game, Position


class Analysis(NamedTuple):
    moves: list[str]
    """The move, and then the play that is expected."""
    score: float
    """What the mover can expect, from 0 to 1."""
    plies_left: int | None
    """To the end of the game, if the score is proven."""
    depth: int
    nodes: int


class Player:
    """The network of a campaign's folder, of `FOLDER@N` for a generation, or of a bundle.

    It remembers nothing between questions, so threads may share it.
    """

    def __init__(self, campaign: PathName) -> None:
        self._inner = _native.Player(campaign)
        self._campaign = Path(campaign).absolute()

    def __reduce__(self) -> tuple[type["Player"], tuple[Path]]:
        """A pickle holds the path, and not the network."""
        return Player, (self._campaign,)

    @property
    def game(self) -> Game:
        return self._inner.game

    def evaluate(self, position: Position) -> list[float]:
        """The score that it expects for each seat, without search."""
        return self._inner.evaluate(position)

    def policy(self, position: Position) -> dict[str, float]:
        """Each legal move's probability, without search, the likeliest first."""
        return dict(self._inner.policy(position))

    def analyse(
        self,
        position: Position,
        *,
        lines: int = 1,
        sims: int | None = None,
        time: float | timedelta | None = None,
    ) -> list[Analysis]:
        """The best lines after `time` seconds, 1 unless given, or after `sims` simulations of MCTS.

        There are none if the game is over, or dice are to be thrown.
        """
        return [
            Analysis(*line)
            for line in self._inner.analyse(position, sims, milliseconds(time), lines)
        ]

    def best_move(
        self, position: Position, *, sims: int | None = None, time: float | timedelta | None = None
    ) -> str:
        """The first move of the best line."""
        for line in self.analyse(position, sims=sims, time=time):
            return line.moves[0]
        raise Error("no player has a move here: the game is over, or dice are to be thrown")
