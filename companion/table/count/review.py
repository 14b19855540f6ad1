"""A count beside its round: what is still to be asked, and what it would write."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from companion.game.choices import Block
from companion.game.events import Blocks, Bonus, Event, Holds, NewRound, Play, Ruling, Scores
from companion.game.matches.match import Match
from companion.game.reasons import Reason, because
from companion.game.reckoning.results import Reckoning
from companion.game.rounds.bonuses import FOR_GOING_OUT
from companion.game.rounds.hindsight import last_player
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import Outcome
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.game.tiles import Tile
from companion.table.count.count import LINE, PILE, UNCLAIMED, Count, Question


@dataclass(frozen=True)
class CountReview:
    match: Match
    state: Round
    count: Count
    reckoning: Reckoning | None = None  # of who played, where arms were seen; `match` and `state` have its moves

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def bonuses_for_going_out(self) -> list[str]:
        return [name for name in FOR_GOING_OUT if name in self.rules.bonuses]

    @property
    def bonus_choices(self) -> list[str]:
        return self.bonuses_for_going_out if self.out is not None else []

    @property
    def pile_points(self) -> int:
        return self.rules.rounded(self.total(PILE))

    @property
    def out(self) -> int | None:
        return self.count.out

    @cached_property
    def unknown_seats(self) -> list[int]:
        """The seats whose hands are still to be counted."""
        if self.count.is_pile:
            return []
        return [seat for seat in self.setup.order if not self._is_accounted_for(seat)]

    @property
    def is_complete(self) -> bool:
        return self.count.is_begun and not self.unknown_seats

    @property
    def needs_blocker(self) -> bool:
        is_blocked = self.out is None and not self.unknown_seats and not self.count.is_pile
        has_moves = bool(self.state.steps) and self.state.is_counted
        return is_blocked and self.rules.block == Block.BLOCKER and not has_moves

    @cached_property
    def blocker(self) -> int | None:
        """Who blocked the game: as the table said, or as the hands prove if the order of the plays is known."""
        if self.count.blocker is not None or not self.needs_blocker:
            return self.count.blocker
        photos = [step.move.photo for step in self.state.steps if isinstance(step.move, Play)]
        was_each_seen_alone = len(set(photos) - {None}) == len(photos)
        if not was_each_seen_alone:
            return None
        return last_player(self.state, {seat: self.count.holds(seat).tiles for seat in self.setup.order})

    @cached_property
    def questions(self) -> list[Question]:
        return self.count.questions(self.rules, self.state.table.tiles)

    @property
    def missing_tiles(self) -> list[Tile]:
        """Tiles that are nowhere, when all were dealt and the whole line is known."""
        count = self.count
        line = self.state.table.tiles | {tile.tile for tile in count.hand(LINE)}
        is_line_known = count.is_line_whole or bool(self.state.table.tiles)
        is_typed = any(part.pips for part in count.stated)
        is_every_hand_seen = not (is_typed or count.is_pile or self.unknown_seats)
        if self.setup.undealt or not is_line_known or not is_every_hand_seen:
            return []
        missing = sorted(self.rules.tiles - line - {tile.tile for tile in count.tiles})
        # A tile of the line that was misread leaves its true self missing, and changes no points.
        misread = sum(tile.doubt is not None for tile in count.hand(LINE))
        return missing if len(missing) > misread else []

    @property
    def doubt_of_names(self) -> Reason | None:
        return self.count.sittings.doubt if self.count.sittings else None

    @cached_property
    def obstacles(self) -> list[Reason]:
        """What must be settled before the score can be accepted, in the order in which it is asked."""
        count = self.count
        found = []
        if count.parts(UNCLAIMED):
            found.append(because("hand-unclaimed"))
        if self.doubt_of_names:
            found.append(self.doubt_of_names)
        found += [question.reason for question in self.questions]
        if count.is_pile and self.out is None:
            found.append(because("pile-needs-a-side"))
        if self.unknown_seats and not self._empty_seats:
            found.append(because("hands-apart"))
        elif self.unknown_seats and not self.doubt_of_names:
            code = "hands-not-seen" if count.sittings else "hands-missing"
            found.append(because(code, players=self.setup.names(tuple(self.unknown_seats))))
        if self.missing_tiles:
            found.append(because("tiles-missing", tiles=self.missing_tiles))
        if self.needs_blocker and self.blocker is None:
            found.append(because("blocker-missing"))
        if self.player_in_doubt is not None:
            found.append(because("who-played", tile=self.state.table.find(self.player_in_doubt).tile))
        return found

    @property
    def player_in_doubt(self) -> int | None:
        """The play whose player must be known, since points or a proof turn on it."""
        return self.reckoning.question if self.reckoning else None

    @property
    def hands(self) -> list[Holds]:
        """Those that were counted. A pile is none."""
        return [] if self.count.is_pile else list(self._hands())

    @property
    def obstacle(self) -> Reason | None:
        return next(iter(self.obstacles), None)

    @property
    def events(self) -> list[Event]:
        events: list[Event] = [*self._hands()]
        if self.count.is_pile and self.out is not None:
            photo = next(iter(self.count.photos), None)
            events = [Scores(self.out, self.pile_points, self.rules.pairs, photo=photo)]
        if self.needs_blocker and self.blocker is not None:
            events.append(Blocks(self.blocker))
        if self.out is not None:
            events += [Bonus(self.out, name) for name in self.bonus_choices if name in self.count.bonuses]
        return events

    @property
    def replaced_events(self) -> list[int]:
        """The hands that are already on the sheet for this round, and rulings on them. The count takes their place."""
        events = self.match.open_round.events if self.match.open_round else {}
        return [key for key, event in events.items() if isinstance(event, Holds | Scores | Ruling)]

    @cached_property
    def outcome(self) -> Outcome:
        written = self.match.events
        added = self.events if self.match.open_round else [NewRound(), *self.events]
        numbered = dict(enumerate(added, max(written, default=0) + 1))
        for key in self.replaced_events:
            del written[key]
        return self.match.revised(written | numbered).rounds[-1].outcome

    def total(self, seat: int) -> int:
        return self.count.total(seat, self.rules)

    def is_pooled_away(self, seat: int) -> bool:
        """Whether that player's tiles are counted in their partner's pile."""
        count = self.count
        may_pool = self.rules.pairs and (self.out is not None or self.rules.block == Block.PAIR_TOTAL)
        has_a_pile = any(other in count.pooled and count.has_hand(other) for other in self.setup.side(seat))
        return may_pool and has_a_pile and not count.has_hand(seat)

    def _is_accounted_for(self, seat: int) -> bool:
        return self.count.has_hand(seat) or seat == self.out or self.is_pooled_away(seat)

    @property
    def _empty_seats(self) -> list[int]:
        """The seats that have neither a hand nor a share in a pile."""
        piles = filter(self.count.has_hand, self.count.pooled)
        pooled = {seat for owner in piles for seat in self.setup.side(owner)}
        return [seat for seat in self.setup.seats if not self.count.has_hand(seat) and seat not in pooled]

    def _hands(self) -> Iterator[Holds]:
        for seat in self.setup.seats:
            if self.count.has_hand(seat) or seat == self.out:
                holds_the_partners = any(map(self.is_pooled_away, self.setup.side(seat)))
                yield replace(self.count.holds(seat), pooled=seat in self.count.pooled and holds_the_partners)
