"""The ways in which the tiles of a table may divide into the line, the hands, and things that are no tiles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from companion.game.rounds.facts import RoundFacts
from companion.game.tiles import Tile
from companion.referee.chain import Chain
from companion.referee.ending.tabletop import Tabletop
from vision.arrays import Floats
from vision.table.contacts import MIDDLE

# Tile widths between the nearest halves.
SAME_HAND, _TOUCHING = 2.9, 1.7
_EVEN_ODDS, _BESIDE_THE_LINE = 4.0, 3.4  # of one hand against two; and as far as one missed tile reaches
# Log-odds.
_PER_WIDTH = 2.0  # of one hand against two
_STRAY_TILE, _PER_STRAY_WIDTH = -2.0, 0.6  # the same for a tile that has strayed, which falls off more slowly
_MATCH, _MISMATCH, _NO_LINE = 2.2, -1.5, -4.0  # of a chain that was played, against one that a hand makes
_IN_THE_LOG, _PAST_A_GAP = 6.0, 4.0
_AT_AN_END, _BY_THE_LINE = 2.0, -3.0  # of one tile that touches the line with no joint
_CLEAR = 7.0  # beyond which no other role is tried
_PLAUSIBLE = 14.0  # below the likeliest division
_MOST_OPEN = 3  # groups whose role is tried both ways
# Chances that a tile is none.
_SURE_TILE, _LONE_BLANK, _REPEATED = 1e-5, 0.03, 0.9


@dataclass(frozen=True)
class Division:
    line: tuple[int, ...]
    hands: tuple[tuple[int, ...], ...]  # a tile that is in neither is no tile
    odds: float  # a logarithm

    @property
    def held(self) -> frozenset[int]:
        return frozenset(index for hand in self.hands for index in hand)


def divisions(table: Tabletop, chains: Sequence[Chain], facts: RoundFacts) -> list[Division]:
    """The plausible ones, before the places are weighed. The `chains` are the picture's, the likeliest line first."""
    # A tile of the line may be taken for a standing one, which is in no chain.
    chains = [*chains, *(Chain((index,)) for index, tile in enumerate(table.reading.tiles) if tile.is_standing)]
    everything, found = range(len(table.reading.tiles)), []
    for pieces, line_odds in _choices({chain.order: _played(table, chain, chains, facts) for chain in chains}):
        line = [index for piece in pieces for index in piece]
        loose = [index for index in everything if index not in line]
        groups = clusters(table.apart, loose, len(loose))
        for real, real_odds in _choices({tuple(group): _real(table, group) for group in groups}):
            held = [index for group in real for index in group]
            for hands, odds in _splits(table.apart, held, len(facts.setup.order)):
                found.append(Division(tuple(line), hands, line_odds + real_odds + odds))
    best = max(division.odds for division in found)
    return [division for division in found if division.odds > best - _PLAUSIBLE]


def divisions_around(table: Tabletop, line: Sequence[int], loose: Sequence[int], players: int) -> list[Division]:
    """Where it is known which tiles are the line."""
    return [Division(tuple(line), hands, odds) for hands, odds in _splits(table.apart, loose, players)]


def clusters(apart: Floats, members: Sequence[int], most: int, reach: float = SAME_HAND) -> list[list[int]]:
    """At `most` so many groups, in which tiles within `reach` of each other stay together."""
    links = _links(apart, members)
    joined = max(sum(length < reach for length, *_ in links), len(members) - most)
    return _joined(members, links[:joined])


def _log_chance(odds: float) -> float:
    return -float(np.logaddexp(0, -odds))


def _choices(odds: dict[tuple[int, ...], float]) -> Iterator[tuple[list[tuple[int, ...]], float]]:
    """Each plausible set of these groups, with its log-chance."""
    unclear = sorted((group for group in odds if abs(odds[group]) < _CLEAR), key=lambda group: abs(odds[group]))
    tried = unclear[:_MOST_OPEN]
    certain = [group for group in odds if group not in tried and odds[group] > 0]
    for answers in product((True, False), repeat=len(tried)):
        signed = [odds[group] if is_in else -odds[group] for group, is_in in zip(tried, answers, strict=True)]
        chosen = [group for group, is_in in zip(tried, answers, strict=True) if is_in]
        yield certain + chosen, sum(map(_log_chance, signed))


