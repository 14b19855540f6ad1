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
_SLOW_DEVICE = 2  # the pause after a reading is at least so many times as long as it took
_NEW_GROUND = 0.15  # of the frame's width, by which the camera moves before it is read again at once
_THUMBNAIL, _KEPT_SIDE, _PICTURE_SIDE = 200, 1000, 1280  # pixels
_MOST_PIECES = 20
_SAME_PIECE = 3.0  # tile widths between the middles of two frames
_MARGIN, _PIXELS = 4, 40  # of a pieced picture: tile widths around its tiles, and its pixels to a tile's width


@dataclass(frozen=True)
class Swept:
    """All that is gathered, as the reading of one picture: the frame that was last read, or else a pieced one."""

    reading: Reading
    from_table: Floats
    is_pieced: bool


class Sweep:
    def __init__(self, read: Callable[[Image], Reading]) -> None:
        self._read = read
        self._gathering, self._pieces = Gathering(), list[PlacedFrame]()
        self._first_view: Viewpoint | None = None  # whose plane is the table's
        self._thumbnail: Thumbnail | None = None
        self._step: Floats = np.eye(3)  # between the last two thumbnails
        self._to_table: Floats | None = None  # from the latest frame, as far as its motion could be followed
        self._read_at, self._pause, self._drift = -math.inf, _BETWEEN_READINGS, 0.0
        self._is_fresh = False
        self._lost_since: float | None = None
        self.swept = Swept(Reading((1, 1)), np.eye(3), False)

    @property
    def to_frame(self) -> Floats | None:
        """From the picture of `swept` to the latest frame."""
        if self._to_table is None or self._thumbnail is None:
            return None
        middle = np.divide(self._thumbnail.size, 2 * self._thumbnail.scale)
        matrix = np.linalg.inv(self.swept.from_table @ self._to_table)
        return facing(matrix, transformed(middle, self.swept.from_table @ self._to_table))

    def look(self, image: Image, time: float) -> bool:
        """Returns whether the frame was read, and so whether `swept` is new."""
        if self._is_fresh:
            self._pause = max(_BETWEEN_READINGS, _SLOW_DEVICE * min(1.0, time - self._read_at))
        self._follow(image)
        is_due = not 0 <= time - self._read_at < self._pause or self._drift > _NEW_GROUND or self._to_table is None
        self._is_fresh = is_due
        if is_due:
            self._read_at, self._drift = time, 0.0
            if self._lost_since is not None and time - self._lost_since > _LOST_FOR:
                self._start_over()
            has_a_place = self._add(image, self._read(image))
            self._lost_since = None if has_a_place else self._lost_since or time
        return is_due

    def finish(self, image: Image, reading: Reading) -> tuple[Image, Reading]:
        """With one last photo, which may be sharper and larger than the frames. Gives a picture, and its reading."""
        if not self._gathering.tiles:
            return image, reading
        self._follow(image, reading.size[0])
        if not self._add(image, reading) and len(reading.tiles) >= len(self._gathering.tiles):
            return image, reading
        swept = self._as_one(self._pieces[-1], may_be_the_frame=self._to_table is not None)
        if not swept.is_pieced:
            return image, swept.reading
        zoom = min(1, _PICTURE_SIDE / max(swept.reading.size))
        width, height = (max(1, round(side * zoom)) for side in swept.reading.size)
        return painted(self._pieces, np.diag([zoom, zoom, 1]) @ swept.from_table, (width, height)), swept.reading

    def _start_over(self) -> None:
        self._gathering, self._pieces, self._first_view = Gathering(), [], None

    def _follow(self, image: Image, full_width: int | None = None) -> None:
        before, now = self._thumbnail, Thumbnail(image, _THUMBNAIL, full_width)
        self._thumbnail = now
        if before is None or self._to_table is None:
            return
        step = camera_motion(before, now, self._step)
        if step is self._step:  # too little to follow
            self._to_table, self._step = None, np.eye(3)
            return
        middle = np.divide(now.size, 2)
        self._step, self._drift = step, self._drift + math.dist(transformed(middle, step), middle) / now.size[0]
        self._to_table = self._to_table @ np.linalg.inv(before.from_picture) @ np.linalg.inv(step) @ now.from_picture

    def _add(self, image: Image, reading: Reading) -> bool:
        """Returns whether the frame has found its place."""
        if not self._gathering.tiles:
            self._start_over()
        self._to_table = to_table = self._place_of(reading)
        if to_table is None or self._first_view is None:
            if not self._gathering.tiles:
                self.swept, self._to_table = Swept(reading, np.eye(3), False), np.eye(3)
            return not reading.tiles
        piece, earlier = PlacedFrame(shrunk(image, _KEPT_SIDE), reading.size, to_table), self._pieces
        self._gathering.add(_moved(reading, to_table), piece.shows, lambda at: any(each.shows(at) for each in earlier))
        others = [each for each in earlier if not _is_about_the_same(each, piece)]
        self._pieces = [*others[1 - _MOST_PIECES :], piece]
        self.swept = self._as_one(piece, may_be_the_frame=True)
        return True

    def _place_of(self, reading: Reading) -> Floats | None:
        """By the tiles that it shares with earlier frames; or else by how the camera has moved."""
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
            corners = outlines.reshape(-1, 2)
            guess = similarity(view.on_table(corners), transformed(corners, self._to_table), may_scale=False) @ guess
        found = register([tile.moved(guess) for tile in flat], [each.tile for each in self._gathering.tiles])
        if found.worth >= min(1.5, len(flat), len(self._gathering.tiles)):
            return found.matrix @ guess
        return None if self._to_table is None else guess

    def _as_one(self, piece: PlacedFrame, may_be_the_frame: bool) -> Swept:
        believed = [each.as_believed for each in self._gathering.tiles]
        if not believed:
            return Swept(Reading(piece.size, (), (Doubt(DoubtKind.NO_TILES),)), piece.to_frame, False)
        corners = np.array([each.tile.corners for each in believed]).reshape(-1, 2)
        centres = corners.reshape(-1, 4, 2).mean(1)
        pixels = transformed(centres, piece.to_frame)
        is_in_frame = is_ahead(centres, piece.to_frame).all() and ((pixels > 0) & (pixels < piece.size)).all()
        is_pieced = not (may_be_the_frame and is_in_frame)
        from_table, size = self._from_above(corners) if is_pieced else (piece.to_frame, piece.size)
        flaws = [replace(each.flaw, tiles=(index,)) for index, each in enumerate(believed) if each.flaw]
        spots = [spot for spot in self._gathering.spots if is_ahead(np.array(spot.at), from_table)]
        tiles = tuple(each.tile for each in believed)
        reading = _moved(Reading(size, tiles, (*flaws, *spots, *set_doubts(tiles, None))), from_table)
        own = () if is_pieced else Reading(size).frames
        return Swept(replace(reading, parts=own + footprints(self._pieces, from_table)), from_table, is_pieced)

    def _from_above(self, corners: Floats) -> tuple[Floats, tuple[int, int]]:
        """The matrix to a picture of these points, and its size. Where the sweep began is at its foot."""
        assert self._first_view
        down = self._first_view.towards_the_camera(complex(*(corners.min(0) + corners.max(0)) / 2))
        turn = _PIXELS * np.array([[down.imag, -down.real], [down.real, down.imag]])
        low = (corners @ turn.T).min(0) - _MARGIN * _PIXELS
        width, height = np.ceil((corners @ turn.T).max(0) + _MARGIN * _PIXELS - low).astype(int).tolist()
        return np.vstack([np.column_stack([turn, -low]), (0, 0, 1)]), (width, height)


def _is_about_the_same(earlier: PlacedFrame, piece: PlacedFrame) -> bool:
    """Whether the earlier frame has seen little that this one has not."""
    if not len(earlier.seen) or not len(piece.seen):
        return not len(earlier.seen)
    reach_before, reach_now = ([each.seen.min(0), each.seen.max(0)] for each in (earlier, piece))
    return bool(np.abs(np.subtract(reach_before, reach_now)).max() < _SAME_PIECE)


def _moved(reading: Reading, matrix: Floats) -> Reading:
    def moved(point: Point) -> Point:
        x, y = transformed(np.array(point), matrix).tolist()
        return (x, y)

    doubts = tuple(replace(doubt, at=doubt.at and moved(doubt.at)) for doubt in reading.doubts)
    return replace(reading, tiles=tuple(tile.moved(matrix) for tile in reading.tiles), doubts=doubts)
