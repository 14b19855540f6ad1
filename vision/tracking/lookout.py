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
from vision.tracking.sight import AS_A_PHOTO, Sight

# All in seconds.
_SETTLING = 0.12  # without motion at the line, after which it is calm
_LONGEST_WAIT = 0.78  # for a table to come to rest; an arm that passes takes less
_LONGEST_HUNT = 1.5  # for the focus to come back
_WHILE_RESTLESS = 0.4  # between looks at frames that are blurred or in motion
_BETWEEN_FRAMES = 0.055  # a faster camera's other frames are passed over
_BETWEEN_CALM_FRAMES = 0.11
_SOON = 1.0  # while a look is asked for sooner than this, the table is not calm
SOONEST_LOOK = 0.12  # after the last, which bounds the cost of a table that is always in doubt
ROUTINE_LOOK = 4.0  # between looks at a table on which nothing moves near the line
_IDLE_LOOK = 20.0  # and at one on which nothing moves at all

_THUMBNAIL_SIDE = 192  # pixels
_MUCH_OF_THE_PICTURE = 0.25
_IN_MOTION = 0.6  # the weight of a frame in which something moves at the line

# A frame's sharpness falls from 1 to 0 between these multiples of the usual blur.
_SHARP = 1.35
_BLURRED = 2.0
_WORTH_READING = 0.5  # sharpness
_NEEDS_NO_SECOND_LOOK = 0.8  # sharpness
_HARMLESS_BLUR = 0.035  # tile widths
# The most that one look changes the usual blur, as a factor.
_FASTEST_FALL = 0.9
_RISE_WHILE_SHARP = 1.05
_RISE_WHILE_BLURRED = 1.2


@dataclass(frozen=True)
class Attention:
    """What the follower asks of the next look."""

    tiles: Sequence[Quad] = ()  # the line, as it lay in the last sight
    again_after: float = ROUTINE_LOOK


