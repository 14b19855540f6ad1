"""The parts of a camera that need numpy: what its frames come from, and what looks at them."""

from collections.abc import Callable
from pathlib import Path

from companion.club.members import CameraChoice
from companion.runtime.cameras.camera import OpenCamera, Studio
from companion.runtime.cameras.filming import Filming
from companion.runtime.cameras.supplies import Fed, Paced, Supply, chosen_source
from companion.runtime.cameras.viewfinder import Viewfinder
from companion.runtime.platforms.protocol import Platform
from companion.table.actors import Actor
from companion.table.aims import Aim
from companion.table.state import TableState
from vision import Detector
from vision.capture.photo import PhotoFile
from vision.capture.photos import load_photo
from vision.capture.sources import Frame, FrameSource, Still, file_source

_FRAME_SIDE = 1920  # pixels
_RELEASE_SECONDS = 1


class RealOptics:
    def __init__(self, detector: Callable[[], Detector]) -> None:
        self._detector = detector
        self._last_fed: Fed | None = None

    def viewfinder(self, aim: Aim, table: TableState | None, actor: Actor, seat: int | None) -> Viewfinder:
        return Viewfinder(self._detector(), aim, table, actor, seat)

    def filming(self, studio: Studio, actor: Actor, aim: Aim) -> OpenCamera:
        return Filming(studio, actor, aim, self._detector)

    def frame(self, file: PhotoFile, time: float) -> Frame:
        return Frame(load_photo(file, _FRAME_SIDE).image, time)

    def open_chosen(self, platform: Platform, chosen: CameraChoice) -> Supply:
        return self._feed(chosen_source(platform, chosen))

    def open_film(self, file: PhotoFile) -> Supply:
        """A page can send only a photo."""
        return self._feed(file_source(file)) if isinstance(file, Path) else Paced(Still(load_photo(file).image))

    def open_demo(self, camera: OpenCamera) -> Supply:
        return Paced(camera.demo())

    def wait_until_released(self) -> None:
        if self._last_fed:
            self._last_fed.feed.wait_until_released(_RELEASE_SECONDS)

    def _feed(self, source: FrameSource) -> Supply:
        self._last_fed = Fed(source, self._last_fed)
        return self._last_fed
