"""Times a move on the studio's board, in headless Chromium, idle and while a campaign runs.

Usage: studio.py DASAPADA [GAME]

A move's time is from the key that makes it to the frame that shows it.
"""

import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Page, sync_playwright

MOVES = 60
TARGET_MILLISECONDS = 100
PLAY = """async (text) => {
    const shown = new Promise((done) => {
        const watcher = new MutationObserver(() => requestAnimationFrame(() => setTimeout(done)));
        watcher.observe(document.querySelector(".moves"), { childList: true });
    });
    const input = document.querySelector(".side form input");
    input.value = text;
    const started = performance.now();
    input.form.requestSubmit();
    await shown;
    return performance.now() - started;
}"""


def random_game(program: str, game: str) -> list[str]:
    moves: list[str] = []
    for _ in range(MOVES):
        shown = subprocess.check_output(
            [program, "show", game, "--json", "--moves", " ".join(moves)]
        )
        moves += random.sample(legal := json.loads(shown)["moves"], min(1, len(legal)))
    return moves


def report(page: Page, name: str, address: str, moves: list[str]) -> float:
    page.goto(address)
    page.get_by_text("to move").wait_for()
    times = sorted(float(page.evaluate(PLAY, move)) for move in moves)
    median = statistics.median(times)
    print(f"{name}: median {median:.0f} ms, slowest {times[-1]:.0f} ms of {len(times)}")
    return median


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    program, game = (*sys.argv[1:], "chess")[:2]
    random.seed(0)
    moves = random_game(program, game)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [program, "studio", folder, "--port", "0", "--no-open"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            url = server.stdout.readline().strip() if server.stdout else ""
            chromium = shutil.which("chromium") or shutil.which("chromium-browser")
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            idle = report(page, "idle", f"{url}#/try/{game}", moves)
            page.get_by_role("button", name="Measure").click()
            page.get_by_role("button", name="Start").click()
            page.get_by_text("own guess").wait_for()
            busy = report(page, "beside a campaign", f"{url}#/try/{game}", moves)
            print(f"{busy / idle:.1f} times as long; the target is {TARGET_MILLISECONDS} ms")
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main()
