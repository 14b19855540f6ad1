"""Passes of the finder over the table's whole plane, wherever anything shows, at the size that a tile has there.

From a seat, the far tiles are a third the size of the near ones, and squashed. No single pass finds both.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.finder import BEST_HALF, LIKELY_HEAT, PLAIN_HEAT, SHOWS, WITH_BEVEL, FinderPass, run_finder
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.proposing.marks import Marks, Patch, labels_of_neighbours
from vision.geometry import axes, half_size, narrowest, on_tile
from vision.table.viewpoint import Viewpoint, viewpoint_of

# Tile widths.
_REACH = 50  # from the tiles that are known; farther than any table goes
_MARGIN = 1.7  # around a mark, so that the whole of its tile is in the pass
_WIDE_MARGIN = 4  # in a close-up, where it costs little: room for two more tiles
_TWO_TILES = 1.6  # an outline's size on the plane, beyond which it holds more than one tile
_PATCH_IN_HALVES = 1.7  # the thickness of the marks of a row of tiles
_FARTHER = 3  # up the picture from a tile, beyond which another may be much smaller

_SMALLEST_HALF = 5  # pixels, in the direction of foreshortening; no pip shows in less
_MOST_ZOOM = 2  # a greater one adds only blur
_MOST_STRETCH = 1.5  # of a far tile's depth; straightened all the way, its side would be as wide as its face
_SMALLEST_WELL_SEEN, _LARGEST_WELL_SEEN = 0.72, 1.45  # a half's size, against the size that a pass sees best
_SQUASHED = 0.85  # a half's narrowest extent against its mean one, seen from about 45 degrees
_MOST_PIXELS = 1_100_000  # of all passes over the plane together; on a patterned cloth, they are then made smaller
_WITH_SIDES = WITH_BEVEL * 1.25

_SMALL_THING_HEAT = 0.62  # the most: just plain
_FEWEST_CELLS = 3  # of a patch that may be tiles
# The size of the tiles that a patch may be, against that of the nearest plain tile.
_SMALLEST_FARTHER, _SMALLEST_BESIDE, _LARGEST_UNSEEN = 0.2, 0.6, 0.9


@dataclass(frozen=True)
class _Area:
    """A rectangle of the table, by two corners in tile widths."""

    low: Floats
    high: Floats

    @property
    def extent(self) -> Floats:
        return np.asarray(self.high - self.low)

    def overlaps(self, other: "_Area") -> bool:
        return bool((self.low < other.high).all() and (other.low < self.high).all())

    def joined(self, other: "_Area") -> "_Area":
        return _Area(np.minimum(self.low, other.low), np.maximum(self.high, other.high))


@dataclass(frozen=True)
class Survey:
    """The finder, set to work on the marks of one picture."""

    network: Network
    pyramid: Pyramid
    marks: Marks

    def viewpoint(self, flat: Floats) -> Viewpoint:
        return viewpoint_of(flat, self.pyramid.size)

    def of_the_plane(
        self, viewpoint: Viewpoint, flat: Floats, earlier: FinderPass, is_trusted: bool = False
    ) -> list[FinderPass]:
        """A pass over each part of the table that has marks, signs of the `earlier` pass or known `flat` tiles.

        Each sees its part as if from above. There are none if the earlier pass `is_trusted` and saw every part well.
        """
        marks = [patch.points for patch in self.marks.patches(flat)]
        points = np.vstack([*marks, earlier.points_with_signs(SHOWS), flat.reshape(-1, 2)])
        places = viewpoint.on_table(points)
        tiles_there = viewpoint.tiles_at(points)
        middle_of_the_known = viewpoint.on_table(flat.mean(1)).mean(0)
        is_in_reach = np.linalg.norm(places - middle_of_the_known, axis=1) < _REACH
        is_legible = narrowest(tiles_there) > _SMALLEST_HALF
        is_wanted = is_in_reach & is_legible
        if is_trusted and _is_well_seen(tiles_there[is_wanted], earlier).all():
            return []
        areas = _areas_around(places[is_wanted], _WIDE_MARGIN if is_trusted else _MARGIN)
        total_area = sum(float(np.prod(area.extent)) for area in areas)
        half = min(BEST_HALF, (_MOST_PIXELS / max(1, total_area)) ** 0.5)
        most_stretch = math.inf if is_trusted else _MOST_STRETCH  # the trusted pass has seen the tiles as they are
        return [self._from_above(viewpoint, area, half, most_stretch) for area in areas]

    def with_small_things(self, finder_pass: FinderPass, most: int) -> FinderPass:
        """The pass with any smaller tiles added.

        Print on a tin is small too. So they are never as hot as the first tiles, which speak for the set.
        """
        for small in self.of_small_things(finder_pass, most):
            cooled = replace(small, heat=np.minimum(small.heat, _SMALL_THING_HEAT))
            finder_pass = finder_pass.with_tiles_of(cooled, PLAIN_HEAT)
        return finder_pass

    def of_small_things(self, earlier: FinderPass, most: int) -> list[FinderPass]:
        """A pass over each patch that no tile explains and that is too small for one, as if it were smaller tiles."""
        plain = earlier.plain
        explained = [on_tile(outline, _WITH_SIDES) for outline in earlier.likely]
        patches = self.marks.patches(plain, explained)
        small = [patch for patch in patches if _may_be_smaller_tiles(patch, plain)]
        return [self._at_its_own_size(patch) for patch in small[:most]]

    def _at_its_own_size(self, patch: Patch) -> FinderPass:
        """A pass over a patch as one row of tiles, or a closer one if it turns out to be several rows."""
        as_one_row = self._at_the_size(patch, patch.thickness / _PATCH_IN_HALVES)
        if not len(as_one_row.likely):
            return as_one_row
        half = float(np.median(half_size(as_one_row.likely)))
        if half < _SMALLEST_WELL_SEEN * as_one_row.best_half:
            return self._at_the_size(patch, half)
        if not len(as_one_row.plain):
            return self._at_the_size(patch, as_one_row.best_half / 2)
        return as_one_row

    def _at_the_size(self, patch: Patch, half: float) -> FinderPass:
        box = self.pyramid.around(patch.points, 2 * half)
        image, to_picture = self.pyramid.region(box, min(BEST_HALF / half, _MOST_ZOOM))
        return run_finder(self.network, image, to_picture)

    def _from_above(self, viewpoint: Viewpoint, area: _Area, half: float, most_stretch: float) -> FinderPass:
        """A pass over an area of the table, straightened to `half` pixels a half, with some squash left if need be."""
        middle = (area.low + area.high) / 2
        (tile_there,) = viewpoint.tiles_at(viewpoint.in_picture(middle[None]))
        across, down = np.linalg.norm(axes(tile_there), axis=1)
        squash_left = min(1, down / across * most_stretch)
        zooms = half * np.array([squash_left**-0.5, squash_left**0.5])  # pixels to a tile width, across and down
        to_table = [[1 / zooms[0], 0, area.low[0]], [0, 1 / zooms[1], area.low[1]], [0, 0, 1]]
        to_picture = viewpoint.to_picture @ to_table
        level, to_level = self.pyramid.seen_through(to_picture, float(half_size(tile_there)) / half)
        size = np.ceil(area.extent * zooms).astype(int).tolist()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        straightened = cv2.warpPerspective(level, to_level, size, flags=flags, borderValue=self.pyramid.mean_colour)
        finder_pass = run_finder(self.network, straightened, to_picture)
        # Two far tiles, side by side, may pass for one. That must not keep either from a second pass.
        is_too_large = viewpoint.sizes(finder_pass.outlines) > _TWO_TILES
        heat = np.where(is_too_large, np.minimum(finder_pass.heat, LIKELY_HEAT), finder_pass.heat)
        centres = finder_pass.outlines.mean(1)
        is_in_the_picture = ((centres > 0) & (centres < self.pyramid.size)).all(1)
        return replace(finder_pass, heat=heat).only(is_in_the_picture)


def _may_be_smaller_tiles(patch: Patch, plain: Floats) -> bool:
    """Whether a patch could be a row of tiles that are too small for the pass that found the `plain` ones."""
    half = patch.thickness / _PATCH_IN_HALVES
    if len(patch.points) < _FEWEST_CELLS or half < _SMALLEST_HALF:
        return False
    if not len(plain):
        return True
    nearest = plain[np.linalg.norm(plain.mean(1) - patch.points.mean(0), axis=1).argmin()]
    is_farther = patch.points[:, 1].mean() < nearest[:, 1].mean() - _FARTHER * half_size(nearest)
    smallest = _SMALLEST_FARTHER if is_farther else _SMALLEST_BESIDE
    return bool(smallest < half / half_size(nearest) < _LARGEST_UNSEEN)


def _is_well_seen(tiles: Floats, finder_pass: FinderPass) -> Floats:
    """For each outline, whether the pass would have found a tile that had it."""
    sizes = half_size(tiles)
    is_large_enough = sizes > _SMALLEST_WELL_SEEN * finder_pass.best_half
    is_small_enough = sizes < _LARGEST_WELL_SEEN * finder_pass.best_half
    is_square_enough = narrowest(tiles) > _SQUASHED * sizes
    return np.asarray(is_large_enough & is_small_enough & is_square_enough & finder_pass.reaches(tiles.mean(1)))


def _areas_around(places: Floats, margin: float) -> list[_Area]:
    """Rectangles that cover these places of the table with a margin, and do not overlap."""
    if not len(places):
        return []
    columns, rows = np.rint(places - places.min(0)).astype(int).T
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)  # a cell to a tile width
    grid[rows, columns] = 1
    labels = labels_of_neighbours(grid)[rows, columns]
    areas: list[_Area] = []
    for label in np.unique(labels):
        group = places[labels == label]
        _absorb(areas, _Area(group.min(0) - margin, group.max(0) + margin))
    return areas


def _absorb(areas: list[_Area], new: _Area) -> None:
    """Adds an area to the list, joined with all that it overlaps or comes to overlap."""
    for index, area in enumerate(areas):
        if new.overlaps(area):
            del areas[index]
            _absorb(areas, new.joined(area))
            return
    areas.append(new)
