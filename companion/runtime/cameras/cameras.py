"""Keeps each person's camera pointed at what their screen is about."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion.runtime.cameras.aiming import Aiming
from companion.runtime.cameras.camera import Camera, Studio
from companion.storage.settings import CameraKind
from companion.table.actors import Actor
from companion.table.aims import Aim, Subject
from companion.views import device
from vision.capture.photo import PhotoFile

if TYPE_CHECKING:
    from companion.runtime.cameras.supplies import Fed, Supply
    from companion.runtime.platforms.protocol import Platform
    from vision.capture.sources import FrameSource

_RELEASE_SECONDS = 1


class Cameras:
    def __init__(self, studio: Studio, platform: "Platform | None") -> None:
        self._studio, self._platform = studio, platform
        self.of: dict[str, Camera] = {}  # by actor
        self._last_fed: Fed | None = None
        self._on_the_chosen: Camera | None = None  # the host's, while it has the camera of the settings

    def point(self, actor: Actor, aim: Aim | None, wants_viewfinder: bool) -> bool:
        """Returns whether that has changed anything. A camera that has taken its photo gives way to a new one."""
        old = self.of.get(actor.id)
        is_idle = old is not None and not (old.state.is_running or old.state.is_reading)
        is_due = old is not None and (old.is_stopped or (is_idle and wants_viewfinder))
        if aim == (old and old.aim) and not is_due:
            return False
        if aim is None:
            self.stop(actor.id)
        else:
            self._start(actor, aim, wants_viewfinder)
        return True

    def stop(self, actor: str) -> None:
        if camera := self.of.pop(actor, None):
            camera.stop()

    def close(self) -> None:
        for actor in list(self.of):
            self.stop(actor)

    def release(self) -> None:
        if self._last_fed:
            self._last_fed.feed.wait_until_released(_RELEASE_SECONDS)
        if self._platform:
            self._platform.release_cameras()

    def handle(self, actor: Actor, command: device.CameraCommand) -> None:
        if (camera := self.of.get(actor.id)) is None:
            return
        match command:
            case device.TakePhoto() if isinstance(camera, Aiming):
                camera.take()
            case device.SetTorch():
                camera.set_torch(command.is_on)
            case device.UseDemoTable():
                self._run_demo(self._replace(actor, camera.aim))
            case device.RetryCamera():
                if self._platform and actor.is_host:
                    self._platform.allow_asking_again()
                self.stop(actor.id)
                self._start(actor, camera.aim, wants_viewfinder=True)

    def take_file(self, actor: Actor, aim: Aim, file: PhotoFile, afterwards: Callable[[], object]) -> None:
        """In place of the camera. It is read even if its sender has gone on to another screen."""
        is_aimed = actor.id in self.of and self.of[actor.id].aim == aim
        if aim.subject is not Subject.GAME:
            camera = self._replace(actor, aim) if is_aimed else Aiming(self._studio, actor, aim)
            if isinstance(camera, Aiming):
                camera.take_file(file, afterwards)
        elif is_aimed:
            self._replace(actor, aim).run(partial(self._open_film, file, afterwards))

    def _start(self, actor: Actor, aim: Aim, wants_viewfinder: bool) -> None:
        club, platform, old = self._studio.club, self._platform if actor.is_host else None, self.of.get(actor.id)
        chosen = club.members[actor.id].camera
        is_demo = (aim.match is not None and club.table(aim.match).is_demo) or bool(old and old.state.is_demo)
        if is_demo or (platform and chosen.kind is CameraKind.DEMO):
            return self._run_demo(self._replace(actor, aim))
        # From one hand to the next the device stays open, with its torch.
        is_open = old is not None and old is self._on_the_chosen and not old.state.trouble
        kept = old.supply if old and is_open and old.supply and old.supply.source.is_live else None
        camera = self._replace(actor, aim, keeps_supply=kept is not None)
        if old and (kept or old.state.is_on_the_page):
            camera.update(has_torch=old.state.has_torch, is_torch_on=old.state.is_torch_on)
        if platform:
            self._on_the_chosen = camera

            def open_chosen() -> "Supply":
                from companion.runtime.cameras.supplies import chosen_source

                return kept or self._feed(chosen_source(platform, chosen))

            camera.run(open_chosen)
        elif wants_viewfinder:
            camera.update(is_running=True, is_on_the_page=True)

    def _replace(self, actor: Actor, aim: Aim, keeps_supply: bool = False) -> Camera:
        if old := self.of.pop(actor.id, None):
            old.stop(keeps_supply)
        if aim.subject is Subject.GAME and aim.match is not None:
            from companion.runtime.cameras.filming import Filming

            self.of[actor.id] = Filming(self._studio, actor, aim, self._studio.club.table(aim.match))
        else:
            self.of[actor.id] = Aiming(self._studio, actor, aim)
        self._studio.show_camera(self.of[actor.id])
        return self.of[actor.id]

    def _run_demo(self, camera: Camera) -> None:
        def open_demo() -> "Supply":
            from companion.runtime.cameras.supplies import Paced

            return Paced(camera.demo())

        camera.update(is_demo=True)
        camera.run(open_demo)

    def _feed(self, source: "FrameSource") -> "Supply":
        from companion.runtime.cameras.supplies import Fed

        self._last_fed = Fed(source, self._last_fed)
        return self._last_fed

    def _open_film(self, file: PhotoFile, afterwards: Callable[[], object]) -> "Supply":
        """A page can send only a photo."""
        from companion.runtime.cameras.supplies import Paced
        from vision.capture.photos import load_photo
        from vision.capture.sources import Still, file_source

        try:
            return self._feed(file_source(file)) if isinstance(file, Path) else Paced(Still(load_photo(file).image))
        finally:
            afterwards()
