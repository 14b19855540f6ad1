"""Everything about one match in hand, as one frozen value."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from companion.game import Holds, Match, Setup
from companion.game.matches.book import Scorebook
from companion.game.matches.listing import Listed
from companion.game.reckoning.results import Reckoning, reckon
from companion.game.rounds.bonuses import FOR_GOING_OUT
from companion.game.rounds.facts import RoundFacts
from companion.table import commands as do
from companion.table.aims import Subject
from companion.table.count.count import Count
from companion.table.count.review import CountReview
from companion.table.notes import Lesson, Notes

if TYPE_CHECKING:  # it needs numpy, which typing a score must not wait for
    from companion.table.watch import Watch


@dataclass(frozen=True)
class Demo:
    """A match at the pretend table. It is never stored."""

    owner: str  # the device that started it
    lessons_done: frozenset[Lesson] = frozenset()


@dataclass(frozen=True, eq=False)
class TableState:
    id: int  # below 0 for a demo
    started: datetime
    evening: int
    number: int  # of the table, from 1
    book: Scorebook
    notes: Notes = field(default_factory=Notes)

    # These last only while the app runs.
    demo: Demo | None = None
    filmer: str | None = None  # the device through whose camera the live referee sees
    watch: "Watch | None" = None  # what that referee remembers
    undone_at: float | None = None  # the time of the last Undo

    @property
    def match(self) -> Match:
        return self.book.match

    @property
    def setup(self) -> Setup:
        return self.book.setup

    @property
    def round(self) -> int:
        """The number of the round in play."""
        return self.book.round.number

    @property
    def entries(self) -> int:
        return len(self.book.log.entries)

    @property
    def listed(self) -> Listed:
        return Listed(self.id, self.started, self.evening, self.number, self.book.summary)

    @property
    def is_demo(self) -> bool:
        return self.demo is not None

    @property
    def lesson(self) -> Lesson | None:
        """The first lesson of the demo that is not done."""
        if self.demo is None:
            return None
        return next((lesson for lesson in Lesson if lesson not in self.demo.lessons_done), None)

    @property
    def bonuses_in_play(self) -> list[str]:
        """The bonuses that are won while a round goes on. One for going out belongs to the count of its round."""
        rules = self.setup.rules
        names = [name for name in rules.bonuses if name not in FOR_GOING_OUT]
        return [*names, "fives"] if rules.fives else names

    @property
    def undo(self) -> do.Undo | None:
        step = self.book.log.to_undo
        return None if step is None else do.Undo(self.id, step)

    @property
    def redo(self) -> do.Redo | None:
        step = self.book.log.to_redo
        return None if step is None else do.Redo(self.id, step)

    @property
    def count(self) -> Count:
        """The count of the round in play. One that was made for other seats is none."""
        count = self.notes.counts.get(self.round)
        if count is None or count.order != self.setup.order:
            return Count(self.notes.count_serial, self.setup.order)
        return count

    @cached_property
    def review(self) -> CountReview:
        """The count beside its round. Once every hand is in, that has the moves which the hands bear out."""
        review = CountReview(self.match, self.book.round, self.count)
        reckoning = self.reckoning(review.hands) if review.is_complete else None
        if reckoning is None:
            return review
        book = self.book.rewritten(reckoning.rewriting(self.match.rounds[-1].events))
        return CountReview(book.match, book.round, self.count, reckoning)

    def reckoning(self, hands: Iterable[Holds] = ()) -> Reckoning | None:
        """Who played in the open round, by the arms and by these hands. None if no arm was heeded in it."""
        if self.notes.ignores_arms or not self.match.open_round:
            return None
        return reckon(self.match, self.notes.arms, hands)

    @property
    def awaiting_a_ruling(self) -> int | None:
        """The place on the sheet of the first round that is not scored until the table has ruled on a false pass."""
        rounds = enumerate(self.match.rounds)
        return next((index for index, played in rounds if played.outcome.awaiting_a_ruling), None)

    @property
    def nearest(self) -> int:
        """The seat from which the table is photographed."""
        order = self.setup.order
        return self.notes.nearest if self.notes.nearest in order else order[0]

    @property
    def way(self) -> Subject:
        """The way in which the camera was last shown a round, if the rules still allow it."""
        needs_each_hand = self.notes.way is Subject.PILE and self.setup.rules.low_wins
        return Subject.HANDS if needs_each_hand else self.notes.way

    def facts(self, out: int | None = None, seat: int | None = None) -> RoundFacts:
        """`out` is who is said to have gone out. `seat` is where the camera is thought to be."""
        state = self.book.round
        # Arms take their names from the seats, so only players that are certain, or that were told, can name those.
        are_players_known = state.is_certain or self.notes.follows_turns
        is_followed = bool(state.steps) and state.is_counted and are_players_known
        sizes = {each: state.counts[each] for each in state.setup.order} if is_followed else {}
        if self.is_demo:
            seat = state.setup.order[0]
        if out is not None:
            seat = None  # its owner may well have got up to take the photo
        elif is_followed:
            out = state.out
        played = frozenset(state.table.tiles)
        return RoundFacts(state.setup, played, sizes, out, seat, self.nearest, self.notes.before_the_gap)

    def with_lesson_done(self, lesson: Lesson) -> "TableState":
        if self.demo is None:
            return self
        return replace(self, demo=replace(self.demo, lessons_done=self.demo.lessons_done | {lesson}))
