"""Passes of the finder over the picture as it is, not straightened.

A scout is a cheap pass over the whole picture, which learns how large the tiles are.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Floats
from vision.detection.finder import BEST_HALF, LIKELY_HEAT, PLAIN_HEAT, SHOWS, FinderPass, run_finder
from vision.detection.networks.pyramid import Box, Pyramid
from vision.detection.networks.runtime import Network
from vision.geometry import distances, half_size, transformed

# The picture's side in each scout, in pixels. Together the scouts cover halves of 1% to 80% of it.
_COARSE_SCOUT = 60
_FIRST_SCOUT = 160
FINE_SCOUT = 384
_LAST_SCOUT = 800  # which no pass of this file exceeds
_MOST_ZOOM = 1.5  # of the last scout, on a small picture

# Logarithms of the ratio of two sizes.
_SAME_SIZE = 0.17  # within which one pass serves both
_SAME_SET = 0.45  # within which two outlines vote for each other's size

_CLOSER = 1.35  # the zoom of a second pass, against the best one
_SECOND_PASS_MARGIN = 1.7  # halves around the signs, so that the whole of their tile is seen
_WORTH_A_SECOND_PASS = 0.2  # the area of a patch of signs, in halves


@dataclass(frozen=True)
class Scouting:
    """The finder, set to work on one picture."""

    network: Network
    pyramid: Pyramid

    def first_scouts(self) -> list[FinderPass]:
        """As few scouts as will do, the finest last."""
        first = self._scout(_FIRST_SCOUT)
        sizes = half_size(first.plain) * _FIRST_SCOUT / self.pyramid.side
        if len(sizes) < 2:  # one alone could be held up before a table
            return [first, self._scout(_COARSE_SCOUT), self._scout(FINE_SCOUT)]
        if sizes.min() < BEST_HALF / 2:
            return [first, self._scout(FINE_SCOUT)]
        return [first]

    def last_scouts(self) -> list[FinderPass]:
        """A scout for very small tiles, or none if the fine scout has seen all the picture's pixels."""
        if self.pyramid.side <= FINE_SCOUT:
            return []
        return [self.over(self.pyramid.whole, min(_MOST_ZOOM, _LAST_SCOUT / self.pyramid.side))]

    def side_for(self, half: float) -> float:
        """The picture's side in pixels, at the zoom at which the finder sees tiles of this half best."""
        return self.pyramid.side * BEST_HALF / half

    def after(self, scouts: list[FinderPass], half: float | None) -> FinderPass:
        """One pass at the best size for this half, with the tiles that only a scout saw.

        A tile much nearer or farther than the rest shows only at another size, and so, by chance, may any tile.
        """
        finder_pass = self._at_the_best_size(scouts, half)
        for scout in scouts:
            least_heat = np.where(have_the_size(scout.outlines, half), LIKELY_HEAT, PLAIN_HEAT)
            finder_pass = finder_pass.with_outlines_of(scout.only(scout.heat > least_heat))
        return finder_pass

    def with_second_passes(self, finder_pass: FinderPass, half: float, most: int) -> FinderPass:
        """Passes again, closer and mirrored, where a tile may be and none is plain. A likeness seldom outlasts both."""
        maps = finder_pass.maps.copy()
        plain = finder_pass.plain
        cell = finder_pass.cell_to_picture[0, 0]  # pixels
        for cells in finder_pass.unexplained_patches(plain)[:most]:
            spots = transformed(cells, finder_pass.cell_to_picture)
            if len(plain):
                nearest_two = np.argsort(np.linalg.norm(plain.mean(1) - spots.mean(0), axis=1))[:2]
                half = float(half_size(plain[nearest_two]).mean())
            if len(cells) * (cell / half) ** 2 <= _WORTH_A_SECOND_PASS:
                continue
            box = self.pyramid.around(spots, _SECOND_PASS_MARGIN * half)
            second = self.over(box, _CLOSER * BEST_HALF / half, mirrored=True)
            columns, rows = cells.T
            maps[rows, columns] = (maps[rows, columns] + second.maps_at(spots)) / 2
            is_on_the_patch = distances(second.outlines.mean(1), spots).min(1) < half / 2
            finder_pass = finder_pass.with_outlines_of(second.only(is_on_the_patch))
        return replace(finder_pass, maps=maps)

    def over(self, box: Box, zoom: float, *, mirrored: bool = False) -> FinderPass:
        """One pass over a box of the picture. Mirroring, unlike turning, keeps standing tiles upright."""
        left, top, right, bottom = box
        side = math.sqrt(max(1, (right - left) * (bottom - top)))
        image, to_picture = self.pyramid.region(box, min(zoom, _LAST_SCOUT / side))
        if mirrored:
            mirror = [[-1, 0, image.shape[1] - 1], [0, 1, 0], [0, 0, 1]]
            return run_finder(self.network, image[:, ::-1], to_picture @ mirror)
        return run_finder(self.network, image, to_picture)

    def _scout(self, side: int) -> FinderPass:
        return self.over(self.pyramid.whole, side / self.pyramid.side)

    def _at_the_best_size(self, scouts: list[FinderPass], half: float | None) -> FinderPass:
        """One pass over all that the scouts saw anything in. The finest scout serves, if it had the right size."""
        finest = scouts[-1]
        if not half or is_same_size(finest.best_half, half):
            return finest
        if self.side_for(half) < FINE_SCOUT:
            return self.over(self.pyramid.whole, BEST_HALF / half)
        corners = [scout.outlines.reshape(-1, 2) for scout in scouts]
        points = np.vstack([finest.points_with_signs(SHOWS / 2), *corners])
        return self.over(self.pyramid.around(points, 2 * half), BEST_HALF / half)


def is_same_size(half: float, other: float) -> bool:
    """Whether one pass serves for tiles of both sizes."""
    return abs(math.log(half / other)) < _SAME_SIZE


def is_same_set(half: float, other: float) -> bool:
    """Whether tiles of both sizes may lie on one table."""
    return abs(math.log(half / other)) < _SAME_SET


def have_the_size(outlines: Floats, half: float | None) -> Floats:
    """For each outline, whether its halves are about this large. None has the size if no size is known."""
    if not half:
        return np.zeros(len(outlines), bool)
    return np.asarray(np.abs(np.log(half_size(outlines) / half)) < _SAME_SIZE)


def typical_half(passes: list[FinderPass], least_heat: float = LIKELY_HEAT) -> float | None:
    """The size of half that most of the heat agrees on, in pixels, or None if no outline is so hot."""
    heats = np.concatenate([each.heat for each in passes])
    outlines = np.concatenate([each.outlines for each in passes])
    is_hot = heats > least_heat
    if not is_hot.any():
        return None
    log_sizes = np.log(half_size(outlines[is_hot]))
    weights = heats[is_hot] ** 4  # steep, so that one clear tile outvotes a cloth full of faint likenesses
    are_alike = np.abs(log_sizes[:, None] - log_sizes) < _SAME_SET
    votes = np.where(are_alike, weights, 0)  # outlines x voters
    winner = votes.sum(1).argmax()
    return float(np.exp(np.average(log_sizes, weights=votes[winner])))
