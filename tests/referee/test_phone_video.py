"""What a real phone does to a film, drawn over a rendered move."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.game import Rules
from companion.runtime.cameras.watcher import Watcher
from tests.scenes import ACROSS, perfect_reading, straight
from vision import Doubt
from vision.synthetic.rendering.arms import Arm
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight

CAMERA = Pinhole(800, 450, 36, 30, distance=36)
LINE = straight((6, 6), (6, 3), (3, 2), (2, 4))
BRANCH = Piece((3, 1), LINE[1].x + 0.5, 1.55, ACROSS)
BEFORE, AFTER, BRANCHED = (FilmSet(CAMERA).picture(each).image for each in (LINE[:3], LINE, [*LINE[:3], BRANCH]))
ARM = Arm((0, 20), (120, 150, 200))
RATE, LAID, CLEAR = 15, 1.4, 1.8  # frames a second; seconds


def table_at(time, rests=False):
    """With the arm that lays the last tile, and then leaves or rests beside it."""
    image = (BEFORE if time < LAID else AFTER).copy()
    away = np.interp(time, (1, LAID, CLEAR), (9, 0, 0.7 + 0.05 * np.sin(9 * time) if rests else 9))
    ARM.draw(image, CAMERA.project(np.array([LINE[3].x, away, 0])), ACROSS, CAMERA.half)
    return image


def flickering(time):
    bands = 1 + 0.15 * np.sin(2 * np.pi * 100.7 * (time + 0.025 * np.arange(CAMERA.height) / CAMERA.height))
    return cv2.convertScaleAbs(table_at(time) * bands[:, None, None])


def hunting(time):
    blur = np.interp(time, (1, CLEAR, CLEAR + 0.6, CLEAR + 0.8), (0, 7, 7, 0))
    return cv2.GaussianBlur(table_at(time), (0, 0), blur) if blur else table_at(time)


def resting(time):
    return table_at(time, rests=True)


@pytest.mark.parametrize(("frame_at", "latest"), [(flickering, 0.5), (hunting, 1.3), (resting, 0.7)])
def test_the_move_is_called_in_time_and_nothing_else(detector, frame_at, latest):
    watcher, lookout = Watcher(Rules()), Lookout(detector, 6)
    times = np.arange(0, 3.5, 1 / RATE).tolist()
    calls = [(time, call) for time in times for call in watcher.feed(lookout, frame_at(time), time)]
    assert [call.kind for _, call in calls] == ["play"] * 4
    assert calls[-1][1].pips == (2, 4) and calls[-1][0] <= CLEAR + latest


def test_a_foul_with_a_hand_beside_it_is_called_once_the_hand_has_rested():
    def see(pieces, image, time, weight=1.0):
        sight = replace(Sight.of(perfect_reading(pieces, CAMERA), image, time), weight=weight)
        return [(call.pips, call.is_legal) for call in watcher.see(sight)]

    watcher, held = Watcher(Rules()), BRANCHED.copy()
    ARM.draw(held, CAMERA.project(np.array([BRANCH.x, 2.3, 0])), ACROSS, CAMERA.half)
    for time in (0, 0.2, 1.2):
        see(LINE[:3], BEFORE, time)
    calls = [see([*LINE[:3], BRANCH], held, *look) for look in ((3, 0.6), (3.15,), (4.4,))]
    assert calls == [[], [], [((3, 1), False)]]


def test_one_frame_that_seems_far_sharper_does_not_make_the_next_ones_blurred(detector):
    lookout, soft = Lookout(detector, 6), cv2.GaussianBlur(BEFORE, (0, 0), 1.3)
    frames = [soft] * 8 + [AFTER] * 4 + [soft] * 8
    sights = [lookout.feed(image, number / 5) for number, image in enumerate(frames)]
    assert [(len(sight.reading.tiles), sight.weight) for sight in sights if sight] == [(3, 1), (4, 1), (3, 1)]


class AlwaysInDoubt:
    looks = 0

    def read_frame(self, _image, _highest):
        self.looks += 1
        reading = perfect_reading(LINE, CAMERA)
        return type(reading)(reading.size, reading.tiles[:3], (Doubt("glare", at=reading.tiles[3].center),))


def test_a_doubt_that_lasts_is_looked_at_ever_more_rarely():
    watcher, lookout = Watcher(Rules()), Lookout(detector := AlwaysInDoubt(), 6)
    kinds = [call.kind for frame in range(10 * RATE) for call in watcher.feed(lookout, BEFORE, frame / RATE)]
    assert kinds.count("unsure") == 1 and detector.looks < 25
