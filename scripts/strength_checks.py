"""How well do the networks play, and does a long campaign stay small and go on improving?"""

import os
import shutil
import statistics
from functools import partial
from itertools import pairwise
from pathlib import Path

from laboratory import Check, Laboratory, Report, Verdicts, read, shown

GAMES = ["chess", "capablanca", "shatranj"]
USUAL, HOUR, LONG = 600, 3600, 6000
LEARNING_SHARE = 0.7


def against_peer(*flags: str) -> list[str]:
    places = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
    program = os.environ.get("FAIRY_STOCKFISH") or shutil.which("fairy-stockfish", path=places)
    return ["--engine", program or "fairy-stockfish", *flags]


def described(match: Report) -> str:
    counts = "+{wins} ={draws} -{losses}".format(**match)
    return f"{shown(match['score'], '.1%')} against {match['players'][1]}, {counts}"


def generations(folder: Path) -> list[Report]:
    return [read(path) for path in sorted(folder.glob("generations/*/generation.json"))]


def last_within(folder: Path, seconds: int) -> int:
    """The generation at which a campaign of so many seconds stops. No setting knows the budget."""
    learning = LEARNING_SHARE * seconds
    return int(min(generations(folder), key=lambda one: abs(one["seconds"] - learning))["number"])


def ten_minutes(laboratory: Laboratory) -> Verdicts:
    for game in GAMES:
        folder = laboratory.campaign(game, USUAL)
        flags = against_peer("--sims", "800", "--nodes", "1000")
        match = laboratory.match(folder, last_within(folder, USUAL), "shallow", flags)
        yield f"{game}: {described(match)}", match["score"]["value"] >= 0.55


def one_hour(laboratory: Laboratory) -> Verdicts:
    folder = laboratory.campaign("chess", LONG)
    play = partial(laboratory.match, folder, last_within(folder, HOUR))
    match = play("ten-minutes", [f"{folder}@{last_within(folder, USUAL)}", "--move-time", "5ms"])
    yield f"{shown(match['elo'], '.0f')} Elo above ten minutes", match["elo"]["value"] >= 150
    match = play("deep", against_peer("--sims", "8000", "--nodes", "10000"))
    yield described(match), match["score"]["value"] >= 0.3
    match = play("timed", against_peer("--move-time", "100ms"))
    yield described(match), match["games"] >= 400


def endurance(laboratory: Laboratory) -> Verdicts:
    folder = laboratory.campaign("chess", LONG)
    gigabytes = read(folder / "cost.json")["gigabytes"]
    yield f"peak memory {gigabytes:.2f} GB", gigabytes < 2
    costs = [late["seconds"] - early["seconds"] for early, late in pairwise(generations(folder))]
    quarter = len(costs) // 4
    third, last = (statistics.median(costs[start:][:quarter]) for start in (-2 * quarter, -quarter))
    yield f"a generation takes {third:.1f} s, and {last:.1f} s at the end", last < 1.1 * third


CHECKS: dict[str, Check] = {
    "ten-minutes": ten_minutes,
    "one-hour": one_hour,
    "endurance": endurance,
}
