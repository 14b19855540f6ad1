"""What a real table adds: a lamp, things that are no tile, and other makers' sets. These are renders."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.referee import check
from tests.scenes import CLOSE, keys, perfect_reading, save, straight
from tools import spoilers
from vision.geometry import UNIT_TILE, on_tile
from vision.reading import points
from vision.synthetic.filming.films import Film
from vision.synthetic.painting.glyphs import Numerals
from vision.synthetic.painting.noise import flat
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet
from vision.synthetic.tins import draw_tin
from vision.table.posture import with_postures
from vision.tracking.composite import Composite

LINE = straight((1, 6), (6, 5), (5, 3))
HAND = [Piece((6, 3), -2, -2), Piece((5, 5), 1.5, -2), Piece((4, 1), -2, 0.5)]


def canvas_of(pieces, seed=0):
    picture = FilmSet(CLOSE).picture(pieces)
    outlines = [face.corners for face in picture.faces]
    return spoilers.Canvas(picture.image.copy(), outlines, CLOSE.half, np.random.default_rng(seed))


def under_glare(pieces, at, radius):
    """`at` and `radius` are in tile widths."""
    image = FilmSet(CLOSE).picture(pieces).image
    x, y = CLOSE.project(np.array([*at, -Style().thickness]))
    rows, columns = np.indices(image.shape[:2])
    glare = np.clip(2 - np.hypot(columns - x, rows - y) / (radius * CLOSE.half), 0, 1)[..., None]
    return (image + (255 - image) * glare).astype(np.uint8)


@pytest.mark.parametrize("spoil", spoilers.HIDING)
@pytest.mark.parametrize("seed", range(3))
def test_what_hides_a_pip_is_never_sure_and_wrong_and_accuses_no_legal_line(detector, spoil, seed):
    spoil(canvas := canvas_of(LINE, seed))
    reading = detector.read_image(canvas.image, 6)
    assert not reading.sure or (keys(reading.tiles) == keys(LINE) and not canvas.unreadable)
    assert check(reading).verdict != "illegal" or not canvas.has_the_same_line


@pytest.mark.parametrize(("at", "radius"), [((2, -2), 0.2), ((1.5, -2), 1.15)], ids=["one pip", "a whole tile"])
def test_glare_is_named(detector, at, radius):
    assert [doubt.kind for doubt in detector.read_image(under_glare(HAND, at, radius), 6).doubts] == ["glare"]


@pytest.mark.parametrize("radius", [0.2, 1.15])
def test_glare_that_moves_is_seen_through(detector, radius):
    composite = Composite()
    for time, at in enumerate([(-2.5, -2), (2, -2) if radius < 1 else (1.5, -2)]):
        alone = detector.read_image(under_glare(HAND, at, radius if time else 0.2), 6)
        combined = composite.add(alone, time)
    assert (alone.sure, combined.sure, keys(combined.tiles)) == (False, True, keys(HAND))


@pytest.mark.parametrize("spoil", [spoilers.dice, spoilers.card, spoilers.shadow])
@pytest.mark.parametrize("seed", range(3))
def test_dice_a_card_or_a_light_shadow_change_no_tile(detector, spoil, seed):
    spoil(canvas := canvas_of(HAND, seed))
    assert keys(detector.read_image(canvas.image, 6).tiles) == keys(HAND)


def test_numerals_are_read(detector):
    tiles = [(6, 9), (15, 0), (1, 1), (11, 7), (12, 8), (13, 3)]
    pieces = [Piece(pips, place % 3 * 3 - 3, place // 3 * 3 - 1.5, place) for place, pips in enumerate(tiles)]
    image = FilmSet(CLOSE, replace(Style(), numerals=Numerals())).picture(pieces).image
    assert keys(detector.read_image(image, 15).tiles) == keys(tiles)


@pytest.mark.parametrize("pattern", [0, 1])
def test_double_fifteen_is_read_and_is_a_doubt_in_a_smaller_set(detector, pattern):
    pieces = [Piece((15, 14), -2, -1), Piece((13, 12), 2, 1, 1)]
    image = FilmSet(CLOSE, Style(pattern=pattern)).picture(pieces).image
    assert keys(detector.read_image(image, 15).tiles) == keys(detector.read_image(image).tiles) == keys(pieces)
    assert not detector.read_image(image, 12).sure


def test_two_squares_of_a_chequered_cloth_are_no_blank_tile(detector):
    image = FilmSet(CLOSE).picture(HAND).image
    outline = CLOSE.project(np.array([(x, y, -0.33) for x, y in ((0.5, 1), (2.5, 1), (2.5, 2), (0.5, 2))])).astype(int)
    cv2.fillPoly(image, [outline], (170, 150, 20))
    cv2.line(image, outline[:2].mean(0).astype(int), outline[2:].mean(0).astype(int), (30, 30, 30), 4)
    assert keys(detector.read_image(image, 6).tiles) == keys(HAND)


def test_a_bright_patch_on_a_white_table_is_no_glare(detector):
    image = FilmSet(CLOSE, top=flat((235, 235, 235), 512, 512)).picture(HAND).image
    patch = cv2.GaussianBlur(cv2.circle(np.zeros_like(image), (620, 440), 110, (60, 60, 60), -1), (0, 0), 25)
    assert detector.read_image(cv2.add(image, patch), 6).sure


@pytest.mark.parametrize(("x", "y", "angle"), [(1.7, -1.9, 1.3), (1.2, -1.6, 0.3), (1.9, -2.2, 2.2)])
def test_a_tile_under_another_is_never_passed_over(detector, x, y, angle):
    top = Piece((2, 1), x, y, angle, lift=Style().thickness, is_piled=True)
    reading = detector.read_image(FilmSet(CLOSE).picture([*HAND, top]).image, 6)
    assert not reading.sure and (1, 2) in keys(reading.tiles)


def test_the_tiles_printed_on_a_tin_are_never_sure(detector):
    camera, hand = Pinhole(1200, 800, 50, 10), [piece.moved(-7, 0) for piece in HAND]
    for seed in range(6):
        image = FilmSet(camera).picture(hand).image
        draw_tin(np.random.default_rng(seed), image, camera, Style(), np.array([4.0, 0.0]))
        assert keys(tile for tile in detector.read_image(image, 6).tiles if tile.sure) == keys(hand)


@pytest.mark.parametrize("seed", [0, 2, 3, 4])
def test_small_print_beyond_a_hand_is_not_taken_for_a_far_hand(detector, seed):
    camera = Pinhole(1200, 800, 50, 10)
    image = FilmSet(camera).picture([piece.moved(-5, 6) for piece in HAND]).image
    draw_tin(np.random.default_rng(seed), image, camera, Style(), np.array([3.0, -4.0]))
    assert set(keys(tile for tile in detector.read_image(image, 6).tiles if tile.sure)) <= set(keys(HAND))


def test_a_doubt_names_the_other_reading(detector):
    image = under_glare([Piece((5, 2), 0, 0), *HAND[:2]], (-0.5, 0), 0.13)
    (doubted,) = (tile for tile in detector.read_image(image, 6).tiles if not tile.sure)
    assert keys([doubted.pips, doubted.rival]) == [(2, 4), (2, 5)]


def test_a_small_hand_in_a_panorama_is_read(detector, tmp_path):
    image = np.full((1600, 8000, 3), 30, np.uint8)
    image[500:1100, 5000:5800] = FilmSet(CLOSE).picture(HAND).image
    assert keys(detector.read_photo(save(tmp_path / "wide.jpg", image), 6).tiles) == keys(HAND)


@pytest.mark.parametrize(("start", "end"), [((1.5, -2), (1.5, -9)), ((1.2, -1.8), (8, -4)), ((1.7, -2.1), (-3, 6))])
def test_a_tile_whose_bar_is_under_a_finger_is_never_passed_over(detector, start, end):
    tip, knuckle = (CLOSE.project(np.array([*at, -Style().thickness])).astype(int) for at in (start, end))
    image = cv2.line(FilmSet(CLOSE).picture(HAND).image, tip, knuckle, (100, 120, 160), round(0.8 * CLOSE.half))
    reading = detector.read_image(image, 6)
    places = [doubt.at or reading.tiles[doubt.tiles[0]].center for doubt in reading.doubts]
    assert min(np.linalg.norm(place - tip) for place in places) < CLOSE.half


def test_the_first_tile_on_the_table_is_read_beside_a_standing_hand(detector):
    image = next(frame.image for frame in Film.random(3012).frames() if frame.time > 2.3)
    assert [tile.key for tile in detector.read_frame(image, 6).tiles if not tile.is_standing] == [(5, 3)]


def test_a_face_seen_from_above_lies_flat_like_its_neighbours_whatever_it_seems():
    first, *others = perfect_reading(HAND, replace(CLOSE, tilt=15)).tiles
    assert not any(tile.is_standing for tile in with_postures([replace(first, standing=0.99), *others]))


def test_a_doubtful_posture_is_flat_only_where_the_tile_goes_on_from_a_flat_one():
    tiles = perfect_reading([*LINE, Piece((4, 4), 0, 3)], replace(CLOSE, tilt=45)).tiles
    seen = [replace(tile, standing=chance) for tile, chance in zip(tiles, (0.0, 0.7, 0.9, 0.7), strict=True)]
    assert [tile.is_standing for tile in with_postures(seen)] == [False, False, False, True]


@pytest.mark.parametrize("is_sure", [False, True])
def test_a_tile_at_the_line_that_is_out_of_shape_stands_only_if_its_outline_can_be_trusted(is_sure):
    first, *others = perfect_reading(LINE).tiles
    too_long = points(on_tile(first.outline, UNIT_TILE * (1.3, 1)))
    judged, *_ = with_postures([replace(first, corners=too_long, standing=0.3, sure=is_sure), *others])
    assert judged.is_standing == is_sure


@pytest.mark.parametrize("tilt", [50, 55, 58])
def test_the_far_end_of_a_long_line_is_read_from_a_seat(detector, tilt):
    line = straight((1, 6), (6, 5), (5, 3), (3, 2), (2, 4), (4, 1), (1, 3))
    away = [replace(piece, x=0.0, y=piece.x - 1.5, angle=piece.angle + np.pi / 2) for piece in line]
    image = FilmSet(Pinhole(1200, 900, 62, tilt, distance=13)).picture(away).image
    assert keys(detector.read_image(image, 6).tiles) == keys(line)


def test_a_few_tiles_on_a_wide_plain_table_are_sure(detector):
    image = FilmSet(Pinhole(1600, 1200, 40), top=flat((25, 25, 25), 512, 512)).picture(HAND).image
    reading = detector.read_image(image, 6)
    assert (keys(reading.tiles), reading.sure) == (keys(HAND), True)


@pytest.mark.parametrize("gain", [0.7, 1.35])
def test_a_tile_of_another_size_is_doubted_and_casts_no_doubt_on_the_rest(detector, gain):
    image = FilmSet(CLOSE).picture(HAND).image
    image[340:560, 480:760] = FilmSet(Pinhole(280, 220, CLOSE.half * gain, 10)).picture([Piece((2, 6), 0, 0)]).image
    reading = detector.read_image(image, 6)
    assert not reading.sure and keys(tile for tile in reading.tiles if tile.sure) == keys(HAND)


@pytest.mark.parametrize("reach", [4.6, 4.8])
def test_a_tile_that_is_cut_off_is_asked_about_once(detector, reach):
    image = FilmSet(CLOSE).picture([*HAND[::2], Piece((5, 4), 1.5, -reach, 1.5)]).image
    assert [doubt.kind for doubt in detector.read_image(image, 6).doubts] == ["cut-off"]


def test_an_unread_tile_is_pointed_at_in_the_pixels_of_a_large_photo(detector, tmp_path):
    image = cv2.resize(under_glare(HAND, (1.5, -2), 1.15), None, fx=5, fy=5)
    (doubt,) = detector.read_photo(save(tmp_path / "large.jpg", image), 6).doubts
    assert np.linalg.norm(np.divide(doubt.at, 5) - CLOSE.project(np.array([1.5, -2, -0.33]))) < CLOSE.half


def test_a_near_tile_and_a_far_one_are_both_sure_from_a_seat(detector):
    pieces = [Piece((6, 3), 0, 2.2), Piece((5, 5), 0.5, -3.5)]
    reading = detector.read_image(FilmSet(Pinhole(1000, 800, 70, 48, distance=11)).picture(pieces).image, 6)
    assert (keys(reading.tiles), reading.sure) == (keys(pieces), True)
