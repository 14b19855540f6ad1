"""Of stage five: a tile that runs off the picture, and shows too little for any network."""

import math
from collections.abc import Iterator

import numpy as np

from vision.arrays import Floats
from vision.detection.networks.pyramid import Pyramid
from vision.geometry import UNIT_TILE, half_size, homography, transformed
from vision.reading import Doubt, DoubtKind, Edge, Point

# In tile widths, beyond a tile's outline.
_ITS_OWN_RIM, _NEXT_TO_IT, _IN_ITS_COMPANY = 0.06, 0.6, 4
_SHORTEST, _LONGEST = 0.6, 2.3  # tile widths along the picture's edge; a sliver next to a tile may be longer
_UNLIKE_THE_TABLE = 70  # levels, between the set's colour and that of the rest of the edge
_JUST_LIKE_IT, _LIKE_THE_SET, _LIKE_THE_TABLE = 0.2, 0.35, 0.8  # as shares of that difference
_A_PIP = 0.35  # tile widths, for which a pip or the bar may break a strip
_SAMPLES = 160  # along an edge


def slivers(pyramid: Pyramid, tiles: Floats, sides: Floats, body: Floats) -> Iterator[Doubt]:
    """Strips of the set's `body` colour that lie on the picture's edge, near one of the `tiles`. One for each edge.

    `sides` are the outlines of those tiles' feet, since a tile's own side has that colour too.
    """
    right, bottom = np.subtract(pyramid.whole[2:], 2)
    corners = np.array([(1, bottom), (1, 1), (right, 1), (right, bottom), (1, bottom)])
    edges = np.linspace(corners[:-1], corners[1:], _SAMPLES, axis=1)
    unlikeness = np.linalg.norm(pyramid.at(edges.reshape(-1, 2)) - body, axis=1).reshape(-1, _SAMPLES)
    # A sliver may fill most of one edge.
    of_the_table = np.maximum(np.median(unlikeness, axis=1), np.median(unlikeness))
    for edge, points, own, table in zip(Edge, edges, unlikeness, of_the_table, strict=True):
        if table > _UNLIKE_THE_TABLE and (at := _sliver(points, own / table, tiles, sides)):
            yield Doubt(DoubtKind.CUT_OFF, at=at, edge=edge)


def _sliver(points: Floats, unlikeness: Floats, tiles: Floats, sides: Floats) -> Point | None:
    apart = np.linalg.norm(tiles.mean(1)[:, None] - points, axis=-1).min(1)
    is_near = apart < (1 + _IN_ITS_COMPANY) * half_size(tiles)
    if not is_near.any() or not (unlikeness < _LIKE_THE_SET).any():
        return None
    beyond, step = _beyond(tiles[is_near], points), math.dist(*points[:2]) / half_size(tiles[is_near]).mean()
    is_its_own = np.minimum(beyond, _beyond(sides[is_near], points)) < _ITS_OWN_RIM
    is_of_the_set = ~is_its_own & (unlikeness < _LIKE_THE_SET)
    a_pip = math.ceil(_A_PIP / step)
    for run in _runs(is_of_the_set, gap=a_pip):
        length, nearest = len(run) * step, beyond[run].min()
        is_next_to_a_tile = (beyond[run] < _NEXT_TO_IT).sum() * step > _SHORTEST
        is_like_a_tile = _SHORTEST < length < _LONGEST and np.median(unlikeness[run]) < _JUST_LIKE_IT
        # The reflection of a lamp fades away at its ends, and a tile stops.
        just_past = np.clip([run[0] - a_pip, run[-1] + a_pip], 0, _SAMPLES - 1)
        has_sharp_ends = unlikeness[just_past].min() > _LIKE_THE_TABLE
        if has_sharp_ends and (is_next_to_a_tile or (is_like_a_tile and nearest < _IN_ITS_COMPANY)):
            x, y = points[run].mean(0).tolist()
            return (x, y)
    return None


def _runs(is_set: Floats, gap: int) -> list[Floats]:
    """The indexes that are set, in groups that no wider gap parts."""
    indexes = np.flatnonzero(is_set)
    return np.split(indexes, np.flatnonzero(np.diff(indexes) > gap) + 1) if len(indexes) else []


def _beyond(outlines: Floats, points: Floats) -> Floats:
    """How far each point lies outside the nearest of the outlines, in its widths."""
    on_tiles = np.array([transformed(points, homography(outline, UNIT_TILE)) for outline in outlines])
    return np.asarray((np.abs(on_tiles) - (1, 0.5)).max(2).min(0))
