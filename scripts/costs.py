"""Measures what each step of a campaign costs on one core, for docs/results.md.

Usage: costs.py BINARY GAME...

Each game is learned for a minute first, as a trained network plays other games than a new one.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GAMES = 1500


def measure(binary: str, game: str, folder: Path) -> None:
    def seconds(*arguments: str | Path) -> float:
        start = time.monotonic()
        subprocess.run([binary, *arguments], check=True, capture_output=True)
        return time.monotonic() - start

    def positions() -> int:
        last = max(folder.glob("generations/*/generation.json"))
        return int(json.loads(last.read_text(encoding="utf-8"))["positions"])

    seconds("run", game, "--time", "1m", "--out", folder)
    play = ["selfplay", game, "--out", str(folder), "--threads", "1", "--games"]
    # Starting up reads the window back, which a running campaign does only once.
    starting = seconds(*play, "1"), seconds("train", folder)
    before = positions()
    playing = seconds(*play, str(GAMES)) - starting[0]
    training = seconds("train", folder) - starting[1]
    measuring = seconds("measure", folder, "--threads", "1", "--games", str(GAMES))
    played = positions() - before
    network = (folder / "generations/000000/network.safetensors").stat().st_size
    print(
        f"{game}: {played / GAMES:.0f} positions a game; a second, {played / playing:.0f} played"
        f" and {played / training:.0f} trained on, so one trainer keeps {playing / training:.1f}"
        f" cores busy; {GAMES / measuring:.0f} measured games; a network is {network / 1e6:.1f} MB"
    )


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for game in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            measure(sys.argv[1], game, Path(folder))


if __name__ == "__main__":
    main()
