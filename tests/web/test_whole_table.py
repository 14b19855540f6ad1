"""A whole table before Chromium's camera, which is a rendered photo or film."""

import pytest
from playwright.sync_api import expect

from tests.tables import FOUR, SIX, from_a_seat, pips, sweep_of_a_train
from tests.web.handsets import CAMERAS
from tests.web.tables import hand_jpeg, jpeg

pytestmark = pytest.mark.browser


def count(phone, name):
    phone.page.evaluate("window.taps = 0; addEventListener('click', window.tally ??= () => taps++, true)")
    phone.press(phone.page.get_by_role("button", name=name, exact=True).last)
    phone.page.wait_for_selector("body[data-place=Review]", state="attached", timeout=60_000)
    phone.is_tidy(f"whole-table-{name}")
    phone.tap("Accept")
    phone.is_at("Scoreboard")
    assert phone.page.evaluate("taps") == 2


@pytest.fixture
def scorekeeper(serving, open_handset, film):
    film(hand_jpeg(()))

    def join():
        phone = open_handset(serving.server.url(), script=CAMERAS)
        phone.tap("Table 1", "The scorekeeper")
        return phone

    return join


def test_a_photo_from_each_seat_gives_the_same_round_in_two_taps(serving, scorekeeper, film):
    table, phone = serving.start("color-dot", FOUR), scorekeeper()
    for place in range(4):
        ending, image = from_a_seat(place)
        film(jpeg(image))
        count(phone, "Carla")
        assert table.match.totals == tuple(pips(ending))
        phone.tap("Undo")


def test_a_first_score_takes_five_taps_from_a_fresh_start(serving, open_handset, film):
    ending, image = from_a_seat(0)
    film(jpeg(image))
    phone = open_handset(serving.server.host_url, script=CAMERAS)
    phone.tap("New match", "4", "Start the match")
    count(phone, "Player 3")
    phone.has_totals(*pips(ending))


def test_a_badge_is_dragged_to_another_chair_and_a_tap_on_it_is_one_on_its_own(serving, open_handset):
    phone = open_handset(serving.server.url())
    phone.tap("New match", "Add a player")
    for name in FOUR:
        phone.page.keyboard.type(name)
        phone.page.keyboard.press("Enter")
        phone.sees(name)
    phone.page.keyboard.press("Enter")
    chairs = phone.page.locator(".chair")
    chairs.nth(0).locator(".badge").drag_to(chairs.nth(2))
    expect(chairs).to_have_text(["Carla", "Beto", "Ana", "Dani"])
    chairs.nth(1).locator(".badge").click()
    expect(phone.page.get_by_role("textbox")).to_have_value("Beto")


def test_a_sweep_over_a_double_twelve_table_of_six_counts_every_hand(serving, scorekeeper, film):
    table, phone, (ending, frames) = serving.start("mexican-train", SIX), scorekeeper(), sweep_of_a_train()
    film(b"".join(jpeg(image) * 8 for image in frames + frames[-1:] * 10))  # Chromium plays 30 frames a second
    count(phone, SIX[ending.hands.index([])])
    assert table.match.totals == tuple(pips(ending))
