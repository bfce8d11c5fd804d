"""Checks that pyarrow and DuckDB read a campaign's Parquet as docs/formats.md describes it.

Usage: check_records.py DASAPADA
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

EXAMPLE = Path(__file__).parent.parent / "examples" / "openings.py"

SCHEMAS = {
    "games.parquet": {
        "game": pa.uint64(),
        "purpose": pa.string(),
        "sims": pa.uint32(),
        "networks": pa.list_(pa.uint64()),
        "start": pa.string(),
        "moves": pa.list_(pa.string()),
        "scores": pa.list_(pa.float32()),
        "ending": pa.string(),
        "learners": pa.list_(pa.uint32()),
    },
    "samples.parquet": {
        "game": pa.uint64(),
        "ply": pa.uint32(),
        "player": pa.uint8(),
        "policy_moves": pa.list_(pa.string()),
        "policy": pa.list_(pa.float32()),
        "values": pa.list_(pa.float32()),
        "scores": pa.list_(pa.float32()),
    },
}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: expected {wanted}, found {found}")


def check_with_pyarrow(folder: Path, game: str) -> None:
    paths = list(folder.rglob("*.parquet"))
    expect("the kinds of file", {path.name for path in paths}, set(SCHEMAS))
    for path in paths:
        schema = pq.read_table(path).schema
        expect(f"{path}: columns", {field.name: field.type for field in schema}, SCHEMAS[path.name])
        metadata = pq.read_metadata(path)
        expect(f"{path}: format", metadata.metadata[b"dasapada.format"], b"1")
        expect(f"{path}: game", metadata.metadata[b"dasapada.game"], game.encode())
        expect(f"{path}: compression", metadata.row_group(0).column(0).compression, "ZSTD")


def check_with_duckdb(folder: Path) -> None:
    """Works out some of the report's figures again, from the records alone."""
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    counts = duckdb.execute(
        "select count(distinct game), count(*) from read_parquet(?) s"
        " join read_parquet(?) g using (game) where s.ply < len(g.moves)",
        [f"{folder}/generations/*/samples.parquet", f"{folder}/generations/*/games.parquet"],
    ).fetchone()
    expect("training", counts, (report["training"]["games"], report["training"]["positions"]))
    rows = duckdb.execute(
        "select sims, count(*), count(distinct moves), round(avg(scores[1]), 6)"
        " from read_parquet(?) where purpose = 'balance' group by sims order by sims",
        [f"{folder}/measured/*/*/games.parquet"],
    ).fetchall()
    reported = [
        (row["sims"], row["games"], row["distinct_games"], round(row["scores"][0]["value"], 6))
        for row in report["balance"]
    ]
    expect("balance", rows, reported)


def check_example(binary: str, folder: Path) -> None:
    """The example counts each seed's measurement once, and none that the report doesn't name."""
    command = [binary, "run", "draughts", "--games", "64", "--seeds", "2", "--out", str(folder)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    files = [str(path) for path in folder.rglob("measured/*/*/games.parquet")]
    tables = [pq.read_table(file).to_pylist() for file in files]
    finished = [game for table in tables for game in table if game["scores"]]
    for measured in (folder / "measured", folder / "seeds/1/measured"):
        shutil.copytree(next(measured.iterdir()), measured / "999999")
    example = [sys.executable, str(EXAMPLE), str(folder)]
    printed = subprocess.run(example, check=True, capture_output=True, text=True).stdout
    # Draughts has nine first moves, so the example's ten rows hold them all.
    counted = sum(int(line.split()[1]) for line in printed.splitlines())
    expect("the example's games", counted, sum(game["purpose"] == "balance" for game in finished))

    (folder / "report.json").write_text('{"provenance": {}}', encoding="utf-8")
    refusal = subprocess.run(example, check=False, capture_output=True, text=True).stderr
    expect("an old report", refusal, f"first run: dasapada report '{folder.resolve()}'\n")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for game in ("chess", "draughts"):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.argv[1], "run", game, "--games", "300", "--out", folder]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            check_with_pyarrow(Path(folder), game)
            check_with_duckdb(Path(folder))
        print(f"{game}: pyarrow and DuckDB agree with the report")
    with tempfile.TemporaryDirectory() as folder:
        check_example(sys.argv[1], Path(folder) / "a [b]")


if __name__ == "__main__":
    main()
