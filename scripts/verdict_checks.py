"""Is the verdict right on games whose result is known?"""

from laboratory import KNOWN, Check, Laboratory, Report, Verdicts, shown

SECONDS = 180
DRAW = None
# The winning seat. The last three need only not get the wrong one.
WINNERS = {
    "hexapawn.toml": 1,
    "opposition.toml": DRAW,
    "small-games.ini:four-hounds": 1,
    "small-games.ini:three-hounds": 0,
    "small-games.ini:clobber-4x4": 0,
    "small-games.ini:breakthrough-5x5": 1,
    "small-games.ini:five-hounds": 1,
    "small-games.ini:animal-shogi": 1,
    "small-games.ini:gardner-minichess": DRAW,
}
HARD = list(WINNERS)[-3:]


def scores_at_least(report: Report, seat: int, least: float) -> tuple[str, bool]:
    score = report["headline"]["scores"][seat]
    what = f"{report['players'][seat]} scores {shown(score, '.1%') if score else 'nothing known'}"
    return what, bool(score and score["value"] >= least)


def known_answers(laboratory: Laboratory) -> Verdicts:
    for game, winner in WINNERS.items():
        report = laboratory.report(str(KNOWN / game), SECONDS)
        finding, seat = report["verdict"]["finding"], report["verdict"]["seat"]
        named = seat if finding in ("forced-win", "favoured") else None
        is_wrong = named not in (None, winner) or (finding == "forced-draw" and winner is not DRAW)
        yield f"{game}: {finding}, naming seat {named}", not is_wrong
        what, is_clear = scores_at_least(report, winner or 0, 0.9)
        is_clear = report["headline"]["proven"] or (is_clear and winner is not DRAW)
        yield f"{game}: {what}", is_clear or game in HARD


def without_solver(laboratory: Laboratory) -> Verdicts:
    for name in ("four-hounds", "three-hounds", "clobber-4x4"):
        game = f"small-games.ini:{name}"
        for repeat in range(3):
            report = laboratory.report(str(KNOWN / game), SECONDS, repeat, "measure.solver = 0")
            what, met = scores_at_least(report, WINNERS[game] or 0, 0.9)
            yield f"{name}, seed {report['seed']}: {what}", met


def knight_odds(laboratory: Laboratory) -> Verdicts:
    yield scores_at_least(laboratory.report(str(KNOWN / "knight-odds.toml"), 240), 1, 0.85)


CHECKS: dict[str, Check] = {
    "known-answers": known_answers,
    "without-solver": without_solver,
    "knight-odds": knight_odds,
}
