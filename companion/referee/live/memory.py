"""All that the follower keeps between two sights: where tiles lie. What was played is the log's to say."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from companion.game.rounds.tableau import Tableau
from companion.game.tiles import Tile
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.tracking.sight import Sight

_LASTING = 0.8  # seconds of quiet that must follow a sight, for it to show the table at rest

_PastSight = tuple[Sight, Floats]  # with the line's motion since


@dataclass(frozen=True)
class Logged:
    """What the log has to say."""

    table: Tableau
    next_id: int = 0
    misread: Mapping[int, frozenset[Tile]] = field(default_factory=dict)  # what each corrected play once was
    old_joints: frozenset[frozenset[Tile]] = frozenset()  # of a scored round, whose line may still be lying there
    standing: frozenset[int] = frozenset()  # the plays whose fault the table has let stand


@dataclass(frozen=True)
class Earlier:
    """Sights to compare with, each with the line's motion since. The latest may well have an arm in it.

    The lasting one shows the table at rest: for a while after it no look was needed, or none found anything amiss.
    """

    latest: _PastSight | None = None
    lasting: _PastSight | None = None
    is_understood: bool = True  # or else the latest may hold a tile that was not read, and is not to last
    first_quiet: _PastSight | None = None  # of the quiet sights in a row that lead up to the latest

    def then(self, sight: Sight) -> "Earlier":
        """With this sight as the latest. An earlier one becomes the lasting one, if it deserves to or none is."""
        now = (sight, np.eye(3))
        is_latest_to_last = self.is_understood and _has_lasted(self.latest, until=sight)
        if is_latest_to_last or not self.lasting:
            return Earlier(now, lasting=self.latest)
        if _has_lasted(self.first_quiet, until=sight):
            return Earlier(now, lasting=self.first_quiet)
        return Earlier(now, self.lasting, first_quiet=self.first_quiet)

    def judged(self, is_understood: bool, is_quiet: bool) -> "Earlier":
        """The same sights, once the latest is judged. It `is_quiet` if it is sharp and calm, and leaves no worry."""
        first_quiet = None
        if is_quiet:
            first_quiet = self.first_quiet or self.latest
        return replace(self, is_understood=is_understood, first_quiet=first_quiet)

    def moved(self, matrix: Floats) -> "Earlier":
        """The same sights, after the line has moved once more."""

        def with_the_motion(past: _PastSight | None) -> _PastSight | None:
            if past is None:
                return None
            sight, motion = past
            return sight, matrix @ motion

        return replace(
            self,
            latest=with_the_motion(self.latest),
            lasting=with_the_motion(self.lasting),
            first_quiet=with_the_motion(self.first_quiet),
        )


def _has_lasted(past: _PastSight | None, until: Sight) -> bool:
    """Whether enough time lies between the two sights. A photo is always taken of a table at rest."""
    if past is None:
        return False
    sight, _ = past
    if sight.time is None or until.time is None:
        return True
    return abs(until.time - sight.time) > _LASTING


@dataclass(frozen=True)
class LinePlace:
    """Where a tile of the line lies, and the evidence that it has gone from there."""

    seen: SeenTile  # as the camera reads it, where it should be now; its first half is the one that touches
    shown_in: Earlier = field(default_factory=Earlier)
    gone: float = 0.0  # the weight of the frames in a row that show it gone
    gone_since: float | None = None  # the time of the first of them
    swept: float = 0.0  # the weight of those that show at least something else there
    is_disturbed: bool = False  # it was found out of its place, and its joints have not all been seen to hold since

    @property
    def seen_at(self) -> float | None:
        """The time of the last sight that showed its tile; None if that was a photo."""
        return self.shown_in.latest[0].time if self.shown_in.latest else None

    def moved(self, matrix: Floats) -> "LinePlace":
        return replace(self, seen=self.seen.moved(matrix), shown_in=self.shown_in.moved(matrix))

    def refreshed(self, tile: SeenTile, sight: Sight, has_moved: bool) -> "LinePlace":
        """The place, once its tile is found again. A doubtful reading only moves the earlier one."""
        seen = tile if tile.sure else replace(self.seen, corners=tile.corners)
        return LinePlace(seen, self.shown_in.then(sight), is_disturbed=self.is_disturbed or has_moved)


class Role(Enum):
    """What a loose face is taken for."""

    NEW = auto()  # it may have just been played
    BYSTANDER = auto()  # it lay there before the line came near
    STRUCK = auto()  # the table has said that it is no play


@dataclass(frozen=True)
class LooseFace:
    """What seems to be a tile, face up and no part of the line, over the frames in which it has lain still."""

    seen: SeenTile
    role: Role = Role.NEW
    since: float | None = None  # when it was first seen; None in a photo
    arrived: float = 0.0  # log-odds for a tile, from whether the picture changed there when it was first seen
    support: float = 0.0  # the sum of each frame's log-odds for a tile, times its weight
    weight: float = 0.0
    odds: float = 0.0  # the log-odds that it is a tile, and reads so
    is_unseen: bool = False  # in the last sight

    def age_at(self, time: float | None) -> float | None:
        """The seconds since it was first seen, or None where a photo leaves that unknown."""
        if time is None or self.since is None:
            return None
        return abs(time - self.since)


@dataclass(frozen=True)
class Memory:
    """Where the tiles lay in the last sight that was kept."""

    places: Mapping[int, LinePlace] = field(default_factory=dict)  # by event id
    faces: tuple[LooseFace, ...] = ()
    earlier: Earlier = field(default_factory=Earlier)  # of the whole table
    is_cleared: bool = False  # the logged line, or the last round's, was seen to be gone
    trusts_the_camera: bool = False  # the table has asked for a fresh reading
    lost_at: float | None = None  # the time of the first of the latest sights in a row that showed no tile of the line
    arms_done_with: frozenset[int] = frozenset()  # the reaches that are accounted for, or had ended by the last sight

    def camera_motion(self, sight: Sight) -> Floats:
        """From the last sight's picture to this one's, as the steadying has followed it."""
        if self.earlier.latest is None:
            return np.eye(3)
        last_sight, _ = self.earlier.latest
        return sight.to_picture @ np.linalg.pinv(last_sight.to_picture)


def is_unmoved(tile: SeenTile, earlier: SeenTile, within: float) -> bool:
    """Whether a tile's middle is `within` so many tile widths of where it was."""
    return math.dist(tile.center, earlier.center) < within * tile.half
