"""All that is known of the hands of one round. It is a frozen value, and every part of it knows who sent it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from companion.game.events import Holds
from companion.game.reasons import Reason, because
from companion.game.rounds.sittings import Sittings
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.table.actors import EVERYONE
from companion.table.pictures import Pips, Point

LINE = -1  # the owner of a tile that is in no hand
UNCLAIMED = -2  # the owner of a lone hand, until somebody says whose it is
PILE = 0  # the owner of the tiles of a pile, and of a count with no match
MAYBE_PLAYED = "doubt-maybe-played"  # the doubt of a tile in a hand, which may be of the line
MAYBE_HELD = "doubt-maybe-held"  # the doubt of a tile in the line, which may be of a hand

HandsInOrder = tuple[frozenset[Tile], ...]  # of one photo, in the order of turns, from the camera's place


@dataclass(frozen=True)
class CountedTile:
    id: int
    pips: Pips
    owner: int
    sender: str = EVERYONE
    photo: str | None = None
    corners: tuple[Point, ...] = ()  # empty for a tile added by hand
    doubt: str | None = None  # a reason code
    rival: Pips | None = None  # the next likeliest reading
    is_confirmed: bool = False
    colours: tuple[tuple[float, ...], ...] = ()  # of each half in its photo, from which the set is learned
    swatch: str = ""  # of one that may be no tile at all
    is_worked_out: bool = False  # it was not seen, but is nowhere else

    @property
    def tile(self) -> Tile:
        return Tile(*self.pips)

    @property
    def is_unquestioned(self) -> bool:
        """Whether it stands as it was read: with no doubt, and with nobody's word for it."""
        return not self.doubt and not self.is_confirmed


@dataclass(frozen=True)
class Spot:
    """A place where a tile may have been missed."""

    id: int
    owner: int
    photo: str
    at: Point
    doubt: str
    sender: str = EVERYONE
    swatch: str = ""


@dataclass(frozen=True)
class Stated:
    """A total that was typed; or, with no pips, that the player went out."""

    owner: int
    pips: int | None
    sender: str = EVERYONE


@dataclass(frozen=True)
class Question:
    """One doubt, asked once: about a place, a tile, two that seem the same, or two hands that do."""

    reason: Reason
    tiles: tuple[CountedTile, ...] = ()
    spot: Spot | None = None

    @property
    def items(self) -> tuple[CountedTile | Spot, ...]:
        return (self.spot,) if self.spot else self.tiles


