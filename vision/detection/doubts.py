"""What makes a tile that was read, or a set of them, unsure."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidate import Candidate
from vision.detection.tensors import CROP_HALF
from vision.geometry import UNIT_TILE, narrowest, on_tile
from vision.reading import Doubt, DoubtKind, Edge, SeenTile

_SMALLEST_HALF = 13  # pixels, for up to six pips
_SMALLEST_CROWDED_HALF = 18
_MOST_BLUR = 0.062  # the spread of the sharpest edges, in tile widths
_COVERED = 0.5
_FOREIGN = 0.3
_BARELY_READ = 0.75
_LEAST_RIVAL = 0.02
_STRONG_RIVAL = 0.9
_PIP_AREA = UNIT_TILE * (0.86, 0.7)


def tile_flaw(candidate: Candidate, rivals: list[Candidate], image: Image, index: int) -> Doubt | None:
    """What is wrong with the view of one tile, however confident the network is."""
    if edge := edge_within(0, on_tile(candidate.outline, _PIP_AREA), image):
        return Doubt(DoubtKind.CUT_OFF, (index,), edge=edge)
    is_crowded = candidate.chances.argmax(1).max() > 6
    if narrowest(candidate.outline) < (_SMALLEST_CROWDED_HALF if is_crowded else _SMALLEST_HALF):
        return Doubt(DoubtKind.TOO_SMALL, (index,))
    if candidate.covered > _COVERED or any(_contests(rival, candidate) for rival in rivals):
        return Doubt(DoubtKind.COVERED, (index,))
    if candidate.glared.any():
        return Doubt(DoubtKind.GLARE, (index,))
    if candidate.foreign > _FOREIGN:
        return Doubt(DoubtKind.UNKNOWN_FACE, (index,))
    if blur(candidate.crop) > _MOST_BLUR:
        return Doubt(DoubtKind.BLURRED, (index,))
    return None


def _contests(rival: Candidate, chosen: Candidate) -> bool:
    """A rival around the same bar, or one in full view that cannot be read, is only a bad outline."""
    is_elsewhere = math.dist(rival.centre, chosen.centre) > 0.4 * chosen.half
    return is_elsewhere and rival.presence > _STRONG_RIVAL and (rival.covered > _COVERED or not rival.is_illegible)


def blur(crop: Image) -> float:
    """A blurred step's height over its steepest slope gives the blur's width. The worse direction counts."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop[6:-6, 10:-10], cv2.COLOR_BGR2GRAY), (3, 3), 0.8).astype(np.float32)
    widths = []
    for lines in (grey, grey.T):
        steepest = np.abs(lines[:, 2:] - lines[:, :-2]).max(1) / 2
        tallest = np.abs(lines[:, 10:] - lines[:, :-10]).max(1)
        widths.append(float((tallest**2).sum() / max(1e-6, float((steepest * tallest).sum()))))
    return max(widths) / 2.5 / CROP_HALF


def rival_of(tile: SeenTile, candidate: Candidate) -> tuple[int, int] | None:
    """The next likeliest pips, if they are worth asking about."""
    others = candidate.chances.copy()
    # Glare that hides the middle of an odd half leaves the even one below it.
    for half in np.flatnonzero(candidate.glared):
        others[half, tile.pips[half] | 1] += _LEAST_RIVAL
    others[(0, 1), tile.pips] = 0
    half, value = divmod(int(others.argmax()), others.shape[1])
    if others[half, value] < _LEAST_RIVAL:
        return None
    return (tile.pips[0], value) if half else (value, tile.pips[1])


def without_needless_repeats(tiles: Sequence[SeenTile]) -> list[SeenTile]:
    """A tile that is barely read, and would repeat a sure one, is given its best other reading. It stays in doubt."""
    taken, kept = {tile.key for tile in tiles if tile.sure}, []
    for tile in tiles:
        if tile.confidence < _BARELY_READ and tile.key in taken and tile.chances is not None:
            joint = np.outer(*tile.chances)
            for one, other in taken:
                joint[one, other] = joint[other, one] = 0
            first, second = divmod(int(joint.argmax()), len(joint))
            tile = replace(tile, pips=(first, second), rival=tile.pips) if joint.max() > tile.confidence / 4 else tile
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


def edge_within(distance: float, points: Floats, image: Image) -> Edge | None:
    """The picture's edge that the points come nearest to, if they come nearer than this."""
    margins = np.concatenate([points.min(0), np.array(image.shape[1::-1]) - 1 - points.max(0)])
    return list(Edge)[int(margins.argmin())] if margins.min() < distance else None
