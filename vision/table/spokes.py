"""Tiles that point at a double without lying square against it: trains that leave a hub, and the toes of a foot."""

import math
from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, distances, unit_vectors
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, Contact
from vision.table.plane import on_table

# Tile widths from the middle of the double to the near end of the tile.
TOE = 1.6
HUB = 3.3

_ASTRAY = 24  # degrees off the line to the double's middle, at which a spoke is as slack as real joints get
_MOST_ASTRAY = 1.5 * _ASTRAY
_SLACK = 0.35  # the least looseness of a spoke, so that a flush joint always explains a tile better
_IN_THE_WAY = 0.6  # tile widths: how near a half of a third tile may come to the gap between the two
# The gap is probed between these distances, in tile widths, which keep clear of the two tiles' own neighbours.
_PAST_THE_DOUBLE = 0.9
_SHORT_OF_THE_TILE = 1.4
_PROBES = 5


def find_spokes(tiles: Sequence[SeenTile], reach: float) -> list[Contact]:
    """A contact for each flat tile that points at a double from within `reach`. The double is its first tile."""
    flat = [index for index, tile in enumerate(tiles) if not tile.is_standing]
    doubles = [index for index in flat if tiles[index].is_double]
    outlines = on_table(tiles)
    centres = outlines.mean(1)
    along = unit_vectors(axes(outlines)[0])
    halves = centres[:, None] + np.stack([-along, along], 1) / 2  # tiles x 2 halves x 2
    spokes = []
    for double in doubles:
        for index in flat:
            if index == double:
                continue
            outward = centres[index] - centres[double]
            distance = float(np.linalg.norm(outward))
            to_its_near_end = distance - 1
            ahead = float(outward @ along[index])
            astray = math.degrees(math.acos(min(1.0, abs(ahead) / max(1e-9, distance))))
            if to_its_near_end > reach or astray > _MOST_ASTRAY:
                continue
            others = [other for other in flat if other not in (double, index)]
            if to_its_near_end >= TOE and _is_blocked(centres[double], outward, halves[others].reshape(-1, 2)):
                continue
            near_half = 1 if ahead < 0 else 0
            spokes.append(_spoke(double, index, near_half, astray))
    return spokes


def _is_blocked(double: Floats, outward: Floats, other_halves: Floats) -> bool:
    """Whether a third tile lies between the middle of a double and the tile that is `outward` from it."""
    distance = float(np.linalg.norm(outward))
    steps = np.linspace(_PAST_THE_DOUBLE, max(_PAST_THE_DOUBLE, distance - _SHORT_OF_THE_TILE), _PROBES)
    probes = double + steps[:, None] * outward / distance
    return bool((distances(probes, other_halves) < _IN_THE_WAY).any())


def _spoke(double: int, tile: int, near_half: int, astray: float) -> Contact:
    return Contact(
        tiles=(double, tile),
        halves=(MIDDLE, near_half),
        looseness=math.hypot(_SLACK, astray / _ASTRAY),
        skew=0.0,
        is_end_to_end=False,
        is_side_to_side=False,
        is_flank=False,
    )
