"""One seeded scene for each kind of picture that is known to break such readers. These are renders."""

import shutil
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from tests.scenes import CLOSE, HAND, hand_picture, keys, straight
from vision import Detector, ModelError
from vision.detection.networks.runtime import models_folder
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.laying.arrangements import block, scatter, standing_row
from vision.synthetic.laying.games import Deal
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.noise import flat, hsv, scaled
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import draw_arm, draw_card, draw_coin, draw_marker
from vision.synthetic.rendering.pieces import Piece, Posture, full_set
from vision.synthetic.rendering.stage import FilmSet, felt
from vision.synthetic.scenes import random_scene

WHITE, BLACK = (235, 235, 235), (28, 28, 28)


def plain_set(body, paint, **more):
    return Style(**{"body": body, "back": body, "pips": (paint,) * 13, "bar": paint} | more)


def rng(seed=0):
    return np.random.default_rng(seed)


STYLES = {
    "home": Style(),
    "colours swapped": Style(pips=Style().pips[::-1]),
    "ivory": plain_set(hsv(0.12, 0.25, 0.93), BLACK),
    "yellow pips": Style(pips=(hsv(0.14, 0.8, 0.97),) * 13),
    "grey pips": Style(pips=(hsv(0, 0, 0.62),) * 13),
    "highlights in pips": Style(pip_shine=1.0, shine_size=0.45),
    "worn paint": Style(wear=0.5),
    "glare": Style(glare=0.6),
    "metal pin": plain_set(WHITE, BLACK, pin=0.09),
    "faint bar": Style(bar=(190, 190, 190), bar_width=0.03),
    "black": plain_set(BLACK, WHITE, bevel=1.8),
    "no bar": plain_set(BLACK, WHITE, bar=BLACK, has_painted_bar=False, dimples=0.12, rounding=0.05),
    "green": plain_set(hsv(0.38, 0.9, 0.55), WHITE),
    "pink": plain_set(hsv(0.92, 0.45, 0.97), BLACK),
}
TABLES = {"white": flat(WHITE, 512, 512)} | {paint.__name__: paint(rng(4)) for paint in tables.TABLES}


@pytest.mark.parametrize("name", STYLES)
def test_sets_of_every_kind(detector, name):
    assert keys(detector.read_image(hand_picture(style=STYLES[name])).tiles) == keys(HAND)


@pytest.mark.parametrize("name", TABLES)
def test_tables_of_every_kind_yield_their_tiles_and_no_sure_phantom(detector, name):
    assert keys(detector.read_image(hand_picture(top=TABLES[name])).tiles) == keys(HAND)
    bare = detector.read_image(hand_picture([], top=TABLES[name]))
    assert not bare.sure and not any(tile.sure for tile in bare.tiles)


def test_orange_pips_under_a_warm_lamp_with_a_hard_shadow(detector):
    image = cv2.transform(hand_picture(style=Style(pips=(hsv(0.08, 0.8, 0.97),) * 13)), np.diag([0.6, 0.85, 1]))
    shadow = np.where(np.indices(image.shape[:2]).sum(0) % 260 < 130, 0.55, 1)
    assert keys(detector.read_image(scaled(image, shadow)).tiles) == keys(HAND)


def test_coins_cards_and_face_down_tiles_are_no_tiles(detector):
    top = felt()
    for place in rng().uniform(130, 380, (14, 2)):
        (draw_coin, draw_card, draw_marker)[int(place[1]) % 3](rng(int(place[0])), top, place, 21)
    up = scatter(rng(), [(0, 0), (6, 3)], (0, 0), 2)
    down = scatter(rng(1), [(5, 5), (4, 1), (2, 2)], (0, 0), 3.4, up, Posture.DOWN)
    assert keys(detector.read_image(FilmSet(CLOSE, top=top).picture(up + down).image).tiles) == [(0, 0), (3, 6)]


def test_a_packed_block(detector):
    tiles = full_set(6)[::2]
    reading = detector.read_image(
        FilmSet(Pinhole(900, 700, 70)).picture(block(rng(), tiles, (0, 0), 0, 7, 0.005)).image
    )
    assert (keys(reading.tiles), reading.sure) == (keys(tiles), True)


def test_a_line_without_bars_is_paired_rightly(detector):
    line = straight((2, 6), (6, 4), (4, 3), (3, 1), (1, 5), gap=0.01)
    image = FilmSet(Pinhole(900, 500, 60), STYLES["no bar"], flat((170, 170, 170), 512, 512)).picture(line).image
    assert keys(detector.read_image(image).tiles) == keys(line)


def test_one_tile_filling_the_frame(detector):
    reading = detector.read_image(FilmSet(Pinhole(900, 520, 390, distance=6)).picture([Piece((5, 2), 0, 0)]).image)
    assert (keys(reading.tiles), reading.sure) == ([(2, 5)], True)


