"""Of stage five: the places where a tile may lie that was not read. The finder suspects, and the inspector looks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.doubting.blanks import has_painted_bars, lone_slabs
from vision.detection.doubting.slivers import slivers
from vision.detection.finder import PIP_AREA, WITH_BEVEL, FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.score import BURNT_OUT, Scored, log_odds
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed
from vision.reading import Doubt, DoubtKind, Edge
from vision.table.viewpoint import THICKNESS

_LEAST_SIGN, _NEARLY_CHOSEN = 0.12, 0.4  # chances
_ON_A_READ_TILE = 3  # log-odds, against a cell that a known face or side explains
_INSPECTED, _NEAR_THE_TILES = 1.3, 6  # halves
_BY_ITS_FOOT = np.ones((7, 7), np.uint8)  # in the inspector's pixels: a tile's shadow, or the gap to the next
# The middles of the inspector's cells, in its input's pixels. Those at the rim see too little.
_CELLS = (np.mgrid[1:7, 1:7].T + 0.5) * tensors.PLACE_SIDE / tensors.PLACE_CELLS - 0.5


@dataclass(frozen=True)
class Places:
    inspector: Network
    pyramid: Pyramid
    look: FinderPass
    scored: Scored
    chosen: dict[int, bool]  # by candidate, whether it is sure

    def doubts(self, most: int, least: float, cut_edges: set[Edge | None]) -> list[Doubt]:
        """`cut_edges` are those of the picture that are already known to cut a tile."""
        found = list(self._inspected(most, least))
        if not self.chosen:
            return found
        chosen, scored = list(self.chosen), self.scored
        body = np.median(scored.colours[chosen, :, 0], axis=(0, 1))
        known = cut_edges | {doubt.edge for doubt in found}
        found += [each for each in slivers(self.pyramid, self._tiles, self._feet, body) if each.edge not in known]
        has_its_blank = not scored.chances[chosen].argmax(2).any(1).all()
        if not (found or has_its_blank or has_painted_bars(scored.candidates.crops[chosen], scored.colours[chosen])):
            found += lone_slabs(self.pyramid, self._tiles, body)
        return found

    @cached_property
    def _tiles(self) -> Floats:
        return np.asarray(self.scored.candidates.outlines[list(self.chosen)])

    @cached_property
    def _feet(self) -> Floats:
        """Where the chosen tiles meet the table. From a seat their sides show, which are no tiles lying under them."""
        view, is_flat = self.scored.candidates.view, self.scored.candidates.standing[list(self.chosen)] < 0.5
        if view is None:
            return self._tiles
        return np.where(is_flat[:, None, None], view.lowered(self._tiles, THICKNESS), self._tiles)

    def _inspected(self, most: int, least: float) -> Iterator[Doubt]:
        """The strongest signs are inspected, each for all that lies near it."""
        signs = self._signs()
        unexplained = cv2.blur(signs.max(0), (3, 3))
        for _ in range(most):
            if unexplained.max() < _LEAST_SIGN:
                return
            row, column = np.unravel_index(unexplained.argmax(), unexplained.shape)
            spot = transformed(np.array([column, row]), self.look.cell_to_picture)
            unread, cells, half = self._inspect(spot)
            is_near = self.look.is_within(_INSPECTED * half, spot)
            unexplained[is_near] = 0
            face, hidden, passed_over = signs[:, is_near].max(1)
            # The inspector sees closer and knows the set, so it counts for more than the finder.
            chance = tensors.sigmoid(0.6 * unread.max() + 0.4 * log_odds(max(face, hidden, passed_over)))
            if chance > least or passed_over > _NEARLY_CHOSEN:
                shown = np.clip(cells[unread > unread.max() - 1.5], 0, self.pyramid.whole[2:])
                unexplained[self.look.is_within(1.5 * _INSPECTED * half, shown.mean(0))] = 0
                edge, is_burnt = self.pyramid.edge_within(0.4 * half, shown), self.pyramid.at(shown).min(1) >= BURNT_OUT
                kind = DoubtKind.CUT_OFF if edge else DoubtKind.GLARE if is_burnt.mean() > 0.25 else DoubtKind.MISSED
                yield Doubt(
                    kind, at=tuple(shown.mean(0).tolist()), edge=edge, chance=max(float(chance), float(passed_over))
                )

    def _signs(self) -> Floats:
        """For each cell, the chances of a face, of a hidden tile and of a candidate that no chosen tile explains."""
        outlines, real = self.scored.candidates.outlines, self.scored.real
        faces, hidden, passed_over = np.pad(np.moveaxis(self.look.maps, 2, 0).copy(), ((0, 1), (0, 0), (0, 0)))
        for index in np.argsort(real):
            self.look.paint(passed_over, on_tile(outlines[index], PIP_AREA), float(real[index]))
        for outline in outlines[np.flatnonzero(self.scored.is_backs)]:
            for layer in (faces, hidden, passed_over):
                self.look.paint(layer, on_tile(outline, WITH_BEVEL), 0)
        for index, is_sure in self.chosen.items():
            whole = on_tile(outlines[index], WITH_BEVEL)
            self.look.paint(faces, whole, 0)
            self.look.paint(passed_over, whole, 0)
            # A tile under another may show only as a rim. One that is in doubt will be looked at anyway.
            self.look.paint(hidden, on_tile(outlines[index], PIP_AREA) if is_sure else whole, 0)
        if self.scored.candidates.view:
            for foot in self._feet:
                for layer in (faces, hidden):
                    self.look.paint(layer, foot, 0)
        return np.stack([faces, hidden, passed_over])

    def _inspect(self, at: Floats) -> tuple[Floats, Floats, float]:
        """The log-odds of an unread tile around the spot, where they apply, and the half of the nearest tiles."""
        outlines, colours = self.scored.candidates.outlines[list(self.chosen)], self.scored.colours[list(self.chosen)]
        half, apart = self.look.best_half, np.linalg.norm(outlines.mean(1) - at, axis=1)
        bodies, remoteness, nearest = self.pyramid.at(at + UNIT_TILE * half / 4), 1.0, np.argsort(apart)[:3]
        if self.chosen:
            half, bodies = float(np.median(half_size(outlines[nearest]))), colours[nearest, :, 0].reshape(-1, 3)
            remoteness = max(1, apart.min() / half / _NEAR_THE_TILES)  # tiles lie near tiles, and clutter anywhere
        to_image = tensors.place_to_image(at, half)
        view = tensors.place_view(self.pyramid, to_image, np.vstack([outlines, self._feet]), np.median(bodies, axis=0))[
            None
        ]
        unread = self.inspector(view)[0, 0, 1:-1, 1:-1]
        if -2 < unread.max() < 3:  # unsettled, so once more, mirrored
            unread = (unread + self.inspector(view[..., ::-1].copy())[0, 0, 1:-1, -2:0:-1]) / 2
        if self.scored.candidates.view:
            is_read = (
                cv2.dilate((view[0, 3] > 0).astype(np.uint8), _BY_ITS_FOOT)[*np.rint(_CELLS).astype(int).T[::-1]].T > 0
            )
            unread = np.where(is_read, unread - _ON_A_READ_TILE, unread)
        return unread - 1.5 * np.log(remoteness), transformed(_CELLS, to_image), half
