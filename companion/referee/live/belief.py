"""What the line so far can say about a tile that was not read clearly."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.game.tiles import Tile
from vision.reading import Doubt, DoubtKind, SeenTile

_ALREADY_PLAYED = 0.02
_MISMATCH = 0.15
_ENOUGH = 0.85
_LEAST_CONFIDENCE = 0.3
_LEGIBLE = (DoubtKind.UNCLEAR, DoubtKind.TOO_SMALL, DoubtKind.BLURRED)  # all of the face shows, if badly


def settled(tile: SeenTile, flaw: Doubt | None, played: Collection[Tile], end: int | None = None) -> SeenTile | None:
    """The tile as it is believed, or None while it stays in doubt. Its first half touches `end`.

    A doubtful tile is never believed to be a foul.
    """
    if tile.sure or tile.chances is None:
        return tile if tile.sure else None
    if (flaw and flaw.kind not in _LEGIBLE) or tile.confidence < _LEAST_CONFIDENCE:
        return None
    odds = np.outer(*tile.chances)
    for other in (other for other in played if other.high < len(odds)):
        odds[other.high, other.low] *= _ALREADY_PLAYED
        odds[other.low, other.high] *= _ALREADY_PLAYED if not other.is_double else 1
    if end is not None:
        odds[np.arange(len(odds)) != end] *= _MISMATCH
    pips = divmod(int(odds.argmax()), len(odds))
    is_legal = end in (None, pips[0]) and Tile(*pips) not in played
    return replace(tile, pips=pips) if is_legal and odds.max() > _ENOUGH * odds.sum() else None
