"""Where the hands of a written round lay in their photos. It is stored, so its names are part of the file format."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from companion.game import Holds, Tile
from companion.table.count.count import Count

Corners = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class SeenHand:
    photo: str
    size: tuple[int, int]  # to which the corners refer
    tiles: tuple[tuple[Tile, Corners], ...]

    def shared_with(self, hand: Holds) -> int:
        """How many of its tiles that hand has."""
        return sum(tile in hand.tiles for tile, _corners in self.tiles) if hand.photo == self.photo else 0


def seen_hands(count: Count) -> Iterator[SeenHand]:
    for seat in count.order:
        photo = count.holds(seat).photo
        if photo is None or photo not in count.photos:
            continue
        outlined = (tile for tile in count.hand(seat) if tile.photo == photo and tile.corners)
        tiles = tuple((tile.tile, tuple((round(x), round(y)) for x, y in tile.corners)) for tile in outlined)
        yield SeenHand(photo, count.photos[photo], tiles)


def where_seen(hand: Holds, hands: Collection[Holds], seen: Sequence[SeenHand]) -> SeenHand | None:
    """Its tiles say which it is, since seats may have been corrected. If all of those were too, the other hands do."""
    in_its_photo = [each for each in seen if each.photo == hand.photo]
    best = max(in_its_photo, key=lambda each: each.shared_with(hand), default=None)
    if best and best.shared_with(hand):
        return best
    left_over = [each for each in in_its_photo if not any(map(each.shared_with, hands))]
    return left_over[0] if len(left_over) == 1 else None
