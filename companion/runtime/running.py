"""The core at work on an open store: taps and frames in, effects carried out, views kept until they change."""

from datetime import datetime
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from companion.club.club import Club
from companion.club.commands import ChooseCamera
from companion.game.reasons import Reason, Refusal, because
from companion.i18n import language, results
from companion.look.poster import NewCanvas, PosterRow, poster
from companion.runtime.backups import AutomaticBackups
from companion.runtime.cameras.camera import Camera
from companion.runtime.cameras.cameras import Cameras
from companion.runtime.loop import Loop, reason_for
from companion.runtime.outbox import Outbox
from companion.runtime.pictures import Pictures
from companion.storage import Store
from companion.table import effects as fx
from companion.table.actors import HOST, Actor
from companion.table.aims import Shot, Subject
from companion.table.command import Command, Query
from companion.views import device, places
from companion.views.blocks import Tap, View
from companion.views.parts import CLOSE
from companion.views.screens import Screens
from companion.views.sessions import Asked

if TYPE_CHECKING:
    from companion.runtime.platforms.protocol import Platform
    from vision import Detector

_NOTICE_SECONDS = 7
_NEEDS_NUMPY = ("companion.views.refereeing.verdict", "companion.table.live.live", "companion.runtime.cameras.filming")


class Device(Protocol):
    """What outlasts a restore."""

    turns: Loop
    facts: device.Facts
    outbox: Outbox
    platform: "Platform | None"
    new_canvas: NewCanvas | None
    is_paused: bool

    @property
    def detector(self) -> "Detector": ...

    def handle(self, command: device.HostCommand) -> None: ...

    def has_changed(self) -> None: ...


