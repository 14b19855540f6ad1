"""Tiles that point at a double without lying square against it: trains that leave a hub, and the toes of a foot."""

import math
from collections.abc import Sequence

import numpy as np

from vision.geometry import axes
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, Contact
from vision.table.plane import on_table

# Tile widths from the middle of the double to the near end of the tile.
TOE = 1.6
HUB = 3.3

_ASTRAY = 24  # degrees off the line to the double's middle, at which a spoke is as slack as real joints get
_SLACK = 0.35  # so that a flush joint always explains a tile better
_IN_THE_WAY = 0.6  # how near a half of a third tile may come to the gap between the two


def find_spokes(tiles: Sequence[SeenTile], reach: float) -> list[Contact]:
    """The double is the first tile of each."""
    flat = [index for index, tile in enumerate(tiles) if not tile.is_standing]
    outlines = on_table(tiles)
    centres, along = outlines.mean(1), axes(outlines)[0]
    along = along / np.maximum(1e-9, np.linalg.norm(along, axis=-1, keepdims=True))
    halves = centres[:, None] + np.stack([-along, along], 1) / 2
    spokes = []
    for double in (index for index in flat if tiles[index].is_double):
        for index in (index for index in flat if index != double):
            outward = centres[index] - centres[double]
            distance, ahead = float(np.linalg.norm(outward)), float(outward @ along[index])
            astray = math.degrees(math.acos(min(1.0, abs(ahead) / max(1e-9, distance))))
            if distance - 1 > reach or astray > 1.5 * _ASTRAY:
                continue
            gap = centres[double] + np.linspace(0.9, max(0.9, distance - 1.4), 5)[:, None] * outward / distance
            others = halves[[other for other in flat if other not in (double, index)]].reshape(-1, 2)
            if distance - 1 < TOE or not (np.linalg.norm(gap[:, None] - others, axis=-1) < _IN_THE_WAY).any():
                looseness = math.hypot(_SLACK, astray / _ASTRAY)
                spokes.append(Contact((double, index), (MIDDLE, int(ahead < 0)), looseness, 0.0, False, False, False))
    return spokes
