"""The real app before a stream, a film and a file."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.club.commands import ChooseCamera
from companion.club.members import CameraKind
from tests.scenes import hand_picture, save, straight, write_video
from tests.streams import MjpegCamera
from vision.capture.sources import Frame
from vision.synthetic.laying.arrangements import block, standing_row
from vision.synthetic.laying.endings import with_mismatch
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet
from vision.table.masking import BACKDROP, from_jpeg

STAGE = FilmSet(Pinhole(960, 640, 54, 30))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
HELD = [
    *block(np.random.default_rng(0), [(5, 5), (5, 4)], (-4, -3.5), 0, 2, 0.05),
    *standing_row(np.random.default_rng(0), [(4, 4), (4, 0)], (1, 3.5), 0),
]


@pytest.fixture
def stream(playing):
    with closing(MjpegCamera(hand_picture([]))) as camera:
        playing.send(ChooseCamera(CameraKind.STREAM, camera.url))
        yield camera


def photo(driver):
    return next((widget for widget in driver.widgets() if getattr(widget, "image", None) is not None), None)


def feed(driver):
    (camera,) = driver.app.runtime.club.cameras.of.values()
    return camera.supply.feed


def assert_no_held_tile_is_stored(store):
    photos = [from_jpeg(row[0]) for row in store.database.run("SELECT jpeg FROM photos")]
    assert photos
    for picture in photos:
        for face in STAGE.picture(HELD).faces:
            corners = (face.corners * picture.shape[1] / 960).astype(int)
            place = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), corners, 1)
            assert np.abs(picture[place > 0].astype(int) - BACKDROP).max() < 6
        assert picture.max() > 200  # the line itself is there


def test_the_shot_takes_itself_moves_on_and_the_keypad_outlives_the_camera(playing, stream):
    playing.tap_all("End round", "Hand by hand")
    playing.wait(lambda: playing.shows("N: 0 tiles"))
    stream.state = "gone"
    playing.wait(lambda: playing.shows("Try again"))
    stream.show(hand_picture())
    stream.state = "sending"
    playing.wait(lambda: playing.shows("already counted"))
    stream.state = "gone"
    playing.wait(lambda: playing.shows("Try again"))
    last = feed(playing)
    playing.tap("Type")
    playing.key_in(7)
    playing.tap("Accept")
    assert playing.table.match.totals == (26, 7)
    playing.wait(lambda: last.has_ended)


def test_a_pause_releases_the_camera_and_a_resume_shows_no_stale_frame(playing, stream):
    playing.tap_all("More", "Check the table")
    playing.wait(lambda: photo(playing))
    last = feed(playing)
    playing.app.dispatch("on_pause")
    playing.wait(lambda: last.has_ended)
    assert photo(playing) is None
    playing.app.dispatch("on_resume")
    playing.wait(lambda: photo(playing))


def test_a_dispute_rings_the_mismatch_and_hides_the_hands(playing, tmp_path):
    playing.aim_at(save(tmp_path / "table.png", STAGE.picture(with_mismatch(LINE) + HELD).image))
    playing.tap_all("More", "Check the table")
    playing.wait_for("LineCheck")
    assert playing.shows("is the wrong way round") and any(each.is_ring for each in photo(playing).outlines)
    assert_no_held_tile_is_stored(playing.club.store)
    playing.tap_all("More", "Can this tile be played?")
    playing.pick(5, 4)
    assert playing.shows("No: 5-4 does not fit")
    playing.tap_all("OK", "Let it stand")
    playing.aim_at(save(tmp_path / "hand.png", hand_picture([(1, 0), (5, 5)])))
    playing.tap_all("You could have played!", "Fewer", "Scan your own hand")
    playing.wait(lambda: playing.shows("Yes: this hand"))


def test_the_live_referee_calls_a_foul_aloud_and_stores_no_held_tile(playing, tmp_path):
    from tools.driver import RING

    views = [STAGE.picture(pieces + HELD).image for pieces in (LINE[:2], LINE[:3], with_mismatch(LINE))]
    playing.aim_at(write_video(tmp_path / "game.avi", (Frame(view, 0) for view in views for _ in range(10))))
    playing.tap("Referee")
    playing.wait(lambda: playing.stage.sheet)
    assert playing.spoken[-2:] == [RING, "Foul! The 3 2 is the wrong way round."]
    playing.tap_all("You misread it", "Cancel")
    assert playing.shows("The 3-2 is the wrong way round.")
    playing.tap_all("Penalty: 10", "S")
    assert (playing.table.match.running_totals, len(playing.table.book.round.steps)) == ((0, 10), 4)
    assert_no_held_tile_is_stored(playing.club.store)


def test_just_count_reads_a_chosen_file_and_refuses_a_bad_one(launch, tmp_path, monkeypatch):
    save(tmp_path / "mano.jpg", hand_picture())
    (tmp_path / "empty.jpg").touch()
    monkeypatch.chdir(tmp_path)
    driver = launch()
    driver.send(ChooseCamera(CameraKind.WEBCAM, 99))
    driver.tap("Just count")
    driver.wait(lambda: driver.shows("No camera was found."))
    driver.tap_all("From a file", "empty.jpg")
    driver.wait(lambda: driver.shows("The file is empty."))
    driver.tap("OK")
    driver.wait(lambda: driver.shows("No camera was found."))
    driver.tap_all("From a file", "mano.jpg")
    driver.wait_for("JustCount")
    driver.tap("Add a tile")
    driver.pick(2, 1)
    assert "29" in driver.texts()


def test_a_photo_that_is_dropped_on_the_window_is_counted(playing, tmp_path):
    playing.app.root_window.dispatch("on_drop_file", bytes(save(tmp_path / "maño.jpg", hand_picture())), 0, 0)
    playing.wait_for("JustCount")
    assert "26" in playing.texts()
