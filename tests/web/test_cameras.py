"""Chromium's camera, with a film in it, before the real core and networks."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.web.handsets import CAMERAS
from tests.web.tables import FOUR, HANDS, HELD, LINE, STAGE, hand_jpeg, jpeg
from vision.synthetic.laying.endings import with_mismatch
from vision.table.masking import from_jpeg

pytestmark = pytest.mark.browser
SHOWS_VIDEO = "() => Boolean(document.querySelector('domino-photo')?.shadowRoot.firstChild.srcObject)"
# Notes, at every frame of the screen, whether the camera's own picture is on it.
WATCH_FOR_VIDEO = f"(function watch() {{ window.wasShown ||= ({SHOWS_VIDEO})(); requestAnimationFrame(watch); }})()"


def test_the_viewfinder_helps_to_aim_lights_the_torch_and_takes_the_photo_itself(serving, open_handset, film):
    serving.start("color-dot", FOUR)
    whole = from_jpeg(hand_jpeg(HANDS[0]))
    tile = serving.server.runtime.detector.read_image(whole).tiles[0]
    cut_off = np.roll(whole, -int(tile.center[0]) + 20, axis=1)
    cut_off[:, 20 - int(tile.center[0]) :] = whole[0, 0]
    film(jpeg(cut_off))
    phone = open_handset(serving.server.url(), script=CAMERAS)
    phone.tap("Table 1", "Ana", "Count my hand")
    phone.page.wait_for_function(SHOWS_VIDEO)
    phone.sees("A tile is cut off on the left")
    phone.tap("Torch")
    phone.page.wait_for_function("() => window.torch")
    phone.is_tidy("viewfinder")
    phone.tap("Back")
    phone.page.wait_for_function("() => tracks.every((track) => track.readyState === 'ended')")

    film(hand_jpeg(HANDS[0]))
    phone.tap("Count my hand")
    phone.is_at("Review")
    expect(phone.page.locator(".chair .points")).to_have_text("+19")
    phone.page.wait_for_function("() => tracks.every((track) => track.readyState === 'ended')")


def test_the_phone_that_films_calls_a_foul_and_never_shows_its_own_picture(serving, open_handset, film):
    table = serving.start("color-dot", FOUR)
    runtime, served = serving.server.runtime, set()
    serve = runtime.jpeg
    runtime.jpeg = lambda *asked: served.add(picture := serve(*asked)) or picture
    film(jpeg(STAGE.picture(HELD[2:]).image))
    camera = open_handset(serving.server.url(), script=f"{CAMERAS}; {WATCH_FOR_VIDEO}")
    other = open_handset(serving.server.url())
    camera.tap("Table 1", "The scorekeeper")
    with camera.page.expect_response("**/api/picture*"):
        camera.tap("Referee")
    camera.is_tidy("filming")
    other.tap("Table 1", "Beto", "Referee")

    # The page opens its camera again when it is lost, and Chromium then reads the film anew.
    for pieces, news in ((LINE[:3], "All is well"), (with_mismatch(LINE), "The 3-2 is the wrong way round.")):
        film(jpeg(STAGE.picture(pieces + HELD).image))
        camera.page.evaluate("tracks.at(-1).stop()")
        other.sees(news)
    camera.page.wait_for_function("() => said.at(-1) === 'Foul! The 3 2 is the wrong way round.'")
    camera.is_tidy("foul")
    other.tap("Let it stand")
    camera.sees("All is well")
    assert (len(table.book.plays), camera.page.evaluate("wasShown")) == (4, False)
    held = STAGE.picture(HELD)
    assert served - {None}
    for picture in served - {None}:
        image = cv2.resize(from_jpeg(picture), held.image.shape[1::-1])
        for face in held.faces:
            x, y, width, height = cv2.boundingRect(face.corners.astype(np.int32))
            contrast = [np.ptp(each[y : y + height, x : x + width, 1]) for each in (image, held.image)]
            assert contrast[0] < 30 < 100 < contrast[1]