class Running:
    def __init__(self, store: Store, host: Device) -> None:
        self._device, self.turns = host, host.turns
        self.club = Club(store, lambda: datetime.now().astimezone())
        self.screens, self.cameras = Screens(self.club, host.facts), Cameras(self, host.platform)
        self.pictures, self.backups = Pictures(store), AutomaticBackups(store, host.turns)
        self.present: dict[str, Actor] = {}
        self._views: dict[str, View] = {}
        self._is_loading_vision = self.is_closed = False

    @property
    def detector(self) -> "Detector":
        return self._device.detector

    def close(self) -> None:
        """Whatever was seen or asked for by now still reaches the disk."""
        self.present.clear()
        self.cameras.close()
        self.turns.finish()
        self.is_closed = True
        self.backups.back_up_soon()
        self.turns.finish()
        self.cameras.release()
        self.club.store.close()

    def changed(self, actor: str | None = None) -> None:
        """For one person's eyes; or, by default, for anybody's."""
        self._views.clear() if actor is None else self._views.pop(actor, None)
        self._device.has_changed()

    def view(self, actor: Actor) -> View:
        if self.present.get(actor.id) != actor or actor.id not in self._views:
            self.present[actor.id] = actor
            view = self._made_view(actor)
            view = self._made_view(actor) if self._point_camera(actor) else view
            if camera := self.cameras.of.get(actor.id):
                camera.is_held_back = view.sheet is not None
            self.pictures.note(actor.id, view)
            self._views[actor.id] = view
        return self._views[actor.id]

    def tap(self, actor: Actor, tap: Tap, is_typed: bool) -> None:
        """Its commands are taken in order, up to the first that is refused."""
        session, effects = self.screens.session(actor.id), list[fx.Effect]()
        self.present[actor.id], typed_in = actor, session.opened if is_typed else None
        if tap == CLOSE and session.told:
            session.told = None
            return self.changed(actor.id)
        session.dismiss()
        self.changed(actor.id if all(isinstance(each, places.Place | places.Step) for each in tap) else None)
        with self.screens.wording_for(actor):
            for done, command in enumerate(tap, 1):
                try:
                    effects += self._handle(actor, command)
                except Query as query:
                    session.asked = Asked(query, tap[done:], typed_in)
                    break
                except Refusal as refusal:
                    self.tell(actor.id, refusal.reason)
                    break
            if not self.is_closed:
                self.carry_out(effects, actor)
                self.screens.save(actor.id)

    def tell(self, actor: str, reason: Reason) -> None:
        self.screens.session(actor).told = fx.Tell(actor, (reason,))
        self.changed(actor)

    def leave(self, actor: str) -> None:
        self.present.pop(actor, None)
        self._stop_camera(actor)

    def show_camera(self, camera: Camera) -> None:
        actor, states = camera.actor.id, self._device.facts.cameras
        if self.cameras.of.get(actor) is camera:
            # Everyone at a table is shown the troubles of the camera that films it.
            is_news = camera.aim.subject is Subject.GAME and (
                actor not in states or states[actor].trouble != camera.state.trouble
            )
            states[actor] = camera.state
            self.changed(None if is_news else actor)

    def take_shot(self, camera: Camera, shot: Shot | Reason) -> None:
        actor = camera.actor
        camera.stop(keeps_supply=self.cameras.of.get(actor.id) is camera)
        self.changed()
        try:
            if isinstance(shot, Reason):
                raise Refusal(shot.code, **shot.values)
            self._device.facts.has_vision = True
            effects = self.club.on_shot(actor, shot)
            self.screens.after_shot(actor.id, shot.aim)
            self.carry_out(effects, actor)
            self.screens.save(actor.id)
        except Refusal as refusal:
            self.tell(actor.id, refusal.reason)

    def carry_out(self, effects: list[fx.Effect], actor: Actor | None = None) -> None:
        """`actor` is whoever has caused them; with none, a table has changed by itself."""
        for effect in effects:
            match effect:
                case fx.Announce():
                    self._announce(effect, actor)
                case fx.Tell():
                    self.screens.session(effect.to).told = effect
                case fx.Notify():
                    self._notify(effect)
                case fx.WakeAt():
                    self.turns.later(effect.time - self.turns.now(), partial(self._wake, effect))
                case fx.ShowMatch():
                    self.screens.go(effect.to, places.Scoreboard(effect.match))
                case fx.MatchesStarted():
                    self.screens.follow(effect)
                case fx.DrawPoster():
                    png = poster(
                        effect.title, effect.subtitle, [PosterRow(*row) for row in effect.rows], self._device.new_canvas
                    )
                    self._device.outbox.send(fx.SharePicture(effect.to, effect.name, png))
                case fx.SaveFile() | fx.ShareText():
                    self._device.outbox.send(effect)
        if effects or actor is None:
            self.changed()
        self.backups.keep_up()

    def _handle(self, actor: Actor, command: Command) -> list[fx.Effect]:
        actor.require_right_to(command)
        if self.is_closed:
            return []
        match command:
            case places.Place() | places.Step():
                self.screens.handle(actor, command)
            case device.CameraCommand():
                self.cameras.handle(actor, command)
            case device.HostCommand():
                self._device.handle(command)
            case _:
                if isinstance(command, ChooseCamera) and self._device.platform:
                    self._device.platform.release_cameras()
                return self.club.handle(actor, command, self.turns.now())
        return []

    def _made_view(self, actor: Actor) -> View:
        try:
            return self.screens.view(actor)
        except Exception as error:
            # Whatever is wrong with the screen that was stored must not keep the app from opening.
            self.screens.go(actor.id, places.Home())
            self.screens.session(actor.id).told = fx.Tell(actor.id, (reason_for(error),))
            return self.screens.view(actor)

    def _point_camera(self, actor: Actor) -> bool:
        """Returns whether that has changed the view."""
        place, facts = self.screens.session(actor.id).place, self._device.facts
        if place.needs_vision and not facts.has_vision:
            self._load_vision()
        is_ready = (facts.has_vision or not place.needs_vision) and not (self._device.is_paused and actor.is_host)
        aim = self.screens.aim(actor.id) if is_ready else None
        if aim is None:
            return self._stop_camera(actor.id)
        if aim.subject is Subject.GAME and aim.match is not None:
            self._take_over(actor, aim.match)
        wants_viewfinder = actor.has_viewfinder or not isinstance(place, places.Camera) or place.wants_viewfinder
        old = self.cameras.of.get(actor.id)
        if not self.cameras.point(actor, aim, wants_viewfinder):
            return False
        self.changed(None if Subject.GAME in (aim.subject, old and old.aim.subject) else actor.id)
        return True

    def _stop_camera(self, actor: str) -> bool:
        if (camera := self.cameras.of.get(actor)) is None:
            return False
        self.cameras.stop(actor)
        self._device.facts.cameras.pop(actor, None)
        self.changed(None if camera.aim.subject is Subject.GAME else actor)
        return True

    def _take_over(self, actor: Actor, match_id: int) -> None:
        """A table has one camera."""
        if (filmer := self.club.table(match_id).filmer) not in (None, actor.id) and filmer:
            self._stop_camera(filmer)
            self.screens.go(filmer, places.Referee(match_id))
            self.screens.save(filmer)
            self._notify(fx.Notify(filmer, because("not-the-camera")))

    def _load_vision(self) -> None:
        def loaded(_modules: object) -> None:
            self._device.facts.has_vision = True
            self.changed()

        def failed(error: Exception) -> None:
            self._is_loading_vision = False
            for actor, session in self.screens.sessions.items():
                if session.place.needs_vision:
                    session.leave()
                    self.tell(actor, reason_for(error))

        if not self._is_loading_vision:
            self._is_loading_vision = True
            self.turns.work(lambda: [*map(import_module, _NEEDS_NUMPY)], loaded, failed)

    def _notify(self, notice: fx.Notify) -> None:
        def take_away() -> None:
            if session.notice is notice:
                session.notice = None
                self.changed(notice.to)

        session = self.screens.session(notice.to)
        session.notice = notice
        self.turns.later(_NOTICE_SECONDS, take_away)

    def _wake(self, alarm: fx.WakeAt) -> None:
        if not self.is_closed and self.club.store.entry_count(alarm.match) is not None:
            self.club.history.touch(alarm.match)
            self.carry_out(self.club.table(alarm.match).on_time(max(alarm.time, self.turns.now())))

    def _announce(self, announcement: fx.Announce, actor: Actor | None) -> None:
        """Through the camera of that table and the host that shows it; or else through whoever has tapped."""
        is_at_the_host = HOST.id in self.present and self.screens.session(HOST.id).match == announcement.match
        speakers = {self.club.table(announcement.match).filmer, HOST.id if is_at_the_host else None} - {None}
        speakers = speakers or {actor.id if actor else None}
        for speaker in (each for each in self.present.values() if each.id in speakers):
            member, send = self.club.members[speaker.id], self._device.outbox.send
            if announcement.is_alarm and member.sounds:
                send(fx.Ring(speaker.id))
            if member.speaks:
                with self.screens.wording_for(speaker):
                    send(fx.Speak(speaker.id, results.for_the_ear(announcement.words()), language.current()))
