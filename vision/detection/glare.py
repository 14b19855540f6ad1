"""A lamp's reflection: on one half, or so large that the networks see nothing of the tile under it."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.pyramid import Pyramid
from vision.detection.tensors import CROP_HALF, CROP_TILE
from vision.geometry import transformed
from vision.reading import Doubt, DoubtKind

_WIPED_OUT, _HINT = 0.3, 0.04
_FACE = CROP_TILE.min(0).astype(int), CROP_TILE.max(0).astype(int)
_PIP = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(CROP_HALF / 5),) * 2)
_RIM = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
_HALF = 10  # pixels, in the picture that is searched
_FADED, _PALE, _BURNT_OUT, _QUITE_BURNT_OUT, _LEAST_STEP = 110, 170, 246, 251, 8  # levels of the darkest channel
_LEAST_DEPTH, _MOST_DEPTH = 0.45, 4  # from its middle to its edge, in halves; a deeper one is a white table
_HALO, _BEYOND = (0.1, 0.3), (1.2, 1.6)  # distances from its edge, in halves
_WHITE_TABLE = 215  # on which a bright patch is only the table
_LEAST_HALO = 0.2  # of the way from the table's brightness to white; paper and the back of a tile end sharply


def wiped_halves(crop: Image, by_reader: Floats) -> Floats:
    """On a white tile the reader can hardly tell, so there a burnt-out patch of a pip's size counts."""
    (left, top), (right, bottom) = _FACE
    colours, is_seen = crop[top:bottom, left:right], by_reader > _WIPED_OUT
    face = np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2])
    burnt = (face >= _QUITE_BURNT_OUT).astype(np.uint8)
    if is_seen.any() or not cv2.erode(burnt, _PIP, borderValue=(0,)).any():
        return is_seen
    # Pips may be white, on a dark tile; and an overexposed tile is burnt out all over, and still shows its pips.
    body = min(float(np.percentile(half, 70)) for half in np.array_split(face, 2, axis=1))
    stands_out = _PALE < body < _QUITE_BURNT_OUT - _LEAST_STEP
    # Glare fades the marks beside it. Where they stay dark up to its very edge, the tile is only brightly lit.
    rim = cv2.dilate(cv2.morphologyEx(burnt, cv2.MORPH_OPEN, _PIP), _RIM) > 0
    stands_out = stands_out and face[rim].min() > _FADED
    shares = np.array([half.mean() for half in np.array_split(burnt, 2, axis=1)])
    return np.asarray(((shares >= shares.max() / 3) & stands_out) | (by_reader > _HINT))


def glare_doubts(pyramid: Pyramid, tiles: list[Quad], half: float) -> Iterator[Doubt]:
    image, to_picture = pyramid.region((0, 0, pyramid.width, pyramid.height), min(1, _HALF / half))
    burnt = cv2.inRange(image, (_BURNT_OUT,) * 3, (255,) * 3)
    size = half / to_picture[0, 0]
    if cv2.countNonZero(burnt) < size**2:
        return
    free = np.full_like(burnt, 255)
    for tile in tiles:
        outline = transformed(tile, np.linalg.inv(to_picture))
        cv2.fillConvexPoly(free, np.rint(outline).astype(np.int32), (0,))
    depth = cv2.distanceTransform(cv2.bitwise_and(burnt, free), cv2.DIST_L2, 3) / size
    _, labels = cv2.connectedComponents(burnt)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    for label in np.unique(labels[depth > _LEAST_DEPTH]):
        inside = np.where(labels == label, depth, 0)
        away = cv2.distanceTransform((labels != label).astype(np.uint8), cv2.DIST_L2, 3) / size
        halo, table = (grey[(away > near) & (away <= far) & (free > 0)] for near, far in (_HALO, _BEYOND))
        if inside.max() < _MOST_DEPTH and len(halo) and len(table):
            around = float(np.median(table))
            if around < _WHITE_TABLE and np.percentile(halo, 30) - around > _LEAST_HALO * (255 - around):
                row, column = np.unravel_index(inside.argmax(), inside.shape)
                x, y = transformed(np.array([column, row], float), to_picture).tolist()
                yield Doubt(DoubtKind.GLARE, at=(x, y))
