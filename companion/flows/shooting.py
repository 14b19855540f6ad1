"""Aims the camera, and takes the shot by itself once several frames agree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.flows.camera import SHOWN_SIDE, CameraFlow
from companion.flows.services import Services
from companion.flows.session import Session
from companion.flows.shots import Preview, Shot
from companion.flows.signals import Signal
from companion.flows.worker import Action, reason_for
from companion.game.reasons import Reason, because
from vision.capture.sources import Frame, Source
from vision.table.masking import shrunk
from vision.tracking.composite import Composite
from vision.tracking.votes import Shutter

_PREVIEW_SIDE = 800


@dataclass
class _Exposure:
    """The state of one session."""

    shutter: Shutter = field(default_factory=Shutter)
    composite: Composite = field(default_factory=Composite)
    latest: Frame | None = None
    is_asked: bool = False
    is_taken: bool = False


class Shooting(CameraFlow):
    """A shot that was taken, or asked for, is kept even if the camera is stopped before it has been read."""

    def __init__(self, services: Services, shot: Shot, is_demo: bool = False) -> None:
        super().__init__(services, is_demo)
        self.shot = shot
        self.taken: Signal[[]] = Signal()
        self.is_held_back = False  # while the user is busy with something else, no shot takes itself
        self.status, self.advice = because("camera-starting"), shot.hint
        self._exposure = _Exposure()
        self._is_wanted = False  # its screen is still waiting for a shot

    def take(self) -> None:
        self._exposure.is_asked = True

    def take_file(self, path: Path, is_picked: bool = False) -> None:
        worker, shot = self.services.worker, self.shot
        self.stop()
        self.status = because("reading-photo")
        self._set_trouble(None)

        def read() -> None:
            try:
                photo, reading = worker.detector.load_and_read(path, shot.highest)
                keep = shot.develop(shrunk(photo.image, SHOWN_SIDE), reading)
            finally:
                if is_picked:
                    self.services.platform.forget_picked(path)
            worker.post(partial(self._keep, keep))

        self._is_wanted = True
        worker.submit(read, self._fail)

    def start(self, source: Callable[[], Source] | None = None) -> None:
        self.status, self.advice = because("camera-starting"), self.shot.hint
        super().start(source)
        self._is_wanted = True

    def stop(self) -> None:
        self._is_wanted = False
        super().stop()

    def _demo(self) -> Callable[[], Source]:
        return self.shot.demo

    def _begin(self) -> tuple[Callable[[Session, Frame], object], Callable[[Session], object]]:
        self._exposure = _Exposure()
        return partial(self._aim, self._exposure), partial(self._take_if_asked, self._exposure)

    def _aim(self, exposure: _Exposure, session: Session, frame: Frame) -> None:
        exposure.latest = frame
        if session.source and session.source.is_still:
            exposure.is_asked |= not self.is_held_back
        elif not exposure.is_asked:
            reading = self.services.worker.detector.read_image(frame.image, self.shot.highest, preview=True)
            preview = self.shot.preview(shrunk(frame.image, _PREVIEW_SIDE), exposure.composite.add(reading, frame.time))
            session.show(partial(self._show_preview, preview))
            if exposure.shutter.is_due(preview.subject, frame.time) and preview.is_complete and not self.is_held_back:
                exposure.is_asked = True
        self._take_if_asked(exposure, session)

    def _take_if_asked(self, exposure: _Exposure, session: Session) -> None:
        if exposure.is_asked and not exposure.is_taken and exposure.latest is not None:
            exposure.is_taken, worker = True, self.services.worker
            still = session.sharp_still()
            image = exposure.latest.image if still is None else still
            reading = exposure.composite.add(worker.detector.read_image(image, self.shot.highest), exposure.latest.time)
            worker.post(partial(self._keep, self.shot.develop(shrunk(image, SHOWN_SIDE), reading)))

    def _show_preview(self, preview: Preview) -> None:
        self.status, self.advice = preview.status, preview.advice or self.shot.hint
        self._show(preview.picture)

    def _keep(self, keep: Action) -> None:
        try:
            keep()
        except Exception as error:
            self._fail(reason_for(error))
            return
        self.stop()
        self.taken()

    def _fail(self, reason: Reason) -> None:
        if self._is_wanted:
            self.start()
        self.services.told(reason)
