"""Does a campaign keep to its time and memory, and does it learn?"""

import subprocess
from functools import partial

from laboratory import CARGO, ONE_LEARNER, Check, Laboratory, Report, Verdicts, read

# Games of every family, and those in which winning is hard, to see that each is learned at all.
LEARNERS = [
    "khalil",
    "gorgon",
    "semi-dada",
    "dervish-shatranji",
    "jetan",
    "kingor-babylon",
    "scoundrels",
    "traitors-damella",
    "wolves-and-dogs",
    "salterello-dama",
    "grasshopper",
    "corner-chess",
    "chaturaji",
    "damary-solitaire",
]
CHESS_RANGES = {"N": (2.4, 3.9), "B": (2.4, 3.9), "R": (3.8, 6.2), "Q": (8.0, 12.0)}


def judge_chess(report: Report, seconds: int) -> Verdicts:
    estimates = report["piece_values"]["in_play"]
    yield "every piece has a value", all(estimates.values())
    values = {letter: estimate["value"] for letter, estimate in estimates.items() if estimate}
    if seconds < 600:
        if len(values) == len(estimates):
            low, high = sorted([values["N"], values["B"]])
            yield "P < N, B < R < Q", values["P"] < low and high < values["R"] < values["Q"]
        return
    for letter, value in values.items():
        low, high = CHESS_RANGES.get(letter, (1, 1))
        yield f"{letter} {value:.2f}", low <= value <= high
    for row in report["balance"]:
        score, distinct = row["scores"][0]["value"], row["distinct_games"] / row["games"]
        yield f"White scores {score:.1%} at {row['sims']} simulations", 0.48 <= score <= 0.57
        yield f"{distinct:.1%} of those games are distinct", distinct > 0.95


def learns(game: str, seconds: int, laboratory: Laboratory) -> Verdicts:
    folder = laboratory.campaign(game, seconds, config=ONE_LEARNER)
    cost = read(folder / "cost.json")
    yield f"took {cost['seconds']:.0f} s", abs(cost["seconds"] - seconds) <= max(5, seconds / 10)
    yield f"peak memory {cost['gigabytes']:.2f} GB", cost["gigabytes"] < 2
    if game == "chess":
        yield from judge_chess(read(folder / "report.json"), seconds)
    flags = ["--uct-games", "100"] if (game, seconds) == ("chess", 600) else []
    command = ["cargo", "bench", *CARGO[1:], "--bench", "strength", "--", str(folder), *flags]
    yield "beats the weaker players", subprocess.run(command, check=False).returncode == 0


SECONDS = {"chess": 600, "dervish": 240, "draughts": 120, "self-obstruction": 120}
CHECKS: dict[str, Check] = {"chess-45s": partial(learns, "chess", 45)} | {
    game: partial(learns, game, seconds)
    for game, seconds in (SECONDS | dict.fromkeys(LEARNERS, 60)).items()
}
