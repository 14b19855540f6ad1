"""A tile's place on the table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Floats

Pips = tuple[int, int]
Posture = Literal["up", "down", "standing"]


@dataclass(frozen=True)
class Piece:
    pips: Pips
    x: float
    y: float
    angle: float = 0.0  # radians, from the first half to the second
    posture: Posture = "up"
    lift: float = 0.0  # height above the table

    @property
    def centre(self) -> Floats:
        return np.array([self.x, self.y])

    def moved(self, dx: float, dy: float) -> "Piece":
        return replace(self, x=self.x + float(dx), y=self.y + float(dy))

    def overlaps(self, other: "Piece", clearance: float = 0.0, length: float = 2.0) -> bool:
        if math.hypot(self.x - other.x, self.y - other.y) > 2.5 + 2 * clearance:
            return False
        mine, theirs = (
            (
                (piece.x, piece.y),
                (length + clearance - 0.01, (0.5 if piece.posture == "standing" else 0.99) + clearance),
                math.degrees(piece.angle),
            )
            for piece in (self, other)
        )
        return bool(cv2.rotatedRectangleIntersection(mine, theirs)[0] != cv2.INTERSECT_NONE)

    def is_clear_of(self, others: Iterable["Piece"], clearance: float = 0.0, length: float = 2.0) -> bool:
        return not any(self.overlaps(other, clearance, length) for other in others)


def heading(angle: float) -> Floats:
    return np.array([math.cos(angle), math.sin(angle)])


def full_set(highest: int) -> list[Pips]:
    return [(high, low) for high in range(highest + 1) for low in range(high + 1)]
