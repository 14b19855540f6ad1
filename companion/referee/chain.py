"""Finds the played layout among all the tiles in view."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.rounds.tableau import Tableau
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.chance import HEAP, PLAYED, odds_of_play
from companion.referee.joints import Joint, Socket, choose_joints, possible_joints
from companion.referee.touches import touches
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, Contact

_CROWDING = 1.3  # the looseness within which another tile crowds a layout


@dataclass(frozen=True)
class Chain:
    order: tuple[int, ...] = ()  # end to end, when it is a line
    joints: tuple[Joint, ...] = ()
    near_misses: tuple[Joint, ...] = ()  # touches with outside tiles that were not taken for joints
    odds: float = PLAYED  # that these tiles were played, and do not lie together by chance

    @property
    def load(self) -> Counter[Socket]:
        return Counter(socket for joint in self.joints for socket in joint.sockets)

    def open_sockets(self, tiles: Sequence[SeenTile]) -> list[Socket]:
        load, sockets = self.load, []
        for index in self.order:
            if tiles[index].is_double:
                sockets += [(index, MIDDLE)] * max(0, 2 - load[index, MIDDLE])
            else:
                sockets += [(index, half) for half in (0, 1) if not load[index, half]]
        return sockets


def layouts(
    tiles: Sequence[SeenTile], rules: Rules, contacts: Sequence[Contact] | None = None, among: set[int] | None = None
) -> list[Chain]:
    """Every group of joined tiles, and every lone one, that is not a packed hand; the likeliest chain first."""
    contacts = touches(tiles, rules.shape) if contacts is None else contacts
    possible = possible_joints(tiles, contacts)
    flanked = {tile for contact in contacts if contact.is_flank for tile in contact.tiles}
    links: dict[int, list[Joint]] = defaultdict(list)
    for joint in choose_joints(possible, rules.shape.most_arms):
        for tile in joint.tiles:
            links[tile].append(joint)
    found: list[Chain] = []
    # With nothing to compare it to, the posture of a lone tile is a guess.
    flat = {index for index, tile in enumerate(tiles) if not tile.is_standing or len(tiles) == 1}
    flat = flat if among is None else flat & among
    seen = set(range(len(tiles))) - flat
    for start in sorted(range(len(tiles)), key=lambda index: len(links[index]) > 1):
        if start in seen:
            continue
        order, joints = _walk(start, links)
        seen.update(order)
        is_packed = len(flanked.intersection(order)) > 0.7 * len(order)
        # A line folded tightly also lies alongside itself, but it is long and its joints match.
        if not is_packed or (len(order) > 3 and sum(joint.matches for joint in joints) >= 0.7 * len(joints)):
            near = tuple(joint for joint in possible if len(set(joint.tiles).intersection(order)) == 1)
            crowding = {tile for joint in near if joint.looseness < _CROWDING for tile in joint.tiles} - set(order)
            strewn = flat - flanked - set(order)
            odds = odds_of_play(joints, len(flanked & set(order)), len(crowding), len(strewn))
            found.append(Chain(order, joints, near, odds))
    return sorted(found, key=_merit, reverse=True)


def _merit(chain: Chain) -> tuple[bool, float]:
    is_likely_played = bool(chain.joints) and chain.odds >= PLAYED
    return is_likely_played, len(chain.order) - 0.7 * sum(not joint.matches for joint in chain.joints)


def find_chain(tiles: Sequence[SeenTile], rules: Rules) -> Chain:
    return the_line(layouts(tiles, rules))


def the_line(found: Sequence[Chain]) -> Chain:
    """Of a picture's `layouts`; an empty one if none was played."""
    # Among several lone tiles, none is more the opening tile than another.
    return found[0] if found and found[0].odds > HEAP and (found[0].joints or len(found) == 1) else Chain()


def hubs(tiles: Sequence[SeenTile], chain: Chain, rules: Rules, known: Tile | None = None) -> list[int]:
    """The doubles from which the layout may have grown, where it matters which."""
    doubles = {Tile(*tiles[index].pips): index for index in chain.order if tiles[index].is_double}
    load = chain.load
    likely = rules.shape.hubs({double: load[index, MIDDLE] for double, index in doubles.items()})
    return [doubles[known]] if likely and known in doubles else [doubles[double] for double in likely]


def as_table(tiles: Sequence[SeenTile], chain: Chain, rules: Rules, hub: Tile | None = None) -> Tableau:
    """The chain, laid out under the rules. Each tile's index stands for its event."""
    roots, table = hubs(tiles, chain, rules, hub), Tableau(rules)
    root = roots[0] if roots else chain.order[0]
    table.lay(root, tiles[root].pips)
    for placed in table.placed:  # which grows as it is walked
        for joint in (joint for joint in chain.joints if placed.event in joint.tiles):
            index, parent = joint.beyond(placed.event), table.parent(placed)
            if parent is None or index != parent.event:
                tile = tiles[index].turned() if joint.half_of(index) else tiles[index]
                table.lay(index, tile.pips, placed.event, joint.value_of(placed.event))
    if len(roots) > 1:
        # Nothing shows which double is the spinner, so no tip is known to be open.
        table.slots = [slot for slot in table.slots if not slot.is_tip]
    return table


def _walk(start: int, links: dict[int, list[Joint]]) -> tuple[tuple[int, ...], tuple[Joint, ...]]:
    order, joints, stack = [], [], [(start, start)]
    while stack:
        tile, parent = stack.pop()
        order.append(tile)
        for joint in links[tile]:
            if (other := joint.beyond(tile)) != parent:
                joints.append(joint)
                stack.append((other, tile))
    return tuple(order), tuple(joints)
