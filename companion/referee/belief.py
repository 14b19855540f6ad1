"""What is known of the game can settle a tile that was not read clearly. It never overrules one that was."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.joints import Joint
from vision.arrays import Floats
from vision.reading import Doubt, DoubtKind, Reading, SeenTile

_ELSEWHERE = 0.01  # the odds factor of a tile that is known to lie somewhere else
_MISMATCH, _FOUL = 0.15, 0.03  # of a tile that is being played, and of one that has lain in the line
_ENOUGH_TO_PLAY, _ENOUGH_TO_SCORE = 0.85, 0.96
_LEAST_CONFIDENCE, _LEAST_SEEN = 0.2, 0.1
# By the kind of its flaw, the share of a half's chance that may be anything; and that where something hides it.
_SPREAD = {DoubtKind.UNCLEAR: 0.003, DoubtKind.GLARE: 0.03, DoubtKind.TOO_SMALL: 0.03, DoubtKind.BLURRED: 0.015}
_HIDDEN = 0.6
# With these doubts the tile's own chances still say what it may be.
_LEGIBLE = (DoubtKind.UNCLEAR, DoubtKind.TOO_SMALL, DoubtKind.BLURRED, DoubtKind.GLARE)


def settled(tile: SeenTile, flaw: Doubt | None, known: Collection[Tile], end: int | None = None) -> SeenTile | None:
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
    is_likely = odds[pips] > _ENOUGH_TO_PLAY * odds.sum() and seen[pips] > _LEAST_SEEN
    return replace(tile, pips=pips) if is_legal and is_likely else None


def settled_by_the_set(
    reading: Reading,
    rules: Rules,
    elsewhere: Collection[Tile],
    real: Collection[int] | None = None,
    joints: Sequence[Joint] = (),
    presences: Mapping[int, float] | None = None,
) -> Reading:
    """Settles each doubtful tile that can be only one thing, since each tile exists once and joints nearly all match.

    `elsewhere` are tiles that lie in no hand of this picture. `real` are those of the picture that are taken for tiles,
    by default all. `presences` has the chance that one is a tile, where more is known of that than the picture shows.
    """
    tiles = reading.tiles
    real = range(len(tiles)) if real is None else real
    taken = {Tile(*tiles[index].pips) for index in real if tiles[index].sure}
    jointed = {index for joint in joints for index in joint.tiles}
    odds = {}
    for index in real:
        if not tiles[index].sure and tiles[index].chances is not None:
            # The log has the line's own tiles, so it rules none of them out there.
            others = taken if index in jointed else {*taken, *elsewhere}
            odds[index] = _as_seen(tiles[index], reading.flaw(index), rules) * _unless(others, rules.highest)
            odds[index] *= _by_its_joints(index, reading, joints, rules.highest)
    is_the_whole_set = len(taken | set(elsewhere)) + len(odds) == len(rules.tiles)
    believed = {}
    for index, chances in _each_tile_once(odds).items():
        tile, pips = tiles[index], divmod(int(chances.argmax()), len(chances))
        is_vouched_for = is_the_whole_set or any(index in joint.tiles and joint.matches for joint in joints)
        presence = 1.0 if is_vouched_for else (presences or {}).get(index, tile.presence)
        as_either_way = chances[pips] + (chances[pips[::-1]] if pips[0] != pips[1] else 0)
        is_free = Tile(*pips) not in taken and (index in jointed or Tile(*pips) not in elsewhere)
        if is_free and as_either_way * presence > _ENOUGH_TO_SCORE and _was_seen(tile, pips):
            believed[index] = replace(tile, pips=pips, sure=True, rival=None)
    doubts = tuple(doubt for doubt in reading.doubts if not believed.keys() & set(doubt.tiles))
    return replace(reading, tiles=tuple(believed.get(at, tile) for at, tile in enumerate(tiles)), doubts=doubts)


def _as_seen(tile: SeenTile, flaw: Doubt | None, rules: Rules) -> Floats:
    """The chance of each pair of halves. The worse the flaw, the more of it is spread over all pairs alike."""
    assert tile.chances is not None
    halves = tile.chances[:, : rules.highest + 1]
    spread = _SPREAD.get(flaw.kind, _HIDDEN) if flaw else _SPREAD[DoubtKind.UNCLEAR]
    first, second = (1 - spread) * halves + spread / halves.shape[1]
    return np.outer(first, second)


def _was_seen(tile: SeenTile, pips: tuple[int, int]) -> bool:
    return tile.chances is not None and bool(tile.chances[0, pips[0]] * tile.chances[1, pips[1]] > _LEAST_SEEN)


def _unless(taken: Collection[Tile], highest: int) -> Floats:
    factors = np.ones((highest + 1, highest + 1))
    for tile in (tile for tile in taken if tile.high <= highest):
        factors[(tile.high, tile.low), (tile.low, tile.high)] = _ELSEWHERE
    return factors


def _by_its_joints(index: int, reading: Reading, joints: Sequence[Joint], highest: int) -> Floats:
    by_half = np.ones((2, highest + 1))
    for joint in joints:
        if index in joint.tiles and reading.tiles[joint.beyond(index)].sure:
            is_mismatch = np.arange(highest + 1) != joint.value_of(joint.beyond(index))
            by_half[joint.half_of(index), is_mismatch] *= _FOUL
    return np.outer(by_half[0], by_half[1])


def _each_tile_once(odds: Mapping[int, Floats]) -> dict[int, Floats]:
    """The chances of each doubtful tile, less what the other doubtful ones claim."""
    chances = {index: own / own.sum() for index, own in odds.items()}
    claims = {index: own + own.T - np.diag(own.diagonal()) for index, own in chances.items()}
    for index, own in odds.items():
        for other in claims.keys() - {index}:
            own = own * np.maximum(_ELSEWHERE, 1 - claims[other])
        chances[index] = own / own.sum()
    return chances
