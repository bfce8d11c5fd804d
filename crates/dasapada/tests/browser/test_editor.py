import json
import re

from playwright.sync_api import expect

HOSTILE = "<img src=x onerror=alert(1)>"


def source(studio):
    return studio.page.get_by_label("The definition, in TOML")


def holds(studio, text):
    expect(source(studio)).to_have_value(re.compile(re.escape(text)))


def test_the_shelf_searches_and_shows_the_atlas(studio):
    (studio.folder / "broken.toml").write_text(f"extends = 'chess'\nname = '{HOSTILE}'\nbord = 1")
    (studio.folder / "Cargo.toml").write_text("[package]")
    studio.go("games")
    own = studio.page.locator(".cards").first.locator(".card")
    expect(own.locator("> b")).to_have_text([HOSTILE, "Small"])
    expect(own.first).to_contain_text("broken.toml:3:1")
    studio.page.get_by_label("Search").fill("dauphin dervish")
    card = studio.page.locator(".card[href$='/dervish']")
    expect(card).to_contain_text("White scores")
    expect(card.locator(".man")).to_have_count(44)
    studio.page.get_by_label("Search").fill("zzz")
    studio.shows(".state", "No game matches")
    studio.go("game/nothing")
    studio.shows(".failed", "neither a built-in id")


def test_the_board_is_set_up_by_dragging_and_saved_with_its_comments(studio):
    studio.go("edit/small.toml")
    studio.drag("d1", "b1")
    holds(studio, 'array = "RNKBB/PPPPP" # both sides')
    box = studio.button("White queen").bounding_box()
    studio.drag([box["x"] + 9, box["y"] + 9], "e1")
    holds(studio, 'array = "RNKBQ/PPPPP"')
    studio.page.get_by_label("Keep the sides alike").uncheck()
    studio.drag("c1", [5, 5])
    studio.shows(".source > p.fault", "royal")
    studio.press("Undo")
    studio.shows(".source > p", "sound")
    studio.page.get_by_label("Keep the sides alike").check()
    studio.page.get_by_label("Ranks").select_option("8")
    holds(studio, 'board = "5x8"')
    studio.press("Hole")
    studio.click("c4")
    holds(studio, "/5/2*2")
    studio.press("Save")
    studio.shows(".heading p", "· saved")
    assert (
        (studio.folder / "small.toml").read_text().startswith('# A small game\nextends = "chess"\n')
    )
    shown = json.loads(studio.command("show small.toml --json"))
    assert shown["fen"].startswith("rnkbq/ppppp/5/2*2/2*2/5/PPPPP/RNKBQ w")


def test_a_drawing_and_its_notation_follow_each_other_and_can_be_tried(studio):
    studio.go("edit/small.toml")
    studio.press("Pieces", "knight")
    betza, dots = studio.page.get_by_label("Betza"), studio.page.locator(".sketch .dot")
    expect(dots).to_have_count(8)
    studio.click("f4")
    expect(betza).to_have_value("ND")
    betza.fill("fD")
    expect(dots).to_have_count(1)
    betza.fill("fY")
    studio.shows(".control .fault:not(:empty)", "`Y` is not supported")
    studio.shows(".copy .wrong", "fY")
    betza.fill("fD")
    studio.shows(".source > p", "sound")
    studio.press("Try")
    studio.shows(".turn", "White to move")
    studio.click("d1", "d3")
    studio.shows(".moves", "1. Nd3")


def test_forms_and_text_follow_each_other(studio):
    studio.go("edit/small.toml")
    studio.press("Rules")
    studio.page.get_by_label("Checks that win").press_sequentially("12")
    holds(studio, "endings.check_limit = 12")
    source(studio).fill("extends = 'chess'\nendings.check_limit = 3\n")
    expect(studio.page.get_by_label("Checks that win")).to_have_value("3")
    studio.page.get_by_label("Pieces promote").uncheck()
    holds(studio, "promotion = false")
    studio.page.keyboard.press("Control+z")
    expect(studio.page.get_by_label("Pieces promote")).to_be_checked()


def test_edits_change_no_rule_that_was_not_asked_for(studio):
    def exported(parent, edit):
        (studio.folder / f"{parent}.toml").write_text(f"extends = '{parent}'")
        studio.go(f"edit/{parent}.toml")
        edit()
        studio.press("Save")
        studio.shows(".heading p", "· saved")
        return studio.command(f"export ./{parent}.toml")

    def resize(size):
        for label in ["Files", "Ranks"]:
            studio.page.get_by_label(label).select_option(size)
            holds(studio, f'board = "{size}x' + (size if label == "Ranks" else ""))

    def switch_twice():
        studio.press("Rules")
        studio.page.get_by_text("Special moves").click()
        studio.page.get_by_label("Castling").uncheck()
        holds(studio, "castling = false")
        studio.page.get_by_label("Castling").check()

    assert 'right = "i"' in exported("capablanca", switch_twice)
    assert "black_array" not in exported("english-draughts", lambda: resize("10"))
    assert "*5" not in exported("minishogi", lambda: resize("7"))
    fen = json.loads(studio.command("show ./minishogi.toml --json"))["fen"]
    assert fen.startswith("2rbsgk/6p/7/7/7/P6/KGSBR2")


def test_a_change_made_outside_is_never_overwritten(studio):
    file = studio.folder / "small.toml"
    studio.go("edit/small.toml")
    source(studio).fill("extends = 'chess'\nname = 'Mine'")
    file.write_text("extends = 'shatranj'")
    studio.page.reload()
    studio.press("Save")
    studio.shows("dialog", "was changed outside")
    studio.press("Save")
    studio.shows(".heading p", "small-2.toml · saved")
    assert file.read_text() == "extends = 'shatranj'"
    assert "Mine" in (studio.folder / "small-2.toml").read_text()


def test_a_section_or_a_fen_can_be_pasted(studio):
    for text, men in [
        ("[mine:gardner]\nstalemateValue = loss", 20),
        ("k15/" + "16/" * 14 + "K14R w", 3),
    ]:
        studio.go("games")
        studio.press("Paste…")
        studio.page.locator("dialog textarea").fill(text)
        studio.press("Open in the editor")
        expect(studio.page.locator(".surface .man")).to_have_count(men)
        studio.shows(".source > p", "sound")


def test_every_screen_fits_a_phone_in_the_dark(studio):
    (studio.folder / "large.toml").write_text(
        "extends = 'chess'\nboard = '16x16'\narray = 'RNBRNBRQKRBNRBNR/P*'\ncastling = false"
    )
    studio.page.set_viewport_size({"width": 360, "height": 700})
    studio.page.emulate_media(color_scheme="dark")
    for route in [
        "games",
        "game/./large.toml",
        "try/./large.toml",
        "campaigns",
        "play",
        "edit/large.toml",
    ]:
        studio.go(route)
        for tab in ["Pieces", "Rules", "Try", "Board"] if route.startswith("edit") else [None]:
            if tab:
                studio.press(tab)
            assert studio.page.evaluate("document.documentElement.scrollWidth") == 360, (route, tab)
    expect(studio.page.locator("body")).to_have_css("background-color", "rgb(22, 21, 20)")
