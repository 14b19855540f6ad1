"""A small picture of a thing on the table, as if from above, by which it is known again from any seat."""

import base64
from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.detection.networks.tensors import straightened
from vision.geometry import half_size, transformed
from vision.table.viewpoint import Viewpoint

# Pixels of a swatch.
_TILE_WIDTH = 6
_SIDE = 42
_MIDDLE = 16  # the side of the part that is looked for in another swatch

_WITH_ITS_SHADOW = 1.2  # times a tile's outline
_TURNS = 30  # angles at which the middle is tried
_ALIKE = 0.8  # a correlation
_PLAIN = 6  # levels of deviation, under which nothing can be told from anything
_WORST_SPECK = 2.0  # deviations by which one pixel may differ
_OTHER_COLOUR = 0.12  # between two hues, each of which is three shares that add up to 1


def swatch(image: Image, zoom: float, view: Viewpoint, at: Floats, tiles: Floats) -> str:
    """The table around a point, with these tiles painted out, as text that can be stored.

    Coordinates are those of a picture `zoom` times the image's size.
    """
    left, top = view.on_table(at[None])[0] - _SIDE / _TILE_WIDTH / 2
    to_table = [[1 / _TILE_WIDTH, 0, left], [0, 1 / _TILE_WIDTH, top], [0, 0, 1]]
    to_picture = view.to_picture @ to_table
    tile_width_there = float(half_size(view.tiles_at(at[None]))[0])
    reduction = tile_width_there / zoom / _TILE_WIDTH
    to_image = enlargement(1 / zoom) @ to_picture
    pixels = straightened(*Pyramid(image).seen_through(to_image, reduction), (_SIDE, _SIDE))
    cloth = np.median(pixels.reshape(-1, 3), axis=0).tolist()
    for outline in transformed(tiles, np.linalg.inv(to_picture)):
        centre = outline.mean(0)
        wider = centre + (outline - centre) * _WITH_ITS_SHADOW
        cv2.fillConvexPoly(pixels, np.rint(wider.clip(-1e4, 1e4)).astype(np.int32), cloth)
    smoothed = cv2.GaussianBlur(pixels, (3, 3), 0.7)
    return base64.b64encode(smoothed.tobytes()).decode()


def is_among(new: str, known: Iterable[str]) -> bool:
    """Whether the middle of the new swatch, turned any way, shows in one of the known."""
    whole = _pixels(new)
    others = [_pixels(other) for other in known]
    if not others:
        return False
    centre = (_SIDE - 1) / 2
    for step in range(_TURNS):
        turn: Floats = cv2.getRotationMatrix2D((centre, centre), 360 * step / _TURNS, 1)
        turn[:, 2] -= (_SIDE - _MIDDLE) / 2
        middle = cv2.warpAffine(whole, turn, (_MIDDLE, _MIDDLE))
        if any(_shows_in(middle, other) for other in others):
            return True
    return False


def _pixels(swatch: str) -> Image:
    return np.frombuffer(base64.b64decode(swatch), np.uint8).reshape(_SIDE, _SIDE, 3)


def _shows_in(middle: Image, other: Image) -> bool:
    """Whether some part of the other swatch has this pattern, and this colour."""
    likeness = cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED)
    row, column = np.unravel_index(likeness.argmax(), likeness.shape)
    if likeness[row, column] < _ALIKE or middle.std((0, 1)).mean() < _PLAIN:
        return False
    match = other[row : row + _MIDDLE, column : column + _MIDDLE]
    both = np.array([middle, match], np.float32)  # 2 x side x side x 3
    colours = both.mean((1, 2), keepdims=True)
    patterns = both - colours
    our_pattern, their_pattern = patterns / (patterns.std((1, 2, 3), keepdims=True) + 1e-6)
    our_hue, their_hue = colours / (colours.sum(3, keepdims=True) + 1e-6)
    # A tile's back is much like its face, but for the pips. So no speck may differ.
    worst_speck = np.abs(our_pattern - their_pattern).mean(2).max()
    return bool(worst_speck < _WORST_SPECK and np.abs(our_hue - their_hue).sum() < _OTHER_COLOUR)
