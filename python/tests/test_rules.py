import copy
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import chess
import pytest

import dasapada
from dasapada import Error, Game

FAMILIES = ["chess", "shogi", "draughts", "damary-solitaire", "flipello", "chaturaji", "duck"]


def test_the_wheel_is_what_is_tested():
    assert "site-packages" in dasapada.__file__


def test_random_games_agree_with_python_chess():
    draw = random.Random(0)
    for _ in range(5):
        position, board = Game("chess").start(), chess.Board()
        while position.scores is None:
            assert sorted(position.moves) == sorted(move.uci() for move in board.legal_moves)
            move = draw.choice(position.moves)
            position = position.play(board.san(chess.Move.from_uci(move)))
            board.push_uci(move)
        assert position.fen.split()[:3] == board.fen().split()[:3]
        assert position.played == [move.uci() for move in board.move_stack]


@pytest.mark.parametrize("name", FAMILIES)
def test_positions_are_values_that_survive_a_pickle_and_a_record(name):
    game, draw = Game(name), random.Random(1)
    position = game.start()
    for _ in range(12):
        position = position.play(draw.choice(position.moves))
    [(_, replayed)] = game.parse_games(position.record())
    copies = [pickle.loads(pickle.dumps(position)), copy.deepcopy(position), replayed]
    assert len({position, game.position(position.fen), *copies}) == 1
    assert all(it.played == position.played for it in copies) and position != game.start()
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")
    with pytest.raises(AttributeError):
        position.fen = ""


def test_a_pickle_remembers_repetitions(small):
    position = small.position("start", ["d1c3", "d6c4", "c3d1", "c4d6"] * 2)
    assert (position.ending, position.scores, position.moves) == ("repetition", [0.5, 0.5], [])
    assert pickle.loads(pickle.dumps(position)).scores == [0.5, 0.5]
    assert position != small.position(position.fen)


def test_games_come_from_ids_files_sections_and_text():
    ini = "[mine:chess]\ncustomPiece1 = x:NW\n"
    Path("variants.ini").write_text(ini)
    Path("mine.toml").write_text("\ufeffextends = 'chess'\r\n", encoding="utf-8")
    assert Game(Path("mine.toml")) == Game("chess") == Game.from_toml(Game("chess").to_toml())
    assert Game("variants.ini:mine") == Game.from_ini(ini) != Game("chess")
    assert Game("chess").start().perft(3) == 8902
    assert "minishogi" in dasapada.games("mini shogi")
    assert len({Game("chess960").start(seed).fen for seed in range(9)}) > 1


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (lambda: Game("ches"), "chess"),
        (lambda: Game.from_toml("extends = 'chess'\nbord = '8x8'"), "game.toml:2:1"),
        (lambda: Game.from_toml("extends = 'chess'", "../up"), "can't be a game's id"),
        (lambda: Game("chess").position("8/8 w"), "expected 8 ranks"),
        (lambda: Game("chess").start().play("e2e5"), "not legal"),
        (lambda: Game("chess").start().play("é\0"), "not a move"),
        (lambda: Game("chess").start().perft(-1), "depth: expected 0 to"),
        (lambda: Game("chess").parse_games("1. e4 e4"), "move 1"),
        (lambda: Game("gorgon").to_ini(), "petrifies"),
    ],
)
def test_bad_input_raises_the_librarys_message(wrong, words):
    with pytest.raises(Error, match=words):
        wrong()
