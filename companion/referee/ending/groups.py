"""The ways in which the tiles of a table may divide into the line, the hands, and things that are no tiles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.game.rounds.facts import RoundFacts
from companion.game.tiles import Tile
from companion.referee.chain import Chain
from companion.referee.ending.tabletop import Tabletop
from vision.arrays import Floats
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE

# Tile widths between the nearest halves.
_TOUCHING = 1.7
_SAME_HAND = 2.9
_BESIDE_THE_LINE = 3.4  # as far as one missed tile reaches
_EVEN_ODDS = 4.0  # where one hand is as likely as two
# Log-odds that a gap lies between two hands, and not within one.
_PER_WIDTH = 2.0
# Log-odds that one tile has strayed from its hand, which fall off more slowly.
_STRAY_TILE = -2.0
_PER_STRAY_WIDTH = 0.6
# Log-odds that a chain was played, against one that a hand makes.
_ANY_CHAIN = -4.0
_MATCH = 2.2
_MISMATCH = -1.5
_IN_THE_LOG = 6.0
_PAST_A_GAP = 4.0
_AT_AN_END = 2.0  # for one tile that touches the line with no joint, where it fits
_BY_THE_LINE = -3.0  # for one that touches it anywhere else
# The search.
_CLEAR = 7.0  # log-odds beyond which no other role is tried
_PLAUSIBLE = 14.0  # log-odds below the likeliest division
_MOST_OPEN = 3  # groups whose role is tried both ways
# Chances that a thing is no tile.
_SURE_TILE = 1e-5
_LONE_BLANK = 0.03
_REPEATED = 0.9

_Group = tuple[int, ...]  # tiles, by their indexes in the reading


class _Link(NamedTuple):
    """The distance between two tiles, in tile widths."""

    length: float
    one: int
    other: int


@dataclass(frozen=True)
class Division:
    """One way to tell the line from the hands."""

    line: _Group
    hands: tuple[_Group, ...]  # a tile that is in neither is no tile
    odds: float  # a logarithm

    @property
    def held(self) -> frozenset[int]:
        return frozenset(index for hand in self.hands for index in hand)


def divisions(tabletop: Tabletop, chains: Sequence[Chain], facts: RoundFacts) -> list[Division]:
    """The plausible divisions, before the places are weighed. `chains` are the picture's, the likeliest line first."""
    tiles = tabletop.reading.tiles
    # A tile of the line may be taken for a standing one, which is in no chain.
    standing = [Chain((index,)) for index, tile in enumerate(tiles) if tile.is_standing]
    chains = [*chains, *standing]
    odds_of_play = {chain.order: _odds_of_play(tabletop, chain, chains, facts) for chain in chains}
    found = []
    for pieces, line_odds in _choices(odds_of_play):
        line = tuple(index for piece in pieces for index in piece)
        loose = [index for index in range(len(tiles)) if index not in line]
        groups = clusters(tabletop.distances, loose, _SAME_HAND)
        odds_of_tiles = {group: _odds_of_a_tile(tabletop, group) for group in groups}
        for real_groups, real_odds in _choices(odds_of_tiles):
            held = [index for group in real_groups for index in group]
            for hands, split_odds in _splits(tabletop.distances, held, len(facts.setup.order)):
                found.append(Division(line, hands, line_odds + real_odds + split_odds))
    best = max(division.odds for division in found)
    return [division for division in found if division.odds > best - _PLAUSIBLE]


def divisions_around(tabletop: Tabletop, line: Sequence[int], loose: Sequence[int], players: int) -> list[Division]:
    """The ways to share the `loose` tiles among hands, where it is known which tiles are the line."""
    return [Division(tuple(line), hands, odds) for hands, odds in _splits(tabletop.distances, loose, players)]


def clusters(distances: Floats, members: Sequence[int], reach: float) -> tuple[_Group, ...]:
    """The groups in which these tiles lie, if those within `reach` of each other belong together."""
    short_links = [link for link in _links(distances, members) if link.length < reach]
    return _joined(members, short_links)


def _log_chance(log_odds: float) -> float:
    return -float(np.logaddexp(0, -log_odds))


def _choices(odds: dict[_Group, float]) -> Iterator[tuple[list[_Group], float]]:
    """Each plausible set of these groups, with its log-chance. `odds` are the log-odds that each belongs in the set."""
    unclear = [group for group in odds if abs(odds[group]) < _CLEAR]
    tried = sorted(unclear, key=lambda group: abs(odds[group]))[:_MOST_OPEN]
    certain = [group for group in odds if group not in tried and odds[group] > 0]
    for answers in product((True, False), repeat=len(tried)):
        chosen = [group for group, is_in in zip(tried, answers, strict=True) if is_in]
        odds_of_answers = [odds[group] if group in chosen else -odds[group] for group in tried]
        yield certain + chosen, sum(map(_log_chance, odds_of_answers))


