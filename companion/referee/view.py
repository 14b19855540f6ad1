"""One settled view of the table, with what the follower needs to ask of it."""

import math
from collections.abc import Sequence

import numpy as np

from companion.game.reasons import Reason
from companion.referee.joints import Joint, possible_joints
from companion.referee.line import Laid
from vision.arrays import Floats, Image
from vision.reading import Reading
from vision.table.contacts import find_contacts
from vision.tracking.occlusion import Change, Snapshot


class View:
    def __init__(self, reading: Reading, image: Image) -> None:
        self.reading, self.tiles = reading, reading.tiles
        self.flat = [index for index, tile in enumerate(self.tiles) if not tile.is_standing]
        self.flaws = {doubt.tiles[0]: doubt.kind for doubt in reversed(reading.doubts) if doubt.tiles}
        contacts = find_contacts(self.tiles)
        self.joints = possible_joints(self.tiles, contacts)
        self.packed = {tile for contact in contacts if contact.is_flank for tile in contact.tiles}
        self.snapshot = Snapshot(image)
        self.snapshot.scale *= image.shape[1] / reading.size[0]
        self.worries: dict[str, Reason] = {}
        self._changes: dict[Snapshot, Change] = {}

    def worry(self, reason: Reason) -> None:
        self.worries.setdefault(reason.code, reason)

    def contains(self, point: Sequence[float] | Floats, margin: float = 0) -> bool:
        return all(margin <= point[axis] <= self.reading.size[axis] - margin for axis in (0, 1))

    def tightest(self, first: int, second: int) -> Joint | None:
        between = [joint for joint in self.joints if {first, second} == set(joint.tiles)]
        return max(between, key=lambda joint: joint.credit, default=None)

    def is_vacated(self, laid: Laid, motion: Floats, is_alone: bool) -> bool:
        if not all(self.contains(corner) for corner in laid.seen.corners):
            return False
        if any(doubt.at and math.dist(doubt.at, laid.seen.center) < laid.seen.half for doubt in self.reading.doubts):
            return False
        if laid.snapshot not in self._changes:
            # The tiles moved either because the camera did, or because the line was slid under a steady one.
            changes = (Change(laid.snapshot, self.snapshot, matrix) for matrix in (np.eye(3), motion))
            self._changes[laid.snapshot] = min(changes, key=lambda change: change.share)
        return self._changes[laid.snapshot].is_vacated(laid.seen.outline, is_alone)
