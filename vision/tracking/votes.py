"""Turns several readings of one scene into one."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from vision.reading import Doubt, Reading, SeenTile

FRAMES = 3


def consensus(readings: Sequence[Reading]) -> Reading:
    """The tiles that most frames show in one place. One that they read differently becomes unsure."""
    places: list[list[tuple[SeenTile, Doubt | None]]] = []
    for reading in reversed(readings):
        flaws = {doubt.tiles[0]: doubt for doubt in reversed(reading.doubts) if doubt.tiles}
        for index, tile in enumerate(reading.tiles):
            place = next((p for p in places if math.dist(p[0][0].center, tile.center) < 0.2 * tile.half), None)
            sighting = (tile, None if tile.sure else flaws.get(index))
            place.append(sighting) if place else places.append([sighting])
    tiles: list[SeenTile] = []
    doubts = [doubt for doubt in readings[-1].doubts if doubt.at]
    for place in places:
        tile, flaw = max(place, key=lambda sighting: (sighting[0].sure, sighting[0].confidence))
        if len(place) * 2 <= len(readings):
            doubts.append(Doubt("missed", at=tile.center))
            continue
        if any(other.key != tile.key for other, _ in place):
            tile, flaw = replace(tile, sure=False, confidence=tile.confidence / 2), Doubt("covered")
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
            or any(d.tiles and d.kind in ("cut-off", "blurred") for d in reading.doubts)
        ):
            self._tiles, self._since, self._frames = tiles, time, 0
        self._frames += 1
        wait = self._steady_seconds if reading.sure else self._DOUBTFUL_SECONDS
        return self._frames >= FRAMES and time - self._since >= wait
