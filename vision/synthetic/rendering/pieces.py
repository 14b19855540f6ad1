"""A tile's place on the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import cv2
import numpy as np

from vision.arrays import Floats

Pips = tuple[int, int]
Point = tuple[float, float]  # on the table

_TOO_FAR_TO_TOUCH = 2.5  # between the middles of two tiles
_THICKNESS = 0.5  # the room that a tile on edge takes
_SLACK = 0.01  # so that tiles which only touch do not overlap


class Posture(StrEnum):
    """How a tile lies or stands."""

    UP = "up"
    DOWN = "down"
    STANDING = "standing"  # on a long edge
    UPRIGHT = "upright"  # on a short one

    @property
    def is_on_edge(self) -> bool:
        return self in (Posture.STANDING, Posture.UPRIGHT)


@dataclass(frozen=True)
class Piece:
    """A tile, and where and how it lies."""

    pips: Pips
    x: float
    y: float
    angle: float = 0.0  # radians, from the first half to the second
    posture: Posture = Posture.UP
    lift: float = 0.0  # height above the table
    lean: float = 0.0  # radians by which a tile on edge leans back, as in a rack, or a piled one slopes
    is_piled: bool = False  # it lies on others

    @property
    def centre(self) -> Floats:
        return np.array([self.x, self.y])

    @property
    def is_double(self) -> bool:
        return self.pips[0] == self.pips[1]

    def moved(self, dx: float, dy: float) -> "Piece":
        return replace(self, x=self.x + float(dx), y=self.y + float(dy))

    def turned_round(self) -> "Piece":
        """The tile in the same place, with its halves exchanged."""
        return replace(self, angle=self.angle + math.pi)

    def overlaps(self, other: "Piece", clearance: float = 0.0, length: float = 2.0) -> bool:
        """Whether the two come nearer to each other than `clearance`, in a set whose tiles have this length."""
        if math.hypot(self.x - other.x, self.y - other.y) > _TOO_FAR_TO_TOUCH + 2 * clearance:
            return False
        mine = self._footprint(length, clearance)
        theirs = other._footprint(length, clearance)
        intersection, _ = cv2.rotatedRectangleIntersection(mine, theirs)
        return bool(intersection != cv2.INTERSECT_NONE)

    def is_clear_of(self, others: Iterable["Piece"], clearance: float = 0.0, length: float = 2.0) -> bool:
        return not any(self.overlaps(other, clearance, length) for other in others)

    def _footprint(self, length: float, clearance: float) -> tuple[Point, tuple[float, float], float]:
        """The room that it takes on the table, as OpenCV's rotated rectangle."""
        along = 1 if self.posture is Posture.UPRIGHT else length
        across = _THICKNESS if self.posture.is_on_edge else 1
        size = (along + clearance - _SLACK, across + clearance - _SLACK)
        return (self.x, self.y), size, math.degrees(self.angle)


def piece_at(pips: Pips, centre: Floats, angle: float) -> Piece:
    """A tile that lies face up, with its middle at this point."""
    x, y = centre.tolist()
    return Piece(pips, x, y, angle)


def heading(angle: float) -> Floats:
    """The unit vector at this angle."""
    return np.array([math.cos(angle), math.sin(angle)])


def angle_of(vector: Floats) -> float:
    x, y = vector
    return math.atan2(y, x)


def frame(angle: float) -> Floats:
    """Two rows: ahead along `angle`, and a quarter turn from it."""
    return np.array([heading(angle), heading(angle + math.pi / 2)])


def full_set(highest: int) -> list[Pips]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]


def touching_first(tile: Pips, end: int) -> Pips:
    """The tile as it is laid against this number, which it has."""
    return (end, sum(tile) - end)
