"""Ends a round: takes the shots, knows what is still to be asked, and hands the result to the log."""

from dataclasses import replace

from companion.game.events import Blocks, Bonus, Draw, Event, Holds, NewRound, Pass, Play
from companion.game.match import replay
from companion.game.reasons import Reason, Refusal, because
from companion.game.round import Round
from companion.game.scoring import Outcome
from companion.game.tiles import Tile
from companion.referee.grouping import Grouping, group_table
from companion.scorekeeper.draft import LINE, Draft, DraftTile
from companion.scorekeeper.keeper import Scorekeeper
from companion.storage.database import StorageError
from vision.reading import Reading

_SUMMED_UP = ("capicua", "double_blank_out")  # the bonuses that come with going out


class Counting:
    """The draft is on disk after every `save`, so a killed app comes back to it."""

    def __init__(self, keeper: Scorekeeper) -> None:
        self.keeper, self.setup, self.rules = keeper, keeper.setup, keeper.setup.rules
        self._key = keeper.note_name("draft")
        stored = keeper.store.preference(self._key)
        self.draft = Draft.from_json(stored) if stored else Draft()

    @property
    def is_begun(self) -> bool:
        return self.draft != Draft()

    @property
    def _round(self) -> Round:
        return self.keeper.round

    def save(self) -> None:
        self.keeper.store.set_preference(self._key, self.draft.to_json() if self.is_begun else None)

    def discard(self) -> None:
        self.draft = Draft()
        self.save()

    @property
    def nearest(self) -> int:
        """The seat from which the table is photographed."""
        return int(self.keeper.store.preference(self.keeper.note_name("nearest"), 0))

    def group(self, reading: Reading) -> Grouping:
        return group_table(reading.tiles, self.setup, self.nearest, self._round.table.tiles)

    def check_total(self, pips: int) -> None:
        """Raises Refusal for a total that no hand can have."""
        Round(self.setup).apply(0, Holds(0, pips=pips))

    def add_shot(self, reading: Reading, jpeg: bytes, seat: int | None) -> None:
        """`seat` is whose hand it shows; None for all the hands."""
        photo = self.keeper.store.add_photo(self.keeper.id, jpeg)
        self.draft.add_shot(reading, photo, self.group(reading) if seat is None else seat)
        self.save()

    def turn_owners(self) -> None:
        """Pass every hand one seat on, and remember that for the next shot from the same chair."""
        for seat in reversed(self.setup.seats[:-1]):
            self.draft.swap(seat, seat + 1)
        self.keeper.store.set_preference(self.keeper.note_name("nearest"), self.setup.after(self.nearest))

    @property
    def may_pool(self) -> bool:
        return self.rules.pairs and (self.out is not None or self.rules.block == "pair-total")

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
        return is_blocked and self.rules.block == "blocker" and not has_moves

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
        try:
            with self.keeper.store.together():
                self.keeper.store.set_preference(self._key, None)
                self.keeper.record_in_round(*self._events())
        except StorageError:
            self.keeper.reload()
            raise
        self.draft = Draft()


def turn_is_sound(keeper: Scorekeeper, round_index: int) -> bool:
    """Whether the assumed players of a round agree with the order of turns and the hands that were left."""
    played = keeper.match.rounds[round_index]
    events = [replace(e, assumed=False) if isinstance(e, Play | Draw | Pass) else e for e in played.events.values()]
    faults = replay(keeper.setup, events, strict=False).faults
    has_hands = any(isinstance(event, Holds) for event in events)
    is_out_of_step = any(fault.kind in ("hand-size", "out-of-turn") for fault in faults)
    return has_hands and played.state.is_counted and not is_out_of_step