def _odds_of_play(tabletop: Tabletop, chain: Chain, chains: Sequence[Chain], facts: RoundFacts) -> float:
    """The log-odds that this chain is the line, or a piece of it."""
    tiles = tabletop.reading.tiles
    by_its_joints = _ANY_CHAIN + _MATCH * chain.matching_joints + _MISMATCH * chain.mismatches
    logged = sum(Tile(*tiles[index].pips) in facts.played for index in chain.order)
    if logged > len(chain.order) / 2:
        return by_its_joints + _IN_THE_LOG * (1 + logged)

    runs = [other for other in chains if other is not chain and other.matching_joints > 1]
    gaps = [tabletop.gap_between(chain.order, run.order) for run in runs]
    joins_two_runs = sum(gap < _TOUCHING for gap in gaps) > 1
    if joins_two_runs:
        return _CLEAR
    to_the_nearest_run = min(gaps, default=math.inf)
    if not chain.joints:
        if to_the_nearest_run >= _TOUCHING:
            return -_CLEAR
        fits_an_end = any(_goes_on(tabletop, chain.order[0], run) for run in runs)
        return _AT_AN_END if fits_an_end else _BY_THE_LINE
    if not chain.mismatches and to_the_nearest_run < _BESIDE_THE_LINE:
        return by_its_joints + _PAST_A_GAP
    if chain is chains[0]:
        return by_its_joints
    # Away from the line, only a hand that was laid out as a train has joints that match.
    return min(by_its_joints, 0) if chain.matching_joints > 1 else -_CLEAR


def _goes_on(tabletop: Tabletop, index: int, run: Chain) -> bool:
    """Whether this tile touches an open end of the run, and fits it."""
    tiles = tabletop.reading.tiles
    for end, half in run.open_sockets(tiles):
        number = tiles[end].pips[0 if half == MIDDLE else half]
        if tabletop.distances[index, end] < _TOUCHING and number in tiles[index].pips:
            return True
    return False


def _odds_of_a_tile(tabletop: Tabletop, group: _Group) -> float:
    """The log-odds that any of these is a tile. A blank by itself may be a back, and a repeat a picture of a tile."""
    tiles = tabletop.reading.tiles
    members = [tiles[index] for index in group]
    elsewhere = {tile.key for index, tile in enumerate(tiles) if tile.sure and index not in group}
    if all(tile.key == (0, 0) for tile in members):
        is_repeated = len(members) > 1 or (0, 0) in elsewhere
        least = _REPEATED if is_repeated else _LONE_BLANK
        chance_of_none = max(least, 1 - members[0].presence)
    else:
        chance_of_none = math.prod(_chance_of_no_tile(tile, tile.key in elsewhere) for tile in members)
    return math.log((1 - chance_of_none + 1e-9) / (chance_of_none + 1e-300))


def _chance_of_no_tile(tile: SeenTile, is_repeated: bool) -> float:
    if tile.sure:
        return _SURE_TILE
    least = _REPEATED if is_repeated else _SURE_TILE
    return max(least, 1 - tile.presence)


def _splits(distances: Floats, held: Sequence[int], most_hands: int) -> Iterator[tuple[tuple[_Group, ...], float]]:
    """These tiles as one hand, as two, and so on, cut at the widest gaps. Each split comes with its log-chance."""
    if not held:
        yield (), 0.0
    links = _links(distances, held)
    odds_if_cut = [_PER_WIDTH * (link.length - _EVEN_ODDS) for link in links]
    odds_of_a_stray = [_STRAY_TILE - _PER_STRAY_WIDTH * link.length for link in links]
    odds_if_kept = [max(-cut, stray) for cut, stray in zip(odds_if_cut, odds_of_a_stray, strict=True)]
    for hands in range(1, min(most_hands, len(held)) + 1):
        kept = len(held) - hands
        odds_of_links = [*odds_if_kept[:kept], *odds_if_cut[kept:]]
        yield _joined(held, links[:kept]), sum(map(_log_chance, odds_of_links))


def _links(distances: Floats, members: Sequence[int]) -> list[_Link]:
    """The shortest tree that joins all these tiles, its shortest link first."""
    pairs = sorted((float(distances[one, other]), one, other) for one in members for other in members if one < other)
    group_of = {index: index for index in members}
    tree = []
    for length, one, other in pairs:
        kept, merged = group_of[one], group_of[other]
        if kept != merged:
            group_of = {index: kept if group == merged else group for index, group in group_of.items()}
            tree.append(_Link(length, one, other))
    return tree


def _joined(members: Sequence[int], links: Sequence[_Link]) -> tuple[_Group, ...]:
    """The groups that these links make of the tiles, each sorted, in the order of their first tiles."""
    group_of: dict[int, _Group] = {index: (index,) for index in members}
    for link in links:
        merged = tuple(sorted(group_of[link.one] + group_of[link.other]))
        group_of.update(dict.fromkeys(merged, merged))
    return tuple(sorted(set(group_of.values())))
