"""Stage five: the chosen tiles, and each reason not to trust them: a low score, a limit of the score, or the set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from vision.detection.finder import PIP_AREA
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.score import Scored
from vision.geometry import narrowest, on_tile
from vision.reading import Doubt, DoubtKind, SeenTile, points

# Beyond these limits the score has seen too few tiles to be trusted.
_SMALLEST_HALF, _SMALLEST_CROWDED_HALF = 12, 16  # pixels, for up to six pips and for more
_MOST_BLUR, _MOST_MISFIT = 0.062, 0.155
_COVERED, _FOREIGN, _WIPED = 0.5, 0.3, 0.1  # chances


def seen_tile(
    scored: Scored, index: int, presence: float, pyramid: Pyramid, sure_above: float
) -> tuple[SeenTile, Doubt | None]:
    """The doubt does not name the tile yet."""
    found, chances, right = scored.candidates, scored.chances[index].copy(), float(scored.right[index])
    outline, answers, pips = found.outlines[index], found.answers[index], chances.argmax(1)
    confidence, edge = presence * right, pyramid.edge_within(0, on_tile(outline, PIP_AREA))
    causes = {
        DoubtKind.CUT_OFF: edge,
        DoubtKind.TOO_SMALL: narrowest(outline) < (_SMALLEST_CROWDED_HALF if pips.max() > 6 else _SMALLEST_HALF),
        DoubtKind.COVERED: answers[tensors.IS_COVERED] > _COVERED,
        DoubtKind.GLARE: confidence < sure_above and scored.wiped[index].max() > _WIPED,
        DoubtKind.UNKNOWN_FACE: found.counted[index, :, tensors.FOREIGN].max() > _FOREIGN,
        DoubtKind.BLURRED: scored.blur[index] > _MOST_BLUR,
        DoubtKind.UNCLEAR: confidence < sure_above or scored.misfit[index] > _MOST_MISFIT,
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


def set_doubts(tiles: Sequence[SeenTile], highest: int | None) -> Iterator[Doubt]:
    """The set is a checksum: each tile exists once."""
    places = defaultdict(list)
    for index, tile in enumerate(tiles):
        places[tile.key].append(index)
        if highest is not None and max(tile.pips) > highest:
            yield Doubt(DoubtKind.NOT_IN_SET, (index,))
    yield from (Doubt(DoubtKind.REPEATED, tuple(indexes)) for indexes in places.values() if len(indexes) > 1)
