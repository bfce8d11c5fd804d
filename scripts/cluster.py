"""Runs Dasapada on a Dask cluster. docs/clusters.md has the details.

  cluster.py --scheduler ADDRESS run GAME [FLAG...]        one campaign's games, in shards
  cluster.py --scheduler ADDRESS compare GAME... [FLAG...] each variant and seed on a worker
  cluster.py --scheduler ADDRESS each GAME... [FLAG...]    the same, as a `run` of each game

The flags are those of the command. It runs on this machine, keeps the folder and makes every
decision; this script only carries its tasks to the workers, and their results back.
"""

import argparse
import json
import logging
import os
import queue
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import cycle, repeat, takewhile
from pathlib import Path
from typing import IO, Any

from distributed import Client, Future, LocalCluster

# A task's result depends on its bytes alone, so trying it again is harmless.
RETRIES = 3


def hold(brief: bytes) -> bytes:
    """As a task, a brief can be had again when a worker dies. Scattered data could not."""
    return brief


def work(command: list[str], brief: bytes) -> bytes:
    """Runs on a worker."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = {**os.environ, "TMPDIR": scratch}
        done = subprocess.run(
            command, input=brief, capture_output=True, env=environment, check=False
        )
    if done.returncode != 0:
        cause = done.stderr.decode(errors="replace").removeprefix("error: ")
        raise RuntimeError(cause or f"{command[0]} ended with status {done.returncode}")
    return done.stdout


@dataclass
class Driver:
    """Carries tasks between a `dasapada` command on this machine and a cluster's workers."""

    client: Client
    binary: str = "dasapada"
    worker_binary: str = "dasapada"
    task_threads: int = 1
    slots: int | None = None
    leg_seconds: float = 300

    def run(self, arguments: list[str], whole: bool) -> int:
        """Runs a command, sending out `whole` campaigns or else shards. Returns its exit status."""
        self.client.wait_for_workers(1)
        flags = ["--relay", str(self.slots or sum(self.client.nthreads().values()))]
        if whole:
            flags += ["--leg", str(round(1000 * self.leg_seconds))]
        command = [self.binary, *arguments, *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin and process.stdout
            finished: queue.SimpleQueue[tuple[int, Any] | None] = queue.SimpleQueue()
            answering = threading.Thread(target=answer, args=(finished, process.stdin))
            answering.start()
            try:
                output = self.dispatch(process.stdout, finished, whole)
            finally:
                finished.put(None)
                answering.join()
        sys.stdout.buffer.write(output)
        sys.stdout.flush()
        return process.returncode

    def prepare(self, brief: bytes, whole: bool) -> tuple[bytes | Future, Iterator[str | None]]:
        """A brief as its tasks get it, and the workers that they go to in turn.

        Shards share one copy. Left to itself, Dask would queue them all where that copy is.
        """
        if whole:
            return brief, repeat(None)
        slots = [name for name, threads in self.client.nthreads().items() for _ in range(threads)]
        return self.client.submit(hold, brief, pure=False), cycle(slots) if slots else repeat(None)

    def dispatch(self, messages: IO[bytes], finished: queue.SimpleQueue[Any], whole: bool) -> bytes:
        """Follows the messages that `cluster/relay.rs` lists. Returns the command's own output."""
        briefs: dict[int, tuple[bytes | Future, Iterator[str | None]]] = {}
        # By brief and by id. Dask forgets a task, or calls it off, once its future is let go.
        tasks: dict[int, dict[int, Future]] = {}
        while (line := messages.readline()).startswith(b'{"kind"'):
            message = json.loads(line)
            kind, number, body = message["kind"], message.get("id"), messages.read(message["bytes"])
            if kind == "brief":
                briefs[number], tasks[number] = self.prepare(body, whole), {}
            elif kind == "task":
                numbers = [str(message["first"]), str(message["end"])]
                command = [self.worker_binary, "work", *numbers, f"--threads={self.task_threads}"]
                brief, workers = briefs[message["brief"]]
                place = {"workers": w, "allow_other_workers": True} if (w := next(workers)) else {}
                future = self.client.submit(
                    work, command, brief, pure=False, retries=RETRIES, **place
                )
                out = tasks[message["brief"]]
                out[number] = future
                future.add_done_callback(lambda _, n=number, out=out: finished.put((n, out)))
            elif kind == "drop":
                del briefs[number]
                tasks.pop(number).clear()
            else:
                return messages.read()
        return line + messages.read()


def answer(finished: queue.SimpleQueue[Any], answers: IO[bytes]) -> None:
    """Passes results on as they come. The end of this stream stops a command that still waits."""
    with suppress(BrokenPipeError), answers:
        for number, out in iter(finished.get, None):
            if (future := out.pop(number, None)) is None:
                continue
            try:
                ok, body = True, future.result()
            except Exception as error:  # noqa: BLE001 - whatever a worker raised is for the user
                ok, body = False, f"{type(error).__name__}: {error}".encode()
            header = json.dumps({"id": number, "ok": ok, "bytes": len(body)})
            answers.write(header.encode() + b"\n" + body)
            answers.flush()


def run_each(driver: Driver, arguments: list[str]) -> int:
    """`--out` is the folder that holds the campaigns' own."""
    games = list(takewhile(lambda word: not word.startswith("-"), arguments))
    parser = argparse.ArgumentParser(prog="cluster.py each", allow_abbrev=False)
    parser.add_argument("--out", type=Path, default=Path("runs"))
    known, flags = parser.parse_known_args(arguments[len(games) :])
    names = [game.rpartition(":")[2] if ".ini:" in game else Path(game).stem for game in games]
    if not games or len(set(names)) < len(games):
        parser.error("name one game or more, each with a name of its own, before the flags")
    commands = [
        ["run", game, *flags, "--out", str(known.out / name)]
        for game, name in zip(games, names, strict=True)
    ]
    with ThreadPoolExecutor(len(games)) as pool:
        statuses = list(pool.map(lambda command: driver.run(command, whole=True), commands))
    return next((status for status in statuses if status != 0), 0)


def local_cluster(workers: int) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        silence_logs=logging.CRITICAL,
    )


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--scheduler", metavar="ADDRESS", help="of a running cluster")
    where.add_argument("--local", type=positive, metavar="N", help="start N workers here")
    add = parser.add_argument
    add("--binary", default="dasapada", metavar="PATH", help="on this machine")
    add("--worker-binary", metavar="PATH", help="on the workers, if it is another")
    add("--task-threads", type=positive, default=1, metavar="N", help="the threads of one task")
    add("--slots", type=positive, metavar="N", help="tasks at once (default: the workers' threads)")
    add("--whole", action="store_true", help="with run: send out each seed's whole campaign")
    add("--leg", type=positive, default=300, metavar="SECONDS", help="that a whole one stays out")
    add("command", choices=["run", "compare", "each"])
    add("arguments", nargs=argparse.REMAINDER)
    return parser.parse_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    options = read_options()
    warnings.filterwarnings("ignore", "Sending large graph")
    with ExitStack() as stack:
        cluster = options.scheduler or stack.enter_context(local_cluster(options.local))
        client = stack.enter_context(Client(cluster))
        binaries = options.binary, options.worker_binary or options.binary
        driver = Driver(client, *binaries, options.task_threads, options.slots, options.leg)
        if options.command == "each":
            return run_each(driver, options.arguments)
        whole = options.whole or options.command == "compare"
        return driver.run([options.command, *options.arguments], whole)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
