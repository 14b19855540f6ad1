"""Stage four: of all the sets of candidates that do not overlap, the one that the scores make likeliest.

A tile is then trusted by how much worse the best explanation without it would be. Along a line without bars, where any
two halves look like a tile, the best explanation leaves no half over.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.arrays import Floats
from vision.detection.networks.runtime import Network
from vision.detection.networks.tensors import log_odds
from vision.detection.score import SAME_PLACE, Scored, judged

Indexes = frozenset[int]  # of candidates

_LEAST_REAL = 0.15  # the chance below which a candidate is left out of the search
_FACE_EXPLAINED = 1  # log-odds against a face that shows and belongs to no tile
_READ_RIGHTLY = 3  # log-odds against a face that is misread
_MOST_TRIES = 4000  # sets searched, after which the rest is taken greedily
_LEAST_ODDS, _MOST_ODDS = -10, 12  # log-odds, between which the choice's score was fitted


@dataclass(frozen=True)
class Selection:
    """The candidates of the best explanation. Each array has one row for each."""

    indexes: list[int]
    evidence: Floats  # the input of the choice's score
    presence: Floats  # the chance that it is a real tile, now that its rivals have lost
    right: Floats  # the chance that it is rightly read

    def worth_listing(self, least: float) -> dict[int, float]:
        """The presence of each candidate that is this useful. A misread one is half as useful: it must be corrected."""
        usefulness = self.presence * (1 + self.right) / 2
        rows = np.flatnonzero(usefulness > least).tolist()
        return {self.indexes[row]: float(self.presence[row]) for row in rows}


class _Explanation(NamedTuple):
    """Candidates that can all be tiles at once. Explanations compare by their worth."""

    worth: float  # log-odds
    indexes: tuple[int, ...]


class _SubsetSearch:
    """Finds the best explanation among some candidates, and remembers each set that it has searched."""

    def __init__(self, worth: list[float], conflicts: list[Indexes]) -> None:
        self._worth = worth
        self._conflicts = conflicts
        self._best: dict[Indexes, _Explanation] = {}
        self._tries = 0

    def best(self, free: Indexes) -> _Explanation:
        if free not in self._best:
            self._tries += 1
            self._best[free] = max(self._explanations(free), default=_Explanation(0.0, ()))
        return self._best[free]

    def _explanations(self, free: Indexes) -> Iterator[_Explanation]:
        """The explanations that may be the best. That one holds the least contested candidate, or a rival of it."""
        if not free:
            return
        least_contested = min(free, key=lambda index: (len(free & self._conflicts[index]), index))
        rivals = free & self._conflicts[least_contested]
        options = sorted({least_contested} | rivals, key=lambda index: -self._worth[index])
        if self._tries >= _MOST_TRIES:
            options = options[:1]
        for index in options:
            rest = self.best(free - {index} - self._conflicts[index])
            yield _Explanation(rest.worth + self._worth[index], (index, *rest.indexes))


def select(network: Network, scored: Scored) -> Selection:
    """The best explanation of the picture, with each of its tiles scored again by its lead over the next best."""
    worth = (log_odds(scored.real) + _FACE_EXPLAINED + _READ_RIGHTLY * scored.right).tolist()
    conflicts = _sets_by_row(scored.conflicts)
    in_the_same_place = _sets_by_row(scored.overlaps > SAME_PLACE)
    search = _SubsetSearch(worth, conflicts)
    likely = frozenset(np.flatnonzero(scored.real > _LEAST_REAL).tolist())
    best_by_group = {group: search.best(group) for group in _groups(likely, conflicts)}
    indexes = []
    standings = []
    for group, best in best_by_group.items():
        for index in best.indexes:
            without_it = search.best(group - {index} - in_the_same_place[index])
            lead = best.worth - without_it.worth
            indexes.append(index)
            standings.append((worth[index], lead, lead - worth[index]))
    among_rivals = np.reshape(standings, (-1, 3)).clip(_LEAST_ODDS, _MOST_ODDS)
    evidence = np.hstack([scored.evidence[indexes], among_rivals], dtype=np.float32)
    return Selection(indexes, evidence, judged(network, evidence).ravel(), scored.right[indexes])


def _groups(candidates: Indexes, conflicts: list[Indexes]) -> Iterator[Indexes]:
    """The candidates in groups that no conflict joins, so that each can be searched alone."""
    left = candidates
    while left:
        group: Indexes = frozenset()
        reached = frozenset({min(left)})
        while reached:
            group |= reached
            left -= reached
            reached = left & frozenset().union(*(conflicts[index] for index in reached))
        yield group


def _sets_by_row(table: Floats) -> list[Indexes]:
    """For each row of a table of truth values, the columns that are true."""
    return [frozenset(np.flatnonzero(row).tolist()) for row in table]
