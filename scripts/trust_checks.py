"""Are the figures right, and are their intervals true?"""

import itertools
import math
import statistics
import subprocess
from collections.abc import Iterator

from laboratory import CARGO, ROOT, Check, Laboratory, Report, Verdicts, margin, shown

KNOWN = ROOT / "configs" / "examples" / "known"
# With the seconds that each campaign gets. docs/results.md names the sources.
PUBLISHED = {
    "chess": (600, {"N": 3.05, "B": 3.33, "R": 5.63, "Q": 9.5}),
    "capablanca": (600, {"N": 3.1, "B": 3.5, "R": 4.75, "A": 8.25, "C": 8.75, "Q": 9.5}),
    "shatranj": (600, {"B": 1.1, "Q": 1.8, "N": 4.5, "R": 6.3}),
    "great-shatranj-xboard": (
        300,
        {"N": 2.9, "E": 2.7, "W": 3.0, "G": 2.8, "J": 6.4, "M": 6.4, "H": 6.4},
    ),
}


def coverage(_: Laboratory) -> Verdicts:
    command = ["cargo", "test", *CARGO, "--test", "coverage", "--", "--ignored", "--nocapture"]
    yield "synthetic truths are covered 93-97% of the time", subprocess.call(command) == 0


def figures(report: Report) -> Iterator[tuple[str, dict[str, float] | None]]:
    yield "White's score", report["balance"][0]["scores"][0]
    values = report["piece_values"]
    for fit in ("in_play", "at_start"):
        yield from ((f"{letter} {fit}, in pawns", values[fit][letter]) for letter in "NBRQ")
        yield from (
            (f"{letter} {fit}, in points", values["points"][fit][letter]) for letter in "PNBRQ"
        )


def replicates(laboratory: Laboratory) -> Verdicts:
    # With fewer games the pawn is so vague that intervals in pawns are lopsided, and their width
    # is no standard error.
    folders = [laboratory.campaign("chess", 60, repeat) for repeat in range(1, 11)]
    runs = [dict(figures(laboratory.measured_on(folder, 30))) for folder in folders]
    for name in runs[0]:
        found = [estimate for run in runs if (estimate := run[name])]
        if len(found) < 3:
            yield f"{name}: only {len(found)} runs have a figure", False
            continue
        error = statistics.mean(margin(estimate) / 1.96 for estimate in found)
        ratio = statistics.stdev(estimate["value"] for estimate in found) / error
        yield (
            f"{name}: deviation over error is {ratio:.2f} in {len(found)} runs",
            0.5 <= ratio <= 1.6,
        )


def known_answers(laboratory: Laboratory) -> Verdicts:
    values = laboratory.report(str(KNOWN / "twins.toml"), 180)["piece_values"]["points"]
    for fit, worth in values.items():
        knight, horse = worth["N"], worth["H"]
        apart = abs(knight["value"] - horse["value"]) / math.hypot(margin(knight), margin(horse))
        yield f"{fit}: knight {shown(knight)} and horse {shown(horse)} points", apart <= 1
        for part, whole in ("TR", "RQ", "BQ"):
            less, more = worth[part], worth[whole]
            yield f"{fit}: {part} {shown(less)}, {whole} {shown(more)}", less["high"] < more["low"]
    verdict = laboratory.report(str(KNOWN / "hexapawn.toml"), 5)["verdict"]
    yield verdict["sentences"][0], (verdict["finding"], verdict["seat"]) == ("forced-win", 1)
    verdict = laboratory.report(str(KNOWN / "knight-odds.toml"), 240)["verdict"]
    yield " ".join(verdict["sentences"][:2]), verdict["seat"] == 1 and verdict["score"]["low"] > 0.7


def precision(laboratory: Laboratory) -> Verdicts:
    report = laboratory.report("chess", 600)
    row, values = report["balance"][0], report["piece_values"]["in_units_of"]
    score = row["scores"][0]
    what = f"White's score to ±{100 * margin(score):.1f} points over {row['networks']} networks"
    yield what, margin(score) <= 0.02 and row["networks"] >= 8
    for unit, piece in itertools.combinations("NBRQ", 2):
        ratio = values[unit][piece]
        error = margin(ratio) / ratio["value"]
        yield f"{piece}/{unit} is {shown(ratio)}, or ±{error:.1%}", error <= 0.1


def published(laboratory: Laboratory) -> Verdicts:
    for game, (seconds, table) in PUBLISHED.items():
        values = laboratory.report(game, seconds)["piece_values"]["middling"]
        errors = {}
        for fit in ("in_play", "at_start"):
            shares = [values[fit][letter]["value"] / table[letter] for letter in table]
            pairs = itertools.permutations(shares, 2)
            errors[fit] = statistics.mean(abs(a / b - 1) for a, b in pairs)
        what = "ratios are off by {in_play:.1%} in play and {at_start:.1%} at start".format(
            **errors
        )
        yield f"{game}: {what}", errors["in_play"] < 0.1


def set_ups(laboratory: Laboratory) -> Verdicts:
    found = laboratory.report("great-shatranj-combat", 300)["set_ups"]
    size, value = [len(orders) for orders in found["orders"]], found["equilibrium"]["value"]
    yield (
        f"a {size} matrix from {found['games']} games, worth {shown(value, '.1%')}",
        size == [24, 24],
    )


CHECKS: dict[str, Check] = {
    "coverage": coverage,
    "replicates": replicates,
    "known-answers": known_answers,
    "precision": precision,
    "published": published,
    "set-ups": set_ups,
}
