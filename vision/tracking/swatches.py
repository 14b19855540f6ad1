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

_PIXELS, _SIDE, _MIDDLE = 6, 42, 16  # of a tile's width; of a swatch; and of the part that is looked for in another
_TURNS = 30
_ALIKE = 0.8  # a correlation
_PLAIN = 6  # levels of deviation, under which nothing can be told from anything
_WORST_SPECK, _OTHER_COLOUR = 2.0, 0.12  # in deviations; and between two hues


def swatch(image: Image, zoom: float, view: Viewpoint, at: Floats, tiles: Floats) -> str:
    """Around a point, with these tiles left out. Coordinates are those of a picture `zoom` times the image's size."""
    left, top = view.on_table(at[None])[0] - _SIDE / _PIXELS / 2
    to_picture = view.to_picture @ [[1 / _PIXELS, 0, left], [0, 1 / _PIXELS, top], [0, 0, 1]]
    reduction = float(half_size(view.tiles_at(at[None]))[0]) / zoom / _PIXELS
    part = straightened(*Pyramid(image).seen_through(enlargement(1 / zoom) @ to_picture, reduction), (_SIDE, _SIDE))
    cloth = np.median(part.reshape(-1, 3), axis=0).tolist()
    for outline in transformed(tiles, np.linalg.inv(to_picture)):
        wider = outline.mean(0) + (outline - outline.mean(0)) * 1.2
        cv2.fillConvexPoly(part, np.rint(wider.clip(-1e4, 1e4)).astype(np.int32), cloth)
    return base64.b64encode(cv2.GaussianBlur(part, (3, 3), 0.7).tobytes()).decode()


def is_among(new: str, known: Iterable[str]) -> bool:
    """Whether the middle of the new swatch, turned any way, shows in one of the known."""
    whole, others = _pixels(new), [*map(_pixels, known)]
    for step in range(_TURNS if others else 0):
        turn: Floats = cv2.getRotationMatrix2D(((_SIDE - 1) / 2,) * 2, 360 * step / _TURNS, 1)
        turn[:, 2] -= (_SIDE - _MIDDLE) / 2
        middle = cv2.warpAffine(whole, turn, (_MIDDLE, _MIDDLE))
        if any(_shows_in(middle, other) for other in others):
            return True
    return False


def _pixels(swatch: str) -> Image:
    return np.frombuffer(base64.b64decode(swatch), np.uint8).reshape(_SIDE, _SIDE, 3)


def _shows_in(middle: Image, other: Image) -> bool:
    likeness = cv2.matchTemplate(other, middle, cv2.TM_CCOEFF_NORMED)
    row, column = np.unravel_index(likeness.argmax(), likeness.shape)
    if likeness[row, column] < _ALIKE or middle.std((0, 1)).mean() < _PLAIN:
        return False
    both = np.array([middle, other[row : row + _MIDDLE, column : column + _MIDDLE]], np.float32)
    means = both.mean((1, 2), keepdims=True)
    ours, theirs = (both - means) / ((both - means).std((1, 2, 3), keepdims=True) + 1e-6)
    hues = means / (means.sum(3, keepdims=True) + 1e-6)
    # A tile's back is much like its face, but for the pips. So no speck may differ.
    return bool(np.abs(ours - theirs).mean(2).max() < _WORST_SPECK and np.abs(hues[0] - hues[1]).sum() < _OTHER_COLOUR)
