"""A whole table before Chromium's camera, which is a rendered photo or film."""

import pytest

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
        phone.tap("Table 1", "The scorekeeper", "End round", "OK", "Back")  # the tips, once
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


def test_a_sweep_over_a_double_twelve_table_of_six_counts_every_hand(serving, scorekeeper, film):
    table, phone, (ending, frames) = serving.start("mexican-train", SIX), scorekeeper(), sweep_of_a_train()
    film(b"".join(jpeg(image) * 8 for image in frames + frames[-1:] * 10))  # Chromium plays 30 frames a second
    count(phone, SIX[ending.hands.index([])])
    assert table.match.totals == tuple(pips(ending))
