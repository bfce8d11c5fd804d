"""Runs Dasapada on a Dask cluster. docs/campaigns.md has the details.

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
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import cycle, repeat, takewhile
from pathlib import Path
from typing import IO, Any

import psutil
from distributed import Client, Future, LocalCluster, Reschedule, Status, get_worker

# A task's result depends on its bytes alone, so trying it again is harmless.
RETRIES = 3
# How often a running task looks whether it is still wanted.
POLL_SECONDS = 0.1
CLOSING = (Status.closing, Status.closed)


def task(command: list[str]) -> Callable[[bytes], bytes]:
    """The function that runs `command` on a worker.

    Workers can't import this file. Dask sends the code of a nested function, but only the name of
    a module's own, so whatever runs on a worker is nested and calls nothing else from this file.
    """

    def work(brief: bytes) -> bytes:
        worker = get_worker()
        own = worker.state.tasks[worker.get_current_task()]
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as source:
            source.write(brief)
            source.seek(0)
            environment, pipe = {**os.environ, "TMPDIR": scratch}, subprocess.PIPE
            with subprocess.Popen(
                command, stdin=source, stdout=pipe, stderr=pipe, env=environment
            ) as process:
                # Dask can't interrupt a task that has started. It only marks it as cancelled.
                while own.state != "cancelled" and worker.status not in CLOSING:
                    with suppress(subprocess.TimeoutExpired):
                        result, errors = process.communicate(timeout=POLL_SECONDS)
                        break
                else:
                    with suppress(psutil.NoSuchProcess):
                        for child in psutil.Process(process.pid).children(recursive=True):
                            child.kill()
                    process.kill()
                    raise Reschedule
        if process.returncode != 0:
            cause = errors.decode(errors="replace").removeprefix("error: ")
            raise RuntimeError(cause or f"{command[0]} ended with status {process.returncode}")
        return result

    return work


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
            # The tasks that are out, by brief and by id.
            tasks: dict[int, dict[int, Future]] = {}
            try:
                output = self.dispatch(process.stdout, tasks, finished, whole)
            finally:
                finished.put(None)
                answering.join()
                for out in tasks.values():
                    self.cancel(out)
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
        # As a task's result, a brief can be had again when a worker dies. Scattered data could not.
        held = self.client.submit(lambda data: data, brief, pure=False)
        return held, cycle(slots) if slots else repeat(None)

    def cancel(self, out: dict[int, Future]) -> None:
        """Letting go of a future is not enough, as Dask holds on to one that has a callback."""
        futures = list(out.values())
        out.clear()
        if futures:
            self.client.cancel(futures)

    def dispatch(
        self,
        messages: IO[bytes],
        tasks: dict[int, dict[int, Future]],
        finished: queue.SimpleQueue[Any],
        whole: bool,
    ) -> bytes:
        """Follows the messages that `cluster/relay.rs` lists. Returns the command's own output."""
        briefs: dict[int, tuple[bytes | Future, Iterator[str | None]]] = {}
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
                    task(command), brief, pure=False, retries=RETRIES, **place
                )
                out = tasks[message["brief"]]
                out[number] = future
                future.add_done_callback(lambda _, n=number, out=out: finished.put((n, out)))
            elif kind == "drop":
                del briefs[number]
                self.cancel(tasks.pop(number))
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
