"""All that the follower keeps between two sights: where tiles lie. What was played is the log's to say."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from companion.game.table import Table
from companion.game.tiles import Tile
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.sight import Sight

_UNMOVED = 0.4  # tile widths
_LASTING = 0.8  # seconds


@dataclass(frozen=True)
class Logged:
    """What the log has to say."""

    table: Table
    next_id: int = 0
    misread: Mapping[int, frozenset[Tile]] = field(default_factory=dict)  # what each corrected play once was
    old_joints: frozenset[frozenset[Tile]] = frozenset()  # of a scored round, whose line may still be lying there


@dataclass(frozen=True)
class Glimpse:
    sight: Sight
    motion: Floats = field(default_factory=lambda: np.eye(3))  # of the line, since then


@dataclass(frozen=True)
class Glimpses:
    """Earlier sights to compare with. The latest may well have an arm in it; one that lasted seldom has."""

    latest: Glimpse | None = None
    lasting: Glimpse | None = None

    def __iter__(self) -> Iterator[Glimpse]:
        return filter(None, (self.latest, self.lasting))

    def then(self, sight: Sight) -> "Glimpses":
        since = self.latest.sight.time if self.latest else None
        has_lasted = since is None or sight.time is None or abs(sight.time - since) > _LASTING
        return Glimpses(Glimpse(sight), self.latest if has_lasted else self.lasting)

    def moved(self, matrix: Floats) -> "Glimpses":
        return Glimpses(*(Glimpse(glimpse.sight, matrix @ glimpse.motion) for glimpse in self))


@dataclass(frozen=True)
class Place:
    seen: SeenTile  # as the camera reads it, where it should be now; its first half is the one that touches
    glimpses: Glimpses  # in which it showed

    def moved(self, matrix: Floats) -> "Place":
        return Place(self.seen.moved(matrix), self.glimpses.moved(matrix))

    def refreshed(self, tile: SeenTile, sight: Sight) -> "Place":
        """A doubtful reading of it does not displace an earlier one."""
        return Place(tile if tile.sure else replace(self.seen, corners=tile.corners), self.glimpses.then(sight))

    @classmethod
    def first(cls, tile: SeenTile, sight: Sight) -> "Place":
        return cls(tile, Glimpses(Glimpse(sight)))


@dataclass(frozen=True)
class Memory:
    # By event id. A place whose event has left the log is a tile that the table says was not played.
    places: Mapping[int, Place] = field(default_factory=dict)
    apart: Mapping[tuple[int, int], SeenTile] = field(default_factory=dict)  # tiles seen lying away from the line
    glimpses: Glimpses = field(default_factory=Glimpses)  # of the whole table
    held_since: float | None = None  # when a new tile was first seen with a hand still on it
    is_cleared: bool = False  # the logged line, or the last round's, was seen to be gone
    trusts_the_camera: bool = False  # the table has asked for a fresh reading


def is_unmoved(tile: SeenTile, earlier: SeenTile, within: float = _UNMOVED) -> bool:
    return math.dist(tile.center, earlier.center) < within * tile.half
