"""Where tiles touch, and how much each touch looks like a joint. Values play no part here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, cross, distances, unit_vectors
from vision.reading import SeenTile
from vision.table.plane import on_table

MIDDLE = -1  # a touch across the bar, as on a crosswise double

# The eight places at which a tile can be joined: where on the tile, facing which way, and on which half.
_PLACES = np.array([(-1, 0), (1, 0), (-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5), (0, -0.5), (0, 0.5)])
_FACINGS = np.array([(-1, 0), (1, 0), (0, -1), (0, 1), (0, -1), (0, 1), (0, -1), (0, 1)])
_HALVES = (0, 1, 0, 0, 1, 1, MIDDLE, MIDDLE)
_ENDS = (0, 1)  # of those places
_BY_THE_BAR = slice(6, 8)

_NEAR = 3.2  # tile widths between two middles, beyond which the tiles cannot touch
_LOOSEST = 2.2  # the looseness beyond which a touch is not worth listing
# Each of these alone makes a looseness of 1.
_SLACK_GAP = 0.45  # tile widths between the two edges
_SLACK_SLIP = 0.5  # tile widths along them
_SLACK_BEND = np.radians(74)
_HARMLESS_OVERLAP = 0.15  # tile widths, by which outlines may overlap through their own error


@dataclass(frozen=True)
class Contact:
    """A touch between two tiles, which may be a joint."""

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
    centres = outlines.mean(1)
    frames = np.stack(axes(outlines), 1)  # tiles x (along, across) x 2
    places = centres[:, None] + _PLACES @ frames  # tiles x 8 places x 2
    facings = unit_vectors(_FACINGS @ frames)
    bearings = np.degrees(np.arctan2(frames[:, 0, 1], frames[:, 0, 0])).tolist()
    is_flat = np.array([not tile.is_standing for tile in tiles], bool)
    are_neighbours = (distances(centres, centres) < _NEAR) & is_flat & is_flat[:, None]
    contacts = []
    for first, second in np.argwhere(np.triu(are_neighbours, 1)).tolist():
        looseness = _looseness(places[first], facings[first], places[second], facings[second])
        skew = abs((bearings[first] - bearings[second] + 45) % 90 - 45)
        contacts += _tightest_touches((first, second), looseness, skew)
    return contacts


def _tightest_touches(tiles: tuple[int, int], looseness: Floats, skew: float) -> list[Contact]:
    """One contact for each pair of halves that touch, the tightest first. `looseness` is 8 places x 8 places."""
    is_flank = bool(looseness[_BY_THE_BAR, _BY_THE_BAR].min() < 1.0)
    touches = int((looseness < _LOOSEST).sum())
    by_halves: dict[tuple[int, int], Contact] = {}
    for pair in np.argsort(looseness, axis=None)[:touches].tolist():
        ours, theirs = divmod(pair, len(_PLACES))
        halves = (_HALVES[ours], _HALVES[theirs])
        if halves not in by_halves:
            by_halves[halves] = Contact(
                tiles,
                halves,
                float(looseness[ours, theirs]),
                skew,
                is_end_to_end=ours in _ENDS and theirs in _ENDS,
                is_side_to_side=ours not in _ENDS and theirs not in _ENDS,
                is_flank=is_flank,
            )
    return list(by_halves.values())


def _looseness(places: Floats, facings: Floats, other_places: Floats, other_facings: Floats) -> Floats:
    """How loosely each place of one tile meets each place of another: 8 x 8."""
    apart = other_places - places[:, None]  # 8 x 8 x 2
    across_the_joint = unit_vectors(facings[:, None] - other_facings)
    bend = np.arccos(np.clip(-facings @ other_facings.T, -1, 1))
    ahead = (apart * across_the_joint).sum(-1)
    slip = np.abs(cross(apart, across_the_joint))
    # A bent joint that touches at one corner holds the middles of its edges apart; that is no gap.
    gap = ahead - np.sin(bend / 2)
    overlap = np.maximum(0, -ahead - _HARMLESS_OVERLAP)
    gap_or_overlap = np.where(gap > 0, gap, overlap)
    squares = (gap_or_overlap / _SLACK_GAP) ** 2 + (slip / _SLACK_SLIP) ** 2 + (bend / _SLACK_BEND) ** 4
    return np.asarray(np.sqrt(squares))
