"""Plays random games of variants.ini sections with pyffish, and compares moves and results.

Without files it checks every built-in parent, and sections that mix the supported keys at random.
"""

import argparse
import configparser
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pyffish

from ini_mixes import mixes

PARENTS = Path(__file__).parent.parent / "crates/formats/src/ini/parents.cfg"
PLY_CAP = 300


@dataclass
class Job:
    binary: str
    file: Path
    section: str
    games: int
    seed: int


@dataclass
class Position:
    played: list[str]
    moves: list[str]
    white_score: float | None


@cache
def guarded_pawns(file: Path, section: str) -> int:
    """How few pawns are pseudo-royal, by the section's own keys, or 0 if they never are."""
    sections = configparser.ConfigParser(strict=False, interpolation=None, allow_no_value=True)
    sections.read(file, encoding="utf-8")
    keys = next(keys for title, keys in sections.items() if title.split(":")[0] == section)
    if keys.get("extinctionPseudoRoyal") != "true" or keys.get("extinctionPieceTypes") != "p":
        return 0
    return int(keys.get("extinctionPieceCount", "0")) + 1


def legal_moves(job: Job, start: str, played: list[str]) -> list[str]:
    """Those of pyffish, but that a pseudo-royal pawn may not promote itself away (docs/ini.md)."""
    moves: list[str] = pyffish.legal_moves(job.section, start, played)
    if guarded := guarded_pawns(job.file, job.section):
        board, mover = pyffish.get_fen(job.section, start, played).split()[:2]
        if board.split("[")[0].count("P" if mover == "w" else "p") <= guarded:
            return [move for move in moves if not move[-1].isalpha()]
    return moves


def judge(job: Job, start: str, played: list[str]) -> Position:
    """What pyffish says of the position after `played`."""
    name, moves = job.section, legal_moves(job, start, played)
    is_over, value = pyffish.is_optional_game_end(name, start, played)
    if not moves:
        is_over, value = True, pyffish.game_result(name, start, played)
    if not is_over:
        return Position(played, sorted(set(moves)), None)
    black_moves = (start.split()[1:2] == ["b"]) != (len(played) % 2 == 1)
    sign = (value > 0) - (value < 0)
    return Position(played, [], 0.5 + (-sign if black_moves else sign) / 2)


def choose(position: Position, shuffling: bool, rng: random.Random) -> str:
    """A random move, with a liking for what uniform play seldom reaches."""
    earlier = [re.findall(r"[a-l]\d+", move) for move in position.played[-2:]]
    back = "".join(reversed(earlier[0])) if len(earlier) == 2 else ""
    if shuffling and back in position.moves:
        return back
    # Going where the last move went is a capture, and next to it perhaps en passant.
    target = earlier[-1][-1] if earlier else "-"
    weights = [
        8 if move.endswith(target) else 3 if target[0] in move[2:] else 0.3 if "@" in move else 1
        for move in position.moves
    ]
    return rng.choices(position.moves, weights)[0]


def random_game(job: Job, rng: random.Random) -> list[Position]:
    start = pyffish.start_fen(job.section)
    positions, shuffle_from = [judge(job, start, [])], rng.randrange(3 * PLY_CAP)
    while positions[-1].moves and len(positions) <= PLY_CAP:
        move = choose(positions[-1], len(positions) > shuffle_from, rng)
        positions.append(judge(job, start, [*positions[-1].played, move]))
    return positions


def sampled_fens(job: Job, positions: list[Position]) -> list[tuple[str, Position]]:
    """Some of the positions in play, as pyffish writes them and reads them back."""
    start = pyffish.start_fen(job.section)
    fens = [pyffish.get_fen(job.section, start, it.played) for it in positions[::3] if it.moves]
    return [(f'[FEN "{fen}"]', judge(job, fen, [])) for fen in fens]


def compare(job: Job) -> tuple[int, list[str], list[str]]:
    """Returns the positions compared, the endings reached, and the differences."""
    if job.section not in pyffish.variants():
        pyffish.load_variant_config(job.file.read_text(encoding="utf-8"))
    rng = random.Random(f"{job.seed} {job.section}")
    games = [random_game(job, rng) for _ in range(job.games)]
    positions = [position for game in games for position in game]
    records = [(" ".join(position.played), position) for position in positions]
    records += sampled_fens(job, positions)
    with tempfile.NamedTemporaryFile("w", suffix=".pgn") as file:
        file.writelines(f"{text} *\n" for text, _ in records)
        file.flush()
        command = [job.binary, "show", f"{job.file}:{job.section}", "--replay", file.name, "--json"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    shown = [json.loads(line) for line in result.stdout.splitlines()]
    endings = [ours["ending"] for ours in shown if ours["ending"]]
    for ours, (_, theirs) in zip(shown, records, strict=False):
        score = ours["scores"] and ours["scores"][0]
        if (sorted(ours["moves"]), score) != (theirs.moves, theirs.white_score):
            only = [set(ours["moves"]) - set(theirs.moves), set(theirs.moves) - set(ours["moves"])]
            fault = (
                f"{job.section}: {ours['fen']} after {' '.join(theirs.played[-6:])}: "
                f"only ours {sorted(only[0])[:8]}, only theirs {sorted(only[1])[:8]}; "
                f"White scores {score} ({ours['ending']}) against {theirs.white_score}"
            )
            return len(positions), endings, [fault]
    return len(positions), endings, [f"{job.section}: {result.stderr}"] * (result.returncode != 0)


def check_counts(job: Job, table: Path) -> list[str]:
    """The rows of a table of perft counts that a section doesn't match."""
    faults = []
    for row in table.read_text(encoding="utf-8").splitlines():
        name, fen, depth, nodes = row.split("\t")[:4]
        if name == job.section:
            command = [job.binary, "perft", f"{job.file}:{name}", depth, "--fen", fen]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.stdout.strip() != nodes:
                faults.append(f"{row}: {result.stdout}{result.stderr}")
    return faults


def loading_sections(binary: str, file: Path) -> list[str]:
    listing = subprocess.run([binary, "games", file], capture_output=True, text=True, check=True)
    print(f"{file.name}: {listing.stdout.splitlines()[-1]}")
    return re.findall(r"^(\S+) +\d+x\d+$", listing.stdout, re.MULTILINE)


def own_files(folder: Path, count: int, seed: int) -> list[Path]:
    names = re.findall(r"^\[([^]:]+)", PARENTS.read_text(encoding="utf-8"), re.MULTILINE)
    texts = {
        "parents.ini": "".join(f"[my-{name}:{name}]\n" for name in names),
        "mixes.ini": mixes(count, seed),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=2, help="for each section")
    parser.add_argument("--mixes", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--perft", type=Path, help="a table of counts: game, FEN, depth, nodes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            Job(options.binary, file, section, options.games, options.seed)
            for file in options.files or own_files(Path(folder), options.mixes, options.seed)
            for section in loading_sections(options.binary, file)
        ]
        with ProcessPoolExecutor() as pool:
            results = list(pool.map(compare, jobs))
        counted = jobs if options.perft else []
        faults = [fault for job in counted for fault in check_counts(job, options.perft)]
    endings = Counter(ending for result in results for ending in result[1])
    faults += [fault for result in results for fault in result[2]]
    print(f"{len(jobs)} sections, {sum(result[0] for result in results)} positions")
    print("endings:", ", ".join(f"{name} {count}" for name, count in endings.most_common()))
    sys.exit("\n".join(faults) if faults else 0 if jobs else "no section loads")


if __name__ == "__main__":
    main()
