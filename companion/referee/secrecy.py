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
from companion.referee.verdict import check, doubt_reason, fault_key
from vision.geometry import halves_apart
from vision.reading import Reading
from vision.table.plane import on_table

_SHORTEST_LINE = 3  # two tiles of a hand often match by chance
_ANOTHER_HAND = 5.0  # tile widths between the nearest halves


def line_only(reading: Reading, rules: Rules) -> Reading:
    """The line, and as few of the tiles nearest to it as will leave its verdict what it is in the whole photo."""
    verdict, tiles = check(reading, rules), reading.tiles
    line, wanted = [*verdict.chain, *verdict.beyond_gaps], _rulings(reading, rules)

    def distance(index: int) -> float:
        return min((math.dist(tiles[index].center, tiles[other].center) for other in line), default=0)

    others = sorted(set(range(len(tiles))) - set(line), key=distance)
    trimmed = (reading.only(line + others[:count]) for count in range(len(others) + 1))
    return next((part for part in trimmed if _rulings(part, rules) == wanted), reading)


def _rulings(reading: Reading, rules: Rules) -> list[tuple[Hashable, ...]]:
    """As the line lies, and once its faults have been let stand."""
    verdict = check(reading, rules)
    standing = frozenset(fault_key(reading.tiles, fault.tiles) for fault in verdict.faults)
    return [
        (each.verdict, each.reason.code, *sorted(each.open_ends), frozenset(reading.tiles[i] for i in each.chain))
        for each in (verdict, check(reading, rules, standing=standing))
    ]


@dataclass(frozen=True)
class ShownHand:
    reading: Reading  # of the hand alone
    doubt: Reason | None  # why nobody can be judged on it

    @property
    def tiles(self) -> list[Tile]:
        return [Tile(*tile.pips) for tile in self.reading.tiles]


def hand_only(reading: Reading, rules: Rules, played: Collection[Tile] = ()) -> ShownHand:
    """`played` are the tiles known to be in the line. With none, the line is told by how its tiles lie."""
    names = [Tile(*tile.pips) for tile in reading.tiles]

    def is_the_line(chain: Chain) -> bool:
        if played:
            return sum(names[index] in played for index in chain.order) >= min(2, len(chain.order))
        return len(chain.order) >= _SHORTEST_LINE and chain.odds >= PLAYED

    line = {index for chain in layouts(reading.tiles, rules) if is_the_line(chain) for index in chain.order}
    held = [index for index, name in enumerate(names) if index not in line and name not in played]
    hand = reading.only(held)
    if not held:
        return ShownHand(hand, because("only-the-line" if names else "doubt-no-tiles"))
    if len(clusters(halves_apart(on_table(reading.tiles)), held, len(held), _ANOTHER_HAND)) > 1:
        return ShownHand(hand, because("several-hands"))
    return ShownHand(hand, doubt_reason(hand.doubts[0]) if hand.doubts else None)
