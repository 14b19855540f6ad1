"""Stage four: of all the sets of candidates that do not overlap, the one that the scores make likeliest.

A tile is then trusted by how much worse the best explanation without it would be.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from vision.arrays import Floats
from vision.detection.networks.runtime import Network
from vision.detection.score import SAME_PLACE, Scored, judged, log_odds

_LEAST_REAL = 0.15
_FACE_EXPLAINED, _READ_RIGHTLY = 1, 3  # log-odds against a face that shows and belongs to no tile, or is misread
_MOST_TRIES = 4000  # after which the rest is taken greedily


@dataclass(frozen=True)
class Choice:
    indexes: list[int]
    evidence: Floats
    presence: Floats  # the chance that each is a real tile, now that its rivals have lost
    right: Floats

    def above(self, least: float) -> dict[int, float]:
        """The presence of each that is worth listing. One that is misread is half as useful: it must be corrected."""
        is_listed = self.presence * (1 + self.right) / 2 > least
        return {self.indexes[at]: float(self.presence[at]) for at in np.flatnonzero(is_listed).tolist()}


def select(network: Network, scored: Scored) -> Choice:
    """Along a line without bars, where any two halves look like a tile, this leaves no half over."""
    worth = (log_odds(scored.real) + _FACE_EXPLAINED + _READ_RIGHTLY * scored.right).tolist()
    conflicts, twins = _members(scored.conflicts), _members(scored.overlaps > SAME_PLACE)

    @cache
    def best(free: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        if not free:
            return 0.0, ()
        # Some member of the least contested candidate's neighbourhood is in every best subset.
        pick = min(free, key=lambda index: (len(free & conflicts[index]), index))
        options = sorted({pick} | free & conflicts[pick], key=lambda index: -worth[index])
        options = options if best.cache_info().misses < _MOST_TRIES else options[:1]
        results = [(best(free - {index} - conflicts[index]), index) for index in options]
        return max((total + worth[index], (index, *rest)) for (total, rest), index in results)

    likely, groups = frozenset(np.flatnonzero(scored.real > _LEAST_REAL).tolist()), []
    while likely:
        group = frontier = frozenset({min(likely)})
        while frontier := frozenset().union(*(conflicts[index] for index in frontier)) & likely - group:
            group |= frontier
        likely -= group
        groups.append((group, *best(group)))
    leads = {one: total - best(group - {one} - twins[one])[0] for group, total, chosen in groups for one in chosen}
    indexes = list(leads)
    context = np.reshape([(worth[one], lead, lead - worth[one]) for one, lead in leads.items()], (-1, 3))
    evidence = np.hstack([scored.evidence[indexes], context.clip(-10, 12)], dtype=np.float32)
    return Choice(indexes, evidence, judged(network, evidence).ravel(), scored.right[indexes])


def _members(table: Floats) -> list[frozenset[int]]:
    return [frozenset(np.flatnonzero(row).tolist()) for row in table]
