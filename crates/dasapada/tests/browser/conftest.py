"""A headless Chromium on a studio of its own. The variable DASAPADA names the program."""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAM = os.path.abspath(os.environ["DASAPADA"])
SMALL = """# A small game
extends = "chess"
name = "Small"
board = "5x6"
array = "RBKNB/PPPPP" # both sides
castling = false
en_passant = false
promotion.to = "RN"
endings.no_progress = 10
pieces.P.moves = "mfWcfF"
"""
CENTRE = """(board, [file, rank]) => {
    board.scrollIntoView({ block: "nearest" });
    const place = new DOMPoint(file + 0.5, board.viewBox.baseVal.height - rank + 0.5);
    const { x, y } = place.matrixTransform(board.getScreenCTM());
    return [x, y];
}"""
expect.set_options(timeout=60_000)


class Studio:
    def __init__(self, page, folder):
        self.page, self.folder, self.port = page, folder, "0"
        self.start()

    def start(self):
        command = [PROGRAM, "studio", self.folder, "--port", self.port, "--no-open"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url = self.server.stdout.readline().strip()
        self.port = self.url.split(":")[2].split("/")[0]

    def kill(self):
        self.server.kill()
        self.server.communicate()

    def command(self, line):
        return subprocess.check_output([PROGRAM, *line.split()], cwd=self.folder, text=True)

    def go(self, route):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#/{route}")
        self.page.locator("h1, .failed").wait_for()

    def button(self, name):
        within = self.page.locator(
            "dialog[open]" if self.page.locator("dialog[open]").count() else "body"
        )
        return within.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def at(self, square):
        return self.page.locator(".surface").first.evaluate(
            CENTRE, [ord(square[0]) - 97, int(square[1:])]
        )

    def click(self, *squares):
        for square in squares:
            self.page.mouse.click(*self.at(square))

    def drag(self, start, end):
        self.page.mouse.move(*(self.at(start) if isinstance(start, str) else start))
        self.page.mouse.down()
        self.page.mouse.move(*(self.at(end) if isinstance(end, str) else end), steps=3)
        self.page.mouse.up()

    def shows(self, selector, text):
        expect(self.page.locator(selector).first).to_contain_text(text)

    def load(self, text):
        self.shows(".turn", " ")
        self.press("Import…")
        self.page.locator("dialog textarea").fill(text)
        self.press("Import")
        expect(self.page.locator("dialog")).to_have_count(0)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def studio(browser, tmp_path):
    """Its page must ask nothing of any other server, and raise no error."""
    (tmp_path / "small.toml").write_text(SMALL, encoding="utf-8")
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context(viewport={"width": 1280, "height": 900}))
        page, faults, asked = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: asked.append(request.url))
        studio = Studio(page, tmp_path)
        stack.callback(studio.kill)
        yield studio
        assert not faults
        assert all(url.startswith(f"http://127.0.0.1:{studio.port}/") for url in asked)
