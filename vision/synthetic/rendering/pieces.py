"""A tile's place on the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import cv2
import numpy as np

from vision.arrays import Floats

Pips = tuple[int, int]


class Posture(StrEnum):
    UP = "up"
    DOWN = "down"
    STANDING = "standing"  # on a long edge
    UPRIGHT = "upright"  # on a short one

    @property
    def is_on_edge(self) -> bool:
        return self in (Posture.STANDING, Posture.UPRIGHT)


@dataclass(frozen=True)
class Piece:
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

    def moved(self, dx: float, dy: float) -> "Piece":
        return replace(self, x=self.x + float(dx), y=self.y + float(dy))

    def overlaps(self, other: "Piece", clearance: float = 0.0, length: float = 2.0) -> bool:
        if math.hypot(self.x - other.x, self.y - other.y) > 2.5 + 2 * clearance:
            return False
        mine, theirs = (piece._footprint(length, clearance) for piece in (self, other))
        return bool(cv2.rotatedRectangleIntersection(mine, theirs)[0] != cv2.INTERSECT_NONE)

    def _footprint(self, length: float, clearance: float) -> tuple[tuple[float, float], tuple[float, float], float]:
        along, across = {Posture.STANDING: (length, 0.5), Posture.UPRIGHT: (1, 0.5)}.get(self.posture, (length, 1))
        return (self.x, self.y), (along + clearance - 0.01, across + clearance - 0.01), math.degrees(self.angle)

    def is_clear_of(self, others: Iterable["Piece"], clearance: float = 0.0, length: float = 2.0) -> bool:
        return not any(self.overlaps(other, clearance, length) for other in others)


def heading(angle: float) -> Floats:
    return np.array([math.cos(angle), math.sin(angle)])


def frame(angle: float) -> Floats:
    """Two rows: ahead along `angle`, and a quarter turn from it."""
    return np.array([heading(angle), heading(angle + math.pi / 2)])


def full_set(highest: int) -> list[Pips]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]
