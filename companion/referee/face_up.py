"""Tells the tiles that were turned up after the last play from those that were showing all along.

A hand that stands towards the camera can pass for one that lies flat, and some tables play with open hands. Neither
says that the round is over. A tile that is turned up changes its outline, which one that is slid along its row keeps.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from companion.game.tiles import Tile
from vision.arrays import Floats
from vision.geometry import distances, half_size, transformed
from vision.reading import Reading

_SAME_OUTLINE = 0.25  # tile widths, within which every corner stays, about the tile's middle


@dataclass(frozen=True, eq=False)
class FaceUp:
    """What has shown beside the line in one round. Outlines are kept in the steadied scene."""

    flat: frozenset[Tile] = frozenset()  # at the latest look
    unturned: frozenset[Tile] = frozenset()  # those of them that look as they did at the last play
    ever_flat: frozenset[Tile] = frozenset()
    ever_unturned: frozenset[Tile] = frozenset()  # these were held openly while others played
    # The outline of each early tile at the last play; None until it shows, since an arm may have covered it.
    early: Mapping[Tile, Floats | None] = field(default_factory=dict)

    @property
    def turned_up(self) -> frozenset[Tile]:
        return self.flat - self.unturned

    def after(self, reading: Reading, line: Collection[int], to_picture: Floats, has_a_play: bool) -> "FaceUp":
        """With one more look, which `has_a_play` if the line has changed in it."""
        loose = {Tile(*tile.pips): tile for index, tile in enumerate(reading.tiles) if index not in line and tile.sure}
        to_scene = np.linalg.pinv(to_picture)
        outlines = {tile: transformed(np.array(seen.corners), to_scene) for tile, seen in loose.items()}
        flat = frozenset(tile for tile, seen in loose.items() if not seen.is_standing)
        early = dict.fromkeys(self.ever_flat | (loose.keys() - flat)) if has_a_play else self.early
        early = {tile: outlines.get(tile) if then is None else then for tile, then in early.items()}
        unturned = frozenset(tile for tile in flat if _is_the_same(early.get(tile), outlines[tile]))
        return FaceUp(flat, unturned, self.ever_flat | flat, self.ever_unturned | unturned, early)


def _is_the_same(then: Floats | None, now: Floats) -> bool:
    if then is None:
        return False
    to_the_nearest_corner = distances(then - then.mean(0), now - now.mean(0)).min(1)
    return bool(to_the_nearest_corner.max() < _SAME_OUTLINE * half_size(now))
