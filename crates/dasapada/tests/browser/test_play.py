import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("game", "fen", "steps", "written"),
    [
        ("chess", "k7/4P3/8/8/8/8/8/K7 w", "e7 e8 e8=N", "1. e8=N"),
        ("chess", "k7/8/8/8/8/8/8/4K2R w K", "e1 g1", "1. O-O"),
        ("chess", "k7/8/8/8/8/8/8/4K2R w K", "e1 h1", "1. O-O"),
        ("ataxx", None, "a7 b6", "@b6"),
        ("janggi", None, "Pass", "1. "),
        ("crazyhouse", "k7/8/8/8/8/8/8/K7[N] w", "Drop_the_knight_of_White c3", "1. N@c3"),
        ("duck", None, "e2 e4 d5", "d5"),
        ("draughts", "W:W33:B28,18,1", "f4 d6 f8", "1. 33x13"),
        ("draughts", "W:W33:B28,18,1", "f4 f8", "1. 33x13"),
        ("draughts", "W:WK4:B13,20,32,37", "h10 j8 4x27x38x15", "1. 4x27x38x15"),
        ("flipello", None, "d6", "@d6"),
        ("connect-four", None, "c5", "1. c1"),
    ],
)
def test_moves_of_every_sort_can_be_clicked(studio, game, fen, steps, written):
    studio.go(f"try/{game}")
    studio.load(fen) if fen else studio.shows(".turn", "to move")
    for step in steps.split():
        studio.click(step) if re.fullmatch(r"[a-p]\d+", step) else studio.press(
            step.replace("_", " ")
        )
    studio.shows(".moves", written)


def test_dice_are_thrown_and_a_move_can_be_made_by_keyboard(studio):
    studio.go("try/chaturaji")
    expect(studio.page.locator(".die")).to_have_count(2)
    studio.go("try/chess")
    studio.shows(".turn", "White to move")
    for key in ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]:
        studio.page.locator(".surface").press(key)
    studio.shows(".moves", "1. a4")
    for text, shown in [("e4", "#toast"), ("Nf6", ".moves")]:
        studio.page.get_by_label("Type a move").fill(text)
        studio.page.keyboard.press("Enter")
        studio.shows(shown, text)


def test_a_game_against_the_network_with_hints_analysis_and_its_record(studio):
    studio.command("run small.toml --games 200")
    studio.go("play/runs/small")
    moves = studio.page.locator(".moves button")
    studio.shows(".turn", "White to move")
    studio.drag("a2", "a3")
    expect(moves).to_have_count(2)
    studio.page.reload()
    expect(moves).to_have_count(2)
    studio.press("Hint")
    expect(studio.page.locator(".arrow")).to_have_count(1)
    studio.press("Export…")
    expect(studio.page.locator("dialog textarea")).to_have_value(re.compile("1. a3 "))
    record = studio.page.locator("dialog textarea").input_value()
    studio.press("Cancel", "Take back")
    expect(moves).to_have_count(0)
    studio.load(record)
    expect(moves).to_have_count(2)
    studio.load("k4/5/1K3/5/5/4R w")
    studio.page.get_by_label("Show the evaluation").check()
    studio.shows(".lines button", "#1")
    expect(studio.page.locator(".evaluation")).to_have_accessible_name("White 100%, Black 0%")
    studio.page.locator(".lines button").first.click()
    studio.shows(".turn", "White wins: checkmate")
