"""What is known of the game can settle a tile that was not read clearly. It never overrules one that was."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.game.tiles import Tile
from vision.reading import Doubt, DoubtKind, Reading, SeenTile

_ELSEWHERE = 0.01  # the odds factor of a tile that is known to lie somewhere else
_MISMATCH = 0.15
_ENOUGH_TO_PLAY, _ENOUGH_TO_SCORE = 0.85, 0.98
_LEAST_CONFIDENCE, _LEAST_SEEN = 0.2, 0.1
_SURELY_A_TILE = 0.97
# With these doubts the tile's own chances still say what it may be.
_LEGIBLE = (DoubtKind.UNCLEAR, DoubtKind.TOO_SMALL, DoubtKind.BLURRED, DoubtKind.GLARE)


def settled(
    tile: SeenTile, flaw: Doubt | None, known: Collection[Tile], end: int | None = None, enough: float = _ENOUGH_TO_PLAY
) -> SeenTile | None:
    """The tile as it is believed, or None while it stays in doubt. Its first half touches `end`, if there is one.

    A doubtful tile is never believed to be a foul.
    """
    if tile.sure or tile.chances is None:
        return tile if tile.sure else None
    if (flaw and flaw.kind not in _LEGIBLE) or tile.confidence < _LEAST_CONFIDENCE:
        return None
    seen = np.outer(*tile.chances)
    odds = seen.copy()
    for other in (other for other in known if other.high < len(odds)):
        odds[(other.high, other.low), (other.low, other.high)] *= _ELSEWHERE
    if end is not None:
        odds[np.arange(len(odds)) != end] *= _MISMATCH
    pips = divmod(int(odds.argmax()), len(odds))
    is_legal = end in (None, pips[0]) and Tile(*pips) not in known
    is_likely = odds[pips] > enough * odds.sum() and seen[pips] > _LEAST_SEEN
    return replace(tile, pips=pips) if is_legal and is_likely else None


def by_elimination(reading: Reading, known: Collection[Tile], among: Collection[int]) -> Reading:
    """Settles those doubtful tiles `among` the reading's that can be only one thing, since each tile exists once.

    `known` are the tiles that lie elsewhere: in the line, or in a hand that has been counted.
    """
    taken = {*known, *(Tile(*tile.pips) for tile in reading.tiles if tile.sure)}
    believed = {}
    for index in among:
        tile, flaw = reading.tiles[index], reading.flaw(index)
        is_open_to_it = flaw is not None and flaw.kind in (DoubtKind.UNCLEAR, DoubtKind.GLARE)
        if (
            is_open_to_it
            and tile.presence > _SURELY_A_TILE
            and (likely := settled(tile, flaw, taken, None, _ENOUGH_TO_SCORE))
        ):
            believed[index] = replace(likely, sure=True)
    claims = Counter(tile.key for tile in believed.values())
    believed = {index: tile for index, tile in believed.items() if claims[tile.key] == 1}
    tiles = tuple(believed.get(index, tile) for index, tile in enumerate(reading.tiles))
    return Reading(reading.size, tiles, tuple(d for d in reading.doubts if not believed.keys() & set(d.tiles)))
