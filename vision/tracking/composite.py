"""Sees through glare that moves: what it hides in one frame is taken from another, a moment before."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from vision.reading import Doubt, DoubtKind, Reading, SeenTile
from vision.tracking.registration import register

_SECONDS = 3.0
_MOST_FRAMES = 12
_CLEAR_HALF = 0.99


class Composite:
    def __init__(self) -> None:
        self._earlier: deque[tuple[float, Reading]] = deque(maxlen=_MOST_FRAMES)

    def forget(self) -> None:
        self._earlier.clear()

    def add(self, reading: Reading, time: float) -> Reading:
        """The reading, less the glare that recent ones did not have."""
        combined = reading
        for then, earlier in reversed(self._earlier):
            if abs(time - then) < _SECONDS and any(doubt.kind is DoubtKind.GLARE for doubt in combined.doubts):
                combined = _filled_in(combined, earlier)
        if not self._earlier or abs(time - self._earlier[-1][0]) >= _SECONDS / _MOST_FRAMES:
            self._earlier.append((time, reading))
        return combined


def _filled_in(reading: Reading, earlier: Reading) -> Reading:
    zoom = reading.size[0] / earlier.size[0]
    before = [tile.moved(np.diag([zoom, zoom, 1])) for tile in earlier.tiles]
    registered = register(before, reading.tiles)
    tiles, doubts = list(reading.tiles), list(reading.doubts)
    for old, tile in enumerate(before):
        flaw = earlier.flaw(old)
        if flaw and flaw.kind is not DoubtKind.GLARE:
            continue
        if old in registered.places:
            index, is_turned = registered.places[old]
            doubt = Doubt(DoubtKind.GLARE, (index,))
            if doubt in doubts and (merged := clearer_halves(tiles[index], tile.turned() if is_turned else tile)):
                tiles[index] = merged
                doubts = [other for other in doubts if other != doubt or not merged.sure]
        elif tile.sure and registered.places:
            # The whole tile is lost in the glare now.
            moved = tile.moved(registered.matrix)
            over_it = [
                d for d in doubts if d.kind is DoubtKind.GLARE and d.at and math.dist(d.at, moved.center) < moved.half
            ]
            tiles += [moved] if over_it else []
            doubts = [doubt for doubt in doubts if doubt not in over_it]
    return Reading(reading.size, tuple(tiles), tuple(doubts))


def clearer_halves(tile: SeenTile, earlier: SeenTile) -> SeenTile | None:
    """The clearer sight of each half; None if two clear ones differ, for then it is another tile."""
    if tile.chances is None or earlier.chances is None:
        return None
    now, before = tile.chances.max(1), earlier.chances.max(1)
    if any(min(now[half], before[half]) > _CLEAR_HALF and tile.pips[half] != earlier.pips[half] for half in (0, 1)):
        return None
    chances = np.where((before > now)[:, None], earlier.chances, tile.chances)
    first, second = chances.argmax(1).tolist()
    confidence = float(chances.max(1).prod()) * max(tile.presence, earlier.presence)
    return replace(tile, pips=(first, second), chances=chances, confidence=confidence, sure=confidence > _CLEAR_HALF**2)
