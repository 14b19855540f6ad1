"""Scores a watched round with no tap: reads the hands that are turned up, says the points, awaits an objection."""

import math
from dataclasses import dataclass, replace
from functools import partial

from companion.game import Reason, Setup, Tile
from companion.game.reasons import FaultKind, because
from companion.game.rounds.bonuses import earned_by_going_out
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.scoring import Outcome
from companion.i18n import results, say
from companion.referee.clutter import Clutter
from companion.referee.showdown import Showdown, showdown, tiles_due
from companion.scorekeeper import Scorekeeper
from companion.table.actors import EVERYONE
from companion.table.count.counter import Counter
from companion.table.count.photos import Origin, with_table
from companion.table.effects import Announce, Effect, WakeAt
from companion.table.live.players import Players
from companion.table.notes import Notes
from companion.table.pictures import Outline, Picture
from vision.arrays import Image
from vision.reading import Reading
from vision.table.masking import small_jpeg

# Seconds.
OBJECTION_TIME = 5
_BETWEEN_LOOKS = 1
_PATIENCE = 3  # for hands to be turned up, before it says what it needs


@dataclass(frozen=True)
class Countdown:
    """It holds only for the count and the log that were announced, so that nothing else is ever written."""

    due: float
    serial: int
    entries: int | None
    tiles: frozenset[Tile]
    picture: Picture


