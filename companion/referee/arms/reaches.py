"""What an arm may have done, by where its fingers went; and where its shoulder is, by the way that it pointed."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.reading import Reading, SeenTile
from vision.tracking.arms import Reach

# Tile widths.
_TO_THE_SHOULDERS = 23  # from the middle of the table
_AT_THE_TILE = 1.6  # a standard deviation: the fingers are too thin to be followed to their tips
_AS_NEAR = 1.5  # farther from the tile than its nearest pose, within which a pose still shows the arm's way to it
_AT_THE_LINE = 3.5  # from the fingers to a tile of the line that they may have nudged
_AT_A_FACE = 2.0  # from the fingers to a tile that they may have turned up

_BEFORE_ANOTHER = 0.02  # a factor of the weight: a tile was laid by the last arm that came to it, as a rule
_LEAST_WEIGHT = 0.01


@dataclass(frozen=True)
class Visit:
    """An arm that came to some place on the table."""

    reach: int  # its number
    bearing: float  # of the shoulder, from the middle of the picture
    weight: float = 1.0  # the chance that this is the arm, if no other came


def visits_to(tile: SeenTile, reaches: Sequence[Reach], reading: Reading) -> list[Visit]:
    """The arms that may have laid a tile, the likeliest first."""
    came_near = []
    for reach in reaches:
        fingertips = reach.poses[:, 1]  # frames x 2
        distances = np.linalg.norm(fingertips - tile.center, axis=1) / tile.half
        nearest = distances.min()
        weight = math.exp(-((nearest / _AT_THE_TILE) ** 2) / 2)
        if weight > _LEAST_WEIGHT:
            poses_at_the_tile = reach.poses[distances < nearest + _AS_NEAR]
            came_near.append((reach, poses_at_the_tile, weight))
    last_arrival = max((reach.start for reach, _, _ in came_near), default=0.0)
    visits = []
    for reach, poses, weight in came_near:
        if reach.end and reach.end < last_arrival:
            weight *= _BEFORE_ANOTHER
        visits.append(Visit(reach.number, _bearing_of_the_shoulder(poses, reading), weight))
    return sorted(visits, key=lambda visit: -visit.weight)


def fetching(reach: Reach, reading: Reading, line: Collection[SeenTile]) -> Visit | None:
    """The visit of an arm that may have drawn: it moved something away from the line, and left no face there."""
    if not reach.has_moved_something or not reading.tiles:
        return None
    _root, tip = reach.farthest
    faces = [tile for tile in reading.tiles if tile.sure and not tile.is_standing]
    is_at_the_line = any(math.dist(tip, tile.center) < _AT_THE_LINE * tile.half for tile in line)
    is_at_a_face = any(math.dist(tip, tile.center) < _AT_A_FACE * tile.half for tile in faces)
    if is_at_the_line or is_at_a_face:
        return None
    return Visit(reach.number, _bearing_of_the_shoulder(reach.farthest[None], reading))


def bearing_of(point: Floats, reading: Reading) -> float:
    """The direction of a point from the middle of the picture, in radians clockwise from its right."""
    right, down = point - np.array(reading.size) / 2
    return math.atan2(down, right)


def _bearing_of_the_shoulder(poses: Floats, reading: Reading) -> float:
    """The bearing at which the arm, carried on beyond the picture, meets the circle on which the players sit."""
    root, tip = np.median(poses, axis=0)
    outwards = (root - tip) / (math.dist(root, tip) + 1e-9)
    from_the_middle = root - np.array(reading.size) / 2
    radius = _TO_THE_SHOULDERS * statistics.median(tile.half for tile in reading.tiles)
    # A line meets a circle where a quadratic equation says.
    along = from_the_middle @ outwards
    inside = max(0.0, radius**2 - from_the_middle @ from_the_middle)
    to_the_circle = math.sqrt(along**2 + inside) - abs(along)
    return bearing_of(root + outwards * to_the_circle, reading)