@dataclass(frozen=True)
class Count:
    serial: int = 0  # rises with every change, and is above the id of every tile and spot
    order: tuple[int, ...] = ()  # the seats for which it was made
    tiles: tuple[CountedTile, ...] = ()
    spots: tuple[Spot, ...] = ()
    stated: tuple[Stated, ...] = ()
    photos: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # name -> the size that corners refer to
    photographers: Mapping[str, str] = field(default_factory=dict)  # the device that took each photo
    pooled: tuple[int, ...] = ()  # seats whose pile holds their partner's tiles too
    blocker: int | None = None
    bonuses: tuple[str, ...] = ()
    sittings: Sittings | None = None  # of a photo of the whole table
    rest: tuple[Pips, ...] = ()  # the tiles that this photo leaves for the one hand that it does not show
    is_line_whole: bool = False  # in that photo
    dismissed: tuple[tuple[int, str], ...] = ()  # the owner and the swatch of each thing that was said to be no tile
    is_pile: bool = False  # all its tiles make one number, for the side of `out`

    @property
    def is_begun(self) -> bool:
        return bool(self.tiles or self.spots or self.stated)

    @property
    def out(self) -> int | None:
        return next((part.owner for part in self.stated if part.pips is None), None)

    @property
    def open_spots(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.owner != LINE]

    @property
    def swatches_dismissed(self) -> tuple[str, ...]:
        """The swatches of what was said to be no tile; but none beside a hand that was then mended by finger."""
        # There, it may have been a tile after all.
        added_to = {tile.owner for tile in self.tiles if not tile.corners}
        typed = {part.owner for part in self.stated if part.pips}
        mended = added_to | typed
        return tuple(swatch for owner, swatch in self.dismissed if owner not in mended)

    def emptied(self) -> "Count":
        return Count(self.serial, self.order)

    def parts(self, seat: int | None = None) -> list[CountedTile | Spot | Stated]:
        """All that is known of one hand, or of them all."""
        parts: list[CountedTile | Spot | Stated] = [*self.tiles, *self.spots, *self.stated]
        return [part for part in parts if seat in (None, part.owner)]

    def author_of(self, part: CountedTile | Spot | Stated) -> str:
        """The device that sent a part, also where it lay face up for everyone to see."""
        photo = None if isinstance(part, Stated) else part.photo
        return part.sender or self.photographers.get(photo or "", EVERYONE)

    def lost_in(self, later: "Count") -> list[CountedTile | Spot | Stated]:
        """The parts of this count that the later one no longer has."""
        kept_ids = {tile.id for tile in later.tiles} | {spot.id for spot in later.spots}
        kept_words = {(part.owner, part.pips) for part in later.stated}
        items: list[CountedTile | Spot] = [*self.tiles, *self.spots]
        lost_items = [item for item in items if item.id not in kept_ids]
        return [*lost_items, *(part for part in self.stated if (part.owner, part.pips) not in kept_words)]

    def hand(self, seat: int) -> list[CountedTile]:
        return [tile for tile in self.tiles if tile.owner == seat]

    def typed(self, seat: int) -> int | None:
        return next((part.pips for part in self.stated if part.owner == seat), None)

    def has_hand(self, seat: int) -> bool:
        return self.typed(seat) is not None or bool(self.hand(seat))

    def total(self, seat: int, rules: Rules) -> int:
        return self.typed(seat) or sum(rules.worth(tile.tile) for tile in self.hand(seat))

    def holds(self, seat: int) -> Holds:
        hand = self.hand(seat)
        photo = next((tile.photo for tile in hand if tile.photo), None)
        tiles = tuple(tile.tile for tile in hand)
        return Holds(seat, tiles, pips=self.typed(seat), pooled=seat in self.pooled, photo=photo)

    def without(self, seat: int) -> "Count":
        ids = [item.id for item in self.parts(seat) if not isinstance(item, Stated)]
        return replace(self.without_items(ids), stated=tuple(part for part in self.stated if part.owner != seat))

    def without_items(self, ids: Collection[int]) -> "Count":
        tiles = tuple(tile for tile in self.tiles if tile.id not in ids)
        return replace(self, tiles=tiles, spots=tuple(spot for spot in self.spots if spot.id not in ids))

    def dismissing(self, items: Collection[CountedTile | Spot]) -> "Count":
        dismissed = ((item.owner, item.swatch) for item in items if item.swatch)
        return replace(self.without_items([item.id for item in items]), dismissed=(*self.dismissed, *dismissed))

    def with_sittings(self, sittings: Sittings) -> "Count":
        """The count with its hands at the seats that `sittings` gives. Who went out, and a worked-out hand, follow."""
        before = (self.sittings or sittings).best.seats
        after = sittings.best.seats
        count = self.without_items([tile.id for tile in self.tiles if tile.is_worked_out])
        count = replace(count.with_out(None), sittings=sittings)
        count = count.with_owners(dict(zip(before, after, strict=True)))
        if sittings.out is not None and not count.has_hand(sittings.out):
            count = count.with_out(sittings.out)
        unseen = [seat for seat in after if not count.has_hand(seat) and seat != count.out]
        can_be_worked_out = len(unseen) == 1 and not sittings.doubt and sittings.is_ending_settled
        return count._with_the_rest_in_hand(unseen[0]) if can_be_worked_out else count

    def _with_the_rest_in_hand(self, seat: int) -> "Count":
        sender = next((tile.sender for tile in self.tiles), EVERYONE)
        numbered = enumerate(self.rest, self.serial)
        worked_out = (CountedTile(number, pips, seat, sender, is_worked_out=True) for number, pips in numbered)
        return replace(self, serial=self.serial + len(self.rest), tiles=(*self.tiles, *worked_out))

    def with_out(self, seat: int | None, sender: str = EVERYONE) -> "Count":
        """The count in which that player has gone out, and so no other has. With None, nobody is known to."""
        typed = tuple(part for part in self.stated if part.pips is not None)
        return replace(self, stated=typed if seat is None else (*typed, Stated(seat, None, sender)))

    def with_total(self, seat: int, pips: int, sender: str) -> "Count":
        count = self.without(seat)
        return replace(count, stated=(*count.stated, Stated(seat, pips, sender)))

    def with_tile(self, changed: CountedTile) -> "Count":
        return replace(self, tiles=tuple(changed if tile.id == changed.id else tile for tile in self.tiles))

    def with_new_tile(self, seat: int, pips: Pips, sender: str) -> "Count":
        tile = CountedTile(self.serial, pips, seat, sender, is_confirmed=True)
        stated = tuple(part for part in self.stated if part.owner != seat)
        return replace(self, serial=self.serial + 1, tiles=(*self.tiles, tile), stated=stated)

    def with_owners(self, owners: Mapping[int, int]) -> "Count":
        """Each hand goes to its new owner whole, with its doubts."""
        return replace(
            self,
            tiles=tuple(replace(tile, owner=owners.get(tile.owner, tile.owner)) for tile in self.tiles),
            spots=tuple(replace(spot, owner=owners.get(spot.owner, spot.owner)) for spot in self.spots),
            stated=tuple(replace(part, owner=owners.get(part.owner, part.owner)) for part in self.stated),
            dismissed=tuple((owners.get(seat, seat), swatch) for seat, swatch in self.dismissed),
            pooled=tuple(owners.get(seat, seat) for seat in self.pooled),
        )

    def questions(self, rules: Rules, played: Collection[Tile] = ()) -> list[Question]:
        """The doubts about the hands; one about the line holds nothing up. `played` is the line, if it was followed."""
        held = [tile for tile in self.tiles if tile.owner != LINE]
        shown_again = self._hands_shown_again()
        copies = Counter(tile.tile for tile in held if not any(tile in hand for hand in shown_again))
        surely_played = {tile.tile for tile in self.hand(LINE) if tile.doubt is None}
        copies.update({*played, *surely_played})

        asked = []
        for hand in shown_again:
            if any(tile.is_unquestioned for tile in hand):
                asked.append(Question(because("same-hand-again"), tuple(hand)))
        for tile in held:
            is_asked_already = any(tile in question.tiles for question in asked)
            if tile.is_confirmed or is_asked_already:
                continue
            if tile.doubt or tile.tile.high > rules.highest:
                asked.append(Question(because(tile.doubt or "doubt-not-in-set"), (tile,)))
            elif copies[tile.tile] > 1:
                twins = tuple(other for other in held if other.tile == tile.tile and other.is_unquestioned)
                asked.append(Question(because("doubt-repeated"), twins))
        if maybe_held := tuple(tile for tile in self.hand(LINE) if tile.doubt == MAYBE_HELD):
            asked.append(Question(because(MAYBE_HELD), maybe_held))
        return asked + [Question(because(spot.doubt), spot=spot) for spot in self.open_spots]

    def _hands_shown_again(self) -> list[list[CountedTile]]:
        """The later of each two photos of one hand. A tile or two may have been read otherwise the second time."""
        again = []
        seen: list[set[Tile]] = []
        for owner in dict.fromkeys(tile.owner for tile in self.tiles if tile.owner != LINE):
            tiles = {tile.tile for tile in self.hand(owner)}
            if any(len(tiles & earlier) > max(1, len(tiles) / 2) for earlier in seen):
                again.append([*self.hand(owner)])
            seen.append(tiles)
        return again
