"""Stage five: the chosen tiles, and each reason not to trust them: a low score, a place left over, or the set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Image
from vision.detection import tensors
from vision.detection.look import SHOWS, Look
from vision.detection.score import BURNT_OUT, Scored
from vision.geometry import UNIT_TILE, narrowest, on_tile, transformed
from vision.known_set import hue
from vision.reading import Doubt, DoubtKind, Edge, SeenTile, points

# Beyond these limits the score has seen too few tiles to be trusted.
_SMALLEST_HALF, _SMALLEST_CROWDED_HALF = 13, 18  # pixels, for up to six pips and for more
_MOST_BLUR = 0.062
_COVERED, _FOREIGN, _WIPED = 0.5, 0.3, 0.1  # chances
_PIP_AREA = UNIT_TILE * (0.86, 0.7)
_MOST_PLACES = 40


def seen_tile(
    scored: Scored, index: int, presence: float, image: Image, sure_above: float
) -> tuple[SeenTile, Doubt | None]:
    """The doubt does not name the tile yet."""
    found, chances, right = scored.candidates, scored.chances[index].copy(), float(scored.right[index])
    outline, answers, pips = found.outlines[index], found.answers[index], chances.argmax(1)
    confidence, edge = presence * right, _edge_within(0, on_tile(outline, _PIP_AREA), image)
    causes = {
        DoubtKind.CUT_OFF: edge,
        DoubtKind.TOO_SMALL: narrowest(outline) < (_SMALLEST_CROWDED_HALF if pips.max() > 6 else _SMALLEST_HALF),
        DoubtKind.COVERED: answers[tensors.IS_COVERED] > _COVERED,
        DoubtKind.GLARE: confidence < sure_above and scored.wiped[index].max() > _WIPED,
        DoubtKind.UNKNOWN_FACE: found.counted[index, :, tensors.FOREIGN].max() > _FOREIGN,
        DoubtKind.BLURRED: scored.blur[index] > _MOST_BLUR,
        DoubtKind.UNCLEAR: confidence < sure_above,
    }
    doubt = next((Doubt(kind, edge=edge) for kind, applies in causes.items() if applies), None)
    # The score's chance of a misreading is shared out among the other values, as the counter would have it.
    chances[(0, 1), pips] = 0
    blame = chances.sum(1) + scored.wiped[index] / 10
    kept = np.maximum(right ** (blame / blame.sum()), np.minimum(0.5, scored.chances[index].max(1)))
    chances *= ((1 - kept) / chances.sum(1))[:, None]
    half, value = np.unravel_index(chances.argmax(), chances.shape)
    chances[(0, 1), pips] = kept
    (first, second), rival = pips.tolist(), None
    if doubt and chances[half, value] > (1 - sure_above) / 5:
        rival = (first, int(value)) if half else (int(value), second)
    standing, colours = float(found.standing[index]), scored.colours[index]
    return SeenTile((first, second), points(outline), confidence, not doubt, standing, chances, rival, colours), doubt


@dataclass(frozen=True)
class Place:
    """Where the finder saw a face or a hidden tile, or a candidate lies, and no chosen tile does."""

    spots: Floats
    evidence: list[float]  # for the learned score that a tile lies there; each is the higher, the likelier
    kind: DoubtKind
    edge: Edge | None


def places_left_over(scored: Scored, chosen: list[int], look: Look, image: Image, half: float) -> Iterator[Place]:
    outlines, passed_over = scored.candidates.outlines, np.zeros(look.maps.shape[:2], np.float32)
    for index in np.argsort(scored.real):
        if index not in chosen and scored.real[index] > SHOWS / 5:
            look.paint(passed_over, on_tile(outlines[index], _PIP_AREA), float(scored.real[index]))
    maps, centres = np.dstack([look.maps, passed_over]), outlines[chosen].mean(1)
    bodies, marks = np.moveaxis(scored.colours[chosen].reshape(-1, 2, 3), 1, 0)
    contrast = np.median(np.abs(marks - bodies).max(1)) + 10 if chosen else 100
    cell, last = look.cell_to_picture[0, 0], np.array(image.shape[1::-1]) - 1
    places = look.places((maps * (1, 1, 2)).max(2), outlines[chosen])[:_MOST_PLACES]
    clarity = scored.candidates.heat[chosen].mean() if chosen else 0
    for cells in places:
        spots, signs = transformed(cells, look.cell_to_picture), maps[*cells.T[::-1]]
        probes = (spots[:: 1 + len(spots) // 60, None] + UNIT_TILE * (0.25, 0.5) * cell).reshape(-1, 2)
        pixels = image[*np.clip(np.rint(probes).astype(int), 0, last).T[::-1]].astype(float)
        light = (pixels.sum(1)[:, None] + 45) / (bodies.sum(1) + 45)
        is_alike = (np.linalg.norm(hue(pixels)[:, None] - hue(bodies), axis=-1) < 0.035) & (np.abs(np.log(light)) < 0.4)
        is_wiped = (pixels.min(1) >= BURNT_OUT) | (light.max(1, initial=0) < 0.25) & bool(chosen)
        alike = is_alike.any(1).mean() if chosen else 0.5
        darkest, lightest = np.sort(pixels, 0)[[len(pixels) // 30, -1 - len(pixels) // 30]]
        marked = min(1.5, (lightest - darkest).max() / contrast)
        edge = _edge_within(0.3 * half, spots, image)
        evidence = [
            *np.log(0.02 + (signs**2).sum(0).clip(0, 3 * (half / cell) ** 2) * (cell / half) ** 2),
            *-np.log(1.02 - signs.max(0)),
            alike,
            np.sqrt(is_wiped.mean()),
            marked,
            min(alike, 0.6) * min(marked, 1),
            # On a clear picture of a plain table a faint sign means more.
            clarity,
            -np.log(len(places)),
            np.log(len(cells) / sum(map(len, places))),
            -np.log(np.linalg.norm(centres - spots.mean(0), axis=1).min(initial=12 * half) / half + 3),
            edge is not None,
        ]
        kind = DoubtKind.CUT_OFF if edge else DoubtKind.GLARE if is_wiped.mean() > 0.25 else DoubtKind.MISSED
        yield Place(spots, evidence, kind, edge)


def set_doubts(tiles: Sequence[SeenTile], highest: int | None) -> Iterator[Doubt]:
    """The set is a checksum: each tile exists once."""
    places = defaultdict(list)
    for index, tile in enumerate(tiles):
        places[tile.key].append(index)
        if highest is not None and max(tile.pips) > highest:
            yield Doubt(DoubtKind.NOT_IN_SET, (index,))
    yield from (Doubt(DoubtKind.REPEATED, tuple(indexes)) for indexes in places.values() if len(indexes) > 1)


def _edge_within(distance: float, spots: Floats, image: Image) -> Edge | None:
    """The picture's edge that the spots come nearest to, if they come nearer than this."""
    margins = np.concatenate([spots.min(0), np.array(image.shape[1::-1]) - 1 - spots.max(0)])
    return list(Edge)[int(margins.argmin())] if margins.min() < distance else None
