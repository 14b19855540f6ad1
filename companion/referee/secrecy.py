"""Takes from a photo what a dispute is about, and no more: the line without the hands, or one hand without the line."""

import math
from collections.abc import Collection, Hashable
from dataclasses import dataclass

from companion.game.reasons import Reason, because
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chain import Chain, layouts
from companion.referee.chance import PLAYED
from companion.referee.ending.groups import clusters
from companion.referee.verdict import Verdict, check, doubt_reason, fault_key
from vision.geometry import halves_apart
from vision.reading import Reading
from vision.table.plane import on_table

_SHORTEST_LINE = 3  # two tiles of a hand often match by chance
_ANOTHER_HAND = 5.0  # tile widths between the nearest halves


def line_only(reading: Reading, rules: Rules) -> Reading:
    """The line, and as few of the tiles nearest to it as will leave its verdict what it is in the whole photo."""
    tiles = reading.tiles
    verdict = check(reading, rules)
    line = [*verdict.chain, *verdict.beyond_gaps]
    wanted = _rulings(reading, rules)

    def distance_from_the_line(index: int) -> float:
        return min((math.dist(tiles[index].center, tiles[other].center) for other in line), default=0)

    others = sorted(set(range(len(tiles))) - set(line), key=distance_from_the_line)
    for count in range(len(others) + 1):
        trimmed = reading.only(line + others[:count])
        if _rulings(trimmed, rules) == wanted:
            return trimmed
    return reading


def _rulings(reading: Reading, rules: Rules) -> list[Hashable]:
    """The gist of the verdict on the line as it lies, and of that once its faults have been let stand."""
    as_it_lies = check(reading, rules)
    standing = frozenset(fault_key(reading.tiles, fault.tiles) for fault in as_it_lies.faults)
    once_let_stand = check(reading, rules, standing=standing)
    return [_gist(as_it_lies, reading), _gist(once_let_stand, reading)]


def _gist(verdict: Verdict, reading: Reading) -> Hashable:
    """What a verdict says, free of the tiles' indexes, which change when a reading is trimmed."""
    line = frozenset(reading.tiles[index] for index in verdict.chain)
    return verdict.verdict, verdict.reason.code, tuple(sorted(verdict.open_ends)), line


@dataclass(frozen=True)
class ShownHand:
    """A hand that its player shows to settle a dispute."""

    reading: Reading  # of the hand alone
    doubt: Reason | None  # why nobody can be judged on it

    @property
    def tiles(self) -> list[Tile]:
        return [Tile(*tile.pips) for tile in self.reading.tiles]


def hand_only(reading: Reading, rules: Rules, played: Collection[Tile] = ()) -> ShownHand:
    """The one hand in a photo, without the line.

    `played` are the tiles known to be in the line. With none, the line is told by how its tiles lie.
    """
    tiles = [Tile(*tile.pips) for tile in reading.tiles]

    def is_the_line(chain: Chain) -> bool:
        if played:
            known = sum(tiles[index] in played for index in chain.order)
            return known >= min(2, len(chain.order))
        return len(chain.order) >= _SHORTEST_LINE and chain.odds >= PLAYED

    line = {index for chain in layouts(reading.tiles, rules) if is_the_line(chain) for index in chain.order}
    held = [index for index, tile in enumerate(tiles) if index not in line and tile not in played]
    hand = reading.only(held)
    if not held:
        return ShownHand(hand, because("only-the-line" if tiles else "doubt-no-tiles"))
    distances = halves_apart(on_table(reading.tiles))  # tiles x tiles
    if len(clusters(distances, held, _ANOTHER_HAND)) > 1:
        return ShownHand(hand, because("several-hands"))
    return ShownHand(hand, doubt_reason(hand.doubts[0]) if hand.doubts else None)
