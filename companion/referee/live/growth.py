"""Judges the tiles that are new in a view: played, and if so legally; or in doubt; or no part of the line."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from companion.game.reasons import Reason, because
from companion.game.slots import Placed
from companion.game.table import Table
from companion.game.tiles import Tile
from companion.referee.belief import settled
from companion.referee.joints import Joint
from companion.referee.live.alignment import Found
from companion.referee.live.findings import Call, CallKind, Worry
from companion.referee.live.memory import Place
from companion.referee.live.view import ASKEW, View
from vision.geometry import overlap
from vision.reading import SeenTile

# Looseness, as contacts measure it.
_TIGHT = 0.5
_FIRM = 0.8
_TOUCHING = 1.0
# Credit, as joints earn it.
_LEAST_CREDIT = 0.25
_MATCHING = 2.0
_BRANCHING = 2.2

_OTHER_SIZE = 1.35  # a ratio; the tiles of one set are of one size


@dataclass(frozen=True)
class _Offer:
    """One way in which a new tile may have been joined to the line."""

    index: int
    joint: Joint
    parent: Placed
    on: int  # the number that it touches, as the log has it
    is_open: bool

    @property
    def matches(self) -> bool:
        return self.joint.value_of(self.index) == self.on

    @property
    def fits(self) -> bool:
        return self.is_open and self.matches

    @property
    def credit(self) -> float:
        return self.joint.credit + _MATCHING * (self.matches - self.joint.matches) - _BRANCHING * (not self.is_open)


class Growth:
    """Lays new tiles on `table`, and notes where they lie in `found` and `places`."""

    def __init__(
        self, view: View, table: Table, found: dict[int, Found], places: dict[int, Place], next_id: int
    ) -> None:
        self._table, self._found, self._places, self._next_id = table, found, places, next_id
        # A tile that is hidden for now can still be played against.
        unseen = [placed.event for placed in table.placed if placed.event in places.keys() - found.keys()]
        self._stand_ins = {event: Found(len(view.tiles) + number, False) for number, event in enumerate(unseen)}
        self._view = View(view.sight, table.rules.shape, [places[event].seen for event in unseen]) if unseen else view
        self.calls: list[Call] = []
        self.were_apart: set[int] = set()  # tiles that lay there before the line came near
        self.struck: set[int] = set()  # tiles that the table has said are no play
        self.is_held: Callable[[int], bool] = lambda _index: False  # a hand is still on it
        self.held: set[int] = set()
        self._is_first_sight = False

    def open_with(self, index: int) -> bool:
        """Begins the line, if this tile can be believed."""
        tile = settled(self._view.tiles[index], self._view.reading.flaw(index), ())
        if tile and (tile.sure or Tile(*tile.pips) in self._table.rules.tiles) and self._is_let_go(index):
            self._is_first_sight = True
            self._lay(tile, Found(index, False))
        return self._is_first_sight

    def grow(self) -> None:
        """Legal plays go first, so that a tile is blamed only when nothing explains it better."""
        while plays := [(offer, tile) for offer in self._offers() if (tile := self._played(offer))]:
            offer, tile = max(plays, key=lambda play: (play[0].fits and play[0].credit > 0, play[0].credit))
            if self._is_let_go(offer.index):
                self._lay(tile, Found(offer.index, bool(offer.joint.half_of(offer.index))), offer)

    def _is_let_go(self, index: int) -> bool:
        self.held |= {index} if self.is_held(index) else set()
        return index not in self.held

    def worries(self) -> Iterator[Worry]:
        """About the tiles that lie at the line, and were not taken into it."""
        doubted: set[int] = set()
        for offer in sorted(self._offers(), key=lambda offer: -offer.credit):
            is_near = offer.is_open or offer.joint.looseness < _TOUCHING
            is_bystander = offer.index in self.were_apart - self.struck and not offer.fits
            if is_near and not is_bystander and offer.index not in doubted:
                faces = self._with_followers(offer.index)
                doubted |= faces
                yield Worry(self._why_not(offer), frozenset(faces))

    def _taken(self) -> set[int]:
        return {found.index for found in (self._found | self._stand_ins).values()}

    def _offers(self) -> Iterator[_Offer]:
        taken = self._taken()
        for event, at in (self._found | self._stand_ins).items():
            parent = self._table.find(event)
            for joint in self._view.joints[at.index]:
                if (index := joint.beyond(at.index)) not in taken:
                    on = parent.pips[joint.half_of(at.index) ^ at.is_turned]
                    yield _Offer(index, joint, parent, on, on in self._table.open_values(parent))

    def _played(self, offer: _Offer) -> SeenTile | None:
        """The tile, touching half first, if it counts as played in this way."""
        tile = self._view.tiles[offer.index]
        tile = tile.turned() if offer.joint.half_of(offer.index) else tile
        if offer.index in self.struck | self.held or self._is_out_of_place(tile, offer) or self._may_be_moved(tile):
            return None
        if tile.sure:
            return (
                tile if self._is_joined(offer, offer.matches) and (offer.fits or self._is_clear_foul(offer)) else None
            )
        believed = settled(tile, self._view.reading.flaw(offer.index), self._table.tiles, offer.on)
        is_legal = believed is not None and offer.is_open and Tile(*believed.pips) in self._table.rules.tiles
        return believed if is_legal and self._is_joined(offer, True) else None

    def _is_joined(self, offer: _Offer, matches: bool) -> bool:
        fits, looseness = matches and offer.is_open, offer.joint.looseness
        if offer.index in self.were_apart:
            return fits and looseness < _FIRM
        if fits and offer.index not in self._view.packed:
            return looseness < ASKEW
        return offer.credit > _LEAST_CREDIT or (matches and looseness < _TIGHT)

    def _is_out_of_place(self, tile: SeenTile, offer: _Offer) -> bool:
        """Of another size than its neighbour, or on top of a tile of the line that is not seen just now."""
        neighbour = self._view.tiles[offer.joint.beyond(offer.index)]
        is_on_another = any(overlap(self._places[event].seen.outline, tile.outline) > 0.3 for event in self._stand_ins)
        return is_on_another or abs(math.log(tile.half / neighbour.half)) > math.log(_OTHER_SIZE)

    def _may_be_moved(self, tile: SeenTile) -> bool:
        """It is no duplicate while the end that it equals is not seen: it may have been taken from there."""
        unseen = (self._table.find(event) for event in self._stand_ins)
        return any(placed.tile == Tile(*tile.pips) and self._table.open_values(placed) for placed in unseen)

    def _is_clear_foul(self, offer: _Offer) -> bool:
        """Both tiles were read for sure, and this one cannot as well be the sequel to one that was not."""
        view, taken = self._view, self._taken()
        others = (joint.beyond(offer.index) for joint in view.joints[offer.index] if joint.looseness < _TOUCHING)
        has_an_alibi = not offer.is_open and any(index not in taken and not view.tiles[index].sure for index in others)
        is_parent_sure = offer.matches or self._places[offer.parent.event].seen.sure
        return is_parent_sure and offer.parent.event in self._found and not has_an_alibi

    def _lay(self, tile: SeenTile, found: Found, offer: _Offer | None = None) -> None:
        event, table = self._next_id, self._table
        placed = table.lay(event, tile.pips, offer.parent.event, offer.on) if offer else table.lay(event, tile.pips)
        self._found[event], self._places[event], self._next_id = found, Place.first(tile, self._view.sight), event + 1
        faults = [reason for _, reason in table.faults_of(placed)]
        reason = faults[-1] if faults else because("played", tile=placed.tile)
        call = Call(CallKind.PLAY, reason, tuple(table.ends), placed.pips, event, not faults)
        if offer and placed.is_mismatch and self._is_first_sight:
            reason = because("mismatch-unordered", tiles=[offer.parent.tile, placed.tile], **reason.values)
            call = replace(call, reason=reason, other=offer.parent.event)
        self.calls.append(call)

    def _why_not(self, offer: _Offer) -> Reason:
        tile = self._view.tiles[offer.index]
        if offer.index in self.struck:
            return because("struck-tile")
        if offer.index in self.held:
            return because("doubt-moving")
        if not tile.sure:
            return because("new-tile-unclear")
        return because("maybe-joined" if offer.is_open else "maybe-branch")

    def _with_followers(self, index: int) -> set[int]:
        """This tile, and the new ones that hang on to it."""
        taken = self._taken() | self.were_apart
        faces = frontier = {index}
        while frontier:
            joined = {j.beyond(tile) for tile in frontier for j in self._view.joints[tile] if j.looseness < _TOUCHING}
            frontier = joined - faces - taken
            faces = faces | frontier
        return faces
