"""The result of reading one picture. Coordinates are pixels of the full-size, upright picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Quad
from vision.geometry import half_size, on_tile

Point = tuple[float, float]


@dataclass(frozen=True)
class SeenTile:
    pips: tuple[int, int]  # pips[0] is the half at the first and last corner
    corners: tuple[Point, ...]
    confidence: float = 1.0
    sure: bool = True
    standing: float = 0.0  # the chance that it stands on its edge
    chances: Floats | None = field(default=None, repr=False, compare=False)  # 2 x 13; None when a person said so

    @property
    def outline(self) -> Quad:
        return np.array(self.corners)

    @cached_property
    def center(self) -> Point:
        x, y = on_tile(self.outline, np.zeros(2)).tolist()
        return (x, y)

    @cached_property
    def half(self) -> float:
        return float(half_size(self.outline))

    @property
    def half_confidence(self) -> tuple[float, float]:
        if self.chances is None:
            return (1.0, 1.0)
        return (float(self.chances[0, self.pips[0]]), float(self.chances[1, self.pips[1]]))

    @property
    def key(self) -> tuple[int, int]:
        """The same whichever way the tile lies."""
        return (max(self.pips), min(self.pips))

    @property
    def is_standing(self) -> bool:
        return self.standing > 0.5

    @property
    def is_double(self) -> bool:
        return self.pips[0] == self.pips[1]


@dataclass(frozen=True)
class Doubt:
    """A reason not to trust a picture. docs/commands.md lists the kinds."""

    kind: str
    tiles: tuple[int, ...] = ()
    at: Point | None = None  # where, when no listed tile is to blame
    edge: str | None = None  # top, bottom, left or right, for "cut-off"


@dataclass(frozen=True)
class Reading:
    size: tuple[int, int]  # width, height
    tiles: tuple[SeenTile, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def total(self) -> int:
        return sum(sum(tile.pips) for tile in self.tiles)

    @property
    def sure(self) -> bool:
        return bool(self.tiles) and not self.doubts

    def is_beside(self, place: Point, indexes: Iterable[int]) -> bool:
        """Whether a tile at this place could touch one of these."""
        return any(math.dist(place, self.tiles[index].center) < 2.6 * self.tiles[index].half for index in indexes)

    def only(self, indexes: Iterable[int]) -> "Reading":
        """These tiles, in their present order, with the doubts that are about them or about a place beside them."""
        kept = {index: place for place, index in enumerate(sorted(indexes))}
        doubts = tuple(
            replace(doubt, tiles=tuple(kept[index] for index in doubt.tiles))
            for doubt in self.doubts
            if kept.keys() >= set(doubt.tiles) and (doubt.at is None or not kept or self.is_beside(doubt.at, kept))
        )
        return Reading(self.size, tuple(self.tiles[index] for index in kept), doubts)


def points(outline: Quad) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in outline.tolist())