def _played(table: Tabletop, chain: Chain, chains: Sequence[Chain], facts: RoundFacts) -> float:
    """The log-odds that these tiles are of the line."""
    tiles, matching = table.reading.tiles, sum(joint.matches for joint in chain.joints)
    logged = sum(Tile(*tiles[index].pips) in facts.played for index in chain.order)
    by_its_joints = _NO_LINE + _MATCH * matching + _MISMATCH * (len(chain.joints) - matching)
    if 2 * logged > len(chain.order):
        return by_its_joints + _IN_THE_LOG * (1 + logged)
    runs = [other for other in chains if other is not chain and sum(joint.matches for joint in other.joints) > 1]
    gaps = [float(table.apart[np.ix_(chain.order, run.order)].min()) for run in runs]
    if sum(gap < _TOUCHING for gap in gaps) > 1:  # it joins two pieces of the line
        return _CLEAR
    if not chain.joints and min(gaps, default=math.inf) < _TOUCHING:
        return _AT_AN_END if any(_goes_on(table, chain.order[0], run) for run in runs) else _BY_THE_LINE
    if chain.joints and matching == len(chain.joints) and min(gaps, default=math.inf) < _BESIDE_THE_LINE:
        return by_its_joints + _PAST_A_GAP
    if chain is chains[0] and chain.joints:
        return by_its_joints
    # Away from the line, only a hand that was laid out as a train has joints that match.
    return min(by_its_joints, 0) if matching > 1 else -_CLEAR


def _goes_on(table: Tabletop, index: int, run: Chain) -> bool:
    """Whether this tile touches an open end of the run, and fits it."""
    tiles = table.reading.tiles
    ends = [(tip, tiles[tip].pips[0 if half == MIDDLE else half]) for tip, half in run.open_sockets(tiles)]
    return any(table.apart[index, tip] < _TOUCHING and value in tiles[index].pips for tip, value in ends)


def _real(table: Tabletop, group: Sequence[int]) -> float:
    """The log-odds that any of these is a tile. A blank by itself may be a back, and a repeat a picture of a tile."""
    tiles, none_is = table.reading.tiles, 1.0
    elsewhere = {tile.key for index, tile in enumerate(tiles) if tile.sure and index not in group}
    if all(tiles[index].key == (0, 0) for index in group):
        least = _REPEATED if len(group) > 1 or (0, 0) in elsewhere else _LONE_BLANK
        none_is = max(least, 1 - tiles[group[0]].presence)
    else:
        for tile in (tiles[index] for index in group):
            least = _REPEATED if tile.key in elsewhere else _SURE_TILE
            none_is *= _SURE_TILE if tile.sure else max(least, 1 - tile.presence)
    return math.log((1 - none_is + 1e-9) / (none_is + 1e-300))


def _splits(apart: Floats, held: Sequence[int], most: int) -> Iterator[tuple[tuple[tuple[int, ...], ...], float]]:
    """Into one hand, two, and so on, cut at the widest gaps. Each with its log-chance."""
    if not held:
        yield (), 0.0
    links = _links(apart, held)
    two_hands = [_PER_WIDTH * (length - _EVEN_ODDS) for length, *_ in links]
    strayed = [_STRAY_TILE - _PER_STRAY_WIDTH * length for length, *_ in links]
    one_hand = [max(-odds, stray) for odds, stray in zip(two_hands, strayed, strict=True)]
    for hands in range(1, min(most, len(held)) + 1):
        kept = len(held) - hands
        odds = sum(map(_log_chance, [*one_hand[:kept], *two_hands[kept:]]))
        yield tuple(map(tuple, _joined(held, links[:kept]))), odds


def _links(apart: Floats, members: Sequence[int]) -> list[tuple[float, int, int]]:
    """The shortest tree that joins them all, its shortest link first."""
    group, links = {index: index for index in members}, []
    for length, one, other in sorted((float(apart[a, b]), a, b) for a in members for b in members if a < b):
        if (kept := group[one]) != (merged := group[other]):
            group = {index: kept if name == merged else name for index, name in group.items()}
            links.append((length, one, other))
    return links


def _joined(members: Sequence[int], links: Sequence[tuple[float, int, int]]) -> list[list[int]]:
    groups = {index: [index] for index in members}
    for _, one, other in links:
        merged = sorted(groups[one] + groups[other])
        groups.update(dict.fromkeys(merged, merged))
    return [group for index, group in sorted(groups.items()) if group[0] == index]
