"""Checks that other programs can play with Dasapada, and read the games that it writes.

Usage: check_peers.py DASAPADA
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn
import draughts
import pyffish

from check_records import expect

CLOCK, INCREMENT = 8.0, 0.05


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def exported(binary: str, folder: Path, suffix: str) -> tuple[Path, list[dict[str, Any]]]:
    """A file of the campaign's measured games, and what Dasapada makes of each."""
    file = folder / f"games.{suffix}"
    run(binary, "export", folder, "--out", file)
    return file, [json.loads(line) for line in run(binary, "show", file, "--json").splitlines()]


def play_under_a_clock(binary: str, folder: Path) -> None:
    """python-chess refuses an illegal move, and plays on past the draws that must be claimed."""
    with chess.engine.SimpleEngine.popen_uci([binary, "uci", str(folder)]) as engine:
        # With this much kept back, a busy machine doesn't lose on time.
        engine.configure({"Move Overhead": 4000})
        for opening in ("e4", "d4"):
            board, clocks = chess.Board(), {chess.WHITE: CLOCK, chess.BLACK: CLOCK}
            board.push_san(opening)
            while not board.is_game_over():
                limit = chess.engine.Limit(
                    white_clock=clocks[chess.WHITE],
                    black_clock=clocks[chess.BLACK],
                    white_inc=INCREMENT,
                    black_inc=INCREMENT,
                )
                started = time.monotonic()
                result = engine.play(board, limit, game=opening, info=chess.engine.INFO_ALL)
                clocks[board.turn] -= time.monotonic() - started
                expect("time is left", clocks[board.turn] > 0, True)
                clocks[board.turn] += INCREMENT
                expect("the line's first move", result.info["pv"][0], result.move)
                board.push(result.info["pv"][0])
            print(f"1. {opening}: {board.result()} in {board.ply()} plies, under a clock")
        info = engine.analyse(chess.Board(), chess.engine.Limit(nodes=500))
        expect("nodes", info["nodes"], 500)
        with engine.analysis(chess.Board()) as endless:
            expect("an endless search reports", "score" in endless.get(), True)
        expect("it stops with a move", endless.wait().move is not None, True)
        engine.quit()


def read_chess(binary: str, folder: Path) -> None:
    file, ours = exported(binary, folder, "pgn")
    text = file.read_text(encoding="utf-8")
    source = io.StringIO(text)
    for own in ours:
        game = chess.pgn.read_game(source)
        if game is None or game.errors:
            sys.exit(f"python-chess can't read game {own['number']}")
        expect("moves", [move.uci() for move in game.mainline_moves()], own["played"])
    # This one replays the moves, checks the results, and writes its own notation.
    path = f"{os.environ['PATH']}{os.pathsep}/usr/games"
    program = shutil.which("pgn-extract", path=path) or sys.exit("pgn-extract is not installed")
    theirs = run(program, "--quiet", "-s", "--nobadresults", file)
    expect("pgn-extract's moves", move_lists(theirs), move_lists(text))
    print(f"python-chess and pgn-extract read {len(ours)} games")


def move_lists(text: str) -> list[list[str]]:
    """The moves of each game as they are written."""
    blocks = [block.split() for block in text.split("\n\n") if not block.startswith("[")]
    return [[word for word in block[:-1] if not word.endswith(".")] for block in blocks if block]


def compare_san(binary: str, folder: Path) -> None:
    file, ours = exported(binary, folder, "pgn")
    for own, written in zip(ours, move_lists(file.read_text(encoding="utf-8")), strict=True):
        theirs = pyffish.get_san_moves("capablanca", own["tags"]["FEN"], own["played"])
        expect(f"SAN of game {own['number']}", written, theirs)
    print(f"pyffish agrees on the SAN of {sum(len(own['played']) for own in ours)} moves")


def read_draughts(binary: str, folder: Path) -> None:
    file, ours = exported(binary, folder, "pdn")
    texts = file.read_text(encoding="utf-8").split("[Event ")[1:]
    for own, text in zip(ours, texts, strict=True):
        # py-draughts ends a game whose result is 1-1 at any move that starts so, such as 1-18.
        untagged = text.replace('[Result "1-1"]\n', "")
        theirs = draughts.StandardBoard.from_pdn(f"[Event {untagged}")
        fen = theirs.fen.removeprefix('[FEN "').removesuffix('"]')
        shown = json.loads(run(binary, "show", "draughts", "--json", "--fen", fen))
        expect(f"game {own['number']}", shown["fen"].split()[:2], own["fen"].split()[:2])
    print(f"py-draughts reads {len(ours)} games")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = sys.argv[1]
    checks = {
        "chess": [play_under_a_clock, read_chess],
        "capablanca": [compare_san],
        "draughts": [read_draughts],
    }
    for game, steps in checks.items():
        with tempfile.TemporaryDirectory() as folder:
            run(binary, "run", game, "--games", "600", "--measured", "200", "--out", folder)
            for step in steps:
                step(binary, Path(folder))


if __name__ == "__main__":
    main()
