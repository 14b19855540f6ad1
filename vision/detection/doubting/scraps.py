"""Finds a tile that lies mostly in a deep shadow, on a table as dark as the shadow.

The tile then has no outline, and no network sees it. What is left is a ragged scrap of the set's colour. A die, a coin
or a back may have that colour too, but is not ragged.
"""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.networks.pyramid import Pyramid, size_of
from vision.geometry import UNIT_TILE, distances, half_size, on_tile, transformed
from vision.reading import Doubt, DoubtKind

_HALF = 16  # pixels, at which the picture is searched
_DARK_TABLE = 0.2  # its light as a share of the set's, below which a deep shadow on a tile looks like more table
_STANDS_OUT = 0.15  # the share of the way from the table's light to the set's, which a light shadow still exceeds
_OF_THE_SET = 0.3  # how far a colour may be from the set's, as a share of how far the table's is
_UNBLURRED = 0.8  # the quantile of a scrap's levels that is its own colour: a thin one is mostly blurred rim
_WITH_SIDES = UNIT_TILE * (1.25, 1.5)  # what is joined to this may be a read tile's own side
# Tile widths.
_IN_THEIR_COMPANY = 6  # from the nearest tile that was read
_SHORTEST, _LONGEST, _WIDEST = 0.6, 2.4, 1.3  # of the rectangle around a scrap, which must fit on a tile
_LEAST_AREA = 0.12  # halves; less may be a crumb or a glint
_RAGGED = 0.65  # the share of that rectangle that a scrap fills, at most. A disc fills 0.79
_CHANCE = 0.6  # that a scrap is a tile: worth a question, and no more


def scrap_doubts(pyramid: Pyramid, tiles: Floats, body: Floats) -> list[Doubt]:
    """A doubt about a ragged scrap of the set's `body` colour that lies near the `tiles`, on a dark table."""
    half = float(np.median(half_size(tiles)))
    box = pyramid.around(tiles.reshape(-1, 2), (_IN_THEIR_COMPANY + 1) * half)
    image, to_picture = pyramid.region(box, _HALF / half)
    table = np.median(image[::4, ::4], axis=(0, 1))
    if table.sum() > _DARK_TABLE * body.sum():
        return []
    stands_out = (image.sum(2) > table.sum() + _STANDS_OUT * (body.sum() - table.sum())).astype(np.uint8)
    tiles_here = transformed(tiles, np.linalg.inv(to_picture))
    for outline in tiles_here:  # which makes a tile and all that touches it one patch, too large for a scrap
        cv2.fillConvexPoly(stands_out, np.rint(on_tile(outline, _WITH_SIDES)).astype(np.int32), (1,))
    _, labels = cv2.connectedComponents(stands_out)
    areas = np.bincount(labels[stands_out > 0]) / _HALF**2
    for label in np.flatnonzero((areas > _LEAST_AREA) & (areas < _RAGGED * _LONGEST * _WIDEST)):
        is_in_it = labels == label
        pixels = np.argwhere(is_in_it)[:, ::-1]  # pixels x (column, row)
        is_in_company = distances(pixels, tiles_here.mean(1)).min() < _IN_THEIR_COMPANY * _HALF
        is_cut_off = (pixels == 0).any() or (pixels + 1 == size_of(image)).any()
        unlikeness = np.linalg.norm(np.quantile(image[is_in_it], _UNBLURRED, axis=0) - body)
        is_of_the_set = unlikeness < _OF_THE_SET * np.linalg.norm(table - body)
        if is_in_company and is_of_the_set and not is_cut_off and _has_a_scraps_shape(pixels):
            x, y = transformed(pixels.mean(0), to_picture).tolist()
            return [Doubt(DoubtKind.GLARE, at=(x, y), chance=_CHANCE)]
    return []


def _has_a_scraps_shape(pixels: Floats) -> bool:
    """Whether a patch fits on a tile, and is too ragged to be a thing in itself."""
    _, sides, _ = cv2.minAreaRect(pixels.astype(np.float32))
    across, along = sorted((side + 1) / _HALF for side in sides)  # the sides run through the outer pixels' middles
    fits_on_a_tile = across < _WIDEST and _SHORTEST < along < _LONGEST
    area = len(pixels) / _HALF**2
    return bool(fits_on_a_tile and area < _RAGGED * across * along)
