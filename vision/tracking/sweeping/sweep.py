"""Gathers what a viewfinder shows of a table, so that the phone can be moved over it, or tilted out of a glint.

Only some frames are read. In between, what is known moves with the picture, which costs a few milliseconds.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats, Image
from vision.detection.doubting.doubts import set_doubts
from vision.geometry import transformed
from vision.reading import Doubt, DoubtKind, Point, Reading
from vision.table.masking import shrunk
from vision.table.viewpoint import Viewpoint, viewpoint_of
from vision.tracking.frames.steadying import Thumbnail, camera_motion
from vision.tracking.registration import register, similarity
from vision.tracking.sweeping.gathering import Gathering
from vision.tracking.sweeping.mosaic import PlacedFrame, facing, footprints, is_ahead, painted

# Seconds.
_BETWEEN_READINGS = 0.5
_LOST_FOR = 3.0  # after which what was gathered is given up
_LONGEST_READING = 1.0  # a longer wait for the next frame is not the reading's doing
# Pixels.
_THUMBNAIL_SIDE = 200
_KEPT_SIDE = 1000  # of each frame that is kept
_PICTURE_SIDE = 1280  # of a pieced picture, as it is shown
_TILE_WIDTH = 40  # in a pieced picture, as it is read
# Tile widths.
_SAME_GROUND = 3.0  # between the bounds of what two frames have seen
_MARGIN = 4  # around the tiles of a pieced picture

_SLOW_DEVICE = 2  # the pause after a reading is at least so many times as long as it took
_NEW_GROUND = 0.15  # of the frame's width, by which the camera moves before it is read again at once
_MOST_FRAMES = 20
_SHARED_TILES = 1.5  # the worth of a registration that places a frame: more than one tile, which may be chance


@dataclass(frozen=True)
class SweptTable:
    """All that is gathered, as the reading of one picture: the frame that was last read, or else a pieced one."""

    reading: Reading
    from_table: Floats
    is_pieced: bool


class Sweep:
    """The frames of one viewfinder, gathered on the table's plane. `swept` is the result so far."""

    def __init__(self, read: Callable[[Image], Reading]) -> None:
        self._read = read
        self._gathering = Gathering()
        self._frames: list[PlacedFrame] = []
        self._first_view: Viewpoint | None = None  # whose plane is the table's
        self._thumbnail: Thumbnail | None = None
        self._step: Floats = np.eye(3)  # between the last two thumbnails
        self._to_table: Floats | None = None  # from the latest frame, as far as its motion could be followed
        self._read_at = -math.inf
        self._pause = _BETWEEN_READINGS
        self._drift = 0.0  # of the camera since the last reading, in frame widths
        self._has_just_read = False
        self._lost_since: float | None = None
        self.swept = SweptTable(Reading((1, 1)), np.eye(3), is_pieced=False)

    @property
    def to_frame(self) -> Floats | None:
        """The matrix from the picture of `swept` to the latest frame, or None while the camera's place is lost."""
        if self._to_table is None or self._thumbnail is None:
            return None
        middle = np.divide(self._thumbnail.size, 2 * self._thumbnail.scale)
        from_frame = self.swept.from_table @ self._to_table
        return facing(np.linalg.inv(from_frame), transformed(middle, from_frame))

    def look(self, image: Image, time: float) -> bool:
        """Takes the next frame. Returns whether it was read, and so whether `swept` is new."""
        since_the_reading = time - self._read_at
        if self._has_just_read:
            reading_took = min(_LONGEST_READING, since_the_reading)
            self._pause = max(_BETWEEN_READINGS, _SLOW_DEVICE * reading_took)
        self._follow(image)
        is_pausing = 0 <= since_the_reading < self._pause
        is_due = not is_pausing or self._drift > _NEW_GROUND or self._to_table is None
        self._has_just_read = is_due
        if is_due:
            self._read_and_add(image, time)
        return is_due

    def finish(self, image: Image, reading: Reading) -> tuple[Image, Reading]:
        """Adds one last photo, which may be sharper and larger than the frames. Gives a picture, and its reading."""
        if not self._gathering.tiles:
            return image, reading
        self._follow(image, reading.size[0])
        has_a_place = self._add(image, reading)
        if not has_a_place and len(reading.tiles) >= len(self._gathering.tiles):
            return image, reading
        swept = self._as_one(self._frames[-1], may_be_the_frame=self._to_table is not None)
        if not swept.is_pieced:
            return image, swept.reading
        zoom = min(1, _PICTURE_SIDE / max(swept.reading.size))
        width, height = (max(1, round(side * zoom)) for side in swept.reading.size)
        to_picture = np.diag([zoom, zoom, 1]) @ swept.from_table
        return painted(self._frames, to_picture, (width, height)), swept.reading

    def _read_and_add(self, image: Image, time: float) -> None:
        self._read_at = time
        self._drift = 0.0
        if self._lost_since is not None and time - self._lost_since > _LOST_FOR:
            self._start_over()
        has_a_place = self._add(image, self._read(image))
        if has_a_place:
            self._lost_since = None
        elif self._lost_since is None:
            self._lost_since = time

    def _start_over(self) -> None:
        self._gathering = Gathering()
        self._frames = []
        self._first_view = None

    def _follow(self, image: Image, full_width: int | None = None) -> None:
        """Moves the camera's place on the table by how this frame has moved from the last."""
        before = self._thumbnail
        now = self._thumbnail = Thumbnail(image, _THUMBNAIL_SIDE, full_width)
        if before is None or self._to_table is None:
            return
        step = camera_motion(before, now, guess=self._step)
        if step is self._step:  # the guess came back: there is too little to follow
            self._to_table = None
            self._step = np.eye(3)
            return
        self._step = step
        middle = np.divide(now.size, 2)
        self._drift += math.dist(transformed(middle, step), middle) / now.size[0]
        from_the_last_thumbnail = self._to_table @ np.linalg.inv(before.from_picture)
        self._to_table = from_the_last_thumbnail @ np.linalg.inv(step) @ now.from_picture

    def _add(self, image: Image, reading: Reading) -> bool:
        """Gathers a frame that was read. Returns False if it shows tiles, and cannot be given a place."""
        if not self._gathering.tiles:
            self._start_over()
        self._to_table = to_table = self._place_of(reading)
        if to_table is None or self._first_view is None:
            if not self._gathering.tiles:
                self.swept = SweptTable(reading, np.eye(3), is_pieced=False)
                self._to_table = np.eye(3)
            return not reading.tiles
        frame = PlacedFrame(shrunk(image, _KEPT_SIDE), reading.size, to_table)
        self._gathering.add(_moved(reading, to_table), frame.shows, self._was_seen)
        still_useful = [earlier for earlier in self._frames if not _is_about_the_same(earlier, frame)]
        self._frames = [*still_useful, frame][-_MOST_FRAMES:]
        self.swept = self._as_one(frame, may_be_the_frame=True)
        return True

    def _was_seen(self, point: Point) -> bool:
        return any(frame.shows(point) for frame in self._frames)

    def _place_of(self, reading: Reading) -> Floats | None:
        """The matrix from a frame to the table: by the tiles that it shares, or else by how the camera has moved."""
        flat = [tile for tile in reading.tiles if tile.sure and not tile.is_standing] or reading.tiles
        if not flat:
            return self._to_table if self._first_view else None
        outlines = np.array([tile.corners for tile in flat])
        view = viewpoint_of(outlines, reading.size)
        if self._first_view is None:
            self._first_view = view
            return view.to_table
        guess = view.to_table
        if self._to_table is not None:
            # The frame's own tiles give its tilt and its scale; the camera's motion, only its turn and its shift.
            corners = outlines.reshape(-1, 2)
            as_followed = transformed(corners, self._to_table)
            guess = similarity(view.on_table(corners), as_followed, may_scale=False) @ guess
        gathered = [each.tile for each in self._gathering.tiles]
        registration = register([tile.moved(guess) for tile in flat], gathered)
        if registration.worth >= min(_SHARED_TILES, len(flat), len(gathered)):
            return registration.matrix @ guess
        return None if self._to_table is None else guess

    def _as_one(self, frame: PlacedFrame, may_be_the_frame: bool) -> SweptTable:
        """All that is gathered, as a reading of this frame if it holds every tile, and else of a pieced picture."""
        believed = [each.as_believed for each in self._gathering.tiles]
        if not believed:
            return SweptTable(Reading(frame.size, (), (Doubt(DoubtKind.NO_TILES),)), frame.to_frame, is_pieced=False)
        tiles = tuple(each.tile for each in believed)
        outlines = np.array([tile.corners for tile in tiles])  # tiles x 4 x 2
        centres = outlines.mean(1)
        is_all_ahead = is_ahead(centres, frame.to_frame).all()
        holds_every_tile = is_all_ahead and frame.contains(transformed(centres, frame.to_frame))
        is_pieced = not (may_be_the_frame and holds_every_tile)
        if is_pieced:
            from_table, size = self._from_above(outlines.reshape(-1, 2))
            parts = footprints(self._frames, from_table)
        else:
            from_table, size = frame.to_frame, frame.size
            parts = Reading(size).frames + footprints(self._frames, from_table)
        flaws = [replace(each.flaw, tiles=(index,)) for index, each in enumerate(believed) if each.flaw]
        spots = [spot for spot in self._gathering.spots if is_ahead(np.array(spot.at), from_table)]
        on_the_table = Reading(size, tiles, (*flaws, *spots, *set_doubts(tiles, None)))
        return SweptTable(replace(_moved(on_the_table, from_table), parts=parts), from_table, is_pieced)

    def _from_above(self, corners: Floats) -> tuple[Floats, tuple[int, int]]:
        """The matrix to a picture of these points, and its size. Where the sweep began is at its foot."""
        assert self._first_view
        middle = complex(*(corners.min(0) + corners.max(0)) / 2)
        down = self._first_view.towards_the_camera(middle)
        turn = _TILE_WIDTH * np.array([[down.imag, -down.real], [down.real, down.imag]])
        turned = corners @ turn.T
        top_left = turned.min(0) - _MARGIN * _TILE_WIDTH
        bottom_right = turned.max(0) + _MARGIN * _TILE_WIDTH
        width, height = np.ceil(bottom_right - top_left).astype(int).tolist()
        matrix = np.vstack([np.column_stack([turn, -top_left]), (0, 0, 1)])
        return matrix, (width, height)


def _is_about_the_same(earlier: PlacedFrame, frame: PlacedFrame) -> bool:
    """Whether the earlier frame has seen little that this one has not."""
    if not len(earlier.seen):
        return True
    if not len(frame.seen):
        return False
    bounds_before, bounds_now = ([each.seen.min(0), each.seen.max(0)] for each in (earlier, frame))
    return bool(np.abs(np.subtract(bounds_before, bounds_now)).max() < _SAME_GROUND)


def _moved(reading: Reading, matrix: Floats) -> Reading:
    """The reading, with its tiles and the places of its doubts taken through a matrix."""

    def moved(doubt: Doubt) -> Doubt:
        if doubt.at is None:
            return doubt
        x, y = transformed(np.array(doubt.at), matrix).tolist()
        return replace(doubt, at=(x, y))

    tiles = tuple(tile.moved(matrix) for tile in reading.tiles)
    return replace(reading, tiles=tiles, doubts=tuple(map(moved, reading.doubts)))
