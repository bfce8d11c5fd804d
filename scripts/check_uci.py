"""Checks `dasapada uci` and `dasapada annotate`, with python-chess as the GUI and the reader.

Usage: check_uci.py DASAPADA
"""

import io
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
import chess.pgn
import psutil
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

from check_records import expect

MATES = {
    "k7/8/1K6/8/8/8/8/7R w - - 0 1": 1,
    "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1": 2,
    "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1": 3,
}
HASH = 16
# Beyond the tree, the allocator takes memory from the system in large pages.
SLACK = 16


class Transcript(logging.Handler):
    """Keeps python-chess's log, which has every line that is sent and any complaint about one."""

    def __init__(self) -> None:
        super().__init__()
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)


def check_clocks(engine: SimpleEngine) -> None:
    for clock in (-1, 0, 0.001, 0.03, 0.1):
        limit = Limit(white_clock=clock, black_clock=clock)
        played = engine.play(chess.Board(), limit, info=INFO_ALL)
        expect(f"a search with {clock} s on the clock", played.info["nodes"] >= 32, True)


def check_root_moves(engine: SimpleEngine) -> None:
    board = chess.Board(next(iter(MATES)))
    allowed = [board.parse_san(move) for move in ("Rh2", "Kc5")]
    played = engine.play(board, Limit(nodes=500), root_moves=allowed)
    expect("the move is among the root moves", played.move in allowed, True)
    expect("no root moves", engine.play(board, Limit(nodes=9), root_moves=[]).move, None)


def check_mates(engine: SimpleEngine) -> None:
    for fen, moves in MATES.items():
        for limit in (moves, moves + 2):
            board = chess.Board(fen)
            info = engine.analyse(board, Limit(mate=limit))
            expect(f"mate {limit} in {fen}", info["score"].relative, Mate(moves))
            for move in info["pv"]:
                board.push(move)
            expect(f"the line from {fen} mates", board.is_checkmate(), True)
    played = engine.play(board, Limit(time=1), info=INFO_ALL)
    expect("after the mate", (played.move, played.info["score"].relative), (None, Mate(0)))
    expect("no mate", engine.analyse(chess.Board(), Limit(mate=2))["score"].is_mate(), False)


def check_pondering(engine: SimpleEngine, transcript: Transcript) -> None:
    """The opponent plays the expected move on every other turn."""
    board, limit = chess.Board(), Limit(nodes=200)
    for turn in range(8):
        played = engine.play(board, limit, ponder=True, game="pondered")
        assert played.move and played.ponder, played
        board.push(played.move)
        others = (move for move in board.legal_moves if move != played.ponder)
        board.push(played.ponder if turn % 2 else next(others, played.ponder))
    engine.ping()
    sent = [record.getMessage() for record in transcript.records]
    expect("a ponderhit was sent", any(line.endswith("<< ponderhit") for line in sent), True)


def check_analysis(engine: SimpleEngine) -> None:
    board = chess.Board()
    lines = engine.analyse(board, Limit(nodes=5000), multipv=4, options={"Threads": 2})
    expect("four lines with moves of their own", len({line["pv"][0] for line in lines}), 4)
    for line in lines:
        board.variation_san(line["pv"])


def check_annotation(binary: str, out: str, folder: Path) -> None:
    path = folder / "game.pgn"
    path.write_text("1. f3 e5 2. g4 Qh4# 0-1", encoding="utf-8")
    text = subprocess.check_output([binary, "annotate", out, path], text=True)
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors, text
    blunder = list(game.mainline())[2]
    score = blunder.eval()
    expect("the score after the blunder", score and score.white(), Mate(-1))
    expect("its mark", blunder.nags, {chess.pgn.NAG_BLUNDER})
    expect("a better line", len(blunder.parent.variations), 2)


def check_memory(engine: SimpleEngine) -> None:
    """Without a bound, this many nodes take some hundreds of megabytes."""
    engine.configure({"Hash": HASH})
    engine.ping()
    process = psutil.Process(engine.transport.get_pid())
    before = process.memory_info().rss
    with engine.analysis(chess.Board()) as analysis:
        for info in analysis:
            grown = (process.memory_info().rss - before) >> 20
            expect(f"{grown} MB is within Hash", grown <= HASH + SLACK, True)
            if info["nodes"] > 400_000:
                break
    expect("go infinite searches on", analysis.info["nodes"] > 400_000, True)
    expect("hashfull", 0 < analysis.info["hashfull"] <= 1000, True)
    expect("a move after stop", analysis.wait().move in list(chess.Board().legal_moves), True)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    transcript, log = Transcript(), logging.getLogger("chess.engine")
    log.addHandler(transcript)
    log.setLevel(logging.DEBUG)
    with tempfile.TemporaryDirectory() as folder:
        # python-chess asks for `chess`, which is not this campaign's id.
        game, out = Path(folder) / "house-rules.toml", f"{folder}/out"
        game.write_text("extends = 'chess'\n", encoding="utf-8")
        command = [sys.argv[1], "run", str(game), "--games", "16", "--measured", "16", "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        for search in ("alpha-beta", "mcts"):
            with SimpleEngine.popen_uci([sys.argv[1], "uci", out], timeout=120) as engine:
                engine.configure({"Search": search})
                check_memory(engine)
                check_clocks(engine)
                check_root_moves(engine)
                check_mates(engine)
                check_analysis(engine)
                check_pondering(engine, transcript)
                engine.quit()
        check_annotation(sys.argv[1], out, Path(folder))
    complaints = [it.getMessage() for it in transcript.records if it.levelno >= logging.WARNING]
    expect("python-chess's complaints", complaints, [])
    print("python-chess plays, ponders and analyses with the engine")


if __name__ == "__main__":
    main()
