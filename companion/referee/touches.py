"""The touches that can be joints in a given game."""

from collections import Counter
from collections.abc import Sequence

from companion.game.layouts import Layout
from vision.reading import SeenTile
from vision.table.contacts import Contact, find_contacts
from vision.table.spokes import HUB, TOE, find_spokes

# Votes that a tile gives to the double at which it points.
_MATCHING_VOTES = 3
_OTHER_VOTES = 1


def touches(tiles: Sequence[SeenTile], shape: Layout) -> list[Contact]:
    """The contacts between tiles, with those across a chicken foot's toes or an engine's hub if the game has them."""
    contacts = find_contacts(tiles)
    if shape.later_arms > 1:
        contacts += find_spokes(tiles, TOE)
    if shape.has_engine:
        contacts += _spokes_of_the_engine(tiles)
    return contacts


def flanked_tiles(contacts: Sequence[Contact]) -> set[int]:
    """The tiles that lie alongside another, as those of a hand do."""
    return {tile for contact in contacts if contact.is_flank for tile in contact.tiles}


def _spokes_of_the_engine(tiles: Sequence[SeenTile]) -> list[Contact]:
    """Only one double can sit in a hub: that at which most tiles point, and above all tiles that match."""
    spokes = find_spokes(tiles, HUB)
    votes = Counter[int]()
    for spoke in spokes:
        double, pointing = spoke.tiles
        matches = tiles[pointing].pips[spoke.halves[1]] == tiles[double].pips[0]
        votes[double] += _MATCHING_VOTES if matches else _OTHER_VOTES
    engine = max(votes, key=lambda index: (votes[index], tiles[index].pips), default=None)
    return [spoke for spoke in spokes if spoke.tiles[0] == engine]
