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
    reading: Reading  # with at least one tile

    @cached_property
    def view(self) -> Viewpoint:
        tiles = self.reading.tiles
        flat = [tile for tile in tiles if not tile.is_standing] or tiles
        return viewpoint_of(np.array([tile.corners for tile in flat]), self.reading.size)

    @cached_property
    def outlines(self) -> Floats:
        return self.view.on_table(np.array([tile.corners for tile in self.reading.tiles]))

    @cached_property
    def centres(self) -> Floats:
        return np.asarray(self.outlines.mean(1) @ (1, 1j))

    @cached_property
    def halves(self) -> Floats:
        """The middles of each tile's two."""
        along = axes(self.outlines)[0] @ (1, 1j)
        return np.asarray(self.centres[:, None] + along[:, None] * (-0.5, 0.5))

    @cached_property
    def apart(self) -> Floats:
        return halves_apart(self.outlines)

    @cached_property
    def framed_middle(self) -> complex:
        """Of a table that is framed evenly. The far side looks smaller, so it is beyond the middle of the picture."""
        aim = self.at((self.reading.size[0] / 2, self.reading.size[1] / 2))
        return aim * (1 + _BEYOND_THE_AIM / math.hypot(abs(aim), self.view.height))

    def at(self, point: Point) -> complex:
        return complex(*self.view.on_table(np.array([point]))[0])

    def in_picture(self, places: Floats) -> Floats:
        return self.view.in_picture(np.stack([places.real, places.imag], -1))

    def middle_of(self, tiles: Collection[int]) -> complex:
        centres = self.centres[list(tiles)]
        return complex(centres.real.min() + centres.real.max(), centres.imag.min() + centres.imag.max()) / 2

    def row_of(self, tiles: Sequence[int]) -> complex:
        """The square of the direction in which these tiles follow each other, or 0 where they make no row."""
        offsets = self.centres[list(tiles)] - self.centres[list(tiles)].mean()
        along = complex((offsets**2).sum())
        return along / abs(along) if abs(along) > _A_ROW * (np.abs(offsets) ** 2).sum() + 1e-9 else 0

    def distance(self, place: complex, tiles: Sequence[int]) -> float:
        return float(np.abs(self.halves[list(tiles)] - place).min(initial=np.inf))

    def is_seen(self, places: Floats) -> Floats:
        """Whether a tile at each of these places would show, and be large enough to notice."""
        points = self.in_picture(places)
        is_in_view = np.any([is_inside(points, np.array(frame)) for frame in self.reading.frames], axis=0)
        return np.asarray(is_in_view & (narrowest(self.view.tiles_at(points)) > _LEAST_PIXELS))
