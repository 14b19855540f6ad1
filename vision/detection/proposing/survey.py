"""Of stage one: looks over the table's whole plane, wherever anything shows, at the size that a tile has there.

From a seat, the far tiles are a third the size of the near ones, and squashed. No single look finds both.
"""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.finder import BEST_HALF, LIKELY_HEAT, PLAIN_HEAT, SHOWS, WITH_BEVEL, FinderPass, look_at
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.proposing.marks import Marks, Patch
from vision.geometry import axes, half_size, narrowest, on_tile
from vision.table.viewpoint import Viewpoint, viewpoint_of

# Tile widths.
_REACH = 50  # from the tiles that are known; farther than any table goes
_MARGIN = 1.7  # around a mark, so that the whole of its tile is in the look
_WIDE_MARGIN = 4  # in a close-up, where it costs little: room for two more tiles
_SMALLEST_HALF = 5  # pixels, in the direction of foreshortening
_TWO_TILES = 1.6  # an outline's size on the plane
_MOST_ZOOM, _MOST_STRETCH = 2, 1.5
_WELL_SEEN = (0.72, 1.45)  # a half's size in a look, against the size that the finder sees best
_SQUASHED = 0.85  # a half's narrowest extent against its mean one, seen from about 45 degrees
_MOST_PIXELS = 1_100_000  # of all looks at the plane together; on a patterned cloth, they are then made smaller
_WITH_SIDES = WITH_BEVEL * 1.25
_SMALL_THING_HEAT, _FARTHER = 0.62, 3  # the most; and in halves up the picture
_PATCH_IN_HALVES = 1.7  # the thickness of the marks of a row of tiles


