"""The stored form of a reading. It keeps all that a verdict rests on, so that a restart does not change one."""

from typing import Any

import numpy as np

from companion.converter import converter
from companion.table.notes import Json
from vision.reading import Doubt, Reading, SeenTile


def reading_to_json(reading: Reading) -> Json:
    doubts = converter.unstructure(reading.doubts, tuple[Doubt, ...])
    return {"size": list(reading.size), "tiles": [_row(tile) for tile in reading.tiles], "doubts": doubts}


def reading_from_json(stored: Json) -> Reading:
    doubts = converter.structure(stored["doubts"], tuple[Doubt, ...])
    return Reading(tuple(stored["size"]), tuple(_tile(*tile) for tile in stored["tiles"]), doubts)


def _row(tile: SeenTile) -> list[Any]:
    chances = None if tile.chances is None else tile.chances.tolist()
    return [tile.pips, tile.corners, tile.confidence, tile.sure, tile.standing, chances]


def _tile(pips: Any, corners: Any, confidence: float, sure: bool, standing: float = 0, chances: Any = None) -> SeenTile:
    points = tuple((x, y) for x, y in corners)
    return SeenTile(tuple(pips), points, confidence, sure, standing, None if chances is None else np.array(chances))
