"""Chooses among overlapping candidates: one tile found twice, or halves of neighbours paired."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from vision.geometry import half_size, overlap
from vision.reader import Candidate

_LIKELY = 0.5
_CONFLICT = 0.25
_SAME_TILE = 0.72
_LARGEST_EXACT_GROUP = 40


@dataclass(frozen=True)
class Selection:
    chosen: list[Candidate]
    rivals: list[list[Candidate]]  # for each chosen one, the different tiles proposed in its place
    faint: list[Candidate]  # neither likely nor explained by a chosen one


def select(candidates: list[Candidate]) -> Selection:
    candidates = sorted(candidates, key=lambda candidate: -candidate.presence)
    presence = [candidate.presence for candidate in candidates]
    overlaps = _overlaps(candidates)
    likely = {index for index, chance in enumerate(presence) if chance > _LIKELY}
    worth = [chance + 0.5 * candidate.heat for chance, candidate in zip(presence, candidates, strict=True)]
    chosen: list[int] = []
    while likely:
        group = frontier = {min(likely)}
        while frontier := {other for index in frontier for other in overlaps[index]} & likely - group:
            group = group | frontier
        likely -= group
        chosen += _best_of(frozenset(group), overlaps, worth)
    return Selection(
        chosen=[candidates[index] for index in chosen],
        rivals=[
            [candidates[other] for other, share in overlaps[index].items() if share < _SAME_TILE] for index in chosen
        ],
        faint=[one for index, one in enumerate(candidates) if not {index, *overlaps[index]}.intersection(chosen)],
    )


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
        is_exact = len(free) <= _LARGEST_EXACT_GROUP
        pick = min(free, key=lambda index: (len(free.intersection(overlaps[index])) if is_exact else 0, index))
        # Some member of the least contested candidate's neighbourhood is in every best subset.
        options = [pick, *(free.intersection(overlaps[pick]) if is_exact else ())]
        results = [(best(free - {index, *overlaps[index]}), index) for index in options]
        return max((total + worth[index], (index, *rest)) for (total, rest), index in results)

    return best(group)[1]
