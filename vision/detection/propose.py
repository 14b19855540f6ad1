"""Stage one: outlines that may be tiles. A quick look learns their size, and one at the best size finds them."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.look import BEST_HALF, SHOWS, Look, look_at
from vision.detection.pyramid import Box, Pyramid
from vision.detection.runtime import Network
from vision.detection.tensors import straightened
from vision.geometry import half_size, narrowest, transformed
from vision.table.plane import plane_of

# Sides, as the geometric mean of width and height. Together the scouts cover halves of 1% to 80% of it.
_SCOUT, _FINE_SCOUT, _COARSE_SCOUT, _LAST_SCOUT = 160, 384, 60, 800
_SAME_SIZE = 0.17  # a logarithm
_LIKELY_HEAT, _PLAIN_HEAT = 0.25, 0.6
_SQUASHED = 0.88  # a half's narrowest extent against its mean one, seen from about 40 degrees


@dataclass(frozen=True)
class Effort:
    """How hard a picture is looked at. A photo is all that there is; after a frame, another comes."""

    views: int  # the most of one proposal
    second_looks: int
    faint_proposals: int  # the most that are read, besides the plain ones
    places: int  # the most that are inspected, of those that no tile explains
    is_live: bool  # the tiles are expected at the size that they had in the last frame


PHOTO, FRAME, PREVIEW = Effort(4, 4, 60, 6, False), Effort(3, 2, 24, 4, True), Effort(2, 0, 16, 2, True)


class Finder:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._last_frame: dict[Box, float] = {}  # the half in the last frame, by its size

    def propose(self, pyramid: Pyramid, effort: Effort) -> tuple[Look, float | None]:
        """The proposals, and the typical side of a half in the picture's pixels if there seem to be tiles."""
        look, half, expected = None, None, self._last_frame.get(pyramid.whole) if effort.is_live else None
        if expected:
            look = self._look(pyramid, pyramid.whole, BEST_HALF / expected)
            half = _typical_half([look], _PLAIN_HEAT)
        if not (look and half and expected and abs(math.log(half / expected)) < _SAME_SIZE):
            look, half = self._search(pyramid, effort)
        if effort.is_live:
            is_cheap = half and pyramid.side * BEST_HALF / half < 1.5 * _FINE_SCOUT
            self._last_frame = {pyramid.whole: half} if half and is_cheap else {}
        else:
            look = self._with_a_look_from_above(pyramid, look)
        if half and effort.second_looks:
            look = self._with_second_looks(pyramid, look, half, effort.second_looks)
        least_face = np.where(_is_about(look.outlines, half), SHOWS / 3, SHOWS)
        look = look.only((look.heat > _LIKELY_HEAT) | (look.shares(look.outlines)[..., 0].max(1) > least_face))
        most = (look.heat > _PLAIN_HEAT).sum() + effort.faint_proposals
        return look.only(np.argsort(-look.heat, kind="stable")[:most]), half

    def _search(self, pyramid: Pyramid, effort: Effort) -> tuple[Look, float | None]:
        scouts = [self._look(pyramid, pyramid.whole, _SCOUT / pyramid.side)]
        sizes = half_size(scouts[0].outlines[scouts[0].heat > _PLAIN_HEAT]) * _SCOUT / pyramid.side
        # Several plain tiles, all large, end the search. One alone could be held up before a table.
        if len(sizes) < 2 or sizes.min() < BEST_HALF / 2:
            sides = (_FINE_SCOUT,) if len(sizes) > 1 else (_COARSE_SCOUT, _FINE_SCOUT)
            scouts += [self._look(pyramid, pyramid.whole, side / pyramid.side) for side in sides]
        if not _typical_half(scouts) and effort.second_looks and pyramid.side > _FINE_SCOUT:
            scouts.append(self._look(pyramid, pyramid.whole, min(1.5, _LAST_SCOUT / pyramid.side)))
        look, half = scouts[-1], _typical_half(scouts)
        if half and abs(math.log(look.best_half / half)) > _SAME_SIZE:
            signs = transformed(np.argwhere(look.maps.max(2) > SHOWS / 2)[:, ::-1], look.cell_to_picture)
            busy = pyramid.around(np.vstack([signs, *(one.outlines.reshape(-1, 2) for one in scouts)]), 2 * half)
            is_small = pyramid.side * BEST_HALF / half < _FINE_SCOUT
            look = self._look(pyramid, pyramid.whole if is_small else busy, BEST_HALF / half)
        # A tile much nearer or farther than the rest shows only at another size, and so, by chance, may any tile.
        for scout in scouts:
            least_heat = np.where(_is_about(scout.outlines, half), _LIKELY_HEAT, _PLAIN_HEAT)
            look = look.joined(scout.only(scout.heat > least_heat))
        return look, half

    def _with_a_look_from_above(self, pyramid: Pyramid, look: Look) -> Look:
        """Seen from a seat, the far tiles are small and squashed. The plain ones say how to undo that."""
        flat = look.outlines[(look.heat > _PLAIN_HEAT) & (look.standing < 0.5)]
        if len(flat) < 3 or np.median(narrowest(flat) / half_size(flat)) > _SQUASHED:
            return look
        to_table = plane_of(flat)
        tiles = transformed(flat, to_table).reshape(-1, 2)
        low, high = tiles.min(0) - 4, tiles.max(0) + 4  # with room for two more tiles
        zoom = min(BEST_HALF, _LAST_SCOUT / (high - low).max())
        to_picture = np.linalg.inv(to_table) @ [[1 / zoom, 0, low[0]], [0, 1 / zoom, low[1]], [0, 0, 1]]
        level = pyramid.seen_through(to_picture, float(narrowest(flat).min()) / zoom)
        above = look_at(self._network, straightened(*level, ((high - low) * zoom).astype(int).tolist()), to_picture)
        centres = above.outlines.mean(1)
        to_cells = look.picture_to_cell @ above.cell_to_picture
        faces = cv2.warpPerspective(above.maps[..., 0].copy(), to_cells, look.maps.shape[1::-1])
        look = replace(look, maps=np.dstack([np.maximum(look.maps[..., 0], faces), look.maps[..., 1]]))
        return look.joined(above.only(((centres > 0) & (centres < pyramid.whole[2:])).all(1)), same_within=0.1)

    def _with_second_looks(self, pyramid: Pyramid, look: Look, half: float, most: int) -> Look:
        """Closer and mirrored, where a tile may be and none is plain. A likeness seldom outlasts both looks."""
        maps, plain = look.maps.copy(), look.outlines[look.heat > _PLAIN_HEAT]
        for cells in look.places(look.maps.max(2), plain)[:most]:
            spots = transformed(cells, look.cell_to_picture)
            nearest = np.argsort(np.linalg.norm(plain.mean(1) - spots.mean(0), axis=1))[:2]
            half = float(half_size(plain[nearest]).mean()) if len(plain) else half
            if len(cells) * (look.cell_to_picture[0, 0] / half) ** 2 > 0.2:
                closer = self._look(pyramid, pyramid.around(spots, 1.7 * half), 1.35 * BEST_HALF / half, -1)
                maps[*cells.T[::-1]] = (maps[*cells.T[::-1]] + closer.at(spots)) / 2
                apart = np.linalg.norm(closer.outlines.mean(1)[:, None] - spots, axis=-1).min(1)
                look = look.joined(closer.only(apart < half / 2))
        return replace(look, maps=maps)

    def _look(self, pyramid: Pyramid, box: Box, zoom: float, way: int = 1) -> Look:
        """A `way` of -1 mirrors the picture, which keeps standing tiles upright."""
        zoom = min(zoom, _LAST_SCOUT / math.sqrt(max(1, (box[2] - box[0]) * (box[3] - box[1]))))
        image, to_picture = pyramid.region(box, zoom)
        mirror = [[way, 0, (image.shape[1] - 1) * (way < 0)], [0, 1, 0], [0, 0, 1]]
        return look_at(self._network, image[:, ::way], to_picture @ mirror)


def _is_about(outlines: Floats, half: float | None) -> Floats:
    return np.asarray(np.abs(np.log(half_size(outlines) / (half or 1))) < _SAME_SIZE)


def _typical_half(looks: list[Look], least_heat: float = _LIKELY_HEAT) -> float | None:
    heats = np.concatenate([look.heat for look in looks])
    sizes = np.log(half_size(np.concatenate([look.outlines for look in looks])[heats > least_heat]))
    # A steep weight, so that one clear tile outvotes a cloth full of faint likenesses.
    votes = (np.abs(sizes[:, None] - sizes) < 0.45) * heats[heats > least_heat] ** 4
    return float(np.exp(np.average(sizes, weights=votes[votes.sum(1).argmax()]))) if len(sizes) else None
