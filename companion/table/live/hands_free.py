"""Scores a watched round with no tap: reads the hands that are turned up, says the points, awaits an objection."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.game import Reason, Setup, Tile
from companion.game.reasons import FaultKind, because
from companion.game.rounds.bonuses import earned_by_going_out
from companion.game.rounds.facts import RoundFacts
from companion.game.rounds.scoring import Outcome
from companion.i18n import results, say
from companion.referee.clutter import Clutter
from companion.referee.showdown import Showdown, showdown, tiles_due
from companion.table.actors import EVERYONE
from companion.table.change import TableChange
from companion.table.counting.photos import Origin, with_table
from companion.table.counting.shots import learn_from
from companion.table.counting.taps import write_round
from companion.table.effects import Announce, WakeAt
from companion.table.live.players import Players
from companion.table.live.status import LiveStatus
from companion.table.live.turns import Turns
from companion.table.pictures import Outline, Picture
from companion.table.watch import Countdown, Watch
from vision.arrays import Image
from vision.reading import Reading
from vision.table.masking import small_jpeg

# Seconds.
OBJECTION_TIME = 5
_BETWEEN_LOOKS = 1
_PATIENCE = 3  # for hands to be turned up, before it says what it needs


class HandsFree:
    """The hands wait as the round's count, so an objection, or a killed app, finds them in the review."""

    def __init__(self, change: TableChange, watch: Watch, players: Players) -> None:
        self._change, self._memory, self._arms, self._players = change, watch.hands, watch.arms, players

    @property
    def look_again_after(self) -> float:
        """A hand is turned up far from the line, where no motion calls for a look."""
        return _BETWEEN_LOOKS if self._memory.wanted else math.inf

    @property
    def _countdown(self) -> Countdown | None:
        return LiveStatus(self._change.state).countdown

    def see(self, reading: Reading, line: list[int], image: Image, may_score: bool) -> None:
        change, memory = self._change, self._memory
        memory.now = change.now
        turns = Turns(change.state)
        is_followed = turns.is_by_arms and turns.has_counts
        reading, line = self._without_clutter(reading, line, is_followed)
        if countdown := self._countdown:
            # Players may well start to shuffle while the points wait. Only a tile that was not counted calls them off.
            if memory.face_up <= countdown.tiles | change.book.round.table.tiles:
                return
            self._withdraw()
        was_objected_to = change.notes.left_to_people == max(memory.plays, default=0)
        if change.state.count.is_begun or was_objected_to or not may_score or not line:
            self._want(None)
            return
        facts = self._facts(is_followed)
        shown = showdown(reading, line, change.book.round, facts, memory.face_up_early, is_followed)
        need = self._need(shown, facts, is_followed)
        self._want(need)
        if shown and need is None:
            self._begin(shown, reading, image)

    def on_time(self) -> None:
        memory = self._memory
        memory.now = self._change.now
        countdown = self._countdown
        if memory.wanted and not memory.has_said_it and memory.now - memory.wanted_since >= _PATIENCE:
            memory.has_said_it = True
            self._announce(partial(say, memory.wanted))
        elif countdown and memory.now >= countdown.due:
            self.write()

    def write(self) -> None:
        """Scores the hands of a countdown that is running, without waiting any longer."""
        review = self._change.state.review
        self._stop()
        write_round(self._change, review.events, has_said_points=True)
        learn_from(self._change, review.count)

    def object(self) -> None:
        change = self._change
        change.notes = replace(change.notes, left_to_people=max(change.book.plays, default=0))
        self._stop()

    def name_the_seat(self, seat: int) -> None:
        self._change.notes = replace(self._change.notes, nearest=seat)
        self._memory.said_seat = seat
        self._stop()

    def change_camera(self) -> None:
        self._memory.said_seat = None
        self._stop()

    def _without_clutter(self, reading: Reading, line: list[int], is_followed: bool) -> tuple[Reading, list[int]]:
        """The reading without what was in doubt all through the round. It also notes the tiles that lie face up."""
        memory, book = self._memory, self._change.book
        plays = tuple(book.plays)
        if plays != memory.plays:
            self._withdraw()
            memory.plays = plays
            memory.face_up_early = memory.face_up if plays else frozenset()
            memory.clutter.note_a_play()
        if not plays:
            memory.clutter = Clutter()
        memory.clutter.note(reading, line)
        reading, line = memory.clutter.cleared(reading, line, tiles_due(book.round, is_followed))
        loose = [tile for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
        memory.face_up = frozenset(Tile(*tile.pips) for tile in loose if tile.sure and plays)
        return reading, line

    def _facts(self, is_followed: bool) -> RoundFacts:
        """The camera's seat is known from the arms, or from the table's word for as long as the camera stays there."""
        table = self._change.state
        is_seat_known = self._arms.are_named or self._memory.said_seat == table.nearest
        facts = table.facts(seat=table.nearest if is_seat_known else None)
        return replace(facts, out=table.book.round.out) if is_followed and self._arms.are_named else facts

    def _need(self, shown: Showdown | None, facts: RoundFacts, is_followed: bool) -> Reason | None:
        """What keeps these hands from being scored."""
        state = self._change.book.round
        if shown is None:
            is_over = state.is_blocked or (is_followed and state.out is not None)
            return because("turn-up-the-hands") if is_over else None
        if facts.taken_from is None and shown.whole.sittings and shown.whole.sittings.doubt:
            return because("camera-seat")
        if shown.need:
            return shown.need
        return None if self._players.fit_the_hands(shown.sizes) else because("players-in-doubt")

    def _want(self, need: Reason | None) -> None:
        """A need is said aloud only once it has lasted."""
        memory = self._memory
        if need == memory.wanted:
            return
        memory.wanted, memory.wanted_since, memory.has_said_it = need, memory.now, False
        if need:
            self._wake_in(_PATIENCE)

    def _stop(self) -> None:
        self._memory.countdown = None
        self._want(None)

    def _withdraw(self) -> None:
        """Calls the countdown off, and drops its count. A count that anybody has touched is theirs, and stays."""
        countdown, count = self._memory.countdown, self._change.state.count
        if countdown and countdown.serial == count.serial:
            self._change.put_count(count.emptied())
        self._memory.countdown = None

    def _begin(self, shown: Showdown, reading: Reading, image: Image) -> None:
        change = self._change
        photo = change.keep_photo(change.state.id, small_jpeg(image))
        count = with_table(change.state.count.emptied(), shown.whole, Origin(photo, EVERYONE))
        change.put_count(replace(count, bonuses=tuple(earned_by_going_out(change.book.round))))
        review = change.state.review
        if review.obstacle:
            self._announce(partial(say, review.obstacle))
            return
        outlines = tuple(Outline(reading.tiles[index].corners, seat=seat) for index, seat in shown.whole.owners.items())
        picture = Picture(photo, reading.size, outlines)
        due = change.now + OBJECTION_TIME
        self._memory.countdown = Countdown(due, review.count.serial, change.state.entries, shown.tiles, picture)
        self._announce(partial(result_words, review.setup, review.outcome))
        for seconds in range(1, OBJECTION_TIME + 1):
            self._wake_in(seconds)

    def _announce(self, words: Callable[[], str]) -> None:
        self._change.effects.append(Announce(self._change.state.id, words))

    def _wake_in(self, seconds: float) -> None:
        self._change.effects.append(WakeAt(self._change.state.id, self._change.now + seconds))


def result_words(setup: Setup, outcome: Outcome) -> str:
    """The round's result, with any false pass that the hands prove, while there is still time to object."""
    proofs = (say(fault.reason) for fault in outcome.faults if fault.kind is FaultKind.FALSE_PASS)
    return " ".join([results.round_result(setup, outcome), *dict.fromkeys(proofs)])
