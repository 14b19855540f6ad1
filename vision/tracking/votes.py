"""Turns several readings of one scene into one."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from vision.reading import Doubt, DoubtKind, Reading, SeenTile

FRAMES = 3
_SAME_PLACE = 0.2  # tile widths


def _is_same_place(one: SeenTile, other: SeenTile) -> bool:
    return math.dist(one.center, other.center) < _SAME_PLACE * one.half


def agree(one: Reading, other: Reading) -> bool:
    """Whether they show the same tiles in the same places."""
    return len(one.tiles) == len(other.tiles) and all(
        any(tile.key == twin.key and _is_same_place(tile, twin) for twin in other.tiles) for tile in one.tiles
    )


def consensus(readings: Sequence[Reading]) -> Reading:
    """The tiles that most frames show in one place. One that they read differently becomes unsure."""
    places: list[list[tuple[SeenTile, Doubt | None]]] = []
    for reading in reversed(readings):
        for index, tile in enumerate(reading.tiles):
            place = next((place for place in places if _is_same_place(place[0][0], tile)), None)
            sighting = (tile, reading.flaw(index))
            place.append(sighting) if place else places.append([sighting])
    tiles: list[SeenTile] = []
    doubts = [doubt for doubt in readings[-1].doubts if doubt.at]
    for place in places:
        tile, flaw = max(place, key=lambda sighting: (sighting[0].sure, sighting[0].confidence))
        if len(place) * 2 <= len(readings):
            doubts.append(Doubt(DoubtKind.MISSED, at=tile.center))
            continue
        # A doubtful reading that differs is outvoted by two sure ones.
        is_carried = sum(other.sure for other, _ in place) > 1
        if any(other.key != tile.key and (other.sure or not is_carried) for other, _ in place):
            tile, flaw = replace(tile, sure=False, confidence=tile.confidence / 2), Doubt(DoubtKind.COVERED)
        doubts += [replace(flaw, tiles=(len(tiles),))] if flaw else []
        tiles.append(tile)
    return Reading(readings[-1].size, tuple(tiles), tuple(doubts))


class Shutter:
    """Takes the shot by itself once frames in a row show the same tiles; a doubtful scene must hold for longer."""

    _DOUBTFUL_SECONDS = 2.5

    def __init__(self, steady_seconds: float = 0.6) -> None:
        self._steady_seconds = steady_seconds
        self._tiles: Counter[tuple[int, int]] = Counter()
        self._since, self._frames = 0.0, 0

    def is_due(self, reading: Reading, time: float) -> bool:
        tiles = Counter(tile.key for tile in reading.tiles)
        if (
            tiles != self._tiles
            or not tiles
            or any(d.tiles and d.kind in (DoubtKind.CUT_OFF, DoubtKind.BLURRED) for d in reading.doubts)
        ):
            self._tiles, self._since, self._frames = tiles, time, 0
        self._frames += 1
        wait = self._steady_seconds if reading.sure else self._DOUBTFUL_SECONDS
        return self._frames >= FRAMES and time - self._since >= wait
