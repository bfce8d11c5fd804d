"""Are the figures right, and are their intervals true?"""

import itertools
import math
import statistics
import subprocess

from laboratory import CARGO, KNOWN, Check, Laboratory, Report, Verdicts, margin, shown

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


def replicates(laboratory: Laboratory) -> Verdicts:
    for game in ("chess", "draughts"):
        reports = [laboratory.report(game, 120, repeat) for repeat in range(1, 9)]
        scores = [report["headline"]["scores"][0] for report in reports]
        mean = statistics.mean(score["value"] for score in scores)
        held = sum(score["low"] <= mean <= score["high"] for score in scores)
        yield f"{game}: {held} of 8 intervals hold their mean, {mean:.1%}", held >= 7


def twins(laboratory: Laboratory) -> Verdicts:
    values = laboratory.report(str(KNOWN / "twins.toml"), 180)["piece_values"]["points"]
    for fit, worth in values.items():
        knight, horse = worth["N"], worth["H"]
        apart = abs(knight["value"] - horse["value"]) / math.hypot(margin(knight), margin(horse))
        yield f"{fit}: knight {shown(knight)} and horse {shown(horse)} points", apart <= 1
        for part, whole in ("TR", "RQ", "BQ"):
            less, more = worth[part], worth[whole]
            yield f"{fit}: {part} {shown(less)}, {whole} {shown(more)}", less["high"] < more["low"]


def precision(laboratory: Laboratory) -> Verdicts:
    report = laboratory.report("chess", 600)
    headline, values = report["headline"], report["piece_values"]["in_units_of"]
    score, learners = headline["scores"][0], headline["learners"]
    what = f"White's score to ±{100 * margin(score):.1f} points over {learners} learners"
    yield what, margin(score) <= 0.025 and learners >= 4
    for unit, piece in itertools.combinations("NBRQ", 2):
        ratio = values[unit][piece]
        error = margin(ratio) / ratio["value"]
        yield f"{piece}/{unit} is {shown(ratio)}, or ±{error:.1%}", error <= 0.06


def distance(values: Report, others: dict[str, float]) -> float:
    """The mean error of the ratios between the pieces in `others`, over every ordered pair."""
    shares = [values[letter]["value"] / other for letter, other in others.items()]
    return float(statistics.mean(abs(a / b - 1) for a, b in itertools.permutations(shares, 2)))


def published(laboratory: Laboratory) -> Verdicts:
    for game, (seconds, table) in PUBLISHED.items():
        values = laboratory.report(game, seconds)["piece_values"]["middling"]
        in_play, at_start = (distance(values[fit], table) for fit in ("in_play", "at_start"))
        what = f"ratios are off by {in_play:.1%} in play and {at_start:.1%} at start"
        yield f"{game}: {what}", in_play < 0.1


def cross_check(laboratory: Laboratory) -> Verdicts:
    for game in ("chess", "capablanca", "shatranj"):
        seconds, table = PUBLISHED[game]
        found = laboratory.cross_check(laboratory.campaign(game, seconds), 1200)
        own, theirs = (found[key]["middling"]["in_play"] for key in ("own", "piece_values"))
        apart = distance(own, {letter: theirs[letter]["value"] for letter in table})
        what = f"ratios are {apart:.1%} from those of {found['piece_values']['games']} games"
        published = f"whose own are {distance(theirs, table):.1%} from the published ones"
        yield f"{game}: {what} by {found['engine']}, {published}", apart <= 0.05


def torpedo(laboratory: Laboratory) -> Verdicts:
    games = "chess", f"{KNOWN / 'torpedo.ini'}:torpedo-chess"
    reports = [laboratory.report(game, 600) for game in games]
    usual, own = (report["headline"]["draws"] for report in reports)
    yield f"draws {shown(own, '.1%')} against {shown(usual, '.1%')}", own["value"] < usual["value"]
    for letter in "NBRQ":
        usual, own = (report["piece_values"]["in_play"][letter] for report in reports)
        yield f"{letter} {shown(own)} against {shown(usual)}", own["value"] < usual["value"]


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
    "twins": twins,
    "precision": precision,
    "published": published,
    "cross-check": cross_check,
    "torpedo": torpedo,
    "set-ups": set_ups,
}
