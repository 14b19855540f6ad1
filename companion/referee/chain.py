"""Finds the played layout among all the tiles in view."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from companion.game.rules import Rules
from companion.referee.joints import Joint, Socket, choose_joints, possible_joints
from vision.reading import SeenTile
from vision.table.contacts import MIDDLE, find_contacts

_ARMS = {"line": 2, "spinner": 4, "trains": 9, "chicken-foot": 4}


@dataclass(frozen=True)
class Chain:
    order: tuple[int, ...] = ()  # end to end, when it is a line
    joints: tuple[Joint, ...] = ()
    near_misses: tuple[Joint, ...] = ()  # touches with outside tiles that were not taken for joints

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


def arms_of_a_double(rules: Rules) -> int:
    return _ARMS[rules.layout]


def layouts(tiles: Sequence[SeenTile], rules: Rules) -> list[Chain]:
    """Every group of joined tiles, and every lone one, that is not a packed hand; the likeliest chain first."""
    contacts = find_contacts(tiles)
    possible = possible_joints(tiles, contacts)
    flanked = {tile for contact in contacts if contact.is_flank for tile in contact.tiles}
    links: dict[int, list[Joint]] = defaultdict(list)
    for joint in choose_joints(possible, arms_of_a_double(rules)):
        for tile in joint.tiles:
            links[tile].append(joint)
    found: list[Chain] = []
    seen = {index for index, tile in enumerate(tiles) if tile.is_standing}
    for start in sorted(range(len(tiles)), key=lambda index: len(links[index]) > 1):
        if start in seen:
            continue
        order, joints = _walk(start, links)
        seen.update(order)
        is_packed = len(flanked.intersection(order)) > 0.7 * len(order)
        # A line folded tightly also lies alongside itself, but it is long and its joints match.
        if not is_packed or (len(order) > 3 and sum(joint.matches for joint in joints) >= 0.7 * len(joints)):
            near = tuple(joint for joint in possible if len(set(joint.tiles).intersection(order)) == 1)
            found.append(Chain(order, joints, near))
    return sorted(found, key=lambda chain: 0.7 * sum(not joint.matches for joint in chain.joints) - len(chain.order))


def find_chain(tiles: Sequence[SeenTile], rules: Rules) -> Chain:
    found = layouts(tiles, rules)
    # Among several lone tiles, none is more the opening tile than another.
    return found[0] if found and (found[0].joints or len(found) == 1) else Chain()


def _walk(start: int, links: dict[int, list[Joint]]) -> tuple[tuple[int, ...], tuple[Joint, ...]]:
    order, joints, stack = [], [], [(start, start)]
    while stack:
        tile, parent = stack.pop()
        order.append(tile)
        for joint in links[tile]:
            if (other := sum(joint.tiles) - tile) != parent:
                joints.append(joint)
                stack.append((other, tile))
    return tuple(order), tuple(joints)
