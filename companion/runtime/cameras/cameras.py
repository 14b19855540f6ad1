"""Keeps each person's camera pointed at what their screen is about."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.runtime.cameras.aiming import Aiming
from companion.runtime.cameras.camera import OpenCamera, Studio
from companion.runtime.platforms.protocol import Platform
from companion.table.actors import Actor
from companion.table.aims import Aim, Subject
from companion.views import device
from vision.capture.photo import PhotoFile

if TYPE_CHECKING:
    from companion.runtime.cameras.supplies import Supply


class Cameras:
    def __init__(self, studio: Studio, platform: Platform | None) -> None:
        self._studio, self._platform = studio, platform
        self.of: dict[str, OpenCamera] = {}  # by actor
        self._on_the_chosen: OpenCamera | None = None  # the host's, while it has the camera of the settings

    def point(self, actor: Actor, aim: Aim) -> None:
        """A camera that has taken its photo gives way to a new one."""
        old = self.of.get(actor.id)
        if old and old.aim == aim and not old.is_stopped and (old.state.is_running or old.state.is_reading):
            return
        self._start(actor, aim)

    def stop(self, actor: str) -> None:
        if camera := self.of.pop(actor, None):
            camera.stop()

    def handle(self, actor: Actor, command: device.CameraCommand) -> None:
        if (camera := self.of.get(actor.id)) is None:
            return
        match command:
            case device.TakePhoto() if isinstance(camera, Aiming):
                camera.take()
            case device.SetTorch():
                camera.set_torch(command.is_on)
            case device.RetryCamera():
                if self._platform and actor.is_host:
                    self._platform.allow_asking_again()
                self.stop(actor.id)
                self._start(actor, camera.aim)

    def take_file(self, actor: Actor, aim: Aim, file: PhotoFile, afterwards: Callable[[], object]) -> None:
        """A file takes the place of the camera. It is read even if its sender has gone on to another screen."""
        is_aimed = actor.id in self.of and self.of[actor.id].aim == aim
        if aim.subject is not Subject.GAME:
            camera = self._replace(actor, aim) if is_aimed else Aiming(self._studio, actor, aim)
            if isinstance(camera, Aiming):
                camera.take_file(file, afterwards)
        elif is_aimed:
            self._replace(actor, aim).run(partial(self._open_film, file, afterwards))

    def _start(self, actor: Actor, aim: Aim) -> None:
        studio = self._studio
        # Only a demo's own table is ever shown the demo's pictures.
        if aim.match is not None and studio.table(aim.match).is_demo:
            demo = self._replace(actor, aim)
            demo.update(is_demo=True)
            demo.run(lambda: studio.optics.open_demo(demo))
            return
        old = self.of.get(actor.id)
        kept = self._supply_to_keep(old)
        camera = self._replace(actor, aim, keeps_supply=kept is not None)
        if old and (kept or old.state.is_on_the_page):
            camera.update(has_torch=old.state.has_torch, is_torch_on=old.state.is_torch_on)
        if actor.is_host and (platform := self._platform):
            self._on_the_chosen = camera
            chosen = studio.state.member(actor.id).camera
            camera.run(lambda: kept or studio.optics.open_chosen(platform, chosen))
        else:
            camera.update(is_running=True, is_on_the_page=True)

    def _supply_to_keep(self, old: OpenCamera | None) -> "Supply | None":
        """From one hand to the next the device stays open, with its torch."""
        if old is None or old is not self._on_the_chosen or old.state.trouble:
            return None
        return old.supply if old.supply and old.supply.source.is_live else None

    def _replace(self, actor: Actor, aim: Aim, keeps_supply: bool = False) -> OpenCamera:
        studio = self._studio
        if old := self.of.pop(actor.id, None):
            old.stop(keeps_supply)
        camera = (
            studio.optics.filming(studio, actor, aim) if aim.subject is Subject.GAME else Aiming(studio, actor, aim)
        )
        self.of[actor.id] = camera
        studio.show_camera(camera)
        return camera

    def _open_film(self, file: PhotoFile, afterwards: Callable[[], object]) -> "Supply":
        try:
            return self._studio.optics.open_film(file)
        finally:
            afterwards()
