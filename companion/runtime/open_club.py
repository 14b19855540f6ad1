"""The club while its file is open: taps and photos in, changes committed, effects carried out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial

from companion.club.change import ClubChange
from companion.club.commands import ChooseCamera, ExportEvening, ExportMatch, ExportRecords
from companion.club.handling import handle
from companion.club.state import ClubState, Moment
from companion.club.taps.deleting import on_expiry
from companion.game.reasons import Reason, Refusal, because
from companion.i18n import language, results
from companion.look.poster import PosterRow, poster
from companion.runtime.audience import Audience
from companion.runtime.cameras.camera import OpenCamera, Optics
from companion.runtime.cameras.cameras import Cameras
from companion.runtime.checkups import Checkups
from companion.runtime.keeping.backups import AutomaticBackups
from companion.runtime.keeping.clubhouse import Clubhouse
from companion.runtime.keeping.exports import exported
from companion.runtime.loop import reason_for
from companion.runtime.pictures import Pictures
from companion.runtime.replays import Replays
from companion.runtime.world import World
from companion.storage import StorageError, Store
from companion.table import effects as fx
from companion.table.actors import HOST, Actor
from companion.table.aims import Shot, Subject
from companion.table.change import TableChange
from companion.table.command import Command, Query
from companion.table.count.commands import UseHeldPhoto
from companion.table.state import TableState
from companion.views import device, navigation, places
from companion.views.blocks import Tap
from companion.views.findings import CheckupCommand
from companion.views.parts import CLOSE
from companion.views.sessions import Asked, Session


class OpenClub:
    def __init__(self, store: Store, world: World) -> None:
        self._world = world
        self.turns = world.turns
        self.calendar: Callable[[], datetime] = lambda: datetime.now().astimezone()
        self.clubhouse = Clubhouse(store)
        self.audience = Audience(self.clubhouse, world, lambda: self.calendar())
        self.cameras = Cameras(self, world.platform)
        self.checkups = Checkups(world, self.clubhouse, self.audience)
        self.replays = Replays(world, self.clubhouse, self.audience)
        self.pictures = Pictures(self.clubhouse, world.vision)
        self.backups = AutomaticBackups(self.clubhouse, world.turns, self._note_backup_trouble)
        self.is_closed = False
        self._held_shots: dict[str, Shot] = {}  # by the actor who is being asked about it
        self._awaiting_vision: set[str] = set()
        if self.state.deleted:
            self.turns.later(0, self._expire)

    @property
    def state(self) -> ClubState:
        return self.clubhouse.state

    @property
    def optics(self) -> Optics:
        return self._world.vision.load().optics

    def close(self) -> None:
        """Whatever was seen or asked for by now still reaches the disk."""
        for actor in list(self.audience.present):
            self.leave(actor)
        self.turns.finish()
        self.is_closed = True
        self.backups.back_up_soon()
        self.turns.finish()
        if seeing := self._world.vision.loaded:
            seeing.optics.wait_until_released()
        if self._world.platform:
            self._world.platform.release_cameras()
        self.clubhouse.store.close()

    def _expire(self) -> None:
        if not self.is_closed:
            with suppress(StorageError):  # on a full disk they are kept a little longer
                self.apply(partial(on_expiry, now=self.calendar()))

    def _note_backup_trouble(self, trouble: Reason | None) -> None:
        """The host is told when the automatic backups begin to fail, and Settings says so until one works."""
        facts = self._world.facts
        if trouble and not facts.backup_trouble:
            self.tell(HOST.id, trouble)
        if trouble != facts.backup_trouble:
            self._world.facts = replace(facts, backup_trouble=trouble)
            self.audience.changed(HOST.id)

    # From a tap to a commit

    def tap(self, actor: Actor, tap: Tap, is_typed: bool) -> None:
        place = self.audience.session(actor.id).place
        acts = [command for command in tap if not isinstance(command, places.Place | places.Back)]
        needs_vision = any(place.needs_vision or command.needs_vision for command in acts)
        if needs_vision and not self._world.vision.loaded:
            self.audience.notify(fx.Notify(actor.id, because("one-moment")))
            self._when_vision_is_loaded(actor.id, partial(self._take, actor, tap, is_typed))
        else:
            self._take(actor, tap, is_typed)

    def apply(self, handler: Callable[[ClubState], ClubChange]) -> None:
        """Works a change out, commits it, and carries out its effects. If that raises Refusal, nothing has changed."""
        change = self.clubhouse.read(handler)
        self.clubhouse.commit(change)
        if change.state is not change.before:
            self.audience.spread(change.news)
        for effect in change.effects:
            self.carry_out(effect, change.actor)
        self.backups.keep_up()

    def apply_at(self, match_id: int, handler: Callable[[TableState], TableChange]) -> None:
        """The same for one table. One that has been deleted meanwhile is passed over."""
        if not self.is_closed and self.state.has_match(match_id):
            self.apply(lambda club: ClubChange.at_a_table(club, handler(club.table(match_id))))

    def table(self, match_id: int) -> TableState:
        return self.clubhouse.read(lambda club: club.table(match_id))

    def tell(self, actor: str, reason: Reason) -> None:
        self.audience.tell(fx.Tell(actor, (reason,)))

    def _take(self, actor: Actor, tap: Tap, is_typed: bool) -> None:
        """A tap's commands are taken in order, up to the first that is refused."""
        audience = self.audience
        session = audience.session(actor.id)
        if tap == CLOSE and session.told:
            audience.put(actor.id, replace(session, told=None))
            return
        audience.put(actor.id, session.dismissed())
        for done, command in enumerate(tap, 1):
            try:
                with audience.wording_for(actor):
                    self._handle(actor, command)
            except Query as query:
                self._ask(actor.id, Asked(query, tap[done:], session.opened if is_typed else None))
                return
            except Refusal as refusal:
                self.tell(actor.id, refusal.reason)
                return

    def _handle(self, actor: Actor, command: Command) -> None:
        actor.require_right_to(command)
        if self.is_closed:
            return
        match command:
            case places.Place() | places.Navigation():
                self._move(actor.id, partial(navigation.after_tap, command=command))
            case device.CameraCommand():
                self.cameras.handle(actor, command)
            case CheckupCommand():
                self.checkups.handle(actor, command)
            case device.ShareReplay():
                self.replays.share(actor, command)
            case device.HostCommand():
                self._world.handle(command)
            case ExportMatch() | ExportEvening() | ExportRecords():
                self.carry_out(self.clubhouse.read(lambda club: exported(club, command, actor.id)), actor)
            case UseHeldPhoto():
                self._use_held_shot(actor, command.match)
            case _:
                if isinstance(command, ChooseCamera) and self._world.platform:
                    self._world.platform.release_cameras()
                handler = self._world.vision.load().handle if command.needs_vision else handle
                now = Moment(self.turns.now(), self.calendar())
                self.apply(lambda club: handler(club, actor, command, now))

    def _move(self, actor: str, step: Callable[[ClubState, Session], Session]) -> None:
        session = self.audience.session(actor)
        self.audience.put(actor, self.clubhouse.read(lambda club: step(club, session)))

    def _ask(self, actor: str, asked: Asked) -> None:
        self.audience.put(actor, replace(self.audience.session(actor), asked=asked))

    def _when_vision_is_loaded(self, actor: str, call: Callable[[], object]) -> None:
        def failed(error: Exception) -> None:
            self._awaiting_vision.discard(actor)
            self._move(actor, lambda _club, session: session.leaving() if session.place.needs_vision else session)
            self.tell(actor, reason_for(error))

        self._world.vision.when_loaded(lambda _seeing: call(), failed)

    # Effects

    def carry_out(self, effect: fx.Effect, cause: Actor) -> None:
        world = self._world
        match effect:
            case fx.Announce():
                self._announce(effect, cause)
            case fx.Tell():
                self.audience.tell(effect)
            case fx.Notify():
                self.audience.notify(effect)
            case fx.WakeAt():
                self.turns.later(effect.time - self.turns.now(), partial(self._wake, effect))
            case fx.LearnFrom():
                world.vision.when_loaded(lambda _seeing: self._learn(effect), reason_for)
            case fx.ShowMatch():
                self._move(effect.to, lambda _club, session: session.going(places.Scoreboard(effect.match)))
            case fx.MatchesStarted():
                for actor in self.audience.known:
                    self._move(actor, partial(navigation.after_start, actor=actor, started=effect))
            case fx.DrawPoster():
                png = poster(effect.title, effect.subtitle, [PosterRow(*row) for row in effect.rows], world.new_canvas)
                world.outbox.send(fx.SharePicture(effect.to, effect.name, png))
            case fx.SaveFile() | fx.ShareText():
                world.outbox.send(effect)

    def _wake(self, alarm: fx.WakeAt) -> None:
        now = max(alarm.time, self.turns.now())
        self.apply_at(alarm.match, partial(self._world.vision.load().on_time, now=now))

    def _learn(self, lesson: fx.LearnFrom) -> None:
        self.apply_at(lesson.match, partial(self._world.vision.load().on_accepted, count=lesson.count))

    def _announce(self, announcement: fx.Announce, cause: Actor) -> None:
        """Through the camera of that table and the host that shows it; or else through whoever has tapped."""
        audience, send = self.audience, self._world.outbox.send
        speakers = {self.table(announcement.match).filmer}
        if audience.session(HOST.id).match == announcement.match:
            speakers.add(HOST.id)
        speakers = speakers & audience.present.keys() or {cause.id}
        for speaker in (each for each in audience.present.values() if each.id in speakers):
            member = self.state.member(speaker.id)
            if announcement.is_alarm and member.sounds:
                send(fx.Ring(speaker.id))
            if member.speaks:
                with audience.wording_for(speaker):
                    send(fx.Speak(speaker.id, results.for_the_ear(announcement.words()), language.current()))

    # Screens and cameras

    def settle(self) -> None:
        """After a change: each stale view is made anew, and its person's camera is pointed at what it is about."""
        audience = self.audience
        while audience.stale:
            actor = audience.present[min(audience.stale)]
            self.pictures.note(actor.id, audience.refresh(actor))
            self._point_camera(actor)
            self.replays.follow(actor)
            if camera := self.cameras.of.get(actor.id):
                camera.is_held_back = audience.view(actor).sheet is not None

    def leave(self, actor: str) -> None:
        self.audience.leave(actor)
        self.replays.leave(actor)
        self._stop_camera(actor)

    def show_camera(self, camera: OpenCamera) -> None:
        actor, facts = camera.actor.id, self._world.facts
        if self.cameras.of.get(actor) is camera:
            # Everyone at a table is shown the troubles of the camera that films it.
            is_new_trouble = actor not in facts.cameras or facts.cameras[actor].trouble != camera.state.trouble
            self._world.facts = replace(facts, cameras={**facts.cameras, actor: camera.state})
            self.audience.changed(None if camera.aim.subject is Subject.GAME and is_new_trouble else actor)

    def take_shot(self, camera: OpenCamera, shot: Shot | Reason) -> None:
        actor = camera.actor
        camera.stop(keeps_supply=self.cameras.of.get(actor.id) is camera)
        if isinstance(shot, Reason):
            self.tell(actor.id, shot)
            return
        try:
            self._apply_shot(actor, shot)
        except Query as query:
            self._held_shots[actor.id] = shot
            self._ask(actor.id, Asked(query))
        except Refusal as refusal:
            self.tell(actor.id, refusal.reason)
            return
        self._move(actor.id, partial(navigation.after_shot, aim=shot.aim))

    def _use_held_shot(self, actor: Actor, match_id: int) -> None:
        shot = self._held_shots.get(actor.id)
        if shot is None or shot.aim.match != match_id:
            raise Refusal("changed-meanwhile")
        del self._held_shots[actor.id]
        self._apply_shot(actor, replace(shot, may_replace=True))

    def _apply_shot(self, actor: Actor, shot: Shot) -> None:
        self.apply(partial(self._world.vision.load().on_shot, actor=actor, shot=shot))

    def _point_camera(self, actor: Actor) -> None:
        session = self.audience.session(actor.id)
        place, aim = session.place, session.aim
        lacks_vision = place.needs_vision and not self._world.vision.loaded
        if lacks_vision and actor.id not in self._awaiting_vision:
            self._awaiting_vision.add(actor.id)
            self._when_vision_is_loaded(actor.id, partial(self.audience.changed, actor.id))
        if aim is None or lacks_vision or (self._world.is_paused and actor.is_host):
            self._stop_camera(actor.id)
            return
        if aim.subject is Subject.GAME and aim.match is not None:
            self._take_over(actor, aim.match)
        self.cameras.point(actor, aim)

    def _stop_camera(self, actor: str) -> None:
        if actor in self.cameras.of:
            self.cameras.stop(actor)
            facts = self._world.facts
            others = {other: state for other, state in facts.cameras.items() if other != actor}
            self._world.facts = replace(facts, cameras=others)
            self.audience.changed(actor)

    def _take_over(self, actor: Actor, match_id: int) -> None:
        """A table has one camera."""
        filmer = self.table(match_id).filmer
        if filmer and filmer != actor.id:
            self._stop_camera(filmer)
            self._move(filmer, lambda _club, session: session.going(places.Referee(match_id)))
            self.audience.notify(fx.Notify(filmer, because("not-the-camera")))
