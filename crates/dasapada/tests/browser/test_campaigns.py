import json
import zipfile

from playwright.sync_api import expect


def launch(studio, button, time, **fields):
    studio.press(button)
    studio.page.get_by_label("Time").fill(time)
    for label, value in fields.items():
        field = studio.page.locator("dialog").get_by_label(label.replace("_", " "))
        field.select_option(value) if label == "Start_from" else field.fill(value)
    studio.press("Start")


def stored(studio, name):
    return json.loads((studio.folder / name).read_text(encoding="utf-8"))


def test_a_campaign_outlives_a_stop_a_closed_tab_and_a_killed_server(studio):
    studio.go("campaigns")
    studio.shows(".state", "Nothing has been measured")
    launch(studio, "Measure…", "soon")
    studio.shows("dialog .fault", "expected a time")
    studio.press("Cancel")
    launch(studio, "Measure…", "20s")
    expect(studio.page.locator(".chart")).to_have_count(3)
    studio.shows(".hint", "own guess")
    studio.press("Stop")
    studio.shows(".badge", "stopped")
    studio.press("Resume")
    studio.shows(".badge", "running")
    generations = set(studio.folder.glob("runs/small/generations/*"))
    studio.kill()
    studio.shows("#offline", "Disconnected")
    studio.start()
    studio.go("campaign/runs/small")
    studio.press("Resume")
    studio.shows(".badge", "running")
    studio.go("campaigns")
    studio.shows(".badge", "done")
    assert generations < set(studio.folder.glob("runs/small/generations/*"))

    studio.go("campaign/runs/small")
    first = stored(studio, "runs/small/report.json")
    expect(studio.page.frame_locator("iframe").locator(".plain")).to_have_text(
        first["verdict"]["plain"]
    )
    studio.press("More time…")
    studio.page.get_by_label("Time in all").fill("30s")
    studio.press("Go on")
    studio.shows("section.panel:has(h2)", "So far")
    studio.shows(".badge", "done")
    assert (
        stored(studio, "runs/small/report.json")["provenance"]["seconds"]
        > first["provenance"]["seconds"]
    )

    studio.go("game/./small.toml")
    launch(studio, "Measure…", "1s", Start_from="runs/small")
    studio.shows(".badge", "done")
    assert stored(studio, "runs/small-2/report.json")["parent"]["game"] == "small"


def test_a_comparison_and_a_search_that_fails(studio):
    studio.go("campaigns")
    launch(studio, "Compare…", "2s", Each_with="promotion.to=R,N")
    expect(studio.page.frame_locator("iframe").locator("ol a")).to_have_count(2)
    studio.go("campaigns")
    launch(studio, "Balance…", "2s", Keep_as="whyte")
    studio.shows(".state.failed", "neither a side nor a piece")


def test_a_proposal_opens_in_the_editor(studio):
    odds = "extends = 'small.toml'\narray = 'RBKNR/PPPPP'\nblack_array = '2K1B/PPPPP'"
    (studio.folder / "odds.toml").write_text(odds)
    studio.go("game/./odds.toml")
    launch(studio, "Balance…", "12s")
    studio.shows(".notes", "trying")
    studio.shows(".badge", "done")
    # So short a search may confirm nothing, and what it finds is not what is tested here.
    found = stored(studio, "runs/odds-balance/balance.json")
    found["proposals"] = [{"file": "proposals/9.toml", "changes": ["A change."], "score": None}]
    (studio.folder / "runs/odds-balance/balance.json").write_text(json.dumps(found))
    (studio.folder / "runs/odds-balance/proposals").mkdir(exist_ok=True)
    studio.command("export small.toml --out runs/odds-balance/proposals/9.toml")
    studio.page.reload()
    studio.press("Open in the editor")
    studio.shows(".heading p", "odds-fairer.toml · not saved")
    studio.shows("h1", "Small")


def test_a_bundle_is_played_by_a_friend_and_its_page_gets_no_power(studio, tmp_path_factory):
    studio.command("run small.toml --games 32")
    studio.go("campaign/runs/small")
    with studio.page.expect_download() as download:
        studio.press("Download a bundle")
    sent = tmp_path_factory.mktemp("post") / "gift.dasapada"
    page = """<body><script>
        const tries = [() => parent.location.href, () => localStorage, () => document.referrer];
        const read = (it) => { try { return it(); } catch { return "refused"; } };
        document.body.append(JSON.stringify([...tries.map(read), location.href]));
    </script>"""
    with zipfile.ZipFile(download.value.path()) as ours, zipfile.ZipFile(sent, "w") as theirs:
        for name in ours.namelist():
            theirs.writestr(name, page if name == "report.html" else ours.read(name))
    studio.go("play")
    studio.page.locator("input[type=file]").set_input_files(sent)
    studio.shows(".turn", "White to move")
    studio.click("a2", "a3")
    expect(studio.page.locator(".moves button")).to_have_count(2)
    studio.page.get_by_role("link", name="Report").click()
    body = studio.page.frame_locator("iframe").locator("body")
    expect(body).to_contain_text('["refused","refused","",')
    assert studio.url.split("token=")[1] not in body.inner_text()
