"""A light shadow hides nothing and should raise no doubt. A deep one may hide a whole tile. These are renders."""

import cv2
import numpy as np
import pytest

from tests.scenes import CLOSE, keys
from vision.detection.doubting.scraps import scrap_doubts
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.shadows import without_its_shadow
from vision.geometry import on_tile
from vision.synthetic.painting.noise import flat
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.pieces import Piece, Posture
from vision.synthetic.rendering.stage import FilmSet

HAND = [Piece((6, 0), -2, -2), Piece((5, 3), 1.5, -2), Piece((4, 1), -2, 1)]
BLACK_TABLE = flat((10, 10, 10), 512, 512)
SLANTING_BAND = [(0.2, -2), (0.9, 2), (-1.6, 2), (-1.6, -2)]  # in a tile's own frame
ALL_BUT_A_CORNER = [(-0.6, 1.2), (1.7, -0.9), (-1.5, -0.9), (-1.5, 1.2)]


def picture_of(pieces, **stage):
    """The image, and the outline of each face by its pips."""
    picture = FilmSet(CLOSE, **stage).picture(pieces)
    return picture.image, {face.piece.pips: face.corners for face in picture.faces}


def shaded(image, outline, shape, light):
    gain = np.ones(image.shape[:2], np.float32)
    cv2.fillConvexPoly(gain, on_tile(outline, np.array(shape, float)).astype(np.int32), (light,))
    return (image * cv2.GaussianBlur(gain, (0, 0), 1.5)[..., None]).astype(np.uint8)


def body_of(image, outline):
    crop = tensors.straightened(image, tensors.crop_to_image(outline))
    return tensors.colours_of(tensors.faces_of(crop[None]))[0, :, tensors.BODY].mean(0)


@pytest.mark.parametrize("light", [0.35, 0.45, 0.55])
def test_a_shadows_edge_across_a_blank_half_is_no_doubt(detector, light):
    image, outlines = picture_of(HAND)
    reading = detector.read_image(shaded(image, outlines[6, 0], SLANTING_BAND, light), 6)
    assert (keys(reading.tiles), reading.doubts) == (keys(HAND), ())


@pytest.mark.parametrize(("light", "is_lifted"), [(1, False), (0.45, True), (0.1, False)])
def test_only_a_light_shadow_is_lifted(light, is_lifted):
    image, outlines = picture_of(HAND)
    pyramid = Pyramid(shaded(image, outlines[6, 0], SLANTING_BAND, light))
    lifted = without_its_shadow(pyramid, outlines[6, 0], body_of(image, outlines[4, 1]).mean())
    assert (lifted is not None) == is_lifted


def test_glare_on_a_dim_tile_is_not_taken_for_the_light_beside_a_shadow(detector):
    image, outlines = picture_of(HAND)
    dim = image // 2
    x, y = on_tile(outlines[5, 3], np.array([0.5, 0])).astype(int).tolist()
    cv2.circle(dim, (x, y), 22, (255, 255, 255), -1, cv2.LINE_AA)
    assert without_its_shadow(Pyramid(dim), outlines[5, 3], body_of(dim, outlines[4, 1]).mean()) is None
    assert not detector.read_image(dim, 6).sure


def scraps_beside_two_tiles(image, outlines):
    return scrap_doubts(Pyramid(image), np.array([outlines[6, 0], outlines[4, 1]]), body_of(image, outlines[6, 0]))


def test_the_corner_that_a_deep_shadow_leaves_on_a_black_table_is_a_doubt(detector):
    image, outlines = picture_of(HAND, top=BLACK_TABLE)
    image = shaded(image, outlines[5, 3], ALL_BUT_A_CORNER, 0.03)
    (doubt,) = scraps_beside_two_tiles(image, outlines)
    assert cv2.pointPolygonTest(outlines[5, 3].astype(np.float32), doubt.at, False) > 0
    assert not detector.read_image(image, 6).sure


@pytest.mark.parametrize("light", [1, 0.4])
def test_a_back_on_a_black_table_is_no_scrap_even_in_a_light_shadow(light):
    _, outlines = picture_of(HAND)
    back = Piece((5, 3), 1.5, -2, posture=Posture.DOWN)
    image, _ = picture_of([HAND[0], back, HAND[2]], top=BLACK_TABLE, style=Style(back=Style().body))
    assert scraps_beside_two_tiles(shaded(image, outlines[5, 3], ALL_BUT_A_CORNER, light), outlines) == []


def test_the_rim_of_a_crowded_half_has_the_colour_of_the_set():
    image, outlines = picture_of([Piece((12, 12), -2, 0), Piece((0, 1), 1.5, 0)])
    crop = tensors.straightened(image, tensors.crop_to_image(outlines[12, 12]))
    assert np.abs(tensors.rim_colours_of(crop[None]) - body_of(image, outlines[0, 1])).max() < 20
