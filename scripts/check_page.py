"""Opens a report, a comparison and an atlas in headless Chromium, for a game named in markup.

Usage: check_page.py DASAPADA
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from check_records import expect

NAME = """<script>document.title = "run"</script> 'x' "y" <img src=z onerror=alert(1)> &amp;"""
TEXT = json.dumps(NAME)
GAME = f"""
extends = "chess"
name = {TEXT}
inventor = {TEXT}
assumptions = [{TEXT}]
players = [{TEXT}, "</svg><b>Black"]
board = "5x6"
array = "RBKNB/PPPPP"
castling = false
shuffle = {{ files = "ab", each_side = true }}
endings.no_progress = 10
pieces.N.name = {TEXT}
pieces.B.name = {TEXT}
pieces.P = {{ name = {TEXT}, moves = "mfW cfF" }}
guesses = {{ P = 1, N = 3 }}
"""
PLAN = f"""
title = {TEXT}
time = "1s"
campaigns = [{{ game = "chess" }}, {{ game = "game.toml", time = "3s" }}, {{ game = "jetan" }}]
claims = [{{ text = {TEXT}, tests = [{{ of = "game", figure = "score", above = 0.5 }}] }}]
"""
PHONE = 360
CUT_LABELS = """[...document.querySelectorAll("figure text, figure span")]
    .filter((label) => {
        const box = label.getBoundingClientRect();
        return box.left < 0 || box.right > innerWidth;
    })
    .map((label) => label.textContent)"""


@contextmanager
def opened(browser: Browser, path: Path, scripts: bool = True) -> Iterator[Page]:
    """A page on an offline phone. It must fetch nothing, and run nothing of the game's."""
    context = browser.new_context(
        viewport={"width": PHONE, "height": 740}, offline=True, java_script_enabled=scripts
    )
    page = context.new_page()
    events: list[str] = []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", lambda error: events.append(error.message))
    page.on("dialog", lambda dialog: events.append(dialog.message))
    page.goto(path.as_uri())
    yield page
    expect("requests, errors and dialogs", events, [path.as_uri()])
    expect("elements from names", page.locator("img, main script, main b b").count(), 0)
    expect("labels that are cut", page.evaluate(CUT_LABELS), [])
    expect("the page's width", page.evaluate("document.documentElement.scrollWidth"), PHONE)
    context.close()


def men(page: Page) -> list[str]:
    """The pieces on the first game's board."""
    found = page.locator(".game").first.locator(".man").all()
    return sorted(
        f"{man.get_attribute('class')} {man.get_attribute('transform')} {man.inner_html()}"
        for man in found
    )


def check_report(browser: Browser, folder: Path) -> None:
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    shown, name = report["typical_games"][0], report["name"]
    with opened(browser, folder / "report.html", scripts=False) as page:
        last_position = men(page)
    with opened(browser, folder / "report.html") as page:
        expect("the name", name.startswith(NAME), True)
        expect("the title", page.title(), f"{name}: balance report")
        expect("the heading", page.inner_text("h1"), name)
        expect("the verdict", page.inner_text(".verdict"), " ".join(report["verdict"]["sentences"]))
        expect("pieces by name", page.locator(".cards b").all_text_contents().count(NAME), 3)
        game = page.locator(".game").first
        start = men(page)
        expect("pieces at the start", len(start), 20)
        expect("the plain sentence", page.inner_text(".plain"), report["verdict"]["plain"])
        expect("parts that are open", page.locator("details[open]").count(), 0)
        page.get_by_text("Typical games").click()
        game.get_by_label("next").click()
        first = game.locator(".moves .now").inner_text()
        expect("the first move", (first[:3], first[-2:]), ("1. ", shown["moves"][0][-2:]))
        expect("a move changes the board", men(page) != start, True)
        evaluation = f"Ply 1: {NAME} {shown['evaluations'][1][0]:.0%}"
        expect(
            "the evaluation", game.locator(".status").inner_text()[: len(evaluation)], evaluation
        )
        game.press("End")
        expect("the last position", men(page), last_position)
        game.get_by_label("first").click()
        expect("the first position", men(page), start)
        expect("a PDF", page.pdf()[:4], b"%PDF")
        expect("folded parts in print", page.locator("details:not([open])").count(), 0)


def check_atlas(browser: Browser, binary: str, folder: Path) -> None:
    (folder / "plan.toml").write_text(PLAN, encoding="utf-8")
    subprocess.check_output([binary, "atlas", str(folder / "plan.toml"), "--out", str(folder)])
    with opened(browser, folder / "index.html") as page:
        expect("the atlas's heading", page.inner_text("h1"), NAME)
        table = page.locator("table", has_text="learned from")
        links = [link.get_attribute("href") or "" for link in table.locator("a").all()]
        expect("reports linked", sum((folder / link).is_file() for link in links), 3)
        for descending in (False, True):
            table.get_by_role("button", name="learned from").click()
            cells = table.locator("tbody tr > :nth-child(7)").all_text_contents()
            counts = [int(cell.replace(",", "")) for cell in cells]
            expect("rows sorted", counts, sorted(counts, reverse=descending))
            expect("rows differ", len(set(counts)) > 1, True)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    for link in (link for link in links if link.startswith(("chess", "jetan"))):
        page.goto((folder / link).as_uri())
        bottom = page.locator(".overview").evaluate("(it) => it.offsetTop + it.offsetHeight")
        expect(f"{link}: the overview fits the first screen", bottom <= 720, True)
    expect("a report was looked at", page.url.endswith("report.html"), True)


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if len(sys.argv) != 2 or not chromium:
        sys.exit(f"{__doc__}\nIt needs chromium on the PATH.")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        (folder / "game.toml").write_text(GAME, encoding="utf-8")
        flags = ["--sweep", "promotion.to=R,N", "--games", "1500", "--config", "quick", "--json"]
        command = [sys.argv[1], "compare", str(folder / "game.toml"), "--out", scratch, *flags]
        variants = json.loads(subprocess.check_output(command))["variants"]
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        check_report(browser, folder / variants[0]["folder"])
        with opened(browser, folder / "compare.html") as page:
            names = [variant["name"] for variant in variants]
            expect("the variants", page.locator("ol a").all_text_contents(), names)
            labels = page.locator(".rows span").all_text_contents()
            whole = [label[: len(name)] for label, name in zip(labels, names, strict=False)]
            expect("the chart's labels", whole, names)
        check_atlas(browser, sys.argv[1], folder)
    print("Chromium shows the pages, steps through a game, sorts, and prints")


if __name__ == "__main__":
    main()
