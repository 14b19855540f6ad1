"""Frames in, sights out: decides when the table is worth reading, and says how good each reading's frame was."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Image, Quad
from vision.detection.detector import Detector
from vision.geometry import half_size
from vision.tracking.arms import Arms
from vision.tracking.composite import Composite
from vision.tracking.frames.motion import MotionGate
from vision.tracking.frames.steadying import Thumbnail
from vision.tracking.sight import Sight

# All in seconds.
_SETTLING = 0.12
_LONGEST_WAIT = 0.78  # for a table to come to rest; an arm that passes takes less
_LONGEST_HUNT = 1.5  # for the focus to come back
_WHILE_RESTLESS = 0.4
_BETWEEN_FRAMES, _BETWEEN_CALM_FRAMES = 0.055, 0.11  # a faster camera's other frames are passed over
SOONEST_LOOK = 0.12  # after the last, which bounds the cost of a table that is always in doubt
ROUTINE_LOOK = 4.0  # between looks at a table on which nothing moves near the line
_IDLE_LOOK = 20.0  # and at one on which nothing moves at all

_SIDE = 192
_MUCH_OF_THE_PICTURE = 0.25
_IN_MOTION = 0.6  # the weight of a frame in which something moves at the line
_SHARP, _BLURRED = 1.35, 2.0  # times the usual blur
_HARMLESS_BLUR = 0.035  # tile widths


@dataclass(frozen=True)
class Attention:
    """What the follower asks of the next look."""

    tiles: Sequence[Quad] = ()  # the line, as it lay in the last sight
    again_after: float = ROUTINE_LOOK


class Lookout:
    def __init__(self, detector: Detector, highest: int | None = None) -> None:
        self.attention = Attention()  # replaced whole, from any thread
        self._detector, self._highest = detector, highest
        self._gate, self._composite, self._arms = MotionGate(), Composite(), Arms()
        self.image: Image = np.zeros(0)  # the latest frame
        self._time: float | None = None
        self._unread_since: float | None = None  # when something moved that no good frame has shown yet
        self._has_stirred = False  # anywhere in the picture, since the last sight
        self._usual_blur, self._blur, self._sharpness = math.inf, 0.0, 1.0
        self._seen_at = self._checked_at = -math.inf

    def wants(self, time: float) -> bool:
        """Whether a frame of that time would be looked at."""
        is_busy = self._unread_since is not None or self._arms.are_in_view or self.attention.again_after < 1
        return abs(time - self._checked_at) >= (_BETWEEN_FRAMES if is_busy else _BETWEEN_CALM_FRAMES)

    def feed(self, image: Image, time: float) -> Sight | None:
        if self._time is None or time < self._time:
            self._unread_since, self._gate.moved_at = time, time
            self._seen_at = self._checked_at = -math.inf
        self.image, self._time = image, time
        if not self.wants(time):
            return None
        self._check(image, time)
        is_calm = time - self._gate.moved_at >= _SETTLING
        return self._sight(image, time, is_calm) if self._is_due(time, is_calm) else None

    def finish(self) -> Sight | None:
        """A film has ended: its last frame is read as a photo, if it may show something new."""
        image, time = self.image, self._time
        if time is not None and time != self._checked_at:
            self._check(image, time)
        if time is None or (self._unread_since is None and self.attention.again_after > SOONEST_LOOK):
            return None
        sight = self._sight(image, time, self._gate.moved_at < time)
        return replace(sight, time=None, weight=2 * self._sharpness)

    def _check(self, image: Image, time: float) -> None:
        now, gate, tiles = Thumbnail(image, _SIDE), self._gate, self.attention.tiles
        if gate.has_moved(now, time, tiles) and self._unread_since is None:
            self._unread_since = time
            self._composite.forget()  # a tile may have been exchanged
        self._arms.see(now, gate.to_picture, time, gate.stirs_anywhere)
        self._has_stirred |= gate.stirs_anywhere
        harmless = _HARMLESS_BLUR * float(half_size(tiles[0])) * now.scale if tiles else 0.0
        ratio = now.blur / max(self._usual_blur, harmless, 1e-3)
        self._sharpness = float(np.interp(ratio, (_SHARP, _BLURRED), (1, 0)))
        self._blur, self._checked_at = now.blur, time

    def _is_due(self, time: float, is_calm: bool) -> bool:
        asked, since_last = self.attention.again_after, time - self._seen_at
        if self._unread_since is None:
            # Far from the line, that may have been a draw, or a hand that was turned up.
            has_news = self._arms.has_moved_something_since(self._seen_at) and not self._arms.are_in_view
            asked = 0.0 if has_news else asked
            is_idle = asked >= ROUTINE_LOOK and not self._has_stirred
            overdue = since_last - (_IDLE_LOOK if is_idle else max(asked, SOONEST_LOOK))
            return overdue >= (0 if self._sharpness > 0.5 else _WHILE_RESTLESS)
        if is_calm and self._sharpness > 0.5:
            return since_last >= SOONEST_LOOK
        wait = _LONGEST_HUNT if self._sharpness <= 0.5 else 0 if asked <= SOONEST_LOOK else _LONGEST_WAIT
        has_waited = time - self._unread_since >= wait
        return has_waited and since_last >= min(_WHILE_RESTLESS, max(asked, SOONEST_LOOK))

    def _sight(self, image: Image, time: float, is_calm: bool) -> Sight:
        reading, gate = self._composite.add(self._detector.read_frame(image, self._highest), time), self._gate
        sight = replace(
            Sight.of(reading, image, time),
            weight=self._sharpness * (1 if is_calm else _IN_MOTION),
            is_restless=not is_calm and gate.stirring_share > _MUCH_OF_THE_PICTURE,
            follows_motion=self._unread_since is not None,
            to_picture=gate.to_picture,
            reaches=self._arms.reaches(gate.to_picture),
        )
        if is_calm:
            self._learn_the_blur(any(tile.sure and not tile.is_standing for tile in reading.tiles))
            self._unread_since = None if self._sharpness > 0.8 else self._unread_since
        self._seen_at, self._has_stirred = time, False
        return sight

    def _learn_the_blur(self, shows_a_tile: bool) -> None:
        """One that stays becomes the usual one, look by look: a sleeve's edge, or noise, can pass for sharpness."""
        usual, blur = self._usual_blur, self._blur
        if shows_a_tile and blur:
            rise = 1.05 if self._sharpness == 1 else 1.2
            self._usual_blur = blur if math.isinf(usual) else float(np.clip(blur, 0.9 * usual, rise * usual))