class HandsFree:
    """The hands wait as the round's count, so an objection, or a killed app, finds them in the review."""

    def __init__(self, keeper: Scorekeeper, notes: Notes, counter: Counter, players: Players) -> None:
        self._keeper, self._notes, self._counter, self._players = keeper, notes, counter, players
        self._now = 0.0
        self._countdown: Countdown | None = None
        self._need: Reason | None = None  # once it has been said
        self._wanting: tuple[Reason, float] | None = None  # a need, and since when
        self._plays: tuple[int, ...] = ()
        self._early: set[Tile] = set()  # lay face up before the last play
        self._up: set[Tile] = set()
        self._clutter = Clutter()
        self._said_seat: int | None = None  # from which the table says that this camera looks

    @property
    def countdown(self) -> Countdown | None:
        countdown, entries = self._countdown, self._keeper.store.entry_count(self._keeper.id)
        return countdown if countdown and self._is_its_count and countdown.entries == entries else None

    @property
    def seconds_left(self) -> int | None:
        return max(1, math.ceil(self.countdown.due - self._now)) if self.countdown else None

    @property
    def need(self) -> Reason | None:
        counting = self._counter.counting
        if counting.count.is_begun and not self.countdown:
            return (counting.obstacle if counting.count.sittings else None) or because("count-waits")
        return self._need

    @property
    def look_again_after(self) -> float:
        """A hand is turned up far from the line, where no motion calls for a look."""
        return _BETWEEN_LOOKS if self._wanting else math.inf

    @property
    def _is_its_count(self) -> bool:
        return self._countdown is not None and self._countdown.serial == self._counter.counting.count.serial

    def see(self, reading: Reading, line: list[int], image: Image, may_score: bool, now: float) -> list[Effect]:
        keeper, plays, self._now = self._keeper, tuple(self._keeper.plays), now
        if plays != self._plays:
            self._withdraw()
            self._plays, self._early = plays, self._up if plays else set()
            self._clutter.note_a_play()
        if not plays:
            self._clutter = Clutter()
        self._clutter.note(reading, line)
        is_followed = self._players.have_counts
        reading, line = self._clutter.cleared(reading, line, tiles_due(keeper.round, is_followed))
        loose = [tile for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
        self._up = {Tile(*tile.pips) for tile in loose if tile.sure} if plays else set()
        if countdown := self.countdown:
            # Players may well start to shuffle while the points wait. Only a tile that was not counted calls them off.
            if self._up <= countdown.tiles | keeper.round.table.tiles:
                return []
            self._withdraw()
        is_left_to_people = self._counter.counting.count.is_begun or self._notes.left_to_people == max(plays, default=0)
        if is_left_to_people or not may_score or not line:
            return self._want(None)
        facts = self._facts(is_followed)
        shown = showdown(reading, line, keeper.round, facts, self._early, is_followed)
        if shown is None:
            is_over = keeper.round.is_blocked or (is_followed and keeper.round.out is not None)
            return self._want(because("turn-up-the-hands") if is_over else None)
        if facts.taken_from is None and shown.whole.sittings and shown.whole.sittings.doubt:
            return self._want(because("camera-seat"))
        if shown.need or not self._players.fit_the_hands(shown.sizes):
            return self._want(shown.need or because("players-in-doubt"))
        return [*self._want(None), *self._begin(shown, reading, image)]

    def on_time(self, now: float) -> list[Effect]:
        self._now = now
        if self._wanting and self._need is None and now - self._wanting[1] >= _PATIENCE:
            self._need = self._wanting[0]
            return [Announce(self._keeper.id, partial(say, self._need))]
        return self.write() if self.countdown and now >= self.countdown.due else []

    def write(self) -> list[Effect]:
        """Without waiting any longer."""
        is_due = self.countdown is not None
        self.stop()
        return self._counter.accept(has_said_points=True) if is_due else []

    def object(self) -> None:
        self._notes.left_to_people = max(self._keeper.plays, default=0)
        self.stop()

    def name_the_seat(self, seat: int) -> None:
        self._said_seat = self._notes.nearest = seat
        self.stop()

    def change_camera(self) -> None:
        self._said_seat = None
        self.stop()

    def stop(self) -> None:
        self._countdown = self._need = self._wanting = None

    def _facts(self, is_followed: bool) -> RoundFacts:
        """The camera's seat is known from the arms, or from the table's word for as long as the camera stays there."""
        is_seat_known = self._players.are_named or self._said_seat == self._counter.nearest
        facts = self._counter.facts(seat=self._counter.nearest if is_seat_known else None)
        return replace(facts, out=self._keeper.round.out) if is_followed and self._players.are_named else facts

    def _want(self, need: Reason | None) -> list[Effect]:
        if need == (self._wanting and self._wanting[0]):
            return []
        self._wanting, self._need = (need, self._now) if need else None, None
        return [WakeAt(self._keeper.id, self._now + _PATIENCE)] if need else []

    def _withdraw(self) -> None:
        """A count that anybody has touched is theirs, and stays."""
        if self._is_its_count:
            self._counter.put(self._counter.counting.count.emptied())
        self._countdown = None

    def _begin(self, shown: Showdown, reading: Reading, image: Image) -> list[Effect]:
        keeper, counter = self._keeper, self._counter
        photo = keeper.store.add_photo(keeper.id, small_jpeg(image))
        count = with_table(counter.counting.count.emptied(), shown.whole, Origin(photo, EVERYONE))
        counter.put(replace(count, bonuses=tuple(earned_by_going_out(keeper.round))))
        counting = counter.counting
        if counting.obstacle:
            return [Announce(keeper.id, partial(say, counting.obstacle))]
        outlines = (Outline(reading.tiles[index].corners, seat=seat) for index, seat in shown.whole.owners.items())
        picture, entries = Picture(photo, reading.size, tuple(outlines)), keeper.store.entry_count(keeper.id)
        self._countdown = Countdown(self._now + OBJECTION_TIME, counting.count.serial, entries, shown.tiles, picture)
        ticks = (WakeAt(keeper.id, self._now + second) for second in range(1, OBJECTION_TIME + 1))
        return [Announce(keeper.id, partial(result_words, counting.setup, counting.outcome)), *ticks]


def result_words(setup: Setup, outcome: Outcome) -> str:
    """With any false pass that the hands prove, while there is still time to object."""
    proofs = (say(fault.reason) for fault in outcome.faults if fault.kind is FaultKind.FALSE_PASS)
    return " ".join([results.round_result(setup, outcome), *dict.fromkeys(proofs)])
