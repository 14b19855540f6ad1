"""Of stage five: a row that runs off the picture, where the next tile shows too little for any network."""

from collections.abc import Iterator

import numpy as np

from vision.arrays import Floats
from vision.detection.pyramid import Pyramid
from vision.geometry import UNIT_TILE, half_size, homography, transformed
from vision.reading import Doubt, DoubtKind, Edge

# In tile widths, beyond a tile's outline.
_ITS_OWN_RIM, _NEXT_TO_IT = 0.06, 0.6
_SHORTEST_SLIVER = 0.7  # tile widths along the picture's edge
_UNLIKE_THE_TABLE = 70  # levels, between the set's colour and that of the rest of the edge
_LIKE_THE_SET = 0.35  # as a share of that difference
_SAMPLES = 160  # along an edge


def slivers(pyramid: Pyramid, tiles: Floats, sides: Floats, body: Floats) -> Iterator[Doubt]:
    """Strips of the set's `body` colour that lie on the picture's edge, right beside one of the `tiles`.

    `sides` are the outlines of those tiles' feet, since a tile's own side has that colour too.
    """
    right, bottom = np.subtract(pyramid.whole[2:], 2)
    corners = np.array([(1, bottom), (1, 1), (right, 1), (right, bottom), (1, bottom)])
    for edge, start, end in zip(Edge, corners, corners[1:], strict=False):
        points = np.linspace(start, end, _SAMPLES)
        apart = np.linalg.norm(tiles.mean(1)[:, None] - points, axis=-1).min(1)
        is_near = apart < (1 + _NEXT_TO_IT) * half_size(tiles)
        if not is_near.any():
            continue
        unlikeness = np.linalg.norm(pyramid.at(points) - body, axis=1)
        of_the_table = float(np.median(unlikeness))
        is_beside = _beyond(tiles[is_near], points) < _NEXT_TO_IT
        is_its_own = _beyond(np.vstack([tiles[is_near], sides[is_near]]), points) < _ITS_OWN_RIM
        is_sliver = is_beside & ~is_its_own & (unlikeness < _LIKE_THE_SET * of_the_table)
        length = is_sliver.mean() * np.linalg.norm(end - start) / half_size(tiles[is_near]).mean()
        if of_the_table > _UNLIKE_THE_TABLE and length > _SHORTEST_SLIVER:
            x, y = np.median(points[is_sliver], axis=0).tolist()
            yield Doubt(DoubtKind.CUT_OFF, at=(x, y), edge=edge)


def _beyond(outlines: Floats, points: Floats) -> Floats:
    """How far each point lies outside the nearest of the outlines, in its widths."""
    on_tiles = np.array([transformed(points, homography(outline, UNIT_TILE)) for outline in outlines])
    return np.asarray((np.abs(on_tiles) - (1, 0.5)).max(2).min(0))
