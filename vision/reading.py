"""The result of reading one picture. Coordinates are pixels of the full-size, upright picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from vision.arrays import Floats, Quad
from vision.geometry import axes, half_size, on_tile, transformed

Point = tuple[float, float]


@dataclass(frozen=True)
class SeenTile:
    pips: tuple[int, int]  # pips[0] is the half at the first and last corner
    corners: tuple[Point, ...]
    confidence: float = 1.0
    sure: bool = True
    standing: float = 0.0  # the chance that it stands on its edge
    chances: Floats | None = field(default=None, repr=False, compare=False)  # 2 x 16; None when a person said so
    rival: tuple[int, int] | None = None  # the next likeliest pips of a doubtful tile, in the order of `pips`
    colours: Floats | None = field(default=None, repr=False, compare=False)  # by half: its face's and its marks', BGR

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
    def presence(self) -> float:
        """The chance that it is a tile at all, whatever its pips."""
        return min(1.0, self.confidence / max(1e-9, math.prod(self.half_confidence)))

    @property
    def key(self) -> tuple[int, int]:
        """The same whichever way the tile lies."""
        return (max(self.pips), min(self.pips))

    def turned(self) -> "SeenTile":
        """The same tile, named from its other half."""
        chances, colours = (None if by_half is None else by_half[::-1] for by_half in (self.chances, self.colours))
        corners, rival = self.corners[2:] + self.corners[:2], self.rival and self.rival[::-1]
        return replace(self, pips=self.pips[::-1], corners=corners, chances=chances, rival=rival, colours=colours)

    def is_opposed_to(self, other: "SeenTile") -> bool:
        """Whether the two run from their first half to their second in opposite directions."""
        return bool(axes(self.outline)[0] @ axes(other.outline)[0] < 0)

    def moved(self, matrix: Floats) -> "SeenTile":
        return replace(self, corners=points(transformed(self.outline, matrix)))

    @property
    def is_standing(self) -> bool:
        return self.standing > 0.5

    @property
    def is_double(self) -> bool:
        return self.pips[0] == self.pips[1]


class DoubtKind(StrEnum):
    NO_TILES = "no-tiles"
    UNCLEAR = "unclear"
    TOO_SMALL = "too-small"
    BLURRED = "blurred"
    COVERED = "covered"
    CUT_OFF = "cut-off"
    MISSED = "missed"
    REPEATED = "repeated"
    NOT_IN_SET = "not-in-set"
    GLARE = "glare"  # or a deep shadow
    UNKNOWN_FACE = "unknown-face"
    MOVING = "moving"  # only from a live camera
    NEAR_AN_END = "near-an-end"  # stands in for a loose tile that was left out of a stored dispute

    @property
    def is_about_the_set(self) -> bool:
        """Such a tile may well have been read rightly."""
        return self in (DoubtKind.REPEATED, DoubtKind.NOT_IN_SET)


class Edge(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


@dataclass(frozen=True)
class Doubt:
    """A reason not to trust a picture."""

    kind: DoubtKind
    tiles: tuple[int, ...] = ()
    at: Point | None = None  # where, when no listed tile is to blame
    edge: Edge | None = None  # for a tile that is cut off
    chance: float = field(default=1.0, compare=False)  # that a tile lies at that place

    def __post_init__(self) -> None:
        object.__setattr__(self, "kind", DoubtKind(self.kind))
        object.__setattr__(self, "edge", self.edge and Edge(self.edge))


@dataclass(frozen=True)
class Reading:
    size: tuple[int, int]  # width, height
    tiles: tuple[SeenTile, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    parts: tuple[tuple[Point, ...], ...] = ()  # of a picture that is pieced together, the outline of each frame in it

    @property
    def frames(self) -> tuple[tuple[Point, ...], ...]:
        """The outlines within which the camera has looked."""
        width, height = self.size
        return self.parts or (((0, 0), (width, 0), (width, height), (0, height)),)

    @property
    def total(self) -> int:
        return sum(sum(tile.pips) for tile in self.tiles)

    @property
    def sure(self) -> bool:
        return bool(self.tiles) and not self.doubts

    def flaw(self, index: int) -> Doubt | None:
        """Why this tile is not sure."""
        return next((doubt for doubt in self.doubts if index in doubt.tiles and not doubt.kind.is_about_the_set), None)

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
        return replace(self, tiles=tuple(self.tiles[index] for index in kept), doubts=doubts)


def points(outline: Quad) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in outline.tolist())
