"""Scores a watched round with no tap: reads the hands that are turned up, says the points, awaits an objection."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.game import Reason
from companion.game.choices import Block, Stuck
from companion.game.reasons import because
from companion.game.rounds.bonuses import earned_by_going_out
from companion.game.rounds.facts import RoundFacts
from companion.i18n import results, say
from companion.referee.clutter import Clutter
from companion.referee.face_up import FaceUp
from companion.referee.showdown import Showdown, showdown, tiles_due
from companion.table.actors import EVERYONE
from companion.table.change import TableChange
from companion.table.count.review import CountReview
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
from vision.tracking.sight import Sight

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

    @property
    def is_waiting(self) -> bool:
        """Whether it has counted the hands, and waits only for its countdown, or to be told who played a tile."""
        review = self._change.state.review
        asks_who_played = self._has_own_count and review.player_in_doubt is not None and len(review.obstacles) == 1
        return asks_who_played or self._countdown is not None

    @property
    def _has_own_count(self) -> bool:
        """Whether the count is the one that it made. A count that anybody has touched is theirs."""
        return self._memory.own_count == self._change.state.count.serial

    def see(self, sight: Sight, line: list[int], image: Image, is_on: bool, is_line_in_doubt: bool) -> None:
        change, memory = self._change, self._memory
        memory.now = change.now
        turns = Turns(change.state)
        is_followed = turns.is_by_arms and turns.has_counts
        reading, line = self._without_clutter(sight, line, is_followed)
        if countdown := self._countdown:
            # Players may well start to shuffle while the points wait. Only a tile that was not counted calls them off.
            if memory.face_up.flat <= countdown.tiles | change.book.round.table.tiles:
                return
            self._withdraw()
        was_objected_to = change.notes.left_to_people == max(memory.plays, default=0)
        if change.state.count.is_begun or was_objected_to or not is_on or not memory.plays:
            self._want(None)
            return
        facts = change.state.facts(seat=change.state.nearest if self._arms.are_named else None)
        state = change.book.round
        out = turns.gone_out if turns.is_by_arms and self._arms.are_named else None
        shown = None
        if line and not is_line_in_doubt:
            shown = showdown(reading, line, state, facts, memory.face_up, is_followed, out)
        need = self._need(shown, facts) if shown else self._need_of_hands(is_followed)
        self._want(need)
        if shown and need is None:
            self._count(shown, image)
            self.go_on()

    def on_time(self) -> None:
        memory = self._memory
        memory.now = self._change.now
        countdown = self._countdown
        if memory.wanted and not memory.has_said_it and memory.now >= memory.wanted_from:
            memory.has_said_it = True
            self._announce(partial(say, memory.wanted))
        elif countdown and memory.now >= countdown.due:
            self.write()

    def go_on(self) -> None:
        """With hands that it has counted: asks what must be asked, stops for a ruling, or starts the countdown."""
        if not self._has_own_count:
            return
        review = self._change.state.review
        if review.obstacle:
            self._announce(partial(say, review.obstacle))
        elif review.outcome.unruled:
            self.write()
        else:
            self._count_down()

    def write(self) -> None:
        """Scores the hands that it has counted, without waiting any longer."""
        change, review = self._change, self._change.state.review
        has_said_points = self._countdown is not None
        self._stop()
        if review.player_in_doubt is not None:
            play = next(step.move for step in review.state.steps if step.event == review.player_in_doubt)
            tile = review.state.table.find(review.player_in_doubt).tile
            assumed = because("player-assumed", tile=tile, player=review.setup.players[play.player or 0])
            self._announce(partial(say, assumed))
        write_round(change, review.events, review.reckoning, has_said_points)
        learn_from(change, review.count)

    def object(self) -> None:
        change = self._change
        change.notes = replace(change.notes, left_to_people=max(change.book.plays, default=0))
        self._stop()

    def name_the_seat(self, seat: int) -> None:
        self._withdraw()
        self._players.name_the_cameras_seat(seat)
        self._want(None)

    def change_camera(self) -> None:
        self._stop()

    def _without_clutter(self, sight: Sight, line: list[int], is_followed: bool) -> tuple[Reading, list[int]]:
        """The reading without what was in doubt all through the round. It also notes the tiles that lie face up."""
        memory, book = self._memory, self._change.book
        plays = tuple(book.plays)
        has_a_play = plays != memory.plays
        if has_a_play:
            self._withdraw()
            memory.plays = plays
            memory.most_face_up = 0
            memory.clutter.note_a_play()
        if not plays:
            memory.clutter = Clutter()
        memory.clutter.note(sight.reading, line)
        reading, line = memory.clutter.cleared(sight.reading, line, tiles_due(book.round, is_followed))
        memory.face_up = memory.face_up.after(reading, line, sight.to_picture, has_a_play) if plays else FaceUp()
        if len(memory.face_up.flat) > memory.most_face_up:
            memory.most_face_up = len(memory.face_up.flat)
            self._want(None)  # hands are still being turned up, so its patience begins anew
        return reading, line

    def _need_of_hands(self, is_followed: bool) -> Reason | None:
        """Why it cannot look for the hands, if the round may be over."""
        state, memory = self._change.book.round, self._memory
        may_be_over = state.table.is_locked or len(state.table.placed) >= state.setup.hand_size
        if may_be_over and len(memory.face_up.turned_up) >= len(state.setup.order) - 1:
            return because("tiles-face-up")
        is_over = state.is_blocked or (is_followed and state.out is not None)
        return because("turn-up-the-hands") if is_over else None

    def _need(self, shown: Showdown, facts: RoundFacts) -> Reason | None:
        """What keeps these hands from being scored."""
        if facts.taken_from is None and shown.whole.sittings and shown.whole.sittings.doubt:
            return because("camera-seat")
        if shown.need:
            return shown.need
        reckoning = self._change.state.reckoning(shown.hands)
        if reckoning and reckoning.face_down:
            return because("tiles-to-show", count=reckoning.face_down)
        rules, is_blocked = facts.setup.rules, all(hand.tiles for hand in shown.hands)
        rests_on_players = bool(rules.fives or rules.bonuses) or (is_blocked and rules.block == Block.BLOCKER)
        return because("players-in-doubt") if reckoning and reckoning.is_lost and rests_on_players else None

    def _want(self, need: Reason | None) -> None:
        """A need is said aloud only once it has lasted. One that takes the place of an unsaid one waits no longer."""
        memory = self._memory
        if need == memory.wanted:
            return
        if need and (memory.wanted is None or memory.has_said_it):
            memory.wanted_from = memory.now + _PATIENCE
            self._wake_in(_PATIENCE)
        memory.wanted, memory.has_said_it = need, False

    def _stop(self) -> None:
        self._memory.countdown = self._memory.own_count = None
        self._want(None)

    def _withdraw(self) -> None:
        """Calls the countdown off, and drops its own count."""
        if self._has_own_count:
            self._change.put_count(self._change.state.count.emptied())
        self._memory.countdown = self._memory.own_count = None

    def _count(self, shown: Showdown, image: Image) -> None:
        change = self._change
        photo = change.keep_photo(change.state.id, small_jpeg(image))
        count = with_table(change.state.count.emptied(), shown.whole, Origin(photo, EVERYONE))
        change.put_count(replace(count, bonuses=tuple(earned_by_going_out(change.book.round))))
        self._memory.own_count = change.state.count.serial

    def _count_down(self) -> None:
        change, review = self._change, self._change.state.review
        count = review.count
        held = [tile for tile in count.tiles if tile.owner in count.order]
        photo, size = next(iter(count.photos.items()))
        picture = Picture(photo, size, tuple(Outline(tile.corners, seat=tile.owner) for tile in held if tile.corners))
        due = change.now + OBJECTION_TIME
        tiles = frozenset(tile.tile for tile in held)
        self._memory.now = change.now
        self._memory.countdown = Countdown(due, count.serial, change.state.entries, tiles, picture)
        words = partial(result_words, review)
        change.effects.append(Announce(change.state.id, words, is_alarm=bool(review.outcome.offenders)))
        for seconds in range(1, OBJECTION_TIME + 1):
            self._wake_in(seconds)

    def _announce(self, words: Callable[[], str]) -> None:
        self._change.effects.append(Announce(self._change.state.id, words))

    def _wake_in(self, seconds: float) -> None:
        self._change.effects.append(WakeAt(self._change.state.id, self._change.now + seconds))


def result_words(review: CountReview) -> str:
    """The round's result, while there is still time to object."""
    setup, outcome = review.setup, review.outcome
    held = sum(len(hand.tiles) for hand in outcome.hands.values())
    is_whole_set_seen = held + len(review.state.table.placed) == len(setup.rules.tiles)
    # Without draws, and with no tile left over, the number of tiles in the hands is known and has been checked.
    may_lack_a_tile = setup.rules.stuck != Stuck.PASS and not is_whole_set_seen
    result = results.hand_by_hand(setup, outcome) if may_lack_a_tile else results.round_result(setup, outcome)
    if review.reckoning and review.reckoning.may_lack_a_tile:
        result = f"{result} {say(because('tile-may-be-face-down'))}"
    return f"{results.false_pass_call(outcome)} {result}" if outcome.offenders else result