@dataclass(frozen=True)
class Survey:
    network: Network
    pyramid: Pyramid
    marks: Marks

    def viewpoint(self, flat: Floats) -> Viewpoint:
        return viewpoint_of(flat, self.pyramid.whole[2:])

    def of_the_plane(
        self, view: Viewpoint, flat: Floats, look: FinderPass, is_trusted: bool = False
    ) -> list[FinderPass]:
        """Each part of the table, as if from above. The `flat` tiles are known, and the look has signs of others.

        If that look `is_trusted`, and saw every part well, there is no need for more.
        """
        patches = [patch.points for patch in self.marks.patches(flat)]
        points = np.vstack([*patches, look.signs(SHOWS), flat.reshape(-1, 2)])
        places, tiles = view.on_table(points), view.tiles_at(points)
        is_in_reach = np.linalg.norm(places - view.on_table(flat.mean(1)).mean(0), axis=1) < _REACH
        is_legible = narrowest(tiles) > _SMALLEST_HALF
        is_wanted = is_in_reach & is_legible
        if is_trusted and _is_well_seen(tiles[is_wanted], look).all():
            return []
        boxes = _boxes(places[is_wanted], _WIDE_MARGIN if is_trusted else _MARGIN)
        area = sum(float(np.prod(high - low)) for low, high in boxes)
        zoom = min(BEST_HALF, (_MOST_PIXELS / max(1, area)) ** 0.5)
        stretch = math.inf if is_trusted else _MOST_STRETCH  # the trusted look has seen the tiles as they are
        return [self._from_above(view, low, high, zoom, stretch) for low, high in boxes]

    def with_small_things(self, look: FinderPass, most: int) -> FinderPass:
        """Print on a tin is small too. So they are never as hot as the first tiles, which speak for the set."""
        for other in self.of_small_things(look, most):
            look = look.with_tiles_of(replace(other, heat=np.minimum(other.heat, _SMALL_THING_HEAT)), PLAIN_HEAT)
        return look

    def of_small_things(self, look: FinderPass, most: int) -> list[FinderPass]:
        """Each patch that no tile explains and that is too small for one, as if it were a row of smaller tiles."""
        plain = look.outlines[look.heat > PLAIN_HEAT]
        explained = [on_tile(outline, _WITH_SIDES) for outline in look.outlines[look.heat > LIKELY_HEAT]]
        patches = self.marks.patches(plain, explained)
        small = [patch for patch in patches if self._may_be_smaller_tiles(patch, plain)]
        return [self._at_its_own_size(patch) for patch in small[:most]]

    def _may_be_smaller_tiles(self, patch: Patch, plain: Floats) -> bool:
        half = patch.thickness / _PATCH_IN_HALVES
        if len(patch.points) < 3 or half < _SMALLEST_HALF:
            return False
        if not len(plain):
            return True
        nearest = plain[np.linalg.norm(plain.mean(1) - patch.points.mean(0), axis=1).argmin()]
        is_farther = patch.points[:, 1].mean() < nearest[:, 1].mean() - _FARTHER * half_size(nearest)
        return bool((0.2 if is_farther else 0.6) < half / half_size(nearest) < 0.9)

    def _at_its_own_size(self, patch: Patch) -> FinderPass:
        """A patch may be several rows, and then its tiles are smaller than it first seems."""
        look = self._at_the_size(patch, patch.thickness / _PATCH_IN_HALVES)
        if not (is_likely := look.heat > LIKELY_HEAT).any():
            return look
        half = float(np.median(half_size(look.outlines[is_likely])))
        if half < _WELL_SEEN[0] * look.best_half:
            return self._at_the_size(patch, half)
        return look if (look.heat > PLAIN_HEAT).any() else self._at_the_size(patch, look.best_half / 2)

    def _at_the_size(self, patch: Patch, half: float) -> FinderPass:
        box = self.pyramid.around(patch.points, 2 * half)
        return look_at(self.network, *self.pyramid.region(box, min(BEST_HALF / half, _MOST_ZOOM)))

    def _from_above(self, view: Viewpoint, low: Floats, high: Floats, zoom: float, most_stretch: float) -> FinderPass:
        """Straightened all the way, a far tile's side would be as wide as its face. So some squash may be left."""
        tile = view.tiles_at(view.in_picture((low + high)[None] / 2))[0]
        across, down = np.linalg.norm(axes(tile), axis=1)
        squash = min(1, down / across * most_stretch)
        zooms = zoom * np.array([squash**-0.5, squash**0.5])
        to_picture = view.to_picture @ [[1 / zooms[0], 0, low[0]], [0, 1 / zooms[1], low[1]], [0, 0, 1]]
        image, to_level = self.pyramid.seen_through(to_picture, float(half_size(tile)) / zoom)
        flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, np.ceil((high - low) * zooms).astype(int).tolist()
        above = cv2.warpPerspective(image, to_level, size, flags=flags, borderValue=self.pyramid.mean_colour)
        look = look_at(self.network, above, to_picture)
        # Two far tiles, side by side, may pass for one. That must not keep either from a closer look.
        is_too_large = view.sizes(look.outlines) > _TWO_TILES
        look = replace(look, heat=np.where(is_too_large, np.minimum(look.heat, LIKELY_HEAT), look.heat))
        centres = look.outlines.mean(1)
        return look.only(((centres > 0) & (centres < self.pyramid.whole[2:])).all(1))


def _is_well_seen(tiles: Floats, look: FinderPass) -> Floats:
    sizes = half_size(tiles)
    has_the_size = (sizes > _WELL_SEEN[0] * look.best_half) & (sizes < _WELL_SEEN[1] * look.best_half)
    return np.asarray(has_the_size & (narrowest(tiles) > _SQUASHED * sizes) & look.reaches(tiles.mean(1)))


def _boxes(places: Floats, margin: float) -> list[tuple[Floats, Floats]]:
    """The low and the high corner of rectangles that cover these places with a margin, and do not overlap."""
    if not len(places):
        return []
    origin = places.min(0)
    columns, rows = np.rint(places - origin).astype(int).T
    grid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    grid[rows, columns] = 1
    labels = cv2.connectedComponents(cv2.dilate(grid, np.ones((3, 3), np.uint8)))[1][rows, columns]
    boxes: list[tuple[Floats, Floats]] = []
    for label in np.unique(labels):
        low, high = places[labels == label].min(0) - margin, places[labels == label].max(0) + margin
        while overlaps := [at for at, box in enumerate(boxes) if (low < box[1]).all() and (box[0] < high).all()]:
            other_low, other_high = boxes.pop(overlaps[0])
            low, high = np.minimum(low, other_low), np.maximum(high, other_high)
        boxes.append((low, high))
    return boxes
