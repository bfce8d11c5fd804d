"""The calls that take minutes. They release the GIL, and stop on Ctrl-C with their work kept.

A `time` is text such as "45s" or "10m", a number of seconds, or a `timedelta`. `progress` is True
for a line on stderr, False for silence, or a function that gets each `Progress`. The other
arguments are the flags of the commands with the same names.
"""

import operator
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from typing import Literal, TypeAlias, TypeVar

from . import _native
from ._arguments import GameName, PathName, milliseconds
from .progress import Listener, Shown
from .reports import Balanced, Comparison, MatchResult, Report

Time: TypeAlias = str | float | timedelta
Question: TypeAlias = Literal["balance", "values"]
_Each = TypeVar("_Each")


@contextmanager
def _common(
    time: Time | None, games: int | None, seed: int | None, threads: int, progress: Shown
) -> Iterator[dict[str, object]]:
    text = time if time is None or isinstance(time, str) else f"{milliseconds(time)}ms"
    games, seed = (None if number is None else operator.index(number) for number in (games, seed))
    with closing(Listener(progress)) as listener:
        yield {"time": text, "games": games, "seed": seed, "threads": threads, "listener": listener}


def _listed(words: str | Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def _pair(name: str, given: _Each | Sequence[_Each]) -> Sequence[_Each]:
    if not isinstance(given, Sequence):
        return (given, given)
    if len(given) != 2:
        raise _native.Error(f"{name}: expected a number, or one for each of the two players")
    return given


def run(
    game: GameName,
    *,
    time: Time | None = None,
    games: int | None = None,
    out: PathName | None = None,
    seed: int | None = None,
    seeds: int | None = None,
    parent: PathName | None = None,
    only: Question | None = None,
    config: PathName | None = None,
    threads: int = 0,
    progress: Shown = True,
) -> Report:
    """Learns a game, measures it, and writes the report. `parent` is the flag `--from`.

    The budget is the total for the folder, so the same call resumes. A campaign's folder may stand
    in place of the game.
    """
    learning = {"seeds": seeds, "config": config, "parent": parent, "only": only}
    with _common(time, games, seed, threads, progress) as common:
        return Report(*_native.run(game, out, common, learning))


def compare(
    *variants: GameName | Sequence[GameName],
    sweep: str | None = None,
    time: Time | None = None,
    games: int | None = None,
    out: PathName = "runs/compare",
    seed: int | None = None,
    seeds: int | None = None,
    parent: PathName | None = None,
    only: Question | None = None,
    config: PathName | None = None,
    threads: int = 0,
    progress: Shown = True,
) -> Comparison:
    """Puts games or finished campaigns side by side. A `sweep` is like "promotion.to=Q,R"."""
    subjects: list[GameName] = []
    for each in variants:
        subjects += each if isinstance(each, Sequence) and not isinstance(each, str) else [each]
    learning = {"seeds": seeds, "config": config, "parent": parent, "only": only}
    with _common(time, games, seed, threads, progress) as common:
        return Comparison(*_native.compare(subjects, sweep, out, common, learning))


def balance(
    game: GameName,
    *,
    time: Time | None = None,
    out: PathName | None = None,
    seed: int = 0,
    keep: str | Sequence[str] = (),
    sweep: str | Sequence[str] = (),
    threads: int = 0,
    progress: Shown = True,
) -> Balanced:
    """Searches for the smallest change that makes a game fair."""
    with _common(time, None, seed, threads, progress) as common:
        return Balanced(*_native.balance(game, out, _listed(keep), _listed(sweep), common))


def match(
    first: PathName,
    second: PathName | None = None,
    *,
    sims: int | Sequence[int] | None = None,
    move_time: float | Sequence[float] | None = None,
    imbalance: str | None = None,
    fen: str | None = None,
    time: Time | None = None,
    games: int | None = None,
    seed: int = 0,
    threads: int = 0,
    progress: Shown = True,
) -> MatchResult:
    """Plays two campaigns' networks against each other, or one against itself.

    `sims`, or `move_time` in seconds, is for both players, or is a pair with one for each.
    """
    limits: Sequence[int | None] = _pair("sims", sims)
    times: Sequence[float | None] = _pair("move_time", move_time)
    ours = (first, limits[0], milliseconds(times[0]))
    theirs = (first if second is None else second, limits[1], milliseconds(times[1]))
    with _common(time, games, seed, threads, progress) as common:
        return MatchResult(*_native.play_match(ours, theirs, imbalance, fen, common))


def bundle(campaign: PathName, out: PathName) -> None:
    """Writes a campaign's rules, best network and report to a new `.dasapada` file."""
    _native.bundle(campaign, out)
