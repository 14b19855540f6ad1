"""A phone that is moved over a table, with the real networks on rendered frames."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from companion.views.blocks import Photo
from tests.playing import FOUR, scores, start
from tests.scenes import turned_camera
from tests.tables import pips
from tools.headless import Host
from tools.trials.counting import as_jpeg
from vision.synthetic.laying.endings import ending_camera, random_ending, seat_camera
from vision.synthetic.rendering.stage import FilmSet
from vision.synthetic.tins import draw_tin

ENDING = random_ending(1, 4, went_out=2)
POINTS = pips(ENDING)


@pytest.fixture
def phone(tmp_path, detector):
    host = Host(tmp_path, detector)
    with closing(host.runtime):
        yield host


def hold(phone, image, frames=1):
    for _frame in range(frames):
        phone.runtime.take_frame(phone.actor, as_jpeg(image, 90))
        phone.loop.wait(0.3)


def captions(phone):
    return sorted(outline.label for outline in phone.all(Photo)[0].picture.outlines if outline.is_caption)


def test_it_asks_for_the_camera_to_turn_and_each_hand_gets_its_tick(phone):
    start(phone)
    phone.press("Carla")
    views = [FilmSet(turned_camera(x)).picture(ENDING.pieces).image for x in (-7, -4, -1, 2, 5)]
    hold(phone, views[0], 12)
    assert "Turn the camera to the right" in phone.text and "Hands counted: 2 of 3" in phone.text
    assert not phone.view.camera.still
    for view in views[1:]:
        hold(phone, view)
    assert captions(phone) == [f"{FOUR[seat]} {POINTS[seat]} ✓" for seat in (0, 3)] and "3 of 3" in phone.text
    hold(phone, views[-1], 4)
    assert phone.view.camera.still


def test_a_glint_on_the_last_photo_is_filled_in_from_an_earlier_frame(phone):
    camera, piece = ending_camera(), ENDING.hands[1][0]
    clear = FilmSet(camera).picture(ENDING.pieces).image
    x, y = camera.project(np.array([piece.x, piece.y, -0.33]))
    rows, columns = np.indices(clear.shape[:2])
    glint = np.clip(2 - np.hypot(columns - x, rows - y) / (0.7 * camera.half), 0, 1)[..., None]
    spoiled = as_jpeg((clear + (255 - clear) * glint).astype(np.uint8), 90)
    table = start(phone)
    phone.press("Carla")
    phone.photograph(spoiled)
    assert table.review.obstacles
    phone.tap("More", "Start over")
    phone.back()
    phone.press("Carla")
    hold(phone, clear)
    phone.tap("Take the photo")
    phone.runtime.take_still(phone.actor, spoiled)
    phone.loop.wait()
    phone.tap("Accept")
    assert scores(phone) == POINTS


@pytest.mark.parametrize(("frames", "questions"), [(0, 1), (8, 0)])
def test_a_tile_that_is_taken_away_during_a_sweep_is_doubted_at_once_and_soon_dropped(phone, frames, questions):
    table = start(phone)
    phone.press("Carla")
    stray = replace(ENDING.hands[1][0], x=ENDING.hands[0][0].x + 4, y=ENDING.hands[0][0].y)
    spare = replace(ENDING.boneyard[0], x=stray.x + 2.4, y=stray.y, posture=stray.posture)
    before = [*(piece for piece in ENDING.pieces if piece != ENDING.hands[1][0]), stray, spare]
    hold(phone, FilmSet(ending_camera()).picture(before).image)
    after = FilmSet(ending_camera()).picture(ENDING.pieces).image
    for _frame in range(frames):
        phone.runtime.take_frame(phone.actor, as_jpeg(after, 90))
        phone.loop.wait(0.1)
    phone.tap("Take the photo")
    phone.runtime.take_still(phone.actor, as_jpeg(after, 90))
    phone.loop.wait()
    counting = table.review
    assert [question.tiles[0].pips in ((5, 6), (6, 5)) for question in counting.questions] == [True] * questions
    assert list(counting.outcome.points) == [POINTS[0] + 11 * questions, *POINTS[1:]]


def test_a_tin_that_was_waved_away_is_not_asked_about_again_from_another_seat(phone):
    def count(place):
        camera = replace(seat_camera(place, 4, 2000), tilt=30, distance=36)
        stage = FilmSet(camera)
        image = stage.picture(ENDING.pieces).image
        beside = ENDING.hands[3][0]
        draw_tin(np.random.default_rng(2), image, camera, stage.style, np.array([beside.x + 1, beside.y + 8]))
        phone.press("Carla")
        phone.photograph(as_jpeg(image, 92))
        return table.review.questions

    table = start(phone, target="500")
    assert count(0)
    while questions := table.review.questions:
        phone.tap("Nothing is missing") if questions[0].spot else phone.tap(
            "Neither" if questions[0].tiles[0].rival else "Correct it", "Delete"
        )
    phone.tap("Accept")
    assert not count(2)
    phone.tap("Accept")
    assert scores(phone) == [2 * points for points in POINTS]
