"""The scores' tiles on the page: their size, their motion, and their taps."""

import io

import numpy as np
import pytest
from PIL import Image

from companion.views import places
from companion.views.blocks import Button, Score, Totals
from tests import tablet
from tests.web.puppets import view_of

pytestmark = pytest.mark.browser
UNDER_THE_BROWSERS_BARS = (tablet.SIZE[0], tablet.SIZE[1] - 110)
NOTE_MOTION = """
window.moved = [];
const { animate } = Element.prototype;
Element.prototype.animate = function (...how) { moved.push(this.className); return animate.apply(this, how); };
addEventListener("animationstart", ({ animationName }) => moved.push(animationName));
"""


def inked_height(total):
    rows_with_ink = np.flatnonzero((np.array(Image.open(io.BytesIO(total.screenshot())).convert("L")) < 80).any(1))
    return rows_with_ink[-1] - rows_with_ink[0]


@pytest.mark.parametrize(("text_size", "size"), [("normal", UNDER_THE_BROWSERS_BARS), ("largest", tablet.SIZE)])
def test_two_totals_are_30_mm_tall_beside_the_sheet_on_a_ten_inch_tablet(puppet, host, text_size, size):
    phone = puppet.open(tablet.scoreboard_of_two_sides(host, text_size), size=size)
    phone.has_totals(108, 100)
    totals, sheet = phone.page.locator("domino-total").all(), phone.page.locator(".score-sheet").bounding_box()
    assert [inked_height(total) * tablet.MILLIMETRES >= 30 for total in totals] == [True, True]
    assert all(box["x"] + box["width"] < sheet["x"] for box in (total.bounding_box() for total in totals))


@pytest.mark.parametrize(("wish", "moved"), [("no-preference", {"gain", "fall"}), ("reduce", set())])
def test_points_land_and_a_win_is_celebrated_only_where_things_may_move(puppet, wish, moved):
    phone = puppet.open(view_of(hero=(Totals((Score("Ana", 10, 0),)),)), script=NOTE_MOTION)
    phone.has_totals(10)
    phone.page.emulate_media(reduced_motion=wish)
    puppet.show(view_of(hero=(Totals((Score("Ana", 900, 0, gain="+890"),)),), celebrates=True))
    phone.has_totals(900)
    phone.turn(360, 640)
    assert set(phone.page.evaluate("moved")) - {"arrive"} == moved


def test_a_tap_on_the_name_is_not_a_tap_on_the_total(puppet):
    rename = Button("Change the name", (places.Home(),), "pencil")
    phone = puppet.open(view_of(hero=(Totals((Score("Ana", 7, 0, (places.History(),), button=rename),)),)))
    for part, tap in ((".head b", rename.tap), ("domino-total", (places.History(),))):
        box = phone.page.locator(part).bounding_box()
        phone.page.mouse.click(box["x"] + 10, box["y"] + box["height"] / 2)
        assert puppet.next("tap") == (tap, None)
