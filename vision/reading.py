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

LIKELY_STANDING = 0.5  # the chance of standing on edge, above which a tile is taken to stand
SURELY_STANDING = 0.95
_WITHIN_TOUCH = 2.6  # halves between two tiles' middles: two when end to end, and some slack


@dataclass(frozen=True)
class SeenTile:
    """One tile as the camera saw it: its pips, its place, and how far to trust them."""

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
        """The side of one half, in pixels."""
        return float(half_size(self.outline))

    @property
    def half_confidence(self) -> tuple[float, float]:
        """For each half, the chance that its pips are rightly counted."""
        if self.chances is None:
            return (1.0, 1.0)
        return (float(self.chances[0, self.pips[0]]), float(self.chances[1, self.pips[1]]))

    @property
    def presence(self) -> float:
        """The chance that it is a tile at all, whatever its pips."""
        return min(1.0, self.confidence / max(1e-9, math.prod(self.half_confidence)))

    @property
    def key(self) -> tuple[int, int]:
        """The pips with the larger half first, whichever way the tile lies."""
        return (max(self.pips), min(self.pips))

    def turned(self) -> "SeenTile":
        """The same tile, named from its other half."""
        return replace(
            self,
            pips=self.pips[::-1],
            corners=self.corners[2:] + self.corners[:2],
            chances=None if self.chances is None else self.chances[::-1],
            rival=None if self.rival is None else self.rival[::-1],
            colours=None if self.colours is None else self.colours[::-1],
        )

    def is_opposed_to(self, other: "SeenTile") -> bool:
        """Whether the two run from their first half to their second in opposite directions."""
        our_way, _ = axes(self.outline)
        their_way, _ = axes(other.outline)
        return bool(our_way @ their_way < 0)

    def moved(self, matrix: Floats) -> "SeenTile":
        """The same tile, with its corners taken through a homography."""
        return replace(self, corners=points(transformed(self.outline, matrix)))

    @property
    def is_standing(self) -> bool:
        return self.standing > LIKELY_STANDING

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
        """Whether the set is what speaks against the tile, which may well have been read rightly."""
        return self in (DoubtKind.REPEATED, DoubtKind.NOT_IN_SET)


class Edge(StrEnum):
    """An edge of the picture."""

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
        if self.edge:
            object.__setattr__(self, "edge", Edge(self.edge))


@dataclass(frozen=True)
class Reading:
    """The tiles of one picture, and the reasons not to trust them."""

    size: tuple[int, int]  # width, height
    tiles: tuple[SeenTile, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    parts: tuple[tuple[Point, ...], ...] = ()  # of a picture that is pieced together, the outline of each frame in it

    @property
    def frames(self) -> tuple[tuple[Point, ...], ...]:
        """The outlines within which the camera has looked."""
        if self.parts:
            return self.parts
        width, height = self.size
        whole_picture = ((0, 0), (width, 0), (width, height), (0, height))
        return (whole_picture,)

    @property
    def total(self) -> int:
        return sum(sum(tile.pips) for tile in self.tiles)

    @property
    def sure(self) -> bool:
        return bool(self.tiles) and not self.doubts

    def flaw(self, index: int) -> Doubt | None:
        """The doubt that keeps the tile at this index from being sure, if any. The set's objections do not count."""
        for doubt in self.doubts:
            if index in doubt.tiles and not doubt.kind.is_about_the_set:
                return doubt
        return None

    def is_beside(self, place: Point, indexes: Iterable[int]) -> bool:
        """Whether a tile at this place could touch one of the tiles at these indexes."""
        tiles = (self.tiles[index] for index in indexes)
        return any(math.dist(place, tile.center) < _WITHIN_TOUCH * tile.half for tile in tiles)

    def only(self, indexes: Iterable[int]) -> "Reading":
        """A reading of these tiles alone, in their present order, with the doubts about them or a place beside them."""
        new_index = {old: new for new, old in enumerate(sorted(indexes))}
        doubts = []
        for doubt in self.doubts:
            is_about_other_tiles = any(index not in new_index for index in doubt.tiles)
            is_elsewhere = doubt.at is not None and bool(new_index) and not self.is_beside(doubt.at, new_index)
            if not is_about_other_tiles and not is_elsewhere:
                doubts.append(replace(doubt, tiles=tuple(new_index[index] for index in doubt.tiles)))
        tiles = tuple(self.tiles[index] for index in new_index)
        return replace(self, tiles=tiles, doubts=tuple(doubts))


def points(outline: Quad) -> tuple[Point, ...]:
    """An outline's corners as plain numbers."""
    return tuple((x, y) for x, y in outline.tolist())
