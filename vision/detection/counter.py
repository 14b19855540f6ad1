"""Reads the value of each half of each candidate. One in any doubt is read again, turned by quarters."""

import numpy as np

from vision.arrays import Floats
from vision.detection.candidate import FAINTEST, Candidate
from vision.detection.pyramid import Pyramid
from vision.detection.runtime import Network
from vision.detection.tensors import HALF_SIDE, HALF_SPAN, half_to_image, normalised_half, straightened
from vision.geometry import UNIT_TILE, on_tile

_SETTLED = 0.998
_BATCH = 32
_REACHES = (0, 0.08, 0.16, 0.04)  # of each view beyond the outline, which is often short where a half is in doubt


class Counter:
    def __init__(self, network: Network, temperature: float) -> None:
        self._network, self._temperature = network, temperature

    def count(self, pyramid: Pyramid, candidates: list[Candidate], views: int) -> None:
        if not candidates:
            return
        halves = [(candidate, half) for candidate in candidates for half in (0, 1)]
        chances = self._chances(np.stack([_cut(pyramid, *half) for half in halves]))
        doubtful = np.flatnonzero((chances.max(1) < _SETTLED) & [one.presence > FAINTEST for one, _ in halves])
        for turns in range(1, views) if len(doubtful) else ():
            cuts = np.stack([_cut(pyramid, *halves[index], _REACHES[turns]) for index in doubtful])
            chances[doubtful] += self._chances(np.rot90(cuts, turns, (2, 3)))
        chances /= chances.sum(1, keepdims=True)
        for candidate, counted in zip(candidates, chances.reshape(len(candidates), 2, -1), strict=True):
            candidate.counted = counted

    def _chances(self, halves: Floats) -> Floats:
        batches = (np.ascontiguousarray(halves[start : start + _BATCH]) for start in range(0, len(halves), _BATCH))
        logits = np.concatenate([self._network(batch) for batch in batches])
        odds = np.exp((logits - logits.max(1, keepdims=True)) / self._temperature)
        return np.asarray(odds / odds.sum(1, keepdims=True))


def _cut(pyramid: Pyramid, candidate: Candidate, half: int, reach: float = 0) -> Floats:
    reduction = candidate.half / (0.8 * HALF_SPAN)
    outline = on_tile(candidate.outline, UNIT_TILE * (1 + reach, 1 + reach / 3)) if reach else candidate.outline
    seen = pyramid.seen_through(half_to_image(outline, half), reduction)
    return normalised_half(straightened(*seen, (HALF_SIDE, HALF_SIDE)))
