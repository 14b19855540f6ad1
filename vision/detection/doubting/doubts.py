"""The chosen tiles, and each reason not to trust one: a low score, a limit of the score, or the set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from vision.arrays import Floats
from vision.detection.finder import PIP_AREA
from vision.detection.networks.pyramid import Pyramid
from vision.detection.score import Scored
from vision.geometry import narrowest, on_tile
from vision.reading import Doubt, DoubtKind, SeenTile, points

# Beyond these limits the score has seen too few tiles to be trusted.
_SMALLEST_HALF = 12  # pixels
_SMALLEST_CROWDED_HALF = 16  # pixels, for a half of more than six pips
_MOST_BLUR = 0.062  # tile widths
_MOST_MISFIT = 0.155  # a logarithm: a sixth larger or smaller than the rest
# The chances from which a doubt is put down to each cause.
_COVERED = 0.5
_FOREIGN = 0.3
_WIPED = 0.1

_BLAME_OF_WIPING = 0.1  # what a wiped half adds to its chance of being the misread one
_RIVAL_SHARE = 0.2  # of the doubt that a sure tile may have: the least chance of a rival that is worth naming
_BOTH_HALVES = (0, 1)


def seen_tile(
    scored: Scored, index: int, presence: float, pyramid: Pyramid, sure_above: float
) -> tuple[SeenTile, Doubt | None]:
    """A chosen candidate as a tile, with the doubt about it if there is one. The doubt does not name the tile yet."""
    first, second = scored.chances[index].argmax(1).tolist()
    right = float(scored.right[index])
    confidence = presence * right
    doubt = _doubt_about(scored, index, pyramid, is_confident=confidence >= sure_above)
    chances = _chances_as_scored(scored.chances[index], scored.wiped[index], right)
    rival = None
    if doubt:
        rival = _rival((first, second), chances, least_chance=_RIVAL_SHARE * (1 - sure_above))
    tile = SeenTile(
        pips=(first, second),
        corners=points(scored.candidates.outlines[index]),
        confidence=confidence,
        sure=doubt is None,
        standing=float(scored.candidates.standing[index]),
        chances=chances,
        rival=rival,
        colours=scored.colours[index],
    )
    return tile, doubt


def set_doubts(tiles: Sequence[SeenTile], highest: int | None) -> Iterator[Doubt]:
    """The doubts that the set raises, as a checksum: it has no half above `highest`, and each tile once."""
    indexes_by_tile = defaultdict(list)
    for index, tile in enumerate(tiles):
        indexes_by_tile[tile.key].append(index)
        if highest is not None and max(tile.pips) > highest:
            yield Doubt(DoubtKind.NOT_IN_SET, (index,))
    for indexes in indexes_by_tile.values():
        if len(indexes) > 1:
            yield Doubt(DoubtKind.REPEATED, tuple(indexes))


def _doubt_about(scored: Scored, index: int, pyramid: Pyramid, is_confident: bool) -> Doubt | None:
    """The first reason not to trust a candidate, with those that a player can best mend coming first."""
    candidates = scored.candidates
    outline = candidates.outlines[index]
    edge = pyramid.edge_within(0, on_tile(outline, PIP_AREA))
    if edge:
        return Doubt(DoubtKind.CUT_OFF, edge=edge)
    is_crowded = scored.chances[index].argmax(1).max() > 6
    smallest_half = _SMALLEST_CROWDED_HALF if is_crowded else _SMALLEST_HALF
    if narrowest(outline) < smallest_half:
        return Doubt(DoubtKind.TOO_SMALL)
    if candidates.covered_chance[index] > _COVERED:
        return Doubt(DoubtKind.COVERED)
    if not is_confident and scored.wiped[index].max() > _WIPED:
        return Doubt(DoubtKind.GLARE)
    if candidates.foreign_chance[index] > _FOREIGN:
        return Doubt(DoubtKind.UNKNOWN_FACE)
    if scored.blur[index] > _MOST_BLUR:
        return Doubt(DoubtKind.BLURRED)
    if not is_confident or scored.misfit[index] > _MOST_MISFIT:
        return Doubt(DoubtKind.UNCLEAR)
    return None


def _chances_as_scored(counted: Floats, wiped: Floats, right: float) -> Floats:
    """A tile's chances, 2 halves x values, made to agree with the score's chance that it is `right`.

    The chance of a misreading is shared out between the halves, and among their other values, as `counted` has it.
    """
    pips = counted.argmax(1)
    chances = counted.copy()
    chances[_BOTH_HALVES, pips] = 0
    of_other_values = chances.sum(1)  # by half
    blame = of_other_values + _BLAME_OF_WIPING * wiped
    by_the_score = right ** (blame / blame.sum())  # by half; their product is `right`
    still_the_likeliest = np.minimum(0.5, counted.max(1))
    of_its_pips = np.maximum(by_the_score, still_the_likeliest)
    chances *= ((1 - of_its_pips) / of_other_values)[:, None]
    chances[_BOTH_HALVES, pips] = of_its_pips
    return chances


def _rival(pips: tuple[int, int], chances: Floats, least_chance: float) -> tuple[int, int] | None:
    """The next likeliest pips of a tile, which differ in one half, if they have more than this chance."""
    of_other_values = chances.copy()
    of_other_values[_BOTH_HALVES, pips] = 0
    half, value = np.unravel_index(of_other_values.argmax(), chances.shape)
    if chances[half, value] <= least_chance:
        return None
    first, second = pips
    return (int(value), second) if half == 0 else (first, int(value))
