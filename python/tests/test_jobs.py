import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from urllib.request import urlopen

import pandas
import polars
import pytest

import dasapada
from dasapada import Error, Game, Player

COMMAND = str(Path(sys.executable).with_name("dasapada"))


def assert_tables_load(result):
    assert any(result.tables.values())
    for rows in filter(None, result.tables.values()):
        assert (
            pandas.DataFrame(rows).shape
            == polars.DataFrame(rows).shape
            == (len(rows), len(rows[0]))
        )


def test_a_report_is_its_json_and_the_same_call_resumes(report):
    stored = json.loads((report.folder / "report.json").read_text(encoding="utf-8"))
    assert report.to_dict() == stored == dasapada.run(report, progress=False).to_dict()
    assert report.scores[0]._asdict() == stored["headline"]["scores"][0]
    assert pickle.loads(pickle.dumps(report)).scores == report.scores and report.page.exists()
    assert_tables_load(report)


def test_a_player_judges_and_moves_and_so_does_its_bundle(report, small):
    dasapada.bundle(report, "small.dasapada")
    player, start = Player(report), small.start()
    policy = player.policy(start)
    assert set(policy) == set(start.moves) and sum(policy.values()) == pytest.approx(1)
    assert Player("small.dasapada").policy(start) == policy
    assert pickle.loads(pickle.dumps(player)).policy(start) == policy
    assert sum(player.evaluate(start)) == pytest.approx(1)
    mate = small.position("k4/5/1K3/5/5/4R w")
    assert player.best_move(mate, time=0.2) == player.best_move(mate, sims=500) == "e1e6"
    assert len({line.moves[0] for line in player.analyse(start, lines=3, sims=200)}) == 3
    with pytest.raises(Error, match="game is over"):
        player.best_move(mate.play("e1e6"))
    with pytest.raises(Error, match="whose rules are not"):
        player.evaluate(Game("draughts").start())


def test_compare_match_and_balance(report, small):
    comparison = dasapada.compare(small, sweep="promotion.to=R,N", games=16, progress=False)
    assert [it.name for it in comparison.variants] == [
        f"Small (promotion.to = {to})" for to in "RN"
    ]
    result = dasapada.match(report, sims=(64, 2), games=40, progress=False)
    assert result.wins > result.losses and result.to_dict()["games"] == 40
    found = dasapada.balance(
        Path(__file__).parents[2] / "configs/examples/known/hexapawn.toml", time=2, progress=False
    )
    assert (found.finding, found.original, found.tables) == (
        "nothing-helps",
        (0, 0, 0),
        {"proposals": []},
    )
    assert_tables_load(comparison)
    assert_tables_load(result)


def test_ctrl_c_from_another_thread_stops_a_run_and_frees_its_folder(small):
    started = threading.Event()
    threading.Thread(
        target=lambda: started.wait(60) and os.kill(os.getpid(), signal.SIGINT)
    ).start()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        dasapada.run(small, time="1h", seeds=1, progress=lambda progress: started.set())
    assert dasapada.run(small, games=8, progress=False).folder == Path("runs/small").absolute()


def test_ctrl_c_stops_a_match_in_the_middle_of_a_game():
    large = dasapada.run("capablanca", games=2, progress=False)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        dasapada.match(large, move_time=1, games=2)


def test_progress_is_shown_and_a_listener_may_raise(small, capsys):
    dasapada.run(small, time=1)
    assert "learning: " in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        dasapada.run(small, time="1h", out="other", progress=lambda progress: 1 / 0)


@pytest.mark.parametrize(
    "wrong",
    [
        {"time": "soon"},
        {"time": float("nan")},
        {"games": 0},
        {"time": 5, "games": 5},
        {"seed": -1},
        {"only": "all"},
    ],
)
def test_a_wrong_argument_is_refused_before_any_work(wrong):
    with pytest.raises(Error):
        dasapada.run("chess", **wrong)
    assert not Path("runs").exists()


def test_the_command_has_the_games_and_the_studio():
    assert subprocess.check_output([COMMAND, "perft", "capablanca", "2"]).split()[-1] == b"784"
    assert subprocess.call([COMMAND, "show", "nothing"]) == 1
    with subprocess.Popen(
        [COMMAND, "studio", "--port", "0", "--no-open"], stdout=subprocess.PIPE
    ) as studio:
        try:
            assert b"Dasapada" in urlopen(studio.stdout.readline().decode()).read()
        finally:
            studio.terminate()
