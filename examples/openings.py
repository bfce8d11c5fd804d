"""Lists the first moves of a campaign's measured games, with how each scored.

Usage: python openings.py runs/chess
"""

import json
import os
import shlex
import sys
from pathlib import Path

import duckdb

QUERY = """
    select moves[1] as first_move, count(*) as games, round(100 * avg(scores[1]), 1) as score
    from read_parquet(?)
    where purpose = 'balance' and scores is not null
    group by first_move order by games desc, first_move limit 10
"""

if len(sys.argv) != 2:
    sys.exit(__doc__)
os.chdir(sys.argv[1])
# A folder can hold several measurements of each seed. The report names the ones that it rests on.
report = json.loads(Path("report.json").read_bytes()) if Path("report.json").exists() else {}
if not (generations := report.get("provenance", {}).get("generations")):
    sys.exit(f"first run: dasapada report {shlex.quote(os.getcwd())}")
seeds = ["."] + [f"seeds/{seed}" for seed in range(1, len(generations))]
files = [f"{s}/measured/{g:06}/*/games.parquet" for s, g in zip(seeds, generations, strict=True)]
for move, games, score in duckdb.execute(QUERY, [files]).fetchall():
    print(f"{move:8} {games:6} games, in which the first seat scored {score}%")
