"""Finds a tile that runs off the picture, and shows too little for any network: a strip of the set's colour."""

import math
from collections.abc import Iterator

import numpy as np

from vision.arrays import Floats
from vision.detection.networks.pyramid import Pyramid
from vision.geometry import UNIT_TILE, distances, half_size, homography, transformed
from vision.reading import Doubt, DoubtKind, Edge, Point

# Tile widths beyond a tile's outline.
_ITS_OWN_RIM = 0.06
_NEXT_TO_IT = 0.6
_IN_ITS_COMPANY = 4
# Tile widths along the picture's edge.
_SHORTEST = 0.6
_LONGEST = 2.3  # but a strip next to a tile may be longer, as a row is
_A_PIP = 0.35  # for which a pip or the bar may break a strip

_UNLIKE_THE_TABLE = 70  # levels between the set's colour and the table's, below which colour tells nothing
# How far a colour is from the set's, as a share of how far the table's is.
_JUST_LIKE_THE_SET = 0.2
_LIKE_THE_SET = 0.35
_LIKE_THE_TABLE = 0.8
_SAMPLES = 160  # along an edge


def sliver_doubts(pyramid: Pyramid, tiles: Floats, feet: Floats, body: Floats) -> Iterator[Doubt]:
    """A doubt for each edge of the picture that has a strip of the set's `body` colour on it, near one of the `tiles`.

    `feet` are the outlines where those tiles meet the table, since a tile's own side has that colour too.
    """
    right, bottom = np.subtract(pyramid.size, 2)
    corners = np.array([(1, bottom), (1, 1), (right, 1), (right, bottom), (1, bottom)])
    samples = np.linspace(corners[:-1], corners[1:], _SAMPLES, axis=1)  # 4 edges x samples x 2, in the order of Edge
    colours = pyramid.colours_at(samples.reshape(-1, 2))
    unlikeness = np.linalg.norm(colours - body, axis=1).reshape(-1, _SAMPLES)  # 4 edges x samples
    all_round = np.median(unlikeness)
    for edge, points, along_it in zip(Edge, samples, unlikeness, strict=True):
        of_the_table = max(np.median(along_it), all_round)  # a strip may fill most of one edge
        if of_the_table <= _UNLIKE_THE_TABLE:
            continue
        middle = _sliver(points, along_it / of_the_table, tiles, feet)
        if middle:
            yield Doubt(DoubtKind.CUT_OFF, at=middle, edge=edge)


def _sliver(points: Floats, unlikeness: Floats, tiles: Floats, feet: Floats) -> Point | None:
    """The middle of the first strip along one edge's points that may be a tile."""
    is_near = distances(tiles.mean(1), points).min(1) < (1 + _IN_ITS_COMPANY) * half_size(tiles)  # by tile
    has_the_colour = unlikeness < _LIKE_THE_SET  # by point
    if not is_near.any() or not has_the_colour.any():
        return None
    beyond_the_tiles = _distance_outside(tiles[is_near], points)
    beyond_their_feet = _distance_outside(feet[is_near], points)
    is_of_a_read_tile = np.minimum(beyond_the_tiles, beyond_their_feet) < _ITS_OWN_RIM
    step = math.dist(points[0], points[1]) / half_size(tiles[is_near]).mean()  # tile widths
    steps_to_a_pip = math.ceil(_A_PIP / step)
    for strip in _runs(has_the_colour & ~is_of_a_read_tile, gap=steps_to_a_pip):
        # The reflection of a lamp fades away at its ends, and a tile stops.
        just_past = np.clip([strip[0] - steps_to_a_pip, strip[-1] + steps_to_a_pip], 0, _SAMPLES - 1)
        has_sharp_ends = unlikeness[just_past].min() > _LIKE_THE_TABLE
        is_next_to_a_tile = (beyond_the_tiles[strip] < _NEXT_TO_IT).sum() * step > _SHORTEST
        has_the_length = _SHORTEST < len(strip) * step < _LONGEST
        is_like_a_tile = has_the_length and np.median(unlikeness[strip]) < _JUST_LIKE_THE_SET
        is_in_company = beyond_the_tiles[strip].min() < _IN_ITS_COMPANY
        if has_sharp_ends and (is_next_to_a_tile or (is_like_a_tile and is_in_company)):
            x, y = points[strip].mean(0).tolist()
            return (x, y)
    return None


def _runs(is_set: Floats, gap: int) -> list[Floats]:
    """The indexes that are set, in groups that no wider gap parts."""
    indexes = np.flatnonzero(is_set)
    if not len(indexes):
        return []
    starts = np.flatnonzero(np.diff(indexes) > gap) + 1
    return np.split(indexes, starts)


def _distance_outside(outlines: Floats, points: Floats) -> Floats:
    """How far each point lies outside the nearest of the outlines, in that tile's widths."""
    in_their_frames = np.array([transformed(points, homography(outline, UNIT_TILE)) for outline in outlines])
    outside_each = (np.abs(in_their_frames) - (1, 0.5)).max(2)  # outlines x points
    return np.asarray(outside_each.min(0))
