"""Ends a round: takes the shots, knows what is still to be asked, and hands the result to the log."""

from dataclasses import replace

from companion.flows.draft import LINE, Draft, DraftTile
from companion.flows.editing import Editing
from companion.game.choices import Block
from companion.game.events import Blocks, Bonus, Event, Holds, NewRound
from companion.game.match import replay
from companion.game.reasons import Reason, Refusal, because
from companion.game.round import Round
from companion.game.rules import Rules
from companion.game.scoring import Outcome
from companion.game.seating import Setup
from companion.game.tiles import Tile
from companion.referee.belief import by_elimination
from companion.referee.chain import find_chain
from companion.referee.grouping import Grouping, group_table
from companion.scorekeeper.keeper import Scorekeeper
from companion.storage.settings import TileGroups
from vision.reading import Reading

_SUMMED_UP = ("capicua", "double_blank_out")  # the bonuses that come with going out


class Counting(Editing):
    """The draft is on disk after every change, so a killed app comes back to it."""

    def __init__(self, keeper: Scorekeeper) -> None:
        self.keeper = keeper
        self.draft = Draft.from_json(keeper.notes.draft) if keeper.notes.draft else Draft()

    @property
    def setup(self) -> Setup:
        return self._round.setup

    @property
    def rules(self) -> Rules:
        return self._round.rules

    @property
    def is_begun(self) -> bool:
        return self.draft != Draft()

    @property
    def _round(self) -> Round:
        return self.keeper.round

    def save(self) -> None:
        self.keeper.notes.draft = self.draft.to_json() if self.is_begun else {}

    def discard(self) -> None:
        self.draft = Draft()
        self.save()

    def group(self, reading: Reading) -> Grouping:
        return group_table(reading.tiles, self.setup, self.keeper.notes.nearest, self._round.table.tiles)

    def zero_is_ambiguous(self, seat: int) -> bool:
        """A typed 0 may mean that the player went out, unless another is known to have."""
        return self.out in (None, seat)

    def type_total(self, seat: int, pips: int) -> None:
        """Raises Refusal for a total that no hand can have. 0 is the 0-0."""
        Round(self.setup).apply(0, Holds(seat, pips=pips))
        self.draft.type_total(seat, pips)
        self.save()

    def mark_out(self, seat: int) -> None:
        self.draft.mark_out(seat)
        self.save()

    def move(self, tile: DraftTile, seat: int) -> None:
        self.draft.move(tile, seat)
        self.save()

    def swap(self, seat: int, other: int) -> None:
        self.draft.swap(seat, other)
        self.save()

    def name_blocker(self, seat: int) -> None:
        self.draft.blocker = seat
        self.save()

    def switch_pooled(self, seat: int) -> None:
        self.draft.pooled = sorted(set(self.draft.pooled) ^ {seat})
        self.save()

    def switch_bonus(self, name: str) -> None:
        self.draft.bonuses = sorted(set(self.draft.bonuses) ^ {name})
        self.save()

    def add_shot(self, reading: Reading, jpeg: bytes, seat: int | None) -> None:
        """`seat` is whose hand it shows; None for all the hands."""
        photo = self.keeper.store.add_photo(self.keeper.id, jpeg)
        grouping = self.group(reading) if seat is None else None
        known = set(self._round.table.tiles)
        if seat is not None:
            known |= {tile.tile for tile in self.draft.tiles if tile.owner != seat and tile.doubt is None}
        reading = by_elimination(reading, known, grouping.owners if grouping else range(len(reading.tiles)))
        self.draft.add_shot(reading, photo, grouping or seat or 0)
        self.save()

    def turn_owners(self) -> None:
        """Pass every hand one seat on, and remember that for the next shot from the same chair."""
        for seat in reversed(self.setup.seats[:-1]):
            self.draft.swap(seat, seat + 1)
        self.keeper.notes.nearest = self.setup.after(self.keeper.notes.nearest)
        self.save()

    @property
    def may_pool(self) -> bool:
        return self.rules.pairs and (self.out is not None or self.rules.block == Block.PAIR_TOTAL)

    def is_pooled_away(self, seat: int) -> bool:
        return (
            self.may_pool
            and not self.draft.has_hand(seat)
            and any(other in self.draft.pooled and self.draft.has_hand(other) for other in self.setup.side(seat))
        )

    @property
    def _empty_seats(self) -> list[int]:
        pooled = {s for seat in self.draft.pooled if self.draft.has_hand(seat) for s in self.setup.side(seat)}
        return [seat for seat in self.setup.seats if not self.draft.has_hand(seat) and seat not in pooled]

    @property
    def out(self) -> int | None:
        """Who went out: as the table said, or the only one without tiles in a shot of them all."""
        if self.draft.out is not None:
            return self.draft.out
        empty = self._empty_seats
        return empty[0] if len(empty) == 1 and self.draft.is_whole_table else None

    @property
    def unknown_seats(self) -> list[int]:
        return [s for s in self.setup.seats if not (self.draft.has_hand(s) or s == self.out or self.is_pooled_away(s))]

    @property
    def needs_blocker(self) -> bool:
        is_blocked = self.out is None and not self.unknown_seats
        has_moves = bool(self._round.steps) and self._round.is_counted
        return is_blocked and self.rules.block == Block.BLOCKER and not has_moves

    @property
    def bonus_choices(self) -> list[str]:
        return [name for name in _SUMMED_UP if name in self.rules.bonuses and self.out is not None]

    def doubts(self) -> dict[DraftTile, Reason]:
        return self.draft.doubts(self.rules, self._round.table.tiles)

    def missing_tiles(self) -> list[Tile]:
        """Tiles that are nowhere, when all were dealt and the whole line is known."""
        line = self._round.table.tiles | {tile.tile for tile in self.draft.hand(LINE)}
        if self.setup.undealt or not line or self.draft.typed or self.unknown_seats:
            return []
        return sorted(self.rules.tiles - line - {tile.tile for tile in self.draft.tiles})

    def obstacle(self) -> Reason | None:
        """What must be settled before the score can be accepted."""
        if doubts := self.doubts():
            return next(iter(doubts.values()))
        if self.draft.open_spots:
            return because(self.draft.open_spots[0].doubt)
        if self.unknown_seats and not self._empty_seats:
            return because("hands-apart")
        if self.unknown_seats:
            return because("hands-missing", players=self.setup.names(tuple(self.unknown_seats)))
        return because("blocker-missing") if self.needs_blocker and self.draft.blocker is None else None

    def _events(self) -> list[Event]:
        seats = [seat for seat in self.setup.seats if self.draft.has_hand(seat) or seat == self.out]
        hands = [self.draft.holds(seat) for seat in seats]
        is_shared = [any(map(self.is_pooled_away, self.setup.side(seat))) for seat in seats]
        events: list[Event] = [
            replace(h, pooled=h.pooled and shared) for h, shared in zip(hands, is_shared, strict=True)
        ]
        if self.needs_blocker and self.draft.blocker is not None:
            events.append(Blocks(self.draft.blocker))
        if self.out is not None:
            events += [Bonus(self.out, name) for name in self.bonus_choices if name in self.draft.bonuses]
        return events

    def outcome(self) -> Outcome:
        opening = [] if self.keeper.match.open_round else [NewRound()]
        return (
            replay(self.setup, [*self.keeper.events.values(), *opening, *self._events()], strict=False)
            .rounds[-1]
            .outcome
        )

    def accept(self) -> None:
        if reason := self.obstacle():
            raise Refusal(reason.code, **reason.values)
        # Both or neither: a draft that outlived its round would be scored twice.
        with self.keeper.writing():
            self.keeper.notes.draft, self.keeper.notes.last_line = {}, self._photographed_joints()
            self.keeper.record_in_round(*self._events())
        self.draft = Draft()

    def _photographed_joints(self) -> TileGroups:
        line = [tile for tile in self.draft.hand(LINE) if tile.corners]
        chain = find_chain([tile.seen for tile in line], self.rules)
        return frozenset(frozenset(line[index].tile for index in joint.tiles) for joint in chain.joints)
