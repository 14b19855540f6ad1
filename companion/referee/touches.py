"""The touches that can be joints in a given game."""

from collections import Counter
from collections.abc import Sequence

from companion.game.layouts import Layout
from vision.reading import SeenTile
from vision.table.contacts import Contact, find_contacts
from vision.table.spokes import HUB, TOE, find_spokes


def touches(tiles: Sequence[SeenTile], shape: Layout) -> list[Contact]:
    contacts = find_contacts(tiles)
    if shape.later_arms > 1:
        contacts += find_spokes(tiles, TOE)
    return contacts + (_from_the_engine(tiles) if shape.has_engine else [])


def _from_the_engine(tiles: Sequence[SeenTile]) -> list[Contact]:
    """Only one double can sit in a hub: that at which most tiles point, and above all tiles that match."""
    spokes, votes = find_spokes(tiles, HUB), Counter[int]()
    for spoke in spokes:
        double, other = (tiles[index] for index in spoke.tiles)
        votes[spoke.tiles[0]] += 3 if other.pips[spoke.halves[1]] == double.pips[0] else 1
    engine = max(votes, key=lambda index: (votes[index], tiles[index].pips), default=None)
    return [spoke for spoke in spokes if spoke.tiles[0] == engine]
