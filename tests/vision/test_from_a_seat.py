"""Whole tables as a player photographs them, and what else a count must not pass over. These are renders."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.scenes import CLOSE, HAND, keys, perfect_reading, save
from vision.synthetic.laying.arrangements import block, scatter
from vision.synthetic.laying.endings import random_ending, seat_camera
from vision.synthetic.painting.noise import flat
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Posture, full_set
from vision.synthetic.rendering.stage import FilmSet
from vision.table.viewpoint import viewpoint_of

LOW = Pinhole(2048, 1536, 54, 50, distance=27)  # a near tile is two and a half times the size of a far one
NEAR, FAR = [(6, 3), (5, 5), (1, 0), (4, 2)], [(6, 6), (5, 1), (3, 2)]
BLACK, WHITE = (28, 28, 28), (235, 235, 235)


def row(tiles, x, y, gap=0.1):
    return block(np.random.default_rng(0), tiles, (x, y), math.pi / 2, 7, gap)


def test_one_near_hand_says_how_large_a_tile_is_across_the_table():
    near, far = (np.array([tile.corners for tile in perfect_reading(row(NEAR, 0, y), LOW).tiles]) for y in (11, -16))
    view = viewpoint_of(near, (LOW.width, LOW.height))
    assert view.sizes(far) == pytest.approx(1, abs=0.2) and view.slant == pytest.approx(LOW.tilt, abs=4)


@pytest.mark.parametrize("far", [FAR, FAR[:1]], ids=["a hand", "one tile"])
def test_the_far_side_of_a_bare_table_is_read(detector, tmp_path, far):
    image = FilmSet(LOW).picture(row(NEAR, 0, 11) + row(far, 3, -16)).image
    assert keys(detector.read_photo(save(tmp_path / "seat.jpg", image), 6).tiles) == keys(NEAR + far)


@pytest.mark.parametrize("place", range(4))
def test_a_whole_table_is_read_and_sure_from_each_seat(detector, place):
    ending = random_ending(place, 4)
    reading = detector.read_image(FilmSet(seat_camera(place, 4)).picture(ending.pieces).image, 6)
    assert (keys(reading.tiles), reading.sure) == (keys(p for p in ending.pieces if p.posture == "up"), True)


def test_a_hand_of_half_the_size_is_listed_and_doubted_where_no_plane_explains_it(detector):
    image = FilmSet(Pinhole(1400, 1100, 80)).picture(row(NEAR, 0, 4.5)).image
    image[60:260, 800:1100] = FilmSet(Pinhole(300, 200, 38)).picture(row(FAR, 0, 0)).image
    reading = detector.read_image(image, 6)
    assert (keys(reading.tiles), reading.sure) == (keys(NEAR + FAR), False)


def test_small_groups_in_a_large_picture_are_not_taken_for_large_tiles(detector):
    tiles = full_set(6)[:24]
    groups = [
        block(np.random.default_rng(0), tiles[8 * at : 8 * at + 8], (18 * at - 18, 8), 0, 4, 0.05) for at in range(3)
    ]
    pieces = [piece for group in groups for piece in group]
    image = FilmSet(Pinhole(2400, 1800, 34, distance=60), top=flat((20, 30, 45), 512, 512)).picture(pieces).image
    assert keys(detector.read_image(image, 6).tiles) == keys(tiles)


@pytest.mark.parametrize(("showing", "is_sure"), [(0.14, False), (-0.6, True)])
def test_a_row_that_runs_off_the_picture_is_not_sure(detector, showing, is_sure):
    tiles = row(NEAR, 0, 0, 0.03)[::-1]
    last = max(tiles, key=lambda piece: piece.x)
    image = FilmSet(replace(CLOSE, tilt=0)).picture(tiles if showing > 0 else [p for p in tiles if p != last]).image
    edge = round(CLOSE.width / 2 + (last.x - 0.5 + abs(showing)) * CLOSE.half)
    reading = detector.read_image(np.ascontiguousarray(image[:, :edge]), 6)
    assert (len(reading.tiles), [doubt.edge for doubt in reading.doubts]) == (3, [] if is_sure else ["right"])


def test_a_lone_tile_that_shows_a_blank_end_at_the_edge_is_a_doubt(detector):
    stage, lone = FilmSet(replace(CLOSE, tilt=0)), Piece((0, 6), 6.1, 0, 0)
    reading = detector.read_image(stage.picture([*row(NEAR, 0, 0), lone]).image, 6)
    assert (keys(reading.tiles), [doubt.edge for doubt in reading.doubts]) == (keys(NEAR), ["right"])


def test_a_row_of_backs_has_no_double_blank(detector):
    backs = [
        replace(piece, posture=Posture.DOWN)
        for piece in block(np.random.default_rng(0), FAR * 3, (-7, 5), 0.8, 5, 0.08)
    ]
    image = FilmSet(LOW, Style(thickness=0.4)).picture(row(NEAR, 2, 11) + backs).image
    assert keys(detector.read_image(image, 6).tiles) == keys(NEAR)


@pytest.mark.parametrize("slabs", [0, 1, 4])
def test_in_a_set_with_no_painted_bar_one_bare_slab_may_be_the_double_blank(detector, slabs):
    style = Style(
        body=BLACK, back=BLACK, pips=(WHITE,) * 7, bar=(45, 45, 45), has_painted_bar=False, pin=0.09, rounding=0.03
    )
    up = scatter(np.random.default_rng(0), HAND, (-2, 0), 2.4, clearance=0.3)
    down = [Piece((0, 0), 3.8, 1.6 * at - 2.4, 0.1, Posture.DOWN) for at in range(slabs)]
    reading = detector.read_image(FilmSet(CLOSE, style, flat((70, 170, 200), 512, 512)).picture(up + down).image, 6)
    assert (keys(reading.tiles), [doubt.kind for doubt in reading.doubts]) == (keys(HAND), ["missed"] * (slabs == 1))


@pytest.mark.parametrize("seed", range(4))
def test_layouts_of_ten_to_fifteen_pips_that_no_maker_has_are_counted_or_doubted(detector, seed):
    tiles = [(15, 14), (13, 12), (14, 11), (13, 10)]
    image = FilmSet(CLOSE, Style(invents_layouts=True), seed=seed).picture(row(tiles, 0, 0, 0.4)).image
    reading = detector.read_image(image, 15)
    sure = keys(tile for tile in reading.tiles if tile.sure)
    assert set(sure) <= set(keys(tiles)) and len(set(keys(reading.tiles)) & set(keys(tiles))) >= 3
