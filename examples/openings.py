"""Lists the first moves of a campaign's measured games, with how each scored.

Usage: python openings.py runs/chess
"""

import sys

import duckdb

QUERY = """
    select moves[1] as first_move, count(*) as games, round(100 * avg(scores[1]), 1) as score
    from read_parquet(?)
    where purpose = 'balance' and scores is not null
    group by first_move order by games desc, first_move limit 10
"""

if len(sys.argv) != 2:
    sys.exit(__doc__)
files = f"{sys.argv[1]}/measured/*/*/games.parquet"
for move, games, score in duckdb.execute(QUERY, [files]).fetchall():
    print(f"{move:8} {games:6} games, in which the first seat scored {score}%")
