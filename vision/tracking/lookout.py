"""Frames in, sights out: decides when the table is worth reading, and lets several frames vote."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.detector import Detector
from vision.reading import Doubt, DoubtKind, Reading
from vision.tracking.composite import Composite
from vision.tracking.motion import MotionGate
from vision.tracking.sight import Sight
from vision.tracking.votes import FRAMES, agree, consensus

# All in seconds.
_SETTLING = 0.12
_BETWEEN_VOTES = 0.05
_LONGEST_WAIT = 0.79  # for a table to come to rest; an arm that passes takes less
_WHILE_RESTLESS = 0.5
_BETWEEN_FRAMES, _BETWEEN_CALM_FRAMES = 0.055, 0.11  # a faster camera's other frames are passed over
ROUTINE_LOOK = 4.0  # between looks at a table on which nothing moves near the line
_IDLE_LOOK = 20.0  # and at one on which nothing moves at all

_MUCH_OF_THE_PICTURE = 0.25


@dataclass(frozen=True)
class Attention:
    """What the follower asks of the next look."""

    tiles: Sequence[Quad] = ()  # the line, as it lay in the last sight
    again_after: float = ROUTINE_LOOK


class Lookout:
    def __init__(self, detector: Detector, highest: int | None = None) -> None:
        self.attention = Attention()  # replaced whole, from any thread
        self._detector, self._highest = detector, highest
        self._gate, self._composite = MotionGate(), Composite()
        self._votes: list[tuple[Reading, Floats]] = []  # each with the gate's `to_picture` at its frame
        self._last: tuple[Reading, Floats] | None = None
        self.image: Image = np.zeros(0)  # the latest frame
        self._time: float | None = None
        self._is_unread = False  # something has moved since the last sight
        self._has_stirred = False  # and anywhere in the picture, far from the line too
        self._calm_at = self._voted_at = self._seen_at = self._checked_at = -math.inf

    def wants(self, time: float) -> bool:
        """Whether a frame of that time would be looked at."""
        is_busy = self._is_unread or self._votes or self.attention.again_after < ROUTINE_LOOK
        return abs(time - self._checked_at) >= (_BETWEEN_FRAMES if is_busy else _BETWEEN_CALM_FRAMES)

    def feed(self, image: Image, time: float) -> Sight | None:
        if self._time is None or time < self._time:
            self._calm_at = time
            self._voted_at = self._seen_at = self._checked_at = -math.inf
        self.image, self._time = image, time
        if not self.wants(time):
            return None
        self._check(image, time)
        is_calm = time - self._gate.moved_at >= _SETTLING
        # A lull that is too short for a reading does not count, or a fidgeting table would never be read.
        self._calm_at = time if is_calm and not self._is_unread else self._calm_at
        if is_calm:
            is_due = self._is_unread or time - self._seen_at >= self._between_looks
        else:
            has_waited = time - self._calm_at >= _LONGEST_WAIT
            is_due = has_waited and time - self._seen_at >= min(_WHILE_RESTLESS, self.attention.again_after)
        if not is_due:
            self._votes.clear()
        elif time - self._voted_at >= _BETWEEN_VOTES and self._vote(image, time, is_calm):
            return self._sight(image, time, is_calm)
        return None

    def finish(self) -> Sight | None:
        """A film has ended: its last frame is read if it may show something new."""
        image, time = self.image, self._time
        if time is not None and time != self._checked_at:
            self._check(image, time)
        if time is None or not self._is_unread:
            return None
        self._vote(image, time, self._gate.moved_at < time)
        return replace(self._sight(image, time, True), time=None)

    @property
    def _between_looks(self) -> float:
        is_idle = self.attention.again_after >= ROUTINE_LOOK and not self._has_stirred
        return _IDLE_LOOK if is_idle else self.attention.again_after

    def _check(self, image: Image, time: float) -> None:
        self._gate.watched, self._checked_at = self.attention.tiles, time
        self._is_unread |= self._gate.has_moved(image, time)
        self._has_stirred |= self._gate.stirs_anywhere

    def _vote(self, image: Image, time: float, is_calm: bool) -> bool:
        """Returns whether that settles it: two readings in a row agree, or there are enough for a majority."""
        if is_calm and self._is_unread and not self._votes:
            self._composite.forget()  # a tile may have been exchanged
        reading = self._composite.add(self._detector.read_frame(image, self._highest), time)
        before = self._votes[-1] if self._votes else self._last
        self._votes.append((reading if is_calm else self._with_motion(reading), self._gate.to_picture))
        self._voted_at = time
        return len(self._votes) >= FRAMES or (before is not None and agree(self._as_now(*before), self._votes[-1][0]))

    def _sight(self, image: Image, time: float, is_calm: bool) -> Sight:
        reading = consensus([self._as_now(*vote) for vote in self._votes])
        self._votes, self._last, self._seen_at = [], (reading, self._gate.to_picture), time
        if is_calm:
            self._is_unread, self._calm_at = False, time
        self._has_stirred = False
        return Sight.of(reading, image, time, not is_calm and self._gate.stirring_share > _MUCH_OF_THE_PICTURE)

    def _as_now(self, reading: Reading, to_picture: Floats) -> Reading:
        motion = self._gate.to_picture @ np.linalg.pinv(to_picture)
        return replace(reading, tiles=tuple(tile.moved(motion) for tile in reading.tiles))

    def _with_motion(self, reading: Reading) -> Reading:
        moving = [index for index, tile in enumerate(reading.tiles) if self._gate.is_stirring(tile.outline)]
        tiles = (replace(tile, sure=tile.sure and index not in moving) for index, tile in enumerate(reading.tiles))
        doubts = (Doubt(DoubtKind.MOVING, (index,)) for index in moving)
        return Reading(reading.size, tuple(tiles), (*doubts, *reading.doubts))