class Lookout:
    """Checks frames for motion, which is cheap, and runs the detector on those that are worth it."""

    def __init__(self, detector: Detector, highest: int | None = None) -> None:
        self.attention = Attention()  # replaced whole, from any thread
        self.image: Image = np.zeros(0)  # the latest frame
        self._detector = detector
        self._highest = highest
        self._gate = MotionGate()
        self._composite = Composite()
        self._arms = Arms()
        self._time: float | None = None  # of the latest frame
        self._checked_at = -math.inf
        self._read_at = -math.inf
        self._unread_since: float | None = None  # when something moved that no good frame has shown yet
        self._has_stirred = False  # anywhere in the picture, since the last sight
        self._usual_blur = math.inf
        self._blur = 0.0  # of the frame that was last checked
        self._sharpness = 1.0

    def wants(self, time: float) -> bool:
        """Whether a frame of that time would be looked at."""
        is_busy = self._unread_since is not None or self._arms.are_in_view or self.attention.again_after < _SOON
        between_frames = _BETWEEN_FRAMES if is_busy else _BETWEEN_CALM_FRAMES
        return abs(time - self._checked_at) >= between_frames

    def feed(self, image: Image, time: float) -> Sight | None:
        """Takes the next frame, and returns its sight if it was worth reading."""
        is_a_new_film = self._time is None or time < self._time
        if is_a_new_film:
            self._unread_since = self._gate.moved_at = time
            self._read_at = self._checked_at = -math.inf
        self.image, self._time = image, time
        if not self.wants(time):
            return None
        self._check(image, time)
        is_calm = time - self._gate.moved_at >= _SETTLING
        if not self._is_due(time, is_calm):
            return None
        return self._read(image, time, is_calm)

    def finish(self) -> Sight | None:
        """A film has ended: its last frame is read as a photo, if it may show something new."""
        image, time = self.image, self._time
        if time is None:
            return None
        if time != self._checked_at:
            self._check(image, time)
        may_show_news = self._unread_since is not None or self.attention.again_after <= 2 * SOONEST_LOOK
        if not may_show_news:
            return None
        sight = self._read(image, time, is_calm=self._gate.moved_at < time)
        return replace(sight, time=None, weight=AS_A_PHOTO * self._sharpness)

    def _check(self, image: Image, time: float) -> None:
        """Notes the motion, the arms and the sharpness of a frame."""
        now = Thumbnail(image, _THUMBNAIL_SIDE)
        gate, line = self._gate, self.attention.tiles
        has_moved = gate.has_moved(now, time, line)
        if has_moved and self._unread_since is None:
            self._unread_since = time
            self._composite.forget()  # a tile may have been exchanged
        self._arms.see(now, gate.to_picture, time, gate.stirs_anywhere)
        self._has_stirred |= gate.stirs_anywhere

        harmless_blur = _HARMLESS_BLUR * float(half_size(line[0])) * now.scale if line else 0.0
        times_the_usual = now.blur / max(self._usual_blur, harmless_blur, 1e-3)
        self._sharpness = float(np.interp(times_the_usual, (_SHARP, _BLURRED), (1, 0)))
        self._blur = now.blur
        self._checked_at = time

    def _is_due(self, time: float, is_calm: bool) -> bool:
        """Whether the frame that was just checked should be read."""
        asked = self.attention.again_after
        since_the_last = time - self._read_at
        is_sharp = self._sharpness > _WORTH_READING
        if self._unread_since is None:
            overdue = since_the_last - self._between_routine_looks(asked)
            return overdue >= (0 if is_sharp else _WHILE_RESTLESS)
        if is_calm and is_sharp:
            return since_the_last >= SOONEST_LOOK
        # A better frame is worth waiting for, but not for ever.
        if not is_sharp:
            longest_wait = _LONGEST_HUNT
        elif asked > SOONEST_LOOK:
            longest_wait = _LONGEST_WAIT
        else:
            longest_wait = 0.0
        has_waited = time - self._unread_since >= longest_wait
        between_looks = min(_WHILE_RESTLESS, max(asked, SOONEST_LOOK))
        return has_waited and since_the_last >= between_looks

    def _between_routine_looks(self, asked: float) -> float:
        """The seconds from one look to the next while nothing moves at the line."""
        # Far from the line, that may have been a draw, or a hand that was turned up.
        if self._arms.has_moved_something_since(self._read_at) and not self._arms.are_in_view:
            return SOONEST_LOOK
        if asked >= ROUTINE_LOOK and not self._has_stirred:
            return _IDLE_LOOK
        return max(asked, SOONEST_LOOK)

    def _read(self, image: Image, time: float, is_calm: bool) -> Sight:
        """Runs the detector on the frame that was last checked."""
        gate = self._gate
        reading = self._composite.add(self._detector.read_frame(image, self._highest), time)
        sight = replace(
            Sight.of(reading, image, time),
            weight=self._sharpness if is_calm else self._sharpness * _IN_MOTION,
            is_restless=not is_calm and gate.stirring_share > _MUCH_OF_THE_PICTURE,
            follows_motion=self._unread_since is not None,
            to_picture=gate.to_picture,
            reaches=self._arms.reaches(gate.to_picture),
        )
        if is_calm:
            shows_a_tile = any(tile.sure and not tile.is_standing for tile in reading.tiles)
            if shows_a_tile and self._blur:
                self._learn_the_blur()
            if self._sharpness > _NEEDS_NO_SECOND_LOOK:
                self._unread_since = None
        self._read_at = time
        self._has_stirred = False
        return sight

    def _learn_the_blur(self) -> None:
        """A blur that stays becomes the usual one, look by look: a sleeve's edge, or noise, can pass for sharpness."""
        usual = self._usual_blur
        if math.isinf(usual):
            self._usual_blur = self._blur
        else:
            fastest_rise = _RISE_WHILE_SHARP if self._sharpness == 1 else _RISE_WHILE_BLURRED
            self._usual_blur = float(np.clip(self._blur, _FASTEST_FALL * usual, fastest_rise * usual))
