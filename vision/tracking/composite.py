"""Sees through glare that moves: what it hides in one frame is taken from another, a moment before."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from vision.reading import Doubt, DoubtKind, Reading, SeenTile
from vision.tracking.registration import register

_SECONDS = 3.0  # for which a frame is trusted to show the same tiles
_MOST_FRAMES = 12  # that are kept, spread over that time
_CLEAR_HALF = 0.99  # a chance


class Composite:
    """The readings of the last few seconds."""

    def __init__(self) -> None:
        self._earlier: deque[tuple[float, Reading]] = deque(maxlen=_MOST_FRAMES)

    def forget(self) -> None:
        self._earlier.clear()

    def add(self, reading: Reading, time: float) -> Reading:
        """The reading, less the glare that recent ones did not have."""
        combined = reading
        for then, earlier in reversed(self._earlier):
            has_glare = any(doubt.kind is DoubtKind.GLARE for doubt in combined.doubts)
            if has_glare and abs(time - then) < _SECONDS:
                combined = _filled_in(combined, earlier)
        since_the_last = abs(time - self._earlier[-1][0]) if self._earlier else math.inf
        if since_the_last >= _SECONDS / _MOST_FRAMES:
            self._earlier.append((time, reading))
        return combined


def _filled_in(reading: Reading, earlier: Reading) -> Reading:
    """The reading, with what its glare hides taken from an earlier one."""
    zoom = reading.size[0] / earlier.size[0]
    old_tiles = [tile.moved(np.diag([zoom, zoom, 1])) for tile in earlier.tiles]
    registration = register(old_tiles, reading.tiles)
    tiles = list(reading.tiles)
    doubts = list(reading.doubts)
    for old_index, old_tile in enumerate(old_tiles):
        old_flaw = earlier.flaw(old_index)
        if old_flaw and old_flaw.kind is not DoubtKind.GLARE:
            continue
        if old_index in registration.places:
            index, is_turned = registration.places[old_index]
            glare = Doubt(DoubtKind.GLARE, (index,))
            if glare not in doubts:
                continue
            if merged := clearer_halves(tiles[index], old_tile.turned() if is_turned else old_tile):
                tiles[index] = merged
                if merged.sure:
                    doubts = [doubt for doubt in doubts if doubt != glare]
        elif old_tile.sure and registration.places:
            # The whole tile may be lost in the glare now.
            expected = old_tile.moved(registration.matrix)
            if any(_is_glare_over(doubt, expected) for doubt in doubts):
                tiles.append(expected)
                doubts = [doubt for doubt in doubts if not _is_glare_over(doubt, expected)]
    return Reading(reading.size, tuple(tiles), tuple(doubts))


def _is_glare_over(doubt: Doubt, tile: SeenTile) -> bool:
    return doubt.kind is DoubtKind.GLARE and doubt.at is not None and math.dist(doubt.at, tile.center) < tile.half


def clearer_halves(tile: SeenTile, earlier: SeenTile) -> SeenTile | None:
    """The clearer sight of each half; None if two clear ones differ, for then it is another tile."""
    if tile.chances is None or earlier.chances is None:
        return None
    clarity_now = tile.chances.max(1)  # by half
    clarity_before = earlier.chances.max(1)
    for half in (0, 1):
        are_both_clear = min(clarity_now[half], clarity_before[half]) > _CLEAR_HALF
        if are_both_clear and tile.pips[half] != earlier.pips[half]:
            return None
    was_clearer = clarity_before > clarity_now
    chances = np.where(was_clearer[:, None], earlier.chances, tile.chances)  # 2 x numbers
    first, second = chances.argmax(1).tolist()
    confidence = float(chances.max(1).prod()) * max(tile.presence, earlier.presence)
    return replace(tile, pips=(first, second), chances=chances, confidence=confidence, sure=confidence > _CLEAR_HALF**2)
