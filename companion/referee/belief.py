"""What the line so far can say about a tile that was not read clearly."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.game.tiles import Tile
from vision.reading import SeenTile

_ALREADY_PLAYED = 0.02
_MISMATCH = 0.15
_ENOUGH = 0.85
_LEAST_CONFIDENCE = 0.3


def settled(tile: SeenTile, flaw: str | None, played: Collection[Tile], half: int, end: int | None) -> SeenTile | None:
    """The tile as it is believed, or None while it stays in doubt. A doubtful tile is never believed to be a foul."""
    if tile.sure or tile.chances is None:
        return tile
    if flaw in ("covered", "cut-off") or tile.confidence < _LEAST_CONFIDENCE:
        return None
    odds = np.outer(*tile.chances)
    for other in played:
        odds[other.high, other.low] *= _ALREADY_PLAYED
        odds[other.low, other.high] *= _ALREADY_PLAYED if not other.is_double else 1
    if end is not None:
        touching = odds.T if half == 1 else odds
        touching[np.arange(len(odds)) != end] *= _MISMATCH
    first, second = divmod(int(odds.argmax()), len(odds))
    pips = (first, second)
    is_legal = end in (None, pips[half]) and Tile(*pips) not in played
    return replace(tile, pips=pips) if is_legal and odds.max() > _ENOUGH * odds.sum() else None
