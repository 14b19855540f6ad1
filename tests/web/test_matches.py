"""Whole matches, played from the page alone in Chromium, with the real core and networks behind it."""

import pytest
from playwright.sync_api import expect

from tests.web.handsets import NO_CAMERA
from tests.web.tables import FOUR, HANDS, hand_jpeg

pytestmark = pytest.mark.browser


def test_dominican_pairs_on_two_phones_with_a_restart_in_the_middle_of_a_count(serving, open_handset):
    ana, beto = (open_handset(serving.server.url(), script=NO_CAMERA) for _ in range(2))
    ana.start("Dominican", FOUR)
    ana.tap("Ana")
    beto.tap("Table 1", "Beto")

    ana.tap("Ana")
    ana.key_in(38)
    beto.has_totals(38, 0)
    beto.tap("Keypad", "Blocked round")
    beto.key_in(30)
    beto.key_in(12, "Won by Beto")
    ana.has_totals(38, 42)

    beto.shoot("Count my hand", hand_jpeg(HANDS[0]))
    expect(beto.page.locator(".chair .tile")).to_have_count(2)
    serving.restart()
    expect(beto.page.locator(".chair .tile")).to_have_count(2)
    ana.tap("Keypad", "Went out")
    ana.sees("Counted on another phone")
    expect(ana.page.locator(".chair .tile, domino-photo")).to_have_count(0)
    for pips in (20, 31):
        ana.tap("Type")
        ana.key_in(pips)
    beto.tap("Accept")
    ana.has_totals(108, 42)

    beto.tap("Undo")
    ana.has_totals(38, 42)
    beto.tap("Redo")
    ana.tap("Ana", "Capicúa")
    ana.key_in(70)
    for phone in (ana, beto):
        phone.sees("Result")
        phone.has_totals(203, 42)
    beto.tap("Play again")
    ana.has_totals(0, 0)


def test_all_fives_with_points_in_play_a_corrected_round_and_names_that_look_like_markup(serving, open_handset):
    phone, names = open_handset(serving.server.url()), ("<img src=x>", '<b>"Luz"&amp;')
    phone.start("All Fives", names)
    phone.tap("The scorekeeper", "Fives")
    phone.key_in(15, names[1])
    phone.has_totals(0, 15)
    for points in (60, 50):
        phone.tap(names[0])
        phone.key_in(points)
    phone.has_totals(110, 15)
    phone.tap("All rounds", "1", "Points")
    phone.key_in(70, names[0])
    phone.tap("Back", "Back", names[0])
    phone.key_in(35)
    phone.sees(f"{names[0]} wins")
    phone.has_totals(155, 15)
    assert phone.page.locator("#page img").count() == 0
    with phone.page.expect_download() as saved:
        phone.tap("Share", "Save a file", "Full record")
    assert names[0] in saved.value.path().read_text("utf-8")


def test_mexican_train_hand_by_hand_with_a_player_who_joins(serving, open_handset):
    phone = open_handset(serving.server.url(), script=NO_CAMERA)
    phone.tap("New match", "Game", "Mexican Train", "House rules", "Number of rounds")
    phone.key_in(3)
    phone.tap("Done")
    phone.seat(FOUR[:3])
    phone.tap("The scorekeeper", "Keypad", "Went out")
    for pips in (45, 102):
        phone.key_in(pips)
    phone.tap("Accept", "More", "Players and seats", "Someone joins")
    phone.type("Dani")
    phone.tap("With 102", "Done")
    phone.has_totals(0, 45, 102, 102)

    phone.tap("Keypad", "Cancel")
    for hand in HANDS:
        phone.shoot("Photo", hand_jpeg(hand))
        phone.is_at("Review")
    phone.tap("Went out", "Accept")
    phone.has_totals(19, 64, 113, 102)

    phone.tap("Keypad")
    phone.key_in(50)
    phone.tap("Went out")
    for pips in (7, 8):
        phone.key_in(pips)
    phone.tap("Accept")
    phone.sees("Beto wins")
    phone.has_totals(64, 69, 110, 120)
