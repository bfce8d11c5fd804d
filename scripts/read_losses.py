"""Says where and how the first player lost its games in a chess match, with Stockfish as the judge.

The turning point of a game is a move after which the judge's score is lost, and before which it
was not. Bisection finds one, so it need not be the only one.
"""

import argparse
import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import pyarrow.parquet as pq

# In the judge's centipawns.
LOST, PLAYABLE, MATE = -250, -100, 10_000
OPENING_PLIES = 4
# An ending has at most this many pieces besides kings and pawns.
ENDING_PIECES = 6
# How far into the judge's line a gain of material or an attack is looked for.
HORIZON = 8
# The usual count, to say whether material is level. Nothing here reaches the learner.
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


@dataclass
class Opinion:
    score: int
    line: list[chess.Move]


@dataclass
class Loss:
    loser: chess.Color
    positions: list[chess.Board]


class Judge:
    def __init__(self, engine: chess.engine.SimpleEngine, nodes: int) -> None:
        self.engine, self.limit = engine, chess.engine.Limit(nodes=nodes)

    def opinion(self, loss: Loss, ply: int) -> Opinion:
        found = self.engine.analyse(loss.positions[ply], self.limit)
        return Opinion(found["score"].pov(loss.loser).score(mate_score=MATE), found.get("pv", []))

    def turning_point(self, loss: Loss) -> int | None:
        """The ply of the move that lost, unless the random opening did."""
        turns = range(OPENING_PLIES, len(loss.positions))
        plies = [ply for ply in turns if loss.positions[ply].turn == loss.loser]
        if self.opinion(loss, plies[0]).score <= LOST:
            return None
        alive, lost = 0, len(plies) - 1
        while lost - alive > 1:
            middle = (alive + lost) // 2
            if self.opinion(loss, plies[middle]).score <= LOST:
                lost = middle
            else:
                alive = middle
        return plies[alive]


def losses(path: Path) -> Iterator[Loss]:
    for game in pq.read_table(path).to_pylist():
        seat = game["game"] % 2
        if game["scores"] and game["scores"][seat] == 0:
            board = chess.Board(game["start"])
            positions = [board.copy(stack=False)]
            for move in game["moves"]:
                board.push_uci(move)
                positions.append(board.copy(stack=False))
            yield Loss(seat == 0, positions)


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(
        PAWNS.get(piece.piece_type, 0) * (1 if piece.color == side else -1)
        for piece in board.piece_map().values()
    )


def punishment(board: chess.Board, after: Opinion, loser: chess.Color) -> str:
    """What the judge's line takes from the loser, who has just moved."""
    if after.score < -MATE / 2:
        return "a forced mate"
    board, checks = board.copy(), 0
    for move in after.line[:HORIZON]:
        board.push(move)
        checks += board.turn == loser and board.is_check()
    if lead(board, loser) <= -2:
        return f"two pawns down or more within {HORIZON} plies"
    return "checks, and no such loss of material" if checks else "neither material nor checks"


def findings(judge: Judge, loss: Loss, ply: int) -> Iterator[str]:
    before, after = judge.opinion(loss, ply), judge.opinion(loss, ply + 1)
    board = loss.positions[ply + 1]
    kind = "one blunder" if before.score > PLAYABLE else "a slide"
    pieces = chess.popcount(board.occupied & ~board.pawns & ~board.kings)
    loud = any(board.is_capture(move) or board.gives_check(move) for move in after.line[:1])
    yield kind
    yield f"{kind}, {'in' if pieces <= ENDING_PIECES else 'before'} the ending"
    yield f"{kind}, answered by {'a capture or a check' if loud else 'a quiet move'}"
    yield f"{kind}, leading to {punishment(board, after, loss.loser)}"
    if before.score >= -LOST:
        yield f"{kind}, from a won position"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a file from `dasapada match --save`")
    parser.add_argument("--judge", default="stockfish", help="the UCI engine to ask")
    parser.add_argument("--nodes", type=int, default=50_000, help="its nodes for each position")
    parser.add_argument("--list", action="store_true", help="also print each turning point")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    turning_moves = []
    with chess.engine.SimpleEngine.popen_uci(arguments.judge) as engine:
        judge = Judge(engine, arguments.nodes)
        for loss in losses(arguments.games):
            ply = judge.turning_point(loss)
            found = ["the random opening"] if ply is None else list(findings(judge, loss, ply))
            counts.update(found)
            if ply is not None:
                turning_moves.append(loss.positions[ply].fullmove_number)
                if arguments.list:
                    print(loss.positions[ply + 1].fen(), *found[1:], sep="; ")
    for finding, count in sorted(counts.items()):
        print(f"{count:5} {finding}")
    if turning_moves:
        print(f"The median turning point is move {statistics.median(turning_moves):.0f}.")


if __name__ == "__main__":
    main()
