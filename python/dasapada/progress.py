"""How far a long call has come."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Progress(NamedTuple):
    stage: str
    """`learning`, `measuring` or `playing`."""
    games: int
    done: float
    """How much of the stage is done, from 0 to 1."""
    seconds_left: float
    """An estimate, for the whole call."""


Shown: TypeAlias = bool | Callable[[Progress], object]


class Listener:
    """Passes progress on, or writes it to stderr. Notes go there unless `shown` is False."""

    def __init__(self, shown: Shown) -> None:
        self._shown = shown
        self._is_live = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self._next = 0.0
        self._is_open = False

    def __call__(self, event: str | tuple[str, int, float, float]) -> None:
        if isinstance(event, str):
            self.close()
            if self._shown is not False:
                note = "".join(sign if sign.isprintable() else " " for sign in event)
                print(f"note: {note}", file=sys.stderr)
        elif callable(self._shown):
            self._shown(Progress(*event))
        elif self._shown and time.monotonic() >= self._next:
            stage, games, done, left = event
            self._next = time.monotonic() + (0.5 if self._is_live else 10)
            line = f"{stage}: {done:.0%}, {games:,} games, about {left:.0f}s left"
            line = f"\r{line:60}" if self._is_live else f"{line}\n"
            print(line, end="", file=sys.stderr, flush=True)
            self._is_open = self._is_live

    def close(self) -> None:
        if self._is_open:
            print(file=sys.stderr)
        self._is_open = False
