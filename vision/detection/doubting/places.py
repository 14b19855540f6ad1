"""The places where a tile may lie that was not read. The finder suspects, and the inspector looks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.doubting.blanks import has_painted_bars, lone_slab_doubts
from vision.detection.doubting.scraps import scrap_doubts
from vision.detection.doubting.slivers import sliver_doubts
from vision.detection.effort import Effort
from vision.detection.evidence.blemishes import BURNT_OUT
from vision.detection.finder import FACES, HIDDEN_TILES, PIP_AREA, WITH_BEVEL, FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.score import Scored
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed
from vision.reading import Doubt, DoubtKind, Edge
from vision.table.viewpoint import THICKNESS

# Chances.
_LEAST_SIGN = 0.12  # that is worth an inspection
_NEARLY_CHOSEN = 0.4  # of a candidate that was passed over, which is a doubt whatever the inspector says
# Log-odds.
_ON_A_READ_TILE = 3  # against a cell that a known face or side explains
_SURELY_NONE, _SURELY_ONE = -2, 3  # between which the inspector looks again
_NEARLY_AS_STRONG = 1.5  # below the strongest cell, within which others show the same tile
_PER_REMOTENESS = 1.5  # against a far place, for each factor of e: tiles lie near tiles, and clutter anywhere
# Halves.
_INSPECTED = 1.3  # around a spot, which one inspection answers for
_ONE_DOUBT = 1.5 * _INSPECTED  # around a doubt, within which a second would be about the same tile
_NEAR_THE_TILES = 6  # within which a place is not remote
_AT_THE_EDGE = 0.4

_INSPECTOR_WEIGHT, _FINDER_WEIGHT = 0.6, 0.4  # the inspector sees closer and knows the set
_MOSTLY_GLARE = 0.25  # the share of a place that is burnt out, from which its doubt is put down to glare
_UNCROWDED = 6  # pips, which leave most of a half bare
_NEIGHBOURS = 3  # the nearest tiles, which say how large a tile is at a place and what colour it has there
_BY_ITS_FOOT = np.ones((7, 7), np.uint8)  # in the inspector's pixels: a tile's shadow, or the gap to the next
# The middles of the inspector's cells in its input's pixels: 6 rows x 6 columns x 2. Those at the rim see too little.
_CELLS = (np.mgrid[1:7, 1:7].T + 0.5) * tensors.PLACE_SIDE / tensors.PLACE_CELLS - 0.5
_CELL_COLUMNS, _CELL_ROWS = np.moveaxis(np.rint(_CELLS).astype(int), 2, 0)


@dataclass(frozen=True)
class _Inspection:
    """What the inspector saw around one spot."""

    unread: Floats  # for each of its cells, the log-odds of a tile that was not read
    cells: Floats  # their middles, in the picture
    half: float  # the size of the tiles there, in pixels


@dataclass(frozen=True)
class UnreadPlaces:
    """Searches one picture for tiles besides the chosen ones."""

    inspector: Network
    pyramid: Pyramid
    finder_pass: FinderPass
    scored: Scored
    chosen: list[int]  # indexes of candidates
    sure: set[int]  # those of them that are sure

    def doubts(self, effort: Effort, least_chance: float, cut_edges: set[Edge | None]) -> list[Doubt]:
        """The doubts about places where a tile may lie. `cut_edges` are known to cut a tile already."""
        doubts = list(self._inspected_doubts(effort.places, least_chance))
        if not self.chosen:
            return doubts
        body = self._body_of_the_set()
        doubted_edges = cut_edges | {doubt.edge for doubt in doubts}
        slivers = sliver_doubts(self.pyramid, self._tiles, self._feet, body)
        doubts += [sliver for sliver in slivers if sliver.edge not in doubted_edges]
        if not doubts and self._may_miss_a_bare_blank():
            doubts = lone_slab_doubts(self.pyramid, self._tiles, body)
        if not doubts and not effort.is_live:  # between frames, a shadow moves on
            doubts = scrap_doubts(self.pyramid, self._tiles, body)
        return doubts

    @cached_property
    def _tiles(self) -> Floats:
        """The outlines of the chosen tiles."""
        return np.asarray(self.scored.candidates.outlines[self.chosen])

    @cached_property
    def _colours(self) -> Floats:
        """The colours of the chosen tiles: tiles x 2 halves x (BODY, MARKS) x BGR."""
        return np.asarray(self.scored.colours[self.chosen])

    @cached_property
    def _feet(self) -> Floats:
        """Where the chosen tiles meet the table. From a seat their sides show, which are no tiles lying under them."""
        candidates = self.scored.candidates
        if candidates.viewpoint is None:
            return self._tiles
        is_flat = candidates.is_flat[self.chosen]
        return np.where(is_flat[:, None, None], candidates.viewpoint.lowered(self._tiles, THICKNESS), self._tiles)

    def _body_of_the_set(self) -> Floats:
        """The colour of the chosen tiles' bodies. If crowds of pips tint every half, the rims give it."""
        bodies = self._colours[:, :, tensors.BODY]  # tiles x 2 halves x BGR
        is_crowded = self.scored.chances[self.chosen].argmax(2) > _UNCROWDED
        if is_crowded.all():
            bodies = tensors.rim_colours_of(self.scored.candidates.crops[self.chosen])
        return np.asarray(np.median(bodies, axis=(0, 1)))

    def _may_miss_a_bare_blank(self) -> bool:
        """Whether the set has no painted bars, and its 0-0 is not among the chosen tiles."""
        has_pips = self.scored.chances[self.chosen].argmax(2).any(1)
        if not has_pips.all():
            return False
        return not has_painted_bars(self.scored.candidates.crops[self.chosen], self._colours)

    def _inspected_doubts(self, most: int, least_chance: float) -> Iterator[Doubt]:
        """Inspects the strongest signs, each for all that lies near it."""
        signs = self._unexplained_signs()
        waiting = cv2.blur(signs.max(0), (3, 3))
        for _ in range(most):
            if waiting.max() < _LEAST_SIGN:
                return
            row, column = np.unravel_index(waiting.argmax(), waiting.shape)
            spot = transformed(np.array([column, row]), self.finder_pass.cell_to_picture)
            inspection = self._inspect(spot)
            is_inspected = self.finder_pass.is_within(_INSPECTED * inspection.half, spot)
            waiting[is_inspected] = 0
            face, hidden, passed_over = signs[:, is_inspected].max(1)
            by_the_inspector = inspection.unread.max()
            by_the_finder = tensors.log_odds(max(face, hidden, passed_over))
            chance = tensors.sigmoid(_INSPECTOR_WEIGHT * by_the_inspector + _FINDER_WEIGHT * by_the_finder)
            if chance > least_chance or passed_over > _NEARLY_CHOSEN:
                is_on_it = inspection.unread > by_the_inspector - _NEARLY_AS_STRONG
                points = np.clip(inspection.cells[is_on_it], 0, self.pyramid.size)
                waiting[self.finder_pass.is_within(_ONE_DOUBT * inspection.half, points.mean(0))] = 0
                yield self._doubt_at(points, inspection.half, max(float(chance), float(passed_over)))

    def _doubt_at(self, points: Floats, half: float, chance: float) -> Doubt:
        """The doubt about an unread tile that shows at these points, put down to its likeliest cause."""
        edge = self.pyramid.edge_within(_AT_THE_EDGE * half, points)
        is_burnt = self.pyramid.colours_at(points).min(1) >= BURNT_OUT
        if edge:
            kind = DoubtKind.CUT_OFF
        elif is_burnt.mean() > _MOSTLY_GLARE:
            kind = DoubtKind.GLARE
        else:
            kind = DoubtKind.MISSED
        x, y = points.mean(0).tolist()
        return Doubt(kind, at=(x, y), edge=edge, chance=chance)

    def _unexplained_signs(self) -> Floats:
        """The chances that no chosen tile explains: (a face, a hidden tile, a passed-over candidate) x the cells."""
        outlines = self.scored.candidates.outlines
        paint = self.finder_pass.paint
        faces = self.finder_pass.maps[..., FACES].copy()
        hidden = self.finder_pass.maps[..., HIDDEN_TILES].copy()
        passed_over = np.zeros_like(faces)
        for index in np.argsort(self.scored.real):
            paint(passed_over, on_tile(outlines[index], PIP_AREA), float(self.scored.real[index]))
        for outline in outlines[np.flatnonzero(self.scored.is_backs)]:
            for layer in (faces, hidden, passed_over):
                paint(layer, on_tile(outline, WITH_BEVEL), 0)
        for index in self.chosen:
            whole = on_tile(outlines[index], WITH_BEVEL)
            paint(faces, whole, 0)
            paint(passed_over, whole, 0)
            if index in self.sure:  # a tile under it may show only as a rim
                paint(hidden, on_tile(outlines[index], PIP_AREA), 0)
            else:  # a person will look at it anyway
                paint(hidden, whole, 0)
        if self.scored.candidates.viewpoint:
            for foot in self._feet:
                paint(faces, foot, 0)
                paint(hidden, foot, 0)
        return np.stack([faces, hidden, passed_over])

    def _inspect(self, spot: Floats) -> _Inspection:
        """Shows the inspector a spot of the picture, with the size and colour that the nearest tiles have."""
        if self.chosen:
            apart = np.linalg.norm(self._tiles.mean(1) - spot, axis=1)
            nearest = np.argsort(apart)[:_NEIGHBOURS]
            half = float(np.median(half_size(self._tiles[nearest])))
            bodies = self._colours[nearest, :, tensors.BODY].reshape(-1, 3)
            remoteness = max(1, apart.min() / half / _NEAR_THE_TILES)
        else:
            half = self.finder_pass.best_half
            bodies = self.pyramid.colours_at(spot + UNIT_TILE * half / 4)
            remoteness = 1.0
        to_picture = tensors.place_to_image(spot, half)
        explained = np.vstack([self._tiles, self._feet])
        planes = tensors.place_view(self.pyramid, to_picture, explained, np.median(bodies, axis=0))
        unread = self._unread_in(planes) - _PER_REMOTENESS * np.log(remoteness)
        return _Inspection(unread, transformed(_CELLS, to_picture), half)

    def _unread_in(self, planes: Floats) -> Floats:
        """The inspector's log-odds of an unread tile, for each of _CELLS."""
        unread = self._run_inspector(planes)
        if _SURELY_NONE < unread.max() < _SURELY_ONE:
            mirrored = self._run_inspector(planes[..., ::-1].copy())
            unread = (unread + mirrored[:, ::-1]) / 2
        if self.scored.candidates.viewpoint:
            is_read = (planes[tensors.READ_PLANE] > 0).astype(np.uint8)
            is_by_a_read_tile = cv2.dilate(is_read, _BY_ITS_FOOT)[_CELL_ROWS, _CELL_COLUMNS] > 0
            unread = np.where(is_by_a_read_tile, unread - _ON_A_READ_TILE, unread)
        return unread

    def _run_inspector(self, planes: Floats) -> Floats:
        return self.inspector(planes[None])[0, 0, 1:-1, 1:-1]
