"""Places where a face shows, or may show, and no tile was read."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidate import Candidate
from vision.detection.context import unexplained
from vision.detection.doubts import edge_within
from vision.detection.finder import Look
from vision.detection.likeness import share_like_tiles
from vision.detection.selection import Selection
from vision.detection.stubs import is_stub
from vision.geometry import on_tile, transformed
from vision.reading import Doubt, DoubtKind, Point

_CLEAR, _FAINT_TILE = 0.9, 0.15
_HIDDEN, _LIKELY_THOUGH_HIDDEN = 0.8, 0.65
_SAME_SIZE = 1.33
# Each is an area in halves, and how likely it must be a face.
_UNEXPLAINED_FACE, _SLIVER, _BURIED = (0.3, 0.7), (0.1, 0.45), (0.12, 0.35)
_AMONG_THE_TILES = 9  # halves from the nearest; further off, a sliver is more often a shoe or a chair
_AGAINST_A_TILE = 1.8  # halves from its middle
_LIKE_THE_SET, _LIKE_THOUGH_HIDDEN = 0.3, 0.1  # the share of a place that must have the colour of the tiles
_LEAST_CONTRAST, _SHOWS_MARKS = 0.4, 0.25  # of that between the tiles and their marks
_ALL_OVER = np.array([(x, y) for x in np.linspace(-0.95, 0.95, 12) for y in np.linspace(-0.45, 0.45, 6)])


def missed_tiles(look: Look, selection: Selection, image: Image, half: float) -> list[Doubt]:
    chosen, faint = selection.chosen, selection.faint
    clear = [one for one in chosen if one.presence > _CLEAR]
    centres = np.array([one.centre for one in chosen]).reshape(-1, 2)
    face = unexplained(look, chosen)

    @cache
    def marks() -> float:
        return float(np.median([_contrast(one.crop[14:-14:2, 18:-18:2]) for one in clear]))

    def halves_from_a_tile(place: Floats) -> float:
        return float(np.linalg.norm(centres - place.mean(0), axis=1).min() / half) if chosen else 0

    def is_at_the_edge(place: Floats) -> bool:
        return bool(edge_within(0.15 * half, place, image)) and halves_from_a_tile(place) < _AMONG_THE_TILES

    def shows_marks(place: Floats) -> bool:
        """A draughtsman or a tile's back has the set's colour too."""
        return not clear or _contrast(_pixels(place, image)) > _SHOWS_MARKS * marks()

    places = list(filter(shows_marks, _patches(face, *_UNEXPLAINED_FACE, look, half)))
    # Of a tile at the edge, or under another, only a little may show, so less evidence must do there.
    places += filter(is_at_the_edge, _patches(face, *_SLIVER, look, half))
    for remnant in filter(is_at_the_edge, selection.remnants) if clear else ():
        if is_stub(remnant, image, half, marks()):
            places.append(_spread_over(remnant))
    for place in _patches(np.sqrt(face * look.hidden), *_BURIED, look, half) if clear else ():
        cells = np.rint(transformed(place, np.linalg.inv(look.cell_to_picture))).astype(int)
        is_a_face = face[*cells.T[::-1]].max() > _UNEXPLAINED_FACE[1]
        if is_a_face and halves_from_a_tile(place) < _AGAINST_A_TILE and shows_marks(place):
            places.append(place)
    places += [on_tile(one.outline, _ALL_OVER) for one in faint if one.presence > _FAINT_TILE and one.half > half / 2]
    hidden = [on_tile(one.outline, _ALL_OVER) for one in faint if is_hidden_tile(one, half)]
    doubts: list[Doubt] = []
    for place, least_alike in [*zip(places, repeat(_LIKE_THE_SET)), *zip(hidden, repeat(_LIKE_THOUGH_HIDDEN))]:
        if clear and share_like_tiles(_pixels(place, image), clear) < least_alike:
            continue
        if clear and _contrast_around(place, image, half) < _LEAST_CONTRAST * marks():
            continue  # bare floor or cloth, of the tiles' own colour
        at: Point = tuple(place.mean(0).tolist())
        if all(np.hypot(*np.subtract(at, doubt.at or at)) > half for doubt in doubts):
            edge = edge_within(0.25 * half, place, image)
            doubts.append(Doubt(DoubtKind.CUT_OFF if edge else DoubtKind.MISSED, at=at, edge=edge))
    return doubts


def is_hidden_tile(candidate: Candidate, half: float) -> bool:
    """Under a finger or a shadow a tile has little heat and a strange colour, so the reader's word must do."""
    is_hidden = max(candidate.covered, *candidate.wiped) > _HIDDEN
    is_of_the_set = 1 / _SAME_SIZE < candidate.half / half < _SAME_SIZE
    return is_hidden and is_of_the_set and candidate.by_reader > _LIKELY_THOUGH_HIDDEN


def _spread_over(corners: Floats) -> Floats:
    middle = corners.mean(0)
    return np.concatenate([middle + (corners - middle) * reach for reach in np.linspace(0.1, 1, 10)])


def _contrast(pixels: Image) -> float:
    darkest, lightest = np.percentile(pixels.reshape(-1, 3), (2, 98), axis=0)
    return float((lightest - darkest).max())


def _contrast_around(place: Floats, image: Image, half: float) -> float:
    last = np.array(image.shape[1::-1]) - 1
    left, top = np.clip(place.min(0) - half / 3, 0, last).astype(int)
    right, bottom = np.clip(place.max(0) + half / 3, 0, last).astype(int)
    return _contrast(image[top : bottom + 1 : 2, left : right + 1 : 2])


def _pixels(points: Floats, image: Image) -> Image:
    inside = np.clip(np.rint(points[:: 1 + len(points) // 200]).astype(int), 0, np.array(image.shape[1::-1]) - 1)
    return np.asarray(image[inside[:, 1], inside[:, 0]])


def _patches(face: Floats, least_area: float, chance: float, look: Look, half: float) -> Iterator[Floats]:
    cells_per_half = (half / look.cell_to_picture[0, 0]) ** 2
    count, labels, stats, _ = cv2.connectedComponentsWithStats((face > chance).astype(np.uint8), connectivity=4)
    for label in range(1, count):
        if stats[label, cv2.CC_STAT_AREA] > least_area * cells_per_half:
            yield transformed(np.argwhere(labels == label)[:, ::-1], look.cell_to_picture)
