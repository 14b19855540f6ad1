"""The way in for every front. All of it is called on the loop's thread, and none of it raises."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from companion.club.commands import ChooseCamera
from companion.club.members import CameraKind
from companion.game.reasons import Reason, Refusal, because
from companion.look.poster import NewCanvas
from companion.runtime.backup_offer import BackupOffer
from companion.runtime.cameras.aiming import Aiming
from companion.runtime.keeping import backups
from companion.runtime.late_vision import LateVision
from companion.runtime.loop import Loop, reason_for
from companion.runtime.open_club import OpenClub
from companion.runtime.outbox import Outbox
from companion.runtime.platforms.protocol import Platform
from companion.storage import StorageError, Store
from companion.storage.database import DAMAGE
from companion.storage.photos import MOST_PHOTO_BYTES
from companion.storage.restoring import discard_prepared, newest_that_opens
from companion.table.actors import DOUBLE_TAP_SECONDS, HOST, Actor
from companion.table.aims import Aim, Subject
from companion.table.effects import Delivery, Notify, ShareText
from companion.table.pictures import Picture
from companion.views import device, places
from companion.views.blocks import Pick, Source, Tap, View
from companion.views.device_screens.backups import rescue_view
from companion.views.sessions import Session
from companion.views.wire import Entry, with_entry
from vision.capture.photo import PhotoFile

if TYPE_CHECKING:
    from vision import Detector, Reading
    from vision.arrays import Image

T = TypeVar("T")
_ADDRESS_SECONDS = 3  # the computer may join the Wi-Fi while the code is showing
_PAGE_TROUBLES = {"denied": "source-refused", "busy": "source-busy"}


class PhoneServer(Protocol):
    @property
    def invitation(self) -> device.Invitation: ...

    def stop(self) -> None:
        """Stops listening, and keeps the code for the next start."""

    def end(self) -> None:
        """Stops listening, and ends the code."""


class GuardedLoop:
    """A loop on which every call ends as a tap does: its error told, and the listeners called."""

    def __init__(self, loop: Loop, turn: Callable[[], AbstractContextManager[None]]) -> None:
        self._loop, self._turn, self.now, self.finish = loop, turn, loop.now, loop.finish

    def later(self, delay: float, call: Callable[[], object]) -> None:
        self._loop.later(delay, partial(self._in_turn, call))

    def work(self, job: Callable[[], T], done: Callable[[T], object], failed: Callable[[Exception], object]) -> None:
        self._loop.work(job, partial(self._in_turn, done), partial(self._in_turn, failed))

    def _in_turn(self, call: Callable[..., object], *values: object) -> None:
        with self._turn():
            call(*values)


class Runtime:
    def __init__(
        self,
        folder: Path,
        loop: Loop,
        platform: Platform | None = None,
        invite: Callable[["Runtime"], PhoneServer] | None = None,
        detector: "Detector | None" = None,
    ) -> None:
        """With no `platform`, the host is a page like any other. `invite` starts a server for phones."""
        self.folder, self.loop, self.platform, self._invite = folder, loop, platform, invite
        self.turns: Loop = GuardedLoop(loop, self.turn)
        self.vision = LateVision(self.turns, detector)
        self.listeners: list[Callable[[], object]] = []
        self.new_canvas: NewCanvas | None = None
        self.outbox = Outbox(platform, self._say_done)
        self.facts = device.Facts(
            most_photo_bytes=MOST_PHOTO_BYTES,
            has_own_cameras=platform is not None,
            has_streams=platform is not None and platform.has_streams,
            has_permissions=platform is not None and platform.has_permissions,
            may_invite=invite is not None and (platform is None or platform.has_streams),
        )
        self.club: OpenClub | None = None
        self.trouble: StorageError | None = None  # why the store will not open
        self.is_paused = self._has_news = self._is_in_a_turn = self._is_awake = False
        self._told: Reason | None = None  # while no store is open
        self._server: PhoneServer | None = None
        self._present: dict[str, Actor] = {}  # they stay through a restore
        self._backup = BackupOffer(folder, self, self._host_has_news)
        self._last_taps: dict[str, tuple[Tap, Entry, float]] = {}
        self._host_saw: tuple[str, str] | None = None  # the place, and the language
        self._open()

    @property
    def detector(self) -> "Detector":
        """Only among the loop's jobs."""
        return self.vision.load().detector

    @property
    def invitation(self) -> device.Invitation | None:
        return self.facts.invitation

    @invitation.setter
    def invitation(self, invitation: device.Invitation | None) -> None:
        if invitation != self.facts.invitation:
            with self.turn():
                self.facts = replace(self.facts, invitation=invitation)
                self._host_has_news()

    @property
    def has_match_in_hand(self) -> bool:
        return self.club is not None and bool(self.club.state.being_played(self.club.calendar()))

    def arrive(self, actor: Actor) -> None:
        """That device's screen is showing. From now on it is told of changes, and its camera follows its screen."""
        if self._present.get(actor.id) != actor:
            self._present[actor.id] = actor
            with self.turn(actor):
                if self.club:
                    self.club.audience.arrive(actor)

    def view(self, actor: Actor) -> View:
        """What that person sees now. Asking changes nothing."""
        if self.club:
            return self.club.audience.view(actor)
        trouble = self.trouble.reason if self.trouble else because("key-needed")
        return rescue_view(actor, trouble, self.facts, self._told)

    def tap(self, actor: Actor, tap: Tap, entry: Entry = None) -> None:
        last = self._last_taps.get(actor.id)
        now = self.loop.now()
        if last and last[:2] == (tap, entry) and now - last[2] < DOUBLE_TAP_SECONDS:
            return
        self._last_taps[actor.id] = (tap, entry, now)
        self.arrive(actor)
        with self.turn(actor):
            if self.club:
                return self.club.tap(actor, with_entry(tap, entry), is_typed=entry is not None)
            self._told, self._has_news = None, True
            for command in tap:
                actor.require_right_to(command)
                if isinstance(command, device.HostCommand):
                    self.handle(command)

    def take_file(self, actor: Actor, pick: Pick, file: PhotoFile) -> None:
        """Takes what was chosen for that `Pick`."""
        self.arrive(actor)
        platform = self.platform if actor.is_host else None
        afterwards = partial(platform.forget_picked, file) if platform and isinstance(file, Path) else lambda: None
        with self.turn(actor):
            if pick.is_a_record and self.club and isinstance(file, Path | bytes):
                self.club.replays.open_record(actor, file, self.club.calendar(), afterwards)
            elif pick.source is Source.BACKUP:
                actor.require_right_to(device.InstallBackup())
                if not isinstance(file, Path | bytes):
                    raise Refusal("not-a-backup")
                self._backup.read(file, self.club, afterwards)
            elif pick.source in (Source.CAMERA_FILE, Source.CAMERA_FOLDER) and platform and isinstance(file, Path):
                self.tap(actor, (ChooseCamera(CameraKind.FILE, str(file)),))
            elif pick.aim and self.club:
                self.club.audience.put(actor.id, self.club.audience.session(actor.id).dismissed())
                self.club.settle()
                self.club.cameras.take_file(actor, pick.aim, file, afterwards)
            else:
                raise Refusal("bad-request")

    def drop_file(self, actor: Actor, file: PhotoFile) -> None:
        """A file for the camera that is on the screen; or else, just to be counted."""
        aim = self.club.audience.session(actor.id).aim if self.club else None
        if aim is None:
            aim = Aim(Subject.TILES)
            self.tap(actor, (places.Camera(aim),))
        if self.club:
            self.take_file(actor, Pick(Source.GALLERY, aim), file)

    def take_frame(self, actor: Actor, file: PhotoFile) -> None:
        if self.club and (camera := self.club.cameras.of.get(actor.id)):
            camera.offer(file)

    def take_still(self, actor: Actor, file: PhotoFile, aim: Aim | None = None) -> None:
        self.arrive(actor)
        with self.turn(actor):
            if self.club and isinstance(camera := self.club.cameras.of.get(actor.id), Aiming):
                camera.take_still(file, aim)

    def report_camera(self, actor: Actor, has_torch: bool = False, failure: str | None = None) -> None:
        """From a page. `failure` is "denied", "busy" or "missing"."""
        with self.turn(actor):
            if self.club and (camera := self.club.cameras.of.get(actor.id)) and camera.state.is_on_the_page:
                trouble = because(_PAGE_TROUBLES.get(failure, "source-missing")) if failure else None
                camera.update(has_torch=has_torch, trouble=trouble)

    def report(self, actor: Actor, error: Exception) -> None:
        """Shows an error that a front has met."""
        with self.turn(actor):
            raise error

    def pixels(self, picture: Picture) -> "Image | None":
        return self.club.pictures.pixels(picture) if self.club else None

    def jpeg(self, actor: Actor, key: str) -> bytes | None:
        return self.club.pictures.jpeg(actor.id, self.view(actor), key) if self.club else None

    def deliveries(self, actor: Actor) -> list[Delivery]:
        return self.outbox.take(actor.id)

    def read(self, file: PhotoFile, done: Callable[["Reading"], object], failed: Callable[[Exception], object]) -> None:
        """Reads a photo as `domino read` does."""
        self.loop.work(lambda: self.detector.load_and_read(file)[1], done, failed)

    def leave(self, actor: Actor) -> None:
        """Its page has gone."""
        with self.turn():
            self._last_taps.pop(actor.id, None)
            self._present.pop(actor.id, None)
            if self.club:
                self.club.leave(actor.id)

    def pause(self) -> None:
        with self.turn():
            self.is_paused = True
            self._host_has_news()
            if self.club:
                self.club.backups.back_up_soon()  # a phone may end the app with no further word

    def resume(self) -> None:
        with self.turn():
            self.is_paused = False
            self._host_has_news()

    def carry_on_inviting(self) -> None:
        """At a start, for an invitation that the host has not ended. The host is told, on whatever screen."""
        with self.turn():
            if self.club:
                self.handle(device.StartInviting())
                self.club.audience.notify(Notify(HOST.id, because("still-inviting")))

    def close(self) -> None:
        if self._server:
            self._server.stop()
        self._server = None
        self.listeners.clear()
        self._close()

    def has_changed(self) -> None:
        if not (self._has_news or self._is_in_a_turn):
            self.turns.later(0, lambda: None)
        self._has_news = True

    def handle(self, command: device.HostCommand) -> None:
        invitation, prepared = self.facts.invitation, self._backup.prepared
        match command:
            case device.AllowCamera() if self.platform:
                self.platform.open_permissions()
            case device.StartInviting() if self._invite and self.facts.may_invite and self._server is None:
                self._server = self._invite(self)
                self._follow_the_address(self._server)
            case device.StopInviting():
                self._stop_inviting()
            case device.CopyLink() if invitation and command.address in range(len(invitation.addresses)):
                self.outbox.send(ShareText(HOST.id, invitation.addresses[command.address].url))
            case device.SaveBackup() if self.club:
                self.outbox.send(backups.backup_file(self.club.clubhouse.store, HOST.id))
            case device.ReadBackup():
                self._backup.read(backups.automatic_backup(self.folder, command.name), self.club)
            case device.DiscardBackup():
                self._backup.drop()
            case device.AddFromBackup() if prepared and self.club:
                self._with_the_file_closed(prepared.add_what_is_missing, because("added-from-backup"))
            case device.InstallBackup() if prepared:
                is_damaged = self.club is None and self.facts.is_file_damaged
                done = because("restored") if prepared.matches else None
                self._with_the_file_closed(partial(prepared.install, over_damage=is_damaged), done)
            case device.Reopen() if self.club is None:
                self._backup.drop()
                self._open()

    @contextmanager
    def turn(self, actor: Actor = HOST) -> Iterator[None]:
        """One piece of work. An error in it is told to that actor, and the outermost turn ends by settling."""
        was_in_a_turn, self._is_in_a_turn = self._is_in_a_turn, True
        try:
            with self._telling(actor):
                yield
            if not was_in_a_turn:
                with self._telling(actor):
                    self._settle()
        finally:
            self._is_in_a_turn = was_in_a_turn
        if self._has_news and not was_in_a_turn:
            self._has_news = False
            for listener in list(self.listeners):
                listener()

    @contextmanager
    def _telling(self, actor: Actor) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._tell(actor, reason_for(error))

    def _settle(self) -> None:
        """Every turn ends here, so that no camera runs on behind a screen that has gone."""
        club = self.club
        if club is None or club.is_closed:
            return
        host = club.audience.present.get(HOST.id)
        if (
            host
            and HOST.id in club.audience.stale
            and isinstance(club.audience.session(HOST.id).place, places.Settings)
        ):
            self.facts = replace(self.facts, backups=tuple(map(backups.offered, club.clubhouse.store.backups.listed())))
        club.settle()
        if host and self.platform:
            self._follow_the_host(club.audience.view(host), self.platform)

    def _tell(self, actor: Actor, reason: Reason) -> None:
        if self.club:
            self.club.tell(actor.id, reason)
        else:
            self._told, self._has_news = reason, True

    def _say_done(self, reason: Reason) -> None:
        with self.turn():
            if self.club and reason.code in ("copied", "saved"):
                self.club.audience.notify(Notify(HOST.id, reason))
            else:
                self._tell(HOST, reason)

    def _host_has_news(self) -> None:
        if self.club:
            self.club.audience.changed(HOST.id)
        self.has_changed()

    def _open(self) -> None:
        self._has_news = True
        try:
            with ExitStack() as unless_it_opens:
                self.club = OpenClub(unless_it_opens.enter_context(Store(self.folder)), self)
                unless_it_opens.pop_all()
        except StorageError as error:
            is_damaged = error.reason.code in DAMAGE
            newest = newest_that_opens(self.folder) if is_damaged else None
            offers = (backups.offered(newest),) if newest else ()
            self.trouble = error
            self.facts = replace(self.facts, is_file_damaged=is_damaged, backups=offers)
            return
        self.trouble = None
        discard_prepared(self.folder)  # one that was looked at, and not restored
        for actor in self._present.values():
            self.club.audience.arrive(actor)

    def _close(self) -> None:
        self._backup.withdraw()
        if self.club:
            self.club.close()
        self.club = None

    def _with_the_file_closed(self, restore: Callable[[], object], done: Reason | None) -> None:
        self._close()
        try:
            restore()
        finally:
            self._open()
        if self.club:
            self.club.audience.put(HOST.id, Session())  # the backup was made from a screen that is of no use now
        if done:
            self._tell(HOST, done)

    def _stop_inviting(self) -> None:
        if server := self._server:
            self._server = None
            self.invitation = None
            server.end()

    def _follow_the_address(self, server: PhoneServer) -> None:
        if server is self._server:
            self.invitation = server.invitation
            self.turns.later(_ADDRESS_SECONDS, partial(self._follow_the_address, server))

    def _follow_the_host(self, view: View, platform: Platform) -> None:
        def found(devices: tuple[dict[int, str], bool]) -> None:
            webcams, has_voice = devices
            self.facts = replace(self.facts, webcams=webcams, has_voice=has_voice)
            self._host_has_news()

        if view.keeps_awake != self._is_awake:
            self._is_awake = view.keeps_awake
            platform.keep_awake(view.keeps_awake)
        if (view.place, view.language) != self._host_saw and view.place == places.Settings.__name__:
            # Asking the system can take seconds.
            self.turns.work(lambda: (platform.camera_names(), platform.has_voice(view.language)), found, reason_for)
        self._host_saw = (view.place, view.language)
