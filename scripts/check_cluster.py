"""Checks that a Dask cluster gives the results of one machine, also when a worker is killed.

Usage: check_cluster.py BINARY [GAME GAMES]

The cluster has two workers on 127.0.0.1. Without a game, a small one keeps the check short.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path

import psutil
from distributed import Client

from check_records import expect
from cluster import local_cluster

DRIVER = Path(__file__).resolve().with_name("cluster.py")
SMALL = "extends = 'chess'\nboard = '5x6'\narray = '{}/PPPPP'\ncastling = false\n"

IMPORTER = """
import sys
from distributed import Client
from unknown_to_workers import Driver
with Client(sys.argv[1]) as client:
    sys.exit(Driver(client, sys.argv[2], sys.argv[2]).run(sys.argv[3:], whole=False))
"""

# Stands in for both binaries. Its tasks never end, and it gives them up as its argument says.
ENDLESS = """#!/bin/sh
cd "$(dirname "$0")"
if [ "$1" = work ]; then sleep 600 & echo $! >> started; wait; exit; fi
echo '{"kind": "brief", "id": 0, "bytes": 0}'
for id in 1 2 3 4 5 6; do
    echo '{"kind": "task", "id": '$id', "brief": 0, "first": 0, "end": 1, "bytes": 0}'
done
until [ -e enough ]; do sleep 0.05; done
if [ "$2" = drop ]; then echo '{"kind": "drop", "id": 0, "bytes": 0}'; fi
if [ "$2" != exit ]; then cat > /dev/null; fi
"""


def results(folder: Path) -> dict[Path, bytes]:
    """Every file but those that hold a time."""
    patterns = ["report.*", "compare.*", "*.parquet", "*.safetensors"]
    files = [file for pattern in patterns for file in folder.rglob(pattern)]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def kill_a_busy_worker(
    client: Client, driver: "subprocess.Popen[bytes]", folder: Path, sign: str
) -> None:
    """Once `sign` is in the folder, kills a worker and its task as a power cut would."""
    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
    while driver.poll() is None:
        for worker in workers if any(folder.glob(sign)) else []:
            if tasks := worker.children():
                for process in [worker, *tasks]:
                    with suppress(psutil.NoSuchProcess):
                        process.send_signal(signal.SIGKILL)
                return
        time.sleep(0.005)
    sys.exit(f"the command ended before a worker could be killed at {sign}")


def check(client: Client, binary: str, game: str, games: int) -> None:
    Path("a.toml").write_text(SMALL.format("RBKNB"), encoding="utf-8")
    Path("b.toml").write_text(SMALL.format("RNKQN"), encoding="utf-8")
    Path("light.toml").write_text("step_games = 96\nmeasure.sims = [16, 32]\n", encoding="utf-8")
    flags = ["--config", "light.toml", "--games", str(games), "--measured", str(2 * games)]
    whole = ["a.toml", "b.toml", "--config", "light.toml", "--games", "500"]
    start = [sys.executable, str(DRIVER), "--scheduler", client.scheduler.address]
    start += ["--binary", binary, "--leg", "1"]

    def both(name: str, here: list[list[str]], there: list[str], signs: list[str]) -> None:
        for command in here:
            subprocess.run([binary, *command], check=True, capture_output=True)
        Path(name).rename(f"{name}-alone")
        with subprocess.Popen([*start, *there], stdout=subprocess.PIPE) as driver:
            for sign in signs:
                client.wait_for_workers(2)
                kill_a_busy_worker(client, driver, Path(name), sign)
            output, _ = driver.communicate()
        expect(f"{name}: the exit status", driver.returncode, 0)
        expect(f"{name}: the summary is shown", b"The full " in output, True)
        found, alone = results(Path(name)), results(Path(f"{name}-alone"))
        differing = [file for file in found | alone if found.get(file) != alone.get(file)]
        expect(f"{name}: the files that differ", differing, [])
        print(f"{name}: {len(found)} files as on one machine, with {len(signs)} workers killed")

    run = ["run", game, *flags, "--out", "shards"]
    both("shards", [run], run, ["generations/000001"])
    run = ["run", "a.toml", *flags[:2], "--games", "96", "--measured", "3000", "--out", "measured"]
    both("measured", [run], run, ["generations/000001"])
    compare = ["compare", *whole, "--seeds", "2", "--out", "compared"]
    both("compared", [compare], compare, ["*/generations/000001"])
    runs = [["run", f"{name}.toml", *whole[2:], "--out", f"listed/{name}"] for name in "ab"]
    both("listed", runs, ["each", *whole, "--out", "listed"], [])

    lacking = [*start, "--worker-binary", "/missing/dasapada", "run", "a.toml", "--games", "64"]
    failed = subprocess.run(lacking, capture_output=True, text=True, check=False)
    is_named = "a task failed" in failed.stderr and "/missing/dasapada" in failed.stderr
    expect("workers without the binary", (failed.returncode, is_named), (1, True))


def check_import(client: Client, binary: str) -> None:
    """The copy has another name, because these workers could import `cluster` itself."""
    Path("launcher").mkdir()
    shutil.copy(DRIVER, "launcher/unknown_to_workers.py")
    Path("launcher/main.py").write_text(IMPORTER, encoding="utf-8")
    command = [sys.executable, "launcher/main.py", client.scheduler.address, binary]
    command += ["run", "a.toml", "--config", "light.toml", "--games", "64", "--out", "imported"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    expect(f"an imported Driver ({done.stderr})", done.returncode, 0)
    expect("an imported Driver's report", Path("imported/report.json").exists(), True)


def wait_until(what: str, is_true: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not is_true():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting until {what}")
        time.sleep(0.05)


def is_running(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return False


def check_cancelling(client: Client, how: str) -> None:
    """Of six tasks, two are running and four wait when they cease to be wanted."""
    folder = Path(how).resolve()
    folder.mkdir()
    binary, started = folder / "endless", folder / "started"
    binary.write_text(ENDLESS, encoding="utf-8")
    binary.chmod(0o755)
    started.touch()

    def pids() -> list[int]:
        return [int(pid) for pid in started.read_text(encoding="utf-8").split()]

    command = [sys.executable, str(DRIVER), "--scheduler", client.scheduler.address]
    driver = subprocess.Popen([*command, "--binary", str(binary), "run", how])
    try:
        wait_until(f"{how}: two tasks run", lambda: len(pids()) == 2)
        if how == "kill":
            driver.kill()
        (folder / "enough").touch()
        wait_until(
            f"{how}: the scheduler has no task", lambda: not any(client.processing().values())
        )
        wait_until(f"{how}: the tasks' processes end", lambda: not any(map(is_running, pids())))
        expect(f"{how}: the tasks that started", len(pids()), 2)
        if how == "drop":
            expect("drop: the driver's exit status so far", driver.poll(), None)
    finally:
        driver.kill()
        driver.wait()
    print(f"{how}: unwanted tasks are cancelled")


def main() -> None:
    if len(sys.argv) not in (2, 4):
        sys.exit(__doc__)
    binary, (game, games) = Path(sys.argv[1]).resolve(), sys.argv[2:] or ["a.toml", "1200"]
    with (
        local_cluster(2) as cluster,
        Client(cluster) as client,
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
    ):
        check(client, str(binary), game, int(games))
        check_import(client, str(binary))
        for how in ("drop", "exit", "kill"):
            check_cancelling(client, how)


if __name__ == "__main__":
    main()
