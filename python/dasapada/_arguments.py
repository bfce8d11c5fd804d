"""The forms that arguments may have."""

import math
from datetime import timedelta
from os import PathLike
from typing import TypeAlias

from ._native import Error, Game

PathName: TypeAlias = str | PathLike[str]
GameName: TypeAlias = Game | PathName


def load(game: GameName) -> Game:
    return game if isinstance(game, Game) else Game(game)


def milliseconds(seconds: float | timedelta | None) -> int | None:
    if isinstance(seconds, timedelta):
        seconds = seconds.total_seconds()
    if seconds is not None and (isinstance(seconds, str) or not math.isfinite(seconds)):
        raise Error(f"expected a time in seconds, not {seconds!r}")
    return None if seconds is None else round(1000 * seconds)