def test_a_whole_double_twelve_set(detector):
    pieces = block(rng(), full_set(12), (0, 0), np.pi / 2, 13, 0.15)
    assert keys(detector.read_image(FilmSet(Pinhole(1100, 1100, 60, distance=40)).picture(pieces).image).tiles) == keys(
        pieces
    )


def test_the_view_from_a_seat(detector):
    hand = standing_row(rng(), [(5, 1), (4, 4), (2, 0)], (0, 3.2), 0)
    line = straight((1, 6), (6, 6), (6, 3), (3, 2))
    reading = detector.read_image(FilmSet(Pinhole(900, 600, 62, 52, distance=16)).picture(line + hand).image)
    assert (keys(reading.tiles), keys(t for t in reading.tiles if t.is_standing)) == (keys(line + hand), keys(hand))


def half_under_a_finger():
    image = FilmSet(CLOSE).picture([Piece((6, 3), 0, 0), Piece((5, 5), 0, -2)]).image
    return cv2.line(image, (438, 296), (800, 320), (110, 140, 200), 63, cv2.LINE_AA)


def over_the_edge(reach, posture=Posture.UP):
    return FilmSet(CLOSE).picture([Piece((6, 3), 0, 0), Piece((5, 4), 0, -reach, 1.5, posture)]).image


def test_a_back_at_the_edge_is_no_doubt(detector):
    assert detector.read_image(over_the_edge(4.7, Posture.DOWN), 6).sure


def covered():
    image = FilmSet(CLOSE).picture([Piece((6, 3), 0, 0), Piece((5, 5), 0, -2)]).image
    draw_arm(image, np.zeros((1, 1), np.uint8), np.array([435.0, 290.0]), 1.2, 70, (120, 150, 200))
    return image


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        *[("cut-off", partial(over_the_edge, reach)) for reach in (4.3, 4.6, 4.7, 4.8, 5.0)],
        ("covered", covered),
        ("covered", half_under_a_finger),
        ("repeated", lambda: hand_picture([(6, 3), (3, 6), (1, 1)])),
        ("blurred", lambda: cv2.GaussianBlur(hand_picture(), (0, 0), 5.5)),
        ("too-small", lambda: hand_picture(camera=replace(CLOSE, width=240, height=180, half=11))),
        ("not-in-set", lambda: hand_picture([(6, 3), (9, 1)])),
        ("no-tiles", lambda: hand_picture([])),
        ("no-tiles", lambda: np.zeros((1, 3000, 3), np.uint8)),
    ],
)
def test_what_cannot_be_trusted_is_unsure_and_says_why(detector, kind, make):
    reading = detector.read_image(make(), 6)
    assert not reading.sure
    assert kind in [doubt.kind for doubt in reading.doubts]
    assert kind != "cut-off" or "top" in [doubt.edge for doubt in reading.doubts]


def test_both_runtimes_give_the_same_tiles(detector):
    opencv = Detector("opencv")
    for seed in range(900_000, 900_006):
        image = random_scene(seed).image
        ours, theirs = detector.read_image(image), opencv.read_image(image)
        assert [(t.pips, t.sure) for t in ours.tiles] == [(t.pips, t.sure) for t in theirs.tiles]
        assert np.allclose([t.corners for t in ours.tiles], [t.corners for t in theirs.tiles], atol=0.5)


def test_a_damaged_model_is_refused(tmp_path):
    for path in (*models_folder().glob("*.onnx"), models_folder() / "manifest.json"):
        shutil.copy(path, tmp_path)
    (tmp_path / "reader.onnx").write_bytes(b"oops")
    with pytest.raises(ModelError, match="damaged"):
        Detector(models=tmp_path)


def test_the_renderer_is_seeded():
    assert np.array_equal(random_scene(5).image, random_scene(5).image)
    assert not np.array_equal(random_scene(5).image, random_scene(6).image)


def test_small_tiles_are_found_beside_one_that_is_held_close_to_the_camera(detector):
    image = hand_picture([(6, 3), (2, 1)], camera=Pinhole(1400, 1000, 32))
    image[:300, :460] = FilmSet(Pinhole(460, 300, 190)).picture([Piece((5, 4), 0, 0)]).image
    assert {(1, 2), (3, 6)} <= set(keys(detector.read_image(image).tiles))


def test_previews_follow_a_camera_that_moves_closer_and_away(detector):
    for half in (70, 72, 40, 95):
        image = hand_picture([(6, 3), (2, 1)], camera=replace(CLOSE, half=half))
        assert keys(detector.read_image(image, preview=True).tiles) == [(1, 2), (3, 6)]


def test_a_film_recovers_from_a_scout_that_takes_a_hand_for_one_large_tile():
    ending = filmed_round(200402, Deal(4, 7, has_draws=False, is_to_the_left=False), opener=0).beats[-1]
    image, detector = FilmSet.random(2004, match_camera(tilt=15)).picture(ending.pieces).image, Detector()
    detector.read_frame(image, 6)
    assert len(detector.read_frame(image, 6).tiles) == 28
