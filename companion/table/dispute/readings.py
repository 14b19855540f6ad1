"""The stored form of a reading. It keeps all that a verdict rests on, so that a restart does not change one."""

from dataclasses import asdict
from typing import Any

import numpy as np

from companion.storage.formats.codec import converter
from companion.storage.settings import Json
from vision.reading import Doubt, Reading, SeenTile


def reading_to_json(reading: Reading) -> Json:
    tiles = [
        [t.pips, t.corners, t.confidence, t.sure, t.standing, None if t.chances is None else t.chances.tolist()]
        for t in reading.tiles
    ]
    return {"size": reading.size, "tiles": tiles, "doubts": [asdict(doubt) for doubt in reading.doubts]}


def reading_from_json(stored: Json) -> Reading:
    doubts = converter.structure(stored["doubts"], tuple[Doubt, ...])
    return Reading(tuple(stored["size"]), tuple(_tile(*tile) for tile in stored["tiles"]), doubts)


def _tile(pips: Any, corners: Any, confidence: float, sure: bool, standing: float = 0, chances: Any = None) -> SeenTile:
    points = tuple((x, y) for x, y in corners)
    return SeenTile(tuple(pips), points, confidence, sure, standing, None if chances is None else np.array(chances))
