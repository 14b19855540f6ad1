"""A reading, laid on the table's plane. A point there is a complex number, in tile widths."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, halves_apart, is_inside, narrowest
from vision.reading import Point, Reading
from vision.table.viewpoint import Viewpoint, viewpoint_of

_LEAST_PIXELS = 8  # of a half, for a hand to be noticed there
_BEYOND_THE_AIM = 4  # tile widths, for a level camera
_A_ROW = 0.6  # how nearly on one line, from 0 to 1


@dataclass(frozen=True)
class Tabletop:
    """Where the tiles of a reading lie on the table. A tile is known by its index in the reading."""

    reading: Reading  # with at least one tile

    @cached_property
    def view(self) -> Viewpoint:
        """How the camera sees the table's plane."""
        tiles = self.reading.tiles
        flat = [tile for tile in tiles if not tile.is_standing] or tiles
        return viewpoint_of(np.array([tile.corners for tile in flat]), self.reading.size)

    @cached_property
    def outlines(self) -> Floats:
        """The corners of every tile, as pairs of real numbers: tiles x 4 x 2."""
        return self.view.on_table(np.array([tile.corners for tile in self.reading.tiles]))

    @cached_property
    def centres(self) -> Floats:
        """The middle of each tile."""
        return np.asarray(self.outlines.mean(1) @ (1, 1j))

    @cached_property
    def halves(self) -> Floats:
        """The middle of every half: tiles x 2."""
        along = axes(self.outlines)[0] @ (1, 1j)
        return np.asarray(self.centres[:, None] + along[:, None] * (-0.5, 0.5))

    @cached_property
    def distances(self) -> Floats:
        """The distance between the nearest halves of every two tiles: tiles x tiles."""
        return halves_apart(self.outlines)

    @cached_property
    def framed_middle(self) -> complex:
        """The table's middle, if it is framed evenly. The far side looks smaller, so that is beyond the picture's."""
        width, height = self.reading.size
        aim = self.at((width / 2, height / 2))
        from_the_camera = math.hypot(abs(aim), self.view.height)
        return aim * (1 + _BEYOND_THE_AIM / from_the_camera)

    def at(self, pixel: Point) -> complex:
        """The point of the table that shows at this pixel."""
        return complex(*self.view.on_table(np.array([pixel]))[0])

    def in_picture(self, points: Floats) -> Floats:
        """The pixels at which these points show: ... x 2."""
        return self.view.in_picture(np.stack([points.real, points.imag], -1))

    def middle_of(self, tiles: Collection[int]) -> complex:
        """The middle of the box that holds the centres of these tiles."""
        centres = self.centres[list(tiles)]
        xs, ys = centres.real, centres.imag
        return complex(xs.min() + xs.max(), ys.min() + ys.max()) / 2

    def row_of(self, tiles: Sequence[int]) -> complex:
        """The square of the direction in which these tiles follow each other, or 0 where they make no row."""
        centres = self.centres[list(tiles)]
        offsets = centres - centres.mean()
        # Squaring doubles each angle, so offsets to either side add up where they would cancel.
        along = complex((offsets**2).sum())
        if_on_one_line = (np.abs(offsets) ** 2).sum()
        is_a_row = abs(along) > _A_ROW * if_on_one_line + 1e-9
        return along / abs(along) if is_a_row else 0

    def distance(self, point: complex, tiles: Sequence[int]) -> float:
        """The distance from a point to the nearest half of these tiles; infinite if there are none."""
        return float(np.abs(self.halves[list(tiles)] - point).min(initial=np.inf))

    def gap_between(self, tiles: Sequence[int], others: Sequence[int]) -> float:
        """The distance between the nearest halves of two groups of tiles."""
        return float(self.distances[np.ix_(tiles, others)].min())

    def is_seen(self, points: Floats) -> Floats:
        """Whether a tile at each of these points would show, and be large enough to notice."""
        pixels = self.in_picture(points)
        is_in_view = np.any([is_inside(pixels, np.array(frame)) for frame in self.reading.frames], axis=0)
        is_large_enough = narrowest(self.view.tiles_at(pixels)) > _LEAST_PIXELS
        return np.asarray(is_in_view & is_large_enough)
