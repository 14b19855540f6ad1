import math

import numpy as np
import pytest

from tests.scenes import straight
from vision.synthetic.rendering.arms import Arm
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Posture, heading
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.arms import Arms
from vision.tracking.frames.motion import MotionGate
from vision.tracking.frames.steadying import Thumbnail

CAMERA = Pinhole(600, 400, 18, 15, distance=48)
LINE, BACK = straight((6, 6), (6, 3), (3, 1)), Piece((0, 0), 8, -5, posture=Posture.DOWN)
FULL, DRAWN = (FilmSet(CAMERA).picture(pieces).image for pieces in ([*LINE, BACK], LINE))
AT_THE_BACK, AT_THE_LINE = (CAMERA.project(np.array([piece.x, piece.y, -0.3])) for piece in (BACK, LINE[0]))


def with_arms(table, *arms):
    image = table.copy()
    for tip, degrees in arms:
        Arm((0, 0), (120, 150, 200), sleeve=(160, 60, 40)).draw(image, tip, math.radians(degrees), CAMERA.half)
    return image


def reaches_in(*images):
    gate, arms = MotionGate(), Arms()
    for number, image in enumerate(images):
        now = Thumbnail(image, 192)
        gate.has_moved(now, number / 5, [])
        arms.see(now, gate.to_picture, number / 5, gate.stirs_anywhere)
    return arms.reaches(gate.to_picture)


@pytest.mark.parametrize("degrees", [0, 100, 170, 290])
@pytest.mark.parametrize("takes_a_tile", [True, False])
def test_an_arm_shows_where_it_came_from_and_whether_it_moved_something(degrees, takes_a_tile):
    after = DRAWN if takes_a_tile else FULL
    (reach,) = reaches_in(FULL, with_arms(FULL, (AT_THE_BACK, degrees)), after, after)
    root, tip = reach.farthest
    assert math.dist(tip, AT_THE_BACK) < 1.5 * CAMERA.half and reach.has_moved_something == takes_a_tile
    assert (root - tip) @ heading(math.radians(degrees)) > 0.97 * math.dist(root, tip)


def test_an_arm_whose_sleeve_shows_only_in_patches_is_followed_to_its_hand():
    entering, reaching = (with_arms(FULL, (tip, 90)) for tip in ((AT_THE_LINE[0], 350), AT_THE_LINE))
    for top in (335, 372):
        reaching[top : top + 22] = FULL[top : top + 22]
    (reach,) = reaches_in(FULL, entering, reaching, FULL, FULL)
    assert math.dist(reach.farthest[1], AT_THE_LINE) < 1.5 * CAMERA.half and not reach.has_moved_something


def test_two_arms_at_once_are_told_apart():
    reaches = reaches_in(FULL, with_arms(FULL, (AT_THE_BACK, 0), (AT_THE_LINE, 90)), FULL)
    tips = sorted(reach.farthest[1].tolist() for reach in reaches)
    assert np.abs(tips - np.array([AT_THE_LINE, AT_THE_BACK])).max() < 1.5 * CAMERA.half


def test_the_place_that_an_arm_has_left_is_no_arm():
    assert reaches_in(with_arms(FULL, (AT_THE_LINE, 90)), FULL, FULL) == ()
