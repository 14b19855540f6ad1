"""Everything that makes a reading unsure."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidate import Candidate
from vision.detection.context import unexplained
from vision.detection.finder import Look
from vision.detection.likeness import share_like_tiles
from vision.detection.tensors import CROP_HALF
from vision.geometry import UNIT_TILE, narrowest, on_tile, transformed
from vision.reading import Doubt, DoubtKind, Edge, Point, SeenTile

_SMALLEST_HALF = 13  # pixels, for up to six pips
_SMALLEST_CROWDED_HALF = 18
_MOST_BLUR = 0.062  # the spread of the sharpest edges, in tile widths
_COVERED = 0.5
_FOREIGN = 0.3
_BARELY_READ = 0.75
_STRONG_RIVAL = 0.9
_FAINT_TILE = 0.15
_UNEXPLAINED_FACE, _FACE_CHANCE = 0.3, 0.6  # an area in halves, and how likely it must be a face
_SLIVER, _SLIVER_CHANCE = 0.1, 0.45
_AMONG_THE_TILES = 9  # halves from the nearest; further off, a sliver is more often a shoe or a chair
_PIP_AREA = UNIT_TILE * (0.86, 0.7)
_LIKE_THE_SET = 0.3  # the share of a place that must have the colour of the tiles
_LEAST_CONTRAST = 0.4  # of that between the tiles and their marks
_ALL_OVER = np.array([(x, y) for x in np.linspace(-0.95, 0.95, 12) for y in np.linspace(-0.45, 0.45, 6)])
_EDGES = tuple(Edge)


def tile_flaw(candidate: Candidate, rivals: list[Candidate], image: Image, index: int) -> Doubt | None:
    """What is wrong with the view of one tile, however confident the network is."""
    margins = _margins(on_tile(candidate.outline, _PIP_AREA), image)
    if margins.min() < 0:
        return Doubt(DoubtKind.CUT_OFF, (index,), edge=_EDGES[int(margins.argmin())])
    is_crowded = candidate.chances.argmax(1).max() > 6
    if narrowest(candidate.outline) < (_SMALLEST_CROWDED_HALF if is_crowded else _SMALLEST_HALF):
        return Doubt(DoubtKind.TOO_SMALL, (index,))
    # A rival around the same bar is this tile again, badly outlined.
    apart = 0.4 * candidate.half
    others = [rival for rival in rivals if math.dist(rival.centre, candidate.centre) > apart]
    if candidate.covered > _COVERED or any(rival.presence > _STRONG_RIVAL for rival in others):
        return Doubt(DoubtKind.COVERED, (index,))
    if candidate.glared.any():
        return Doubt(DoubtKind.GLARE, (index,))
    if candidate.foreign > _FOREIGN:
        return Doubt(DoubtKind.UNKNOWN_FACE, (index,))
    if blur(candidate.crop) > _MOST_BLUR:
        return Doubt(DoubtKind.BLURRED, (index,))
    return None


def blur(crop: Image) -> float:
    """A blurred step's height over its steepest slope gives the blur's width. The worse direction counts."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop[6:-6, 10:-10], cv2.COLOR_BGR2GRAY), (3, 3), 0.8).astype(np.float32)
    widths = []
    for lines in (grey, grey.T):
        steepest = np.abs(lines[:, 2:] - lines[:, :-2]).max(1) / 2
        tallest = np.abs(lines[:, 10:] - lines[:, :-10]).max(1)
        widths.append(float((tallest**2).sum() / max(1e-6, float((steepest * tallest).sum()))))
    return max(widths) / 2.5 / CROP_HALF


