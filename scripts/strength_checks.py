"""How well do the networks play, and does a long campaign stay small and go on improving?"""

import statistics
from functools import partial
from itertools import pairwise
from pathlib import Path

from laboratory import ONE_LEARNER, Check, Laboratory, Report, Verdicts, against_peer, read, shown

GAMES = ["chess", "capablanca", "shatranj"]
UNLIKE_GAMES = ["draughts", "dada", "dervish", "scoundrels", "dervish-shatranji"]
# Against Fairy-Stockfish at equal time: the game, the time a move, the games, and the target.
TIMED = [
    ("chess", "10ms", 400, 0.7),
    ("chess", "100ms", 100, 0.5),
    ("capablanca", "10ms", 200, 0.6),
    ("shatranj", "10ms", 200, 0.6),
]
SHORT, USUAL, HOUR, LONG = 180, 600, 3600, 6000
LEARNING_SHARE = 0.7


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
        folder = laboratory.campaign(game, USUAL, config=ONE_LEARNER)
        flags = against_peer("--sims", "800", "--nodes", "1000")
        match = laboratory.match(folder, last_within(folder, USUAL), "shallow", flags)
        yield f"{game}: {described(match)}", match["score"]["value"] >= 0.55


def on_a_clock(laboratory: Laboratory) -> Verdicts:
    for game, time, games, target in TIMED:
        folder = laboratory.campaign(game, USUAL, config=ONE_LEARNER)
        flags = against_peer("--move-time", time, "--games", str(games))
        match = laboratory.match(folder, generations(folder)[-1]["number"], time, flags)
        yield f"{game}: {described(match)}", match["score"]["value"] >= target


def against_mcts(laboratory: Laboratory) -> Verdicts:
    """Each campaign's pick must never be weaker, and must be stronger in all games but one."""
    beaten = 0
    for game in UNLIKE_GAMES:
        folder = laboratory.campaign(game, SHORT, config=ONE_LEARNER)
        pick = read(folder / "ledger.json")["pick"]
        last = pick["generation"]
        flags = [f"{folder}@{last}", "--move-time", "10ms", "--search", f"{pick['search']},mcts"]
        match = laboratory.match(folder, last, "mcts", flags)
        beaten += match["score"]["low"] > 0.5
        yield f"{game}, {pick['search']}: {described(match)}", match["score"]["high"] >= 0.5
    yield f"MCTS is beaten in {beaten} games", beaten >= len(UNLIKE_GAMES) - 1


def one_hour(laboratory: Laboratory) -> Verdicts:
    folder = laboratory.campaign("chess", LONG, config=ONE_LEARNER)
    play = partial(laboratory.match, folder, last_within(folder, HOUR))
    match = play("ten-minutes", [f"{folder}@{last_within(folder, USUAL)}", "--move-time", "5ms"])
    yield f"{shown(match['elo'], '.0f')} Elo above ten minutes", match["elo"]["value"] >= 150
    match = play("deep", against_peer("--sims", "8000", "--nodes", "10000"))
    yield described(match), match["score"]["value"] >= 0.3
    match = play("timed", against_peer("--move-time", "100ms", "--games", "100"))
    yield described(match), match["score"]["value"] >= 0.65


def endurance(laboratory: Laboratory) -> Verdicts:
    folder = laboratory.campaign("chess", LONG, config=ONE_LEARNER)
    gigabytes = read(folder / "cost.json")["gigabytes"]
    yield f"peak memory {gigabytes:.2f} GB", gigabytes < 2
    costs = [late["seconds"] - early["seconds"] for early, late in pairwise(generations(folder))]
    quarter = len(costs) // 4
    third, last = (statistics.median(costs[start:][:quarter]) for start in (-2 * quarter, -quarter))
    yield f"a generation takes {third:.1f} s, and {last:.1f} s at the end", last < 1.1 * third


CHECKS: dict[str, Check] = {
    "ten-minutes": ten_minutes,
    "on-a-clock": on_a_clock,
    "against-mcts": against_mcts,
    "one-hour": one_hour,
    "endurance": endurance,
}
