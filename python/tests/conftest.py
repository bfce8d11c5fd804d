import pytest

import dasapada

SMALL = """
extends = "chess"
name = "Small"
board = "5x6"
array = "RBKNB/PPPPP"
castling = false
en_passant = false
promotion.to = "RN"
endings.no_progress = 10
pieces.P.moves = "mfWcfF"
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def small():
    return dasapada.Game.from_toml(SMALL, "small")


@pytest.fixture(scope="session")
def report(small, tmp_path_factory):
    return dasapada.run(small, games=300, out=tmp_path_factory.mktemp("small"), progress=False)
