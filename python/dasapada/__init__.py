"""Tells a designer whether a chess or draughts variant is any good.

>>> import dasapada
>>> dasapada.Game("chess").start().play("e2e4").mover
1

`dasapada.env` has the games as batched NumPy environments, and `dasapada.pettingzoo` for
PettingZoo. `docs/python.md` is the manual.
"""

from ._native import VERSION, Error, Game, Position, games
from .jobs import balance, bundle, compare, match, run
from .player import Analysis, Player
from .progress import Progress
from .reports import Balanced, Compared, Comparison, Estimate, MatchResult, Proposal, Report

__version__ = VERSION
__all__ = [
    "Analysis",
    "Balanced",
    "Compared",
    "Comparison",
    "Error",
    "Estimate",
    "Game",
    "MatchResult",
    "Player",
    "Position",
    "Progress",
    "Proposal",
    "Report",
    "balance",
    "bundle",
    "compare",
    "games",
    "match",
    "run",
]
