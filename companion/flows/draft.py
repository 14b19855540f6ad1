"""The hands of one round while they are being counted and checked, before they become events."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from companion.game.events import Holds
from companion.game.reasons import Reason, because
from companion.game.rules import Rules
from companion.game.tiles import Tile
from companion.referee.grouping import Grouping
from companion.referee.verdict import doubt_reason
from vision.reading import DoubtKind, Point, Reading, SeenTile

LINE = -1  # the owner of a tile that is in no hand


@dataclass(eq=False)
class DraftTile:
    pips: tuple[int, int]
    owner: int
    photo: str | None = None
    corners: tuple[Point, ...] = ()  # empty for a tile added by hand
    doubt: str | None = None  # a reason code
    is_confirmed: bool = False

    @property
    def tile(self) -> Tile:
        return Tile(*self.pips)

    @property
    def seen(self) -> SeenTile:
        return SeenTile(self.pips, self.corners, sure=self.doubt is None)


@dataclass(eq=False)
class Spot:
    """A place where a tile may have been missed."""

    owner: int
    photo: str
    at: Point
    doubt: str


@dataclass
class Draft:
    tiles: list[DraftTile] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    photos: dict[str, tuple[int, int]] = field(default_factory=dict)  # name -> the size that corners refer to
    typed: dict[int, int] = field(default_factory=dict)  # seat -> pips
    out: int | None = None
    pooled: list[int] = field(default_factory=list)  # seats whose pile holds their partner's tiles too
    blocker: int | None = None
    bonuses: list[str] = field(default_factory=list)
    is_whole_table: bool = False
    is_pile: bool = False  # all its tiles make one number, for the side of `out`

    def add_shot(self, reading: Reading, photo: str, whose: int | Grouping) -> None:
        """A new shot replaces what was known of the same hands."""
        if isinstance(whose, Grouping):
            self.tiles, self.spots, self.typed, self.out, self.pooled = [], [], {}, None, []
            owners = [whose.owners.get(index, LINE) for index in range(len(reading.tiles))]
            self.is_whole_table = bool(whose.line)
        else:
            self.forget(whose)
            owners = [whose] * len(reading.tiles)
        for index, (tile, owner) in enumerate(zip(reading.tiles, owners, strict=True)):
            flaw = reading.flaw(index)
            doubt = None if tile.sure else doubt_reason(flaw).code if flaw else "doubt-unclear"
            if isinstance(whose, Grouping) and index in whose.near_the_line:
                doubt = doubt or "doubt-maybe-played"
            self.tiles.append(DraftTile(tile.pips, owner, photo, tile.corners, doubt))
        for found in reading.doubts:
            if found.at or found.kind is DoubtKind.NO_TILES:
                at = found.at or (reading.size[0] / 2, reading.size[1] / 2)
                owner = _owner_near(at, reading, owners) if isinstance(whose, Grouping) else whose
                self.spots.append(Spot(owner, photo, at, doubt_reason(found).code))
        in_use = {photo, *(tile.photo for tile in self.tiles), *(spot.photo for spot in self.spots)}
        self.photos = {name: size for name, size in (self.photos | {photo: reading.size}).items() if name in in_use}

    def forget(self, seat: int) -> None:
        self.tiles = [tile for tile in self.tiles if tile.owner != seat]
        self.spots = [spot for spot in self.spots if spot.owner != seat]
        self.typed.pop(seat, None)
        self.out = None if self.out == seat else self.out

    def type_total(self, seat: int, pips: int) -> None:
        self.forget(seat)
        self.typed[seat] = pips

    def mark_out(self, seat: int) -> None:
        self.forget(seat)
        self.out = seat

    def add_tile(self, seat: int, pips: tuple[int, int]) -> None:
        self.tiles.append(DraftTile(pips, seat, is_confirmed=True))
        self.move(self.tiles[-1], seat)

    def confirm(self, tile: DraftTile, pips: tuple[int, int]) -> None:
        tile.pips, tile.doubt, tile.is_confirmed = pips, None, True

    def move(self, tile: DraftTile, seat: int) -> None:
        tile.owner, tile.doubt = seat, None if tile.doubt == "doubt-maybe-played" else tile.doubt
        self.typed.pop(seat, None)
        self.out = None if self.out == seat else self.out

    def swap(self, one: int, other: int) -> None:
        exchange = {one: other, other: one}
        items: list[DraftTile | Spot] = [*self.tiles, *self.spots]
        for item in items:
            item.owner = exchange.get(item.owner, item.owner)
        self.typed = {exchange.get(seat, seat): pips for seat, pips in self.typed.items()}
        self.pooled = [exchange.get(seat, seat) for seat in self.pooled]
        self.out = None if self.out is None else exchange.get(self.out, self.out)

    def hand(self, seat: int) -> list[DraftTile]:
        return [tile for tile in self.tiles if tile.owner == seat]

    def has_hand(self, seat: int) -> bool:
        return seat in self.typed or bool(self.hand(seat))

    def total(self, seat: int, rules: Rules) -> int:
        return self.typed.get(seat, sum(rules.worth(tile.tile) for tile in self.hand(seat)))

    def doubts(self, rules: Rules, played: Collection[Tile] = ()) -> dict[DraftTile, Reason]:
        """About hands only: a doubt about the line holds nothing up. `played` is the line, if it was followed."""
        counts = Counter(tile.tile for tile in self.tiles if tile.owner != LINE)
        counts.update({*played, *(tile.tile for tile in self.hand(LINE) if tile.doubt is None)})
        doubts = {}
        for tile in self.tiles:
            is_foreign, is_repeated = tile.tile.high > rules.highest, counts[tile.tile] > 1
            code = tile.doubt or ("doubt-not-in-set" if is_foreign else "doubt-repeated" if is_repeated else None)
            if code and tile.owner != LINE and not tile.is_confirmed:
                doubts[tile] = because(code)
        return doubts

    @property
    def open_spots(self) -> list[Spot]:
        return [spot for spot in self.spots if spot.owner != LINE]

    def holds(self, seat: int) -> Holds:
        hand = self.hand(seat)
        photo = next((tile.photo for tile in hand if tile.photo), None)
        return Holds(seat, tuple(tile.tile for tile in hand), self.typed.get(seat), seat in self.pooled, photo)

    def to_json(self) -> dict[str, Any]:
        return asdict(replace(self, typed={})) | {"typed": list(self.typed.items())}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Draft":
        tiles = [t | {"pips": tuple(t["pips"]), "corners": tuple(map(tuple, t["corners"]))} for t in stored["tiles"]]
        return replace(
            cls(**stored),
            tiles=[DraftTile(**tile) for tile in tiles],
            spots=[Spot(**spot | {"at": tuple(spot["at"])}) for spot in stored["spots"]],
            photos={name: (width, height) for name, (width, height) in stored["photos"].items()},
            typed=dict(stored["typed"]),
        )


def _owner_near(at: Point, reading: Reading, owners: list[int]) -> int:
    """A doubtful place belongs to the line only when it is right beside it; otherwise it may be anyone's hand."""
    ranked = sorted((math.dist(at, t.center) / t.half, owner) for t, owner in zip(reading.tiles, owners, strict=True))
    return next((owner for distance, owner in ranked if owner != LINE or distance < 2.6), 0)
