"""Tunes alpha-beta's constants by SPSA, across the games of several campaigns at once.

Each step moves every constant up or down at random, plays that against the opposite move in one
campaign, and goes toward the winner (Spall, IEEE Transactions on Automatic Control 37, 1992). The
campaigns take turns, so choose unlike games. The constants and their ranges are read from the one
table in the source, and --write puts the results there.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

TABLE = Path(__file__).resolve().parent.parent / "crates/search/src/alphabeta/tunables.rs"
ROW = re.compile(r"^    (\w+): (\S+) in (\S+)\.\.=(\S+),$", re.MULTILINE)
# A step tries each constant this share of its range to either side.
REACH = 1 / 8


@dataclass
class Tunable:
    name: str
    value: float
    low: float
    high: float

    def moved(self, reaches: float) -> float:
        value = self.value + reaches * REACH * (self.high - self.low)
        return min(max(value, self.low), self.high)


def net_wins(command: list[str], tunables: list[Tunable], signs: list[int]) -> int:
    """Of the constants that are moved by `signs`, against those that are moved the other way."""
    flags = []
    for way in (1, -1):
        pairs = zip(tunables, signs, strict=True)
        flags += ["--tunables", ",".join(f"{it.name}={it.moved(way * sign)}" for it, sign in pairs)]
    played = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
    if played.returncode != 0:
        sys.exit(played.stderr)
    result = json.loads(played.stdout)
    return int(result["wins"] - result["losses"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a dasapada that was built from this source")
    parser.add_argument("campaigns", nargs="+", metavar="DIR@N")
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--move-time", default="2ms")
    parser.add_argument("--games", default="4", help="in each step")
    parser.add_argument(
        "--rate", type=float, default=0.035, help="reaches for each net win, at first"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="put the results in the source")
    options = parser.parse_args()
    source = TABLE.read_text(encoding="utf-8")
    tunables = [Tunable(name, *map(float, numbers)) for name, *numbers in ROW.findall(source)]
    rng, start, steps = random.Random(options.seed), time.monotonic(), 0
    for campaign in cycle(options.campaigns):
        done = (time.monotonic() - start) / options.seconds
        if done >= 1:
            break
        command = [options.binary, "match", campaign, "--json", "--search", "alpha-beta"]
        command += ["--move-time", options.move_time, "--games", options.games]
        command += ["--seed", str(rng.getrandbits(32))]
        signs = [rng.choice((1, -1)) for _ in tunables]
        step = options.rate * (1 - 0.7 * done) * net_wins(command, tunables, signs)
        for tunable, sign in zip(tunables, signs, strict=True):
            tunable.value = tunable.moved(step * sign)
        steps += 1
    values = {it.name: float(f"{it.value:.3g}") for it in tunables}
    print(f"after {steps} steps:", ",".join(f"{name}={value}" for name, value in values.items()))
    if options.write:
        tuned = ROW.sub(
            lambda row: f"    {row[1]}: {values[row[1]]} in {row[3]}..={row[4]},", source
        )
        TABLE.write_text(tuned, encoding="utf-8")


if __name__ == "__main__":
    main()
