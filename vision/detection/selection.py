"""Chooses among overlapping candidates: one tile found twice, or halves of neighbours paired."""

from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from vision.arrays import Floats
from vision.detection.candidate import FAINTEST, Candidate
from vision.geometry import half_size, overlap

_LIKELY = 0.5
_CLEAR = 0.92
_LEGIBLE = 0.85
_CONFLICT = 0.25
_MOST_TRIES = 3000
_SAME_TILE = 0.72
_LARGEST_EXACT_GROUP = 70


@dataclass(frozen=True)
class Selection:
    chosen: list[Candidate]
    rivals: list[list[Candidate]]  # for each chosen one, the different tiles proposed in its place
    faint: list[Candidate]  # neither likely nor explained by a chosen one
    remnants: list[Floats] = field(default_factory=list)  # patches of the set's colour that no chosen one explains


def select(candidates: list[Candidate]) -> Selection:
    candidates = sorted(candidates, key=lambda candidate: -candidate.presence)
    presence = [candidate.presence for candidate in candidates]
    overlaps = _overlaps(candidates)
    likely = {i for i, one in enumerate(candidates) if presence[i] > _least_presence(one)}
    worth = [_worth(candidate) for candidate in candidates]
    chosen: list[int] = []
    while likely:
        group = frontier = {min(likely)}
        while frontier := {other for index in frontier for other in overlaps[index]} & likely - group:
            group = group | frontier
        likely -= group
        chosen += _best_of(frozenset(group), overlaps, worth)
    chosen = [i for i in chosen if presence[i] > _LIKELY or any(presence[j] > 0.15 for j in overlaps[i])]
    chosen = [index for index in chosen if not _shows_nothing(candidates[index])]
    return Selection(
        chosen=[candidates[index] for index in chosen],
        rivals=[
            [candidates[other] for other, share in overlaps[index].items() if share < _SAME_TILE] for index in chosen
        ],
        faint=[one for index, one in enumerate(candidates) if not {index, *overlaps[index]}.intersection(chosen)],
    )


def with_faint(selection: Selection, others: list[Candidate]) -> Selection:
    """Adds those of the others that no chosen tile explains."""
    chosen = selection.chosen
    free = [one for one in others if all(overlap(one.outline, tile.outline) <= _CONFLICT for tile in chosen)]
    return replace(selection, faint=selection.faint + free)


def _least_presence(candidate: Candidate) -> float:
    """A faint candidate on a face may complete a line, if it can be read. One that cannot be read must be clear."""
    if candidate.is_illegible:
        return _CLEAR
    return FAINTEST if candidate.is_on_a_face and candidate.legibility > _LEGIBLE else _LIKELY


def _shows_nothing(candidate: Candidate) -> bool:
    """Hidden in part, and faint or with no pip in sight, it may be the edge of anything; it is a doubt, not a tile."""
    is_covered, is_faint = candidate.covered > 0.5, candidate.presence < 0.9
    return (is_faint and (is_covered or bool(candidate.glared.any()))) or (is_covered and not candidate.has_marks)


def _worth(candidate: Candidate) -> float:
    """Covering two halves is worth more than any doubt, except against a tile that is beyond it."""
    is_plain = candidate.presence > 0.998
    return 1 + 0.4 * candidate.presence + 0.1 * candidate.heat + 0.2 * candidate.legibility + 2 * is_plain


def _overlaps(candidates: list[Candidate]) -> list[dict[int, float]]:
    overlaps: list[dict[int, float]] = [{} for _ in candidates]
    outlines = np.array([candidate.outline for candidate in candidates]).reshape(-1, 4, 2)
    centres, sizes = outlines.mean(1), half_size(outlines)
    is_near = np.linalg.norm(centres[:, None] - centres, axis=-1) < sizes[:, None] + sizes
    for first, second in np.argwhere(np.triu(is_near, 1)).tolist():
        if (share := overlap(outlines[first], outlines[second])) > _CONFLICT:
            overlaps[first][second] = overlaps[second][first] = share
    return overlaps


def _best_of(group: frozenset[int], overlaps: list[dict[int, float]], worth: list[float]) -> tuple[int, ...]:
    """The conflict-free subset of most worth. Along a line without bars, that leaves no half over."""

    @cache
    def best(free: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        if not free:
            return 0.0, ()
        is_exact = len(free) <= _LARGEST_EXACT_GROUP and best.cache_info().misses < _MOST_TRIES
        pick = min(free, key=lambda index: (len(free.intersection(overlaps[index])) if is_exact else 0, index))
        # Some member of the least contested candidate's neighbourhood is in every best subset.
        options = [pick, *(free.intersection(overlaps[pick]) if is_exact else ())]
        results = [(best(free - {index, *overlaps[index]}), index) for index in options]
        return max((total + worth[index], (index, *rest)) for (total, rest), index in results)

    return best(group)[1]