def missed_tiles(look: Look, chosen: list[Candidate], faint: list[Candidate], image: Image, half: float) -> list[Doubt]:
    """Places where a face shows, or may show, and no tile was read."""
    face = unexplained(look, chosen)
    cells_per_half = (half / look.cell_to_picture[0, 0]) ** 2
    places = list(_patches(face > _FACE_CHANCE, _UNEXPLAINED_FACE * cells_per_half, look))
    # Of a tile at the edge only a sliver may show, so less evidence must do there.
    slivers = _patches(face > _SLIVER_CHANCE, _SLIVER * cells_per_half, look)
    centres = np.array([one.centre for one in chosen]).reshape(-1, 2)
    for place in slivers:
        apart = np.linalg.norm(centres - place.mean(0), axis=1).min(initial=np.inf) / half
        if _margins(place, image).min() < 0.15 * half and (apart < _AMONG_THE_TILES or not chosen):
            places.append(place)
    places += [on_tile(one.outline, _ALL_OVER) for one in faint if one.presence > _FAINT_TILE and one.half > half / 2]
    clear = [one for one in chosen if one.presence > _STRONG_RIVAL]
    marks = float(np.median([_contrast(one.crop[14:-14, 18:-18]) for one in clear])) if clear and places else 0
    doubts: list[Doubt] = []
    for place in places:
        if clear and share_like_tiles(_pixels(place, image), clear) < _LIKE_THE_SET:
            continue
        if clear and _contrast_around(place, image, half) < _LEAST_CONTRAST * marks:
            continue  # bare floor or cloth, of the tiles' own colour
        at: Point = tuple(place.mean(0).tolist())
        if all(np.hypot(*np.subtract(at, doubt.at or at)) > half for doubt in doubts):
            margins = _margins(place, image)
            edge = _EDGES[int(margins.argmin())] if margins.min() < 0.25 * half else None
            doubts.append(Doubt(DoubtKind.CUT_OFF if edge else DoubtKind.MISSED, at=at, edge=edge))
    return doubts


def _contrast(image: Image) -> float:
    darkest, lightest = np.percentile(image[::2, ::2].reshape(-1, 3), (2, 98), axis=0)
    return float((lightest - darkest).max())


def _contrast_around(place: Floats, image: Image, half: float) -> float:
    last = np.array(image.shape[1::-1]) - 1
    left, top = np.clip(place.min(0) - half / 3, 0, last).astype(int)
    right, bottom = np.clip(place.max(0) + half / 3, 0, last).astype(int)
    return _contrast(image[top : bottom + 1, left : right + 1])


def _pixels(points: Floats, image: Image) -> Image:
    inside = np.clip(np.rint(points[:: 1 + len(points) // 200]).astype(int), 0, np.array(image.shape[1::-1]) - 1)
    return np.asarray(image[inside[:, 1], inside[:, 0]])


def _patches(cells: Floats, least: float, look: Look) -> Iterator[Floats]:
    count, labels, stats, _ = cv2.connectedComponentsWithStats(cells.astype(np.uint8), connectivity=4)
    for label in range(1, count):
        if stats[label, cv2.CC_STAT_AREA] > least:
            yield transformed(np.argwhere(labels == label)[:, ::-1], look.cell_to_picture)


def without_needless_repeats(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    """A tile that is barely read, and would repeat a sure one, is given its best other reading. It stays in doubt."""
    taken, kept = {tile.key for tile in tiles if tile.sure}, []
    for tile in tiles:
        if tile.confidence < _BARELY_READ and tile.key in taken and tile.chances is not None:
            joint = np.outer(*tile.chances)
            for one, other in taken:
                joint[one, other] = joint[other, one] = 0
            first, second = divmod(int(joint.argmax()), len(joint))
            tile = replace(tile, pips=(first, second)) if joint.max() > tile.confidence / 4 else tile
        kept.append(tile)
    return kept


def set_doubts(tiles: Sequence[SeenTile], highest: int | None) -> Iterator[Doubt]:
    """The set is a checksum: each tile exists once."""
    places = defaultdict(list)
    for index, tile in enumerate(tiles):
        places[tile.key].append(index)
        if highest is not None and max(tile.pips) > highest:
            yield Doubt(DoubtKind.NOT_IN_SET, (index,))
    yield from (Doubt(DoubtKind.REPEATED, tuple(indexes)) for indexes in places.values() if len(indexes) > 1)


def _margins(points: Floats, image: Image) -> Floats:
    return np.concatenate([points.min(0), np.array(image.shape[1::-1]) - 1 - points.max(0)])
