"""Serves whoever has a replay on the screen: analyses its round in short pieces, plays it, and shares it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

from companion.game.analysis.analysis import Analysis, analyse
from companion.game.analysis.course import Course
from companion.game.reasons import Refusal
from companion.look.poster import poster
from companion.runtime.audience import Audience
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.world import World
from companion.storage.records.reader import RecordError, decode_record, read_record
from companion.table.actors import Actor
from companion.table.effects import SharePicture
from companion.views import places
from companion.views.device import ShareReplay
from companion.views.replay.picture import picture_of
from companion.views.replay.record import table_of_a_record
from companion.views.replay.shown import ShownReplay

_SECONDS_A_STEP = 1.3  # of a replay that plays by itself
_SECONDS_A_PIECE = 0.012
_MOST_STEPS_A_PIECE = 200  # for a clock that stands still
_SECONDS_BETWEEN_NEWS = 0.25  # each has a screen made anew, which takes as long as a piece
_ANALYSES_KEPT = 8


class Replays:
    """The pieces are timers and not jobs: they need no numpy, and must neither wait for the networks nor delay them."""

    def __init__(self, world: World, clubhouse: Clubhouse, audience: Audience) -> None:
        self._world, self._clubhouse, self._audience = world, clubhouse, audience
        self._watched: dict[str, Course] = {}  # by actor
        self._unfinished: dict[Course, Iterator[Analysis]] = {}
        self._playing: dict[str, places.Replay] = {}  # by actor, the place from which a timer is to go on
        self._is_working = False
        self._told_at = 0.0

    def follow(self, actor: Actor) -> None:
        """Takes note of where this person now is."""
        place = self._audience.session(actor.id).place
        if not isinstance(place, places.Replay):
            self.leave(actor.id)
            return
        shown = self._shown(place)
        self._watch(actor.id, shown.course if shown.analysis and not shown.analysis.is_done else None)
        is_in_sight = self._audience.view(actor).sheet is None and not (actor.is_host and self._world.is_paused)
        if not (shown.place.is_playing and is_in_sight):
            self._playing.pop(actor.id, None)
        elif self._playing.get(actor.id) is not place:
            self._playing[actor.id] = place
            self._world.turns.later(_SECONDS_A_STEP, partial(self._play_on, actor.id, place, shown.following))

    def leave(self, actor: str) -> None:
        self._playing.pop(actor, None)
        self._watch(actor, None)

    def open_record(self, actor: Actor, file: Path | bytes, now: datetime, afterwards: Callable[[], object]) -> None:
        """`afterwards` is called once the file has been read, or refused."""
        actor.require_right_to(places.OpenedRecord())
        try:
            match = (read_record(file) if isinstance(file, Path) else decode_record(file)).replay()
        except RecordError as error:
            raise Refusal.of(error.reason_with_line) from None
        finally:
            afterwards()
        self._world.facts = replace(self._world.facts, record=table_of_a_record(match, now))
        self._audience.put(actor.id, self._audience.session(actor.id).dismissed().going(places.OpenedRecord()))

    def share(self, actor: Actor, command: ShareReplay) -> None:
        shown = self._shown(places.Replay(command.match, command.index))
        if shown.is_of_a_record:
            actor.require_right_to(places.OpenedRecord())
        picture = picture_of(shown)
        png = poster(
            picture.title, picture.subtitle, picture.rows, self._world.new_canvas, picture.table, picture.story
        )
        self._world.outbox.send(SharePicture(actor.id, picture.name, png))

    def _shown(self, place: places.Replay) -> ShownReplay:
        return self._clubhouse.read(lambda club: ShownReplay(club, self._world.facts, place))

    def _play_on(self, actor: str, place: places.Replay, following: places.Replay) -> None:
        session = self._audience.session(actor)
        if self._playing.get(actor) is place:
            self._audience.put(actor, session.going(following))

    def _watch(self, actor: str, course: Course | None) -> None:
        """An analysis goes on only while somebody waits for it."""
        self._watched.pop(actor, None)
        if course:
            self._watched[actor] = course
        if course and course not in self._unfinished:
            self._unfinished[course] = analyse(course)
        for unwanted in self._unfinished.keys() - self._watched.values():
            del self._unfinished[unwanted]
            self._publish(unwanted, None)
        self._work_soon()

    def _work_soon(self) -> None:
        if self._unfinished and not self._is_working:
            self._is_working = True
            self._world.turns.later(0, self._work)

    def _work(self) -> None:
        """One piece of the oldest analysis."""
        self._is_working = False
        if not self._unfinished:
            return
        course, steps = next(iter(self._unfinished.items()))
        before = self._world.facts.analyses.get(course, Analysis())
        known = self._piece(steps)
        now = self._world.turns.now()
        is_awaited = known.is_done or known.is_turning_settled != before.is_turning_settled
        if known is not before and (is_awaited or now > self._told_at + _SECONDS_BETWEEN_NEWS):
            self._told_at = now
            self._publish(course, known)
        if known.is_done:
            del self._unfinished[course]
        self._work_soon()

    def _piece(self, steps: Iterator[Analysis]) -> Analysis:
        """What is known after it. An analysis that has raised an error yields no more, and ends with nothing."""
        until = self._world.turns.now() + _SECONDS_A_PIECE
        known = Analysis(progress=1, is_done=True)
        for known in islice(steps, _MOST_STEPS_A_PIECE):  # noqa: B007
            if self._world.turns.now() > until:
                break
        return known

    def _publish(self, course: Course, analysis: Analysis | None) -> None:
        facts = self._world.facts
        others = [(other, known) for other, known in facts.analyses.items() if other != course]
        newest = [(course, analysis)] if analysis else []
        self._world.facts = replace(facts, analyses=dict([*others[-_ANALYSES_KEPT:], *newest]))
        for actor, watched in self._watched.items():
            if watched == course:
                self._audience.changed(actor)
