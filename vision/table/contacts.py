"""Where tiles touch, and how much each touch looks like a joint. Values play no part here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes
from vision.reading import SeenTile
from vision.table.plane import on_table

MIDDLE = -1  # a touch across the bar, as on a crosswise double

# The eight places at which a tile can be joined: where on the tile, facing which way, and on which half.
_PLACES = np.array([(-1, 0), (1, 0), (-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5), (0, -0.5), (0, 0.5)])
_FACINGS = np.array([(-1, 0), (1, 0), (0, -1), (0, 1), (0, -1), (0, 1), (0, -1), (0, 1)])
_HALVES = (0, 1, 0, 0, 1, 1, MIDDLE, MIDDLE)
_ENDS = 2
_LOOSEST = 2.2


@dataclass(frozen=True)
class Contact:
    tiles: tuple[int, int]
    halves: tuple[int, int]  # 0, 1 or MIDDLE
    looseness: float  # 0 is flush, 1 is as slack as real joints get
    skew: float  # degrees by which the two tiles are out of square, 0 to 45
    is_end_to_end: bool
    is_side_to_side: bool
    is_flank: bool  # the tiles lie alongside each other for their whole length


def find_contacts(tiles: Sequence[SeenTile]) -> list[Contact]:
    """For each pair of flat neighbours, the tightest touch of each pair of halves."""
    outlines = on_table(tiles)
    centres, frames = outlines.mean(1), np.stack(axes(outlines), 1)
    places, facings = centres[:, None] + _PLACES @ frames, _FACINGS @ frames
    facings /= np.maximum(1e-9, np.linalg.norm(facings, axis=-1, keepdims=True))
    is_flat = np.array([not tile.is_standing for tile in tiles], bool)
    is_near = (np.linalg.norm(centres[:, None] - centres, axis=-1) < 3.2) & is_flat & is_flat[:, None]
    bearings = np.degrees(np.arctan2(frames[:, 0, 1], frames[:, 0, 0])).tolist()
    contacts = []
    for first, second in np.argwhere(np.triu(is_near, 1)).tolist():
        looseness = _looseness(places[first], facings[first], places[second], facings[second])
        is_flank = bool(looseness[6:, 6:].min() < 1.0)
        skew = abs((bearings[first] - bearings[second] + 45) % 90 - 45)
        seen = set()
        for flat_index in np.argsort(looseness, axis=None)[: int((looseness < _LOOSEST).sum())].tolist():
            mine, theirs = divmod(flat_index, len(_HALVES))
            if (halves := (_HALVES[mine], _HALVES[theirs])) not in seen:
                seen.add(halves)
                ends = (mine < _ENDS) + (theirs < _ENDS)
                slack = float(looseness[mine, theirs])
                contacts.append(Contact((first, second), halves, slack, skew, ends == 2, ends == 0, is_flank))
    return contacts


def _looseness(places: Floats, facings: Floats, other_places: Floats, other_facings: Floats) -> Floats:
    apart = other_places - places[:, None]
    bend = np.arccos(np.clip(-facings @ other_facings.T, -1, 1))
    between = facings[:, None] - other_facings
    between /= np.maximum(1e-9, np.linalg.norm(between, axis=-1, keepdims=True))
    ahead = (apart * between).sum(-1)
    slip = np.abs(apart[..., 0] * between[..., 1] - apart[..., 1] * between[..., 0])
    # A bent joint that touches at one corner holds the middles of its edges apart; that is no gap.
    gap = ahead - np.sin(bend / 2)
    gap = np.where(gap > 0, gap, np.maximum(0, -ahead - 0.15))
    looseness: Floats = np.sqrt((gap / 0.45) ** 2 + (slip / 0.5) ** 2 + (bend / np.radians(74)) ** 4)
    return looseness
