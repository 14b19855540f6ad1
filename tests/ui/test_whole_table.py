"""A whole table before the real app's camera, which is a rendered photo or film."""

from contextlib import closing
from functools import partial

import cv2

from companion.club.commands import ChooseCamera
from companion.club.members import CameraKind
from companion.game import PRESETS, Rules, Setup
from tests.scenes import save
from tests.streams import MjpegCamera
from tests.tables import FOUR, SIX, from_a_seat, pips, sweep_of_a_train
from vision.table.masking import from_jpeg, shrunk

_LAPS = 3  # a busy machine skips frames, and its player is asked to go round again


def count(driver, camera, name):
    driver.aim_at(camera)
    before = driver.taps
    driver.tap(name, -1)
    driver.wait_for("Review")
    driver.tap("Accept")
    assert (driver.taps - before, driver.place) == (2, "Scoreboard")
    return driver.table.match.totals


def has_seen(driver, image):
    """Or the photo has taken itself."""
    shown = [widget.image for widget in driver.widgets() if getattr(widget, "image", None) is not None]
    return driver.place == "Review" or any(cv2.PSNR(each, shrunk(image, max(each.shape))) > 32 for each in shown)


def test_a_photo_from_each_seat_gives_the_same_round_in_two_taps(launch, tmp_path):
    driver = launch()
    driver.start_match(Setup(Rules(target=500), FOUR))
    for place in range(4):
        ending, image = from_a_seat(place)
        totals = count(driver, save(tmp_path / f"{place}.jpg", image), "Carla")
        assert totals == tuple((place + 1) * each for each in pips(ending))


def test_a_sweep_over_a_double_twelve_table_of_six_counts_every_hand(launch, tmp_path):
    driver, (ending, frames) = launch(), sweep_of_a_train()
    driver.start_match(Setup(PRESETS["mexican-train"], SIX))
    with closing(MjpegCamera(frames[0])) as camera:
        driver.send(ChooseCamera(CameraKind.STREAM, camera.url))
        driver.tap(SIX[ending.hands.index([])], -1)
        for image in frames * _LAPS:
            camera.show(image)
            driver.wait(partial(has_seen, driver, from_jpeg(camera.jpeg)))
            if driver.place == "Review" or driver.shows("5 of 5"):
                break
        driver.wait_for("Review")
    driver.tap("Accept")
    assert driver.table.match.totals == tuple(pips(ending))
