"""The replay on the page, with the real core behind it."""

import pytest

from tests.web.tables import FOUR
from tools.trials.dealing import careless_round

pytestmark = pytest.mark.browser


def test_a_finger_slides_and_steps_quickly_and_the_keyboard_does_too(serving, open_handset):
    from playwright.sync_api import expect

    table = serving.start("partners", FOUR)
    serving.call(lambda: table.record(*careless_round(table.setup, 4)))
    phone = open_handset(serving.server.url())
    phone.tap("Table 1", "Carla", "Replay")
    phone.sees("The turning move")
    slider, mouse = phone.page.get_by_role("slider"), phone.page.mouse
    box, last = slider.bounding_box(), int(slider.get_attribute("aria-valuemax"))
    place = phone.page.locator(".drawn-table").bounding_box()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    mouse.down()
    mouse.move(1, box["y"] - 50, steps=40)
    expect(slider).to_have_attribute("aria-valuenow", "0")  # while the finger is still down
    mouse.up()
    for step in (1, 2, 3):  # each sooner than a double tap
        phone.control("Next").click()
        expect(slider).to_have_attribute("aria-valuenow", str(step))
    assert phone.page.locator(".drawn-table").bounding_box() == place
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuenow", str(last))
    phone.tap("What if…")
    phone.sees("both sides play perfectly")
