"""The way in for every front. All of it is called on the loop's thread, and none of it raises."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from companion.club.commands import ChooseCamera
from companion.game.reasons import Reason, Refusal, because
from companion.look.poster import NewCanvas
from companion.runtime import backups
from companion.runtime.cameras.aiming import Aiming
from companion.runtime.loop import Loop, reason_for
from companion.runtime.outbox import Outbox
from companion.runtime.running import Running
from companion.storage import StorageError, Store
from companion.storage.database import DAMAGE
from companion.storage.restoring import Prepared, discard_prepared, newest_that_opens
from companion.storage.settings import CameraKind
from companion.table.actors import HOST, Actor
from companion.table.aims import Aim, Subject
from companion.table.effects import Delivery, Notify, ShareText
from companion.table.pictures import Picture
from companion.table.table import DOUBLE_TAP_SECONDS
from companion.views import device, places
from companion.views.blocks import Pick, Source, Tap, View
from companion.views.device_screens.backups import rescue_view
from companion.views.wire import Entry, with_entry
from vision.capture.photo import PhotoFile

if TYPE_CHECKING:
    from companion.runtime.platforms.protocol import Platform
    from vision import Detector, Reading
    from vision.arrays import Image

T = TypeVar("T")
_ADDRESS_SECONDS = 3  # the computer may join the Wi-Fi while the code is showing
_PAGE_TROUBLES = {"denied": "source-refused", "busy": "source-busy"}


class PhoneServer(Protocol):
    @property
    def invitation(self) -> device.Invitation: ...

    def stop(self) -> None: ...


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
        platform: "Platform | None" = None,
        invite: Callable[["Runtime"], PhoneServer] | None = None,
        detector: "Detector | None" = None,
    ) -> None:
        """With no `platform`, the host is a page like any other. `invite` starts a server for phones."""
        self.folder, self.loop, self.platform, self._invite, self._detector = folder, loop, platform, invite, detector
        self.turns: Loop = GuardedLoop(loop, self._turn)
        self.listeners: list[Callable[[], object]] = []
        self.new_canvas: NewCanvas | None = None
        self.outbox = Outbox(platform, self._say_done)
        self.facts = device.Facts(
            has_own_cameras=platform is not None,
            has_streams=platform is not None and platform.has_streams,
            has_permissions=platform is not None and platform.has_permissions,
            may_invite=invite is not None and (platform is None or platform.has_streams),
        )
        self.running: Running | None = None
        self.trouble: StorageError | None = None  # why the store will not open
        self.is_paused = self._has_news = self._is_in_a_turn = self._is_awake = False
        self._told: Reason | None = None  # while no store is open
        self._server: PhoneServer | None = None
        self._last_taps: dict[str, tuple[Tap, Entry, float]] = {}
        self._host_saw: tuple[str, str] | None = None  # the place, and the language
        self._open()

    @cached_property
    def detector(self) -> "Detector":
        from vision import Detector

        return self._detector or Detector()

    @property
    def invitation(self) -> device.Invitation | None:
        return self.facts.invitation

    @invitation.setter
    def invitation(self, invitation: device.Invitation | None) -> None:
        if invitation != self.facts.invitation:
            with self._turn():
                self.facts.invitation = invitation
                self._host_has_news()

    @property
    def has_match_in_hand(self) -> bool:
        return self.running is not None and bool(self.running.club.being_played)

    def view(self, actor: Actor) -> View:
        if self.running is None:
            return rescue_view(
                actor, self.trouble.reason if self.trouble else because("key-needed"), self.facts, self._told
            )
        view = self.running.view(actor)
        if actor.is_host and self.platform:
            self._follow_the_host(view, self.platform)
        return view

    def tap(self, actor: Actor, tap: Tap, entry: Entry = None) -> None:
        last, now = self._last_taps.get(actor.id), self.loop.now()
        if last and last[:2] == (tap, entry) and now - last[2] < DOUBLE_TAP_SECONDS:
            return
        self._last_taps[actor.id] = (tap, entry, now)
        with self._turn(actor):
            if self.running:
                return self.running.tap(actor, with_entry(tap, entry), is_typed=entry is not None)
            self._told, self._has_news = None, True
            for command in tap:
                actor.require_right_to(command)
                if isinstance(command, device.HostCommand):
                    self.handle(command)

    def take_file(self, actor: Actor, pick: Pick, file: PhotoFile) -> None:
        """What was chosen for that `Pick`."""
        platform = self.platform if actor.is_host else None
        afterwards = partial(platform.forget_picked, file) if platform and isinstance(file, Path) else lambda: None
        with self._turn(actor):
            if pick.source is Source.BACKUP:
                actor.require_right_to(device.InstallBackup())
                self._prepare(partial(backups.prepare_sent, self.folder, file), afterwards)
            elif pick.source in (Source.CAMERA_FILE, Source.CAMERA_FOLDER) and platform and isinstance(file, Path):
                self.tap(actor, (ChooseCamera(CameraKind.FILE, str(file)),))
            elif pick.aim and self.running:
                self.running.screens.session(actor.id).dismiss()
                self.running.changed(actor.id)
                self.running.view(actor)
                self.running.cameras.take_file(actor, pick.aim, file, afterwards)
            else:
                raise Refusal("bad-request")

    def drop_file(self, actor: Actor, file: PhotoFile) -> None:
        """For the camera that is on the screen; or else, just to be counted."""
        with self._turn(actor):
            if running := self.running:
                aim = running.screens.aim(actor.id) or Aim(Subject.TILES)
                if running.screens.aim(actor.id) is None:
                    running.tap(actor, (places.Camera(aim),), is_typed=False)
                self.take_file(actor, Pick(Source.GALLERY, aim), file)

    def take_frame(self, actor: Actor, file: PhotoFile) -> None:
        if self.running and (camera := self.running.cameras.of.get(actor.id)):
            camera.offer(file)

    def take_still(self, actor: Actor, file: PhotoFile) -> None:
        with self._turn(actor):
            if self.running and isinstance(camera := self.running.cameras.of.get(actor.id), Aiming):
                camera.take_still(file)

    def report_camera(self, actor: Actor, has_torch: bool = False, failure: str | None = None) -> None:
        """From a page. `failure` is "denied", "busy" or "missing"."""
        with self._turn(actor):
            if self.running and (camera := self.running.cameras.of.get(actor.id)) and camera.state.is_on_the_page:
                trouble = because(_PAGE_TROUBLES.get(failure, "source-missing")) if failure else None
                camera.update(has_torch=has_torch, trouble=trouble)

    def report(self, actor: Actor, error: Exception) -> None:
        """Shows an error that a front has met."""
        with self._turn(actor):
            raise error

    def pixels(self, picture: Picture) -> "Image | None":
        return self.running.pictures.pixels(picture) if self.running else None

    def jpeg(self, actor: Actor, key: str) -> bytes | None:
        return self.running.pictures.jpeg(actor.id, self.view(actor), key) if self.running else None

    def deliveries(self, actor: Actor) -> list[Delivery]:
        return self.outbox.take(actor.id)

    def read(self, file: PhotoFile, done: Callable[["Reading"], object], failed: Callable[[Exception], object]) -> None:
        """As `domino read` does."""
        self.loop.work(lambda: self.detector.load_and_read(file)[1], done, failed)

    def leave(self, actor: Actor) -> None:
        """Its page has gone."""
        with self._turn():
            self._last_taps.pop(actor.id, None)
            if self.running:
                self.running.leave(actor.id)

    def pause(self) -> None:
        with self._turn():
            self.is_paused = True
            self._host_has_news()
            if self.running:
                self.running.backups.back_up_soon()  # a phone may end the app with no further word

    def resume(self) -> None:
        with self._turn():
            self.is_paused = False
            self._host_has_news()

    def close(self) -> None:
        self._stop_inviting()
        self.listeners.clear()
        self._close()

    def has_changed(self) -> None:
        if not (self._has_news or self._is_in_a_turn):
            self.turns.later(0, lambda: None)
        self._has_news = True

    def handle(self, command: device.HostCommand) -> None:
        invitation, prepared = self.facts.invitation, self.facts.prepared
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
            case device.SaveBackup() if self.running:
                self.outbox.send(backups.backup_file(self.running.club.store, HOST.id))
            case device.ReadBackup():
                self._prepare(partial(backups.prepare_automatic, self.folder, command.name))
            case device.DiscardBackup():
                self.facts.prepared = None
                discard_prepared(self.folder)
            case device.InstallBackup() if prepared:
                self._install(prepared)
            case device.Reopen() if self.running is None:
                self._open()

    @contextmanager
    def _turn(self, actor: Actor = HOST) -> Iterator[None]:
        was_in_a_turn, self._is_in_a_turn = self._is_in_a_turn, True
        try:
            yield
            # A camera must not run on behind a screen that has gone.
            for each in (*self.running.cameras.of, actor.id) if self.running and not was_in_a_turn else ():
                if self.running and each in self.running.present:
                    self.running.view(self.running.present[each])
        except Exception as error:
            self._tell(actor, reason_for(error))
        finally:
            self._is_in_a_turn = was_in_a_turn
        if self._has_news and not was_in_a_turn:
            self._has_news = False
            for listener in list(self.listeners):
                listener()

    def _tell(self, actor: Actor, reason: Reason) -> None:
        if self.running:
            self.running.tell(actor.id, reason)
        else:
            self._told, self._has_news = reason, True

    def _say_done(self, reason: Reason) -> None:
        with self._turn():
            if self.running and reason.code in ("copied", "saved"):
                self.running.carry_out([Notify(HOST.id, reason)])
            else:
                self._tell(HOST, reason)

    def _host_has_news(self) -> None:
        self.running.changed(HOST.id) if self.running else self.has_changed()

    def _open(self) -> None:
        self.facts.prepared, self._has_news = None, True
        try:
            store = Store(self.folder)
        except StorageError as error:
            newest = newest_that_opens(self.folder) if error.reason.code in DAMAGE else None
            self.trouble, self.facts.backups = error, [newest] if newest else []
        else:
            discard_prepared(self.folder)  # one that was looked at, and not restored
            self.running, self.trouble = Running(store, self), None

    def _close(self) -> None:
        if self.running:
            self.running.close()
        self.running, self.facts.cameras = None, {}

    def _prepare(self, job: Callable[[], Prepared], afterwards: Callable[[], object] = lambda: None) -> None:
        """It is read through at once: a rescue must not wait for the networks, and nothing else is to be done."""
        try:
            self.facts.prepared = job()
        finally:
            afterwards()
        if self.running:
            self.running.screens.session(HOST.id).dismiss()
            self.running.screens.go(HOST.id, places.Settings())
        self._host_has_news()

    def _install(self, prepared: Prepared) -> None:
        self._close()
        try:
            prepared.install()
        finally:
            self._open()
        if self.running:
            self.running.screens.go(HOST.id, places.Home())  # the backup was made from a screen that is of no use now
            self.running.screens.save(HOST.id)
        if prepared.matches:
            self._tell(HOST, because("restored"))

    def _stop_inviting(self) -> None:
        if server := self._server:
            self._server = None
            server.stop()
            self.invitation = None

    def _follow_the_address(self, server: PhoneServer) -> None:
        if server is self._server:
            self.invitation = server.invitation
            self.turns.later(_ADDRESS_SECONDS, partial(self._follow_the_address, server))

    def _follow_the_host(self, view: View, platform: "Platform") -> None:
        def found(devices: tuple[dict[int, str], bool]) -> None:
            self.facts.webcams, self.facts.has_voice = devices
            self._host_has_news()

        if view.keeps_awake != self._is_awake:
            self._is_awake = view.keeps_awake
            platform.keep_awake(view.keeps_awake)
        if (view.place, view.language) != self._host_saw and view.place == places.Settings.__name__:
            # Asking the system can take seconds.
            self.turns.work(lambda: (platform.camera_names(), platform.has_voice(view.language)), found, reason_for)
        self._host_saw = (view.place, view.language)
