"""Ends a round: takes the shots, knows what is still to be asked, and hands the result to the log."""

from collections.abc import Collection
from dataclasses import replace

from companion.flows.draft import LINE, Draft, DraftTile, Spot
from companion.flows.editing import Editing
from companion.flows.signals import Signal
from companion.flows.typed import query_hand, query_score
from companion.game.bonuses import FOR_GOING_OUT, earned_by_going_out
from companion.game.choices import Block
from companion.game.events import Blocks, Bonus, Event, Holds, NewRound, Scores
from companion.game.hindsight import last_player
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

PILE = 0  # the owner of a pile's tiles


class Counting(Editing):
    """The draft is on disk after every change, so a killed app comes back to it."""

    def __init__(self, keeper: Scorekeeper) -> None:
        self.keeper = keeper
        self.scored: Signal[[bool]] = Signal()  # and whether its points were said already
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

    def restore(self, draft: Draft) -> None:
        """One that was discarded by mistake."""
        self.draft = draft
        self.save()

    @property
    def nearest(self) -> int:
        """The seat from which the table is photographed."""
        seat = self.keeper.notes.nearest
        return seat if seat in self.setup.order else self.setup.order[0]

    def group(self, reading: Reading, nearest: int | None = None) -> Grouping:
        nearest = self.nearest if nearest is None else nearest
        return group_table(reading.tiles, self.setup, nearest, self._round.table.tiles)

    def query(self, seat: int, pips: int, others: int | None = None) -> Reason | None:
        """What to ask before this total is typed in. `others` stands for what the other hands hold."""
        if others is None:
            others = sum(self.total(other) for other in self.setup.seats if other != seat)
        return query_hand(self._round, seat, pips, others, seat in self.draft.pooled)

    def type_total(self, seat: int, pips: int) -> None:
        """Raises Refusal for a total that passes the whole set's. 0 is the 0-0."""
        Round(self.setup).apply(0, Holds(seat, pips=pips))
        self.draft = Draft() if self.draft.is_pile else self.draft
        self.draft.forget(seat)
        self.draft.type_total(seat, pips) if pips else self.draft.add_tile(seat, (0, 0))
        self.save()

    @property
    def takes_one_number(self) -> bool:
        return not self.rules.low_wins

    @property
    def bonuses_for_going_out(self) -> list[str]:
        return [name for name in FOR_GOING_OUT if name in self.rules.bonuses]

    def query_score(self, seat: int, points: int) -> Reason | None:
        return query_score(self._round, seat, points)

    def score_side(self, seat: int, points: int, bonuses: Collection[str] = ()) -> None:
        """Ends the round with one number for the side of this seat."""
        self._write([Scores(seat, points, self.rules.pairs), *(Bonus(seat, name) for name in bonuses)])

    def add_pile(self, reading: Reading, jpeg: bytes) -> None:
        """One shot of all the tiles that count."""
        self.draft = Draft()
        reading = by_elimination(reading, self._round.table.tiles, range(len(reading.tiles)))
        self.draft.add_shot(reading, self.keeper.store.add_photo(self.keeper.id, jpeg), PILE)
        self.draft.is_pile = True
        self.save()

    @property
    def pile_points(self) -> int:
        return self.rules.rounded(self.total(PILE))

    def give_pile(self, seat: int) -> None:
        self.draft.out = seat
        self.save()

    def mark_out(self, seat: int) -> None:
        self.draft = Draft() if self.draft.is_pile else self.draft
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

    def add_shot(self, reading: Reading, jpeg: bytes, whose: int | Grouping | None) -> None:
        """Of one seat's hand, or of all: as they are grouped, or else as they seem to be."""
        photo = self.keeper.store.add_photo(self.keeper.id, jpeg)
        self.draft = Draft() if self.draft.is_pile else self.draft
        whose, known = self.group(reading) if whose is None else whose, set(self._round.table.tiles)
        if isinstance(whose, int):
            known |= {tile.tile for tile in self.draft.tiles if tile.owner != whose and tile.doubt is None}
        reading = by_elimination(reading, known, range(len(reading.tiles)) if isinstance(whose, int) else whose.owners)
        self.draft.add_shot(reading, photo, whose)
        self.draft.bonuses = self.draft.bonuses or list(earned_by_going_out(self._round))
        self.save()

    def add(self, seat: int, spot: Spot | None, pips: tuple[int, int]) -> None:
        super().add(seat if seat in self.setup.order or self.draft.is_pile else self.nearest, spot, pips)

    def turn_owners(self) -> None:
        """Pass every hand one seat on, and remember that for the next shot from the same chair."""
        for seat in reversed(self.setup.order[:-1]):
            self.draft.swap(seat, self.setup.after(seat))
        self.keeper.notes.nearest = self.setup.after(self.nearest)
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
        seats = () if self.draft.is_pile else self.setup.order
        return [s for s in seats if not (self.draft.has_hand(s) or s == self.out or self.is_pooled_away(s))]

    @property
    def needs_blocker(self) -> bool:
        is_blocked = self.out is None and not self.unknown_seats and not self.draft.is_pile
        has_moves = bool(self._round.steps) and self._round.is_counted
        return is_blocked and self.rules.block == Block.BLOCKER and not has_moves

    @property
    def blocker(self) -> int | None:
        """As the table said; or as the hands prove, if each tile was seen by itself, so that their order is known."""
        if self.draft.blocker is not None or not self.needs_blocker:
            return self.draft.blocker
        photos = [play.photo for play in self.keeper.plays.values()]
        if len(set(photos) - {None}) < len(photos):
            return None
        return last_player(self._round, {seat: self.draft.holds(seat).tiles for seat in self.setup.order})

    @property
    def bonus_choices(self) -> list[str]:
        return self.bonuses_for_going_out if self.out is not None else []

    def doubts(self) -> dict[DraftTile, Reason]:
        return self.draft.doubts(self.rules, self._round.table.tiles)

    def missing_tiles(self) -> list[Tile]:
        """Tiles that are nowhere, when all were dealt and the whole line is known."""
        line = self._round.table.tiles | {tile.tile for tile in self.draft.hand(LINE)}
        if self.setup.undealt or not line or self.draft.typed or self.draft.is_pile or self.unknown_seats:
            return []
        return sorted(self.rules.tiles - line - {tile.tile for tile in self.draft.tiles})

    def obstacle(self) -> Reason | None:
        """What must be settled before the score can be accepted."""
        if doubts := self.doubts():
            return next(iter(doubts.values()))
        if self.draft.open_spots:
            return because(self.draft.open_spots[0].doubt)
        if self.draft.is_pile and self.out is None:
            return because("pile-needs-a-side")
        if self.unknown_seats and not self._empty_seats:
            return because("hands-apart")
        if self.unknown_seats:
            return because("hands-missing", players=self.setup.names(tuple(self.unknown_seats)))
        return because("blocker-missing") if self.needs_blocker and self.blocker is None else None

    def _events(self) -> list[Event]:
        events: list[Event] = [*self._hands()]
        if self.draft.is_pile and self.out is not None:
            events = [Scores(self.out, self.pile_points, self.rules.pairs, next(iter(self.draft.photos), None))]
        if self.needs_blocker and (blocker := self.blocker) is not None:
            events.append(Blocks(blocker))
        if self.out is not None:
            events += [Bonus(self.out, name) for name in self.bonus_choices if name in self.draft.bonuses]
        return events

    def _hands(self) -> list[Holds]:
        shown = [seat for seat in self.setup.seats if self.draft.has_hand(seat) or seat == self.out]
        is_shared = {seat: any(map(self.is_pooled_away, self.setup.side(seat))) for seat in shown}
        return [replace(self.draft.holds(s), pooled=s in self.draft.pooled and is_shared[s]) for s in shown]

    def outcome(self) -> Outcome:
        keeper = self.keeper
        added = [*([] if keeper.match.open_round else [NewRound()]), *self._events()]
        return keeper.match.revised(keeper.events | dict(enumerate(added, keeper.next_id))).rounds[-1].outcome

    def accept(self, is_announced: bool = False) -> None:
        if reason := self.obstacle():
            raise Refusal(reason.code, **reason.values)
        self._write(self._events(), is_announced)

    def _write(self, events: list[Event], is_announced: bool = False) -> None:
        if self.keeper.match.winners:
            raise Refusal("match-is-over")
        # Both or neither: a draft that outlived its round would be scored twice.
        with self.keeper.writing():
            self.keeper.notes.draft, self.keeper.notes.last_line = {}, self._photographed_joints()
            self.keeper.record_in_round(*events)
        self.draft = Draft()
        self.scored(is_announced)

    def _photographed_joints(self) -> TileGroups:
        line = [tile for tile in self.draft.hand(LINE) if tile.corners]
        chain = find_chain([tile.seen for tile in line], self.rules)
        return frozenset(frozenset(line[index].tile for index in joint.tiles) for joint in chain.joints)
