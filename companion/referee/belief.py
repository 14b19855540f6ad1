"""What is known of the game can settle a tile that was not read clearly. It never overrules one that was.

Odds and chances are square arrays here: pips of the first half x pips of the second.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.joints import Joint
from vision.arrays import Floats
from vision.reading import Doubt, DoubtKind, Reading, SeenTile

# Factors of the odds of a reading.
_LIES_ELSEWHERE = 0.01  # each tile exists once
_NEW_MISMATCH = 0.15  # for a tile that is being played
_OLD_MISMATCH = 0.03  # for one that has lain in the line, where the players would have noticed
# Chances.
_ENOUGH_TO_PLAY = 0.85
_ENOUGH_TO_SCORE = 0.96
_LEAST_CONFIDENCE = 0.2  # under which it may be no tile at all
_LEAST_SEEN = 0.1  # that the picture alone must give a reading, or the rules would be inventing it
# By the kind of its flaw, the share of a half's chance that may be any number.
_SPREAD = {DoubtKind.UNCLEAR: 0.003, DoubtKind.GLARE: 0.03, DoubtKind.TOO_SMALL: 0.03, DoubtKind.BLURRED: 0.015}
_SPREAD_IF_HIDDEN = 0.6
# With these doubts the tile's own chances still say what it may be.
_LEGIBLE = (DoubtKind.UNCLEAR, DoubtKind.TOO_SMALL, DoubtKind.BLURRED, DoubtKind.GLARE)


def settled(tile: SeenTile, flaw: Doubt | None, known: Collection[Tile], end: int | None = None) -> SeenTile | None:
    """The tile as it is believed, or None while it stays in doubt. Its first half touches `end`, if there is one.

    `known` are the tiles that lie elsewhere. A doubtful tile is never believed to be a foul.
    """
    if tile.sure:
        return tile
    is_legible = flaw is None or flaw.kind in _LEGIBLE
    if tile.chances is None or not is_legible or tile.confidence < _LEAST_CONFIDENCE:
        return None
    as_seen = np.outer(*tile.chances)
    odds = as_seen * _factors_against(known, highest=len(as_seen) - 1).astype(as_seen.dtype)
    if end is not None:
        is_mismatch = np.arange(len(odds)) != end
        odds[is_mismatch] *= _NEW_MISMATCH
    pips = _likeliest_pips(odds)
    is_legal = end in (None, pips[0]) and Tile(*pips) not in known
    is_likely = odds[pips] > _ENOUGH_TO_PLAY * odds.sum() and as_seen[pips] > _LEAST_SEEN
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
    presences = presences or {}
    if real is None:
        real = range(len(tiles))
    sure = {Tile(*tiles[index].pips) for index in real if tiles[index].sure}
    doubtful = [index for index in real if not tiles[index].sure and tiles[index].chances is not None]
    accounted_for = sure | set(elsewhere)
    in_the_line = {index for joint in joints for index in joint.tiles}
    # The log has the line's own tiles, so it rules none of them out there.
    ruled_out = {index: sure if index in in_the_line else accounted_for for index in doubtful}

    odds = {}
    for index in doubtful:
        as_seen = _chances_as_seen(tiles[index], reading.flaw(index), rules.highest)
        by_the_set = _factors_against(ruled_out[index], rules.highest)
        by_its_joints = _factors_of_joints(index, reading, joints, rules.highest)
        odds[index] = as_seen * by_the_set * by_its_joints

    is_the_whole_set = len(accounted_for) + len(odds) == len(rules.tiles)
    believed = {}
    for index, chances in _each_tile_once(odds).items():
        tile = tiles[index]
        pips = _likeliest_pips(chances)
        has_a_match = any(index in joint.tiles and joint.matches for joint in joints)
        presence = 1.0 if is_the_whole_set or has_a_match else presences.get(index, tile.presence)
        is_likely = _either_way_round(chances, pips) * presence > _ENOUGH_TO_SCORE
        if is_likely and Tile(*pips) not in ruled_out[index] and _was_seen(tile, pips):
            believed[index] = replace(tile, pips=pips, sure=True, rival=None)

    doubts_left = tuple(doubt for doubt in reading.doubts if believed.keys().isdisjoint(doubt.tiles))
    settled_tiles = tuple(believed.get(index, tile) for index, tile in enumerate(tiles))
    return replace(reading, tiles=settled_tiles, doubts=doubts_left)


def _likeliest_pips(odds: Floats) -> tuple[int, int]:
    return divmod(int(odds.argmax()), len(odds))


def _either_way_round(chances: Floats, pips: tuple[int, int]) -> float:
    first, second = pips
    if first == second:
        return float(chances[first, second])
    return float(chances[first, second] + chances[second, first])


def _chances_as_seen(tile: SeenTile, flaw: Doubt | None, highest: int) -> Floats:
    """The chance of each pair of halves. The worse the flaw, the more of it is spread over all pairs alike."""
    assert tile.chances is not None
    by_half = tile.chances[:, : highest + 1]  # 2 x numbers
    spread = _SPREAD.get(flaw.kind if flaw else DoubtKind.UNCLEAR, _SPREAD_IF_HIDDEN)
    first, second = (1 - spread) * by_half + spread / by_half.shape[1]
    return np.outer(first, second)


def _was_seen(tile: SeenTile, pips: tuple[int, int]) -> bool:
    """Whether the picture by itself gives these pips a fair chance."""
    if tile.chances is None:
        return False
    first, second = pips
    return bool(tile.chances[0, first] * tile.chances[1, second] > _LEAST_SEEN)


def _factors_against(elsewhere: Collection[Tile], highest: int) -> Floats:
    """Factors of the odds, which count against being one of these tiles."""
    factors = np.ones((highest + 1, highest + 1))
    for tile in elsewhere:
        if tile.high <= highest:
            factors[tile.high, tile.low] = factors[tile.low, tile.high] = _LIES_ELSEWHERE
    return factors


def _factors_of_joints(index: int, reading: Reading, joints: Sequence[Joint], highest: int) -> Floats:
    """Factors of the odds, which count against a half that does not match a sure neighbour."""
    by_half = np.ones((2, highest + 1))
    for joint in joints:
        if index not in joint.tiles:
            continue
        neighbour = joint.beyond(index)
        if reading.tiles[neighbour].sure:
            is_mismatch = np.arange(highest + 1) != joint.value_of(neighbour)
            by_half[joint.half_of(index), is_mismatch] *= _OLD_MISMATCH
    return np.outer(by_half[0], by_half[1])


def _each_tile_once(odds: Mapping[int, Floats]) -> dict[int, Floats]:
    """The chances of each doubtful tile, less what the other doubtful ones claim."""
    chances = {index: own / own.sum() for index, own in odds.items()}
    # A tile is claimed whichever way round it lies, and a double has only one way.
    claims = {index: own + own.T - np.diag(own.diagonal()) for index, own in chances.items()}
    for index, own in odds.items():
        for other in claims.keys() - {index}:
            own = own * np.maximum(_LIES_ELSEWHERE, 1 - claims[other])
        chances[index] = own / own.sum()
    return chances
