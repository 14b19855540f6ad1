"""A camera that is aimed for one photo, which takes itself once several frames agree."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import count
from typing import TYPE_CHECKING

from companion.game.reasons import because
from companion.runtime.cameras.camera import Answer, OpenCamera, Studio
from companion.runtime.loop import reason_for
from companion.table.actors import Actor
from companion.table.aims import Aim, Shot
from vision.capture.photo import PhotoFile

if TYPE_CHECKING:
    from companion.runtime.cameras.viewfinder import Preview, Viewfinder
    from vision.capture.sources import Frame, FrameSource

_STILL_SECONDS = 8  # for a page to send its sharp photo, before its last frame is taken in its place
_still_numbers = count(1)


class Aiming(OpenCamera):
    """A photo that was taken is kept even if the camera is stopped before it has been read."""

    def __init__(self, studio: Studio, actor: Actor, aim: Aim) -> None:
        super().__init__(studio, actor, aim)
        self._is_asked = self._awaits_still = False
        self._table = None if aim.match is None else studio.table(aim.match)
        self._seat = studio.state.seat_of(actor.id, self._table) if self._table else None

    @cached_property
    def _viewfinder(self) -> "Viewfinder":
        return self.studio.optics.viewfinder(self.aim, self._table, self.actor, self._seat)

    def demo(self) -> "FrameSource":
        return self._viewfinder.demo()

    def look(self, frame: "Frame") -> Answer:
        if self._is_asked or (self.supply and self.supply.source.is_still):
            self._viewfinder.latest = frame
            return lambda: self._shoot() if self._is_asked or not self.is_held_back else None
        return partial(self._show, self._viewfinder.look(frame))

    def take(self) -> None:
        self._is_asked = True
        if self.state.picture or self.state.is_on_the_page:
            self._shoot()

    def take_file(self, file: PhotoFile, afterwards: Callable[[], object] = lambda: None) -> None:
        def read() -> Shot:
            try:
                return self._viewfinder.read_file(file)
            finally:
                afterwards()

        self.update(picture=None, trouble=None, is_running=False)
        self._read(read)

    def take_still(self, file: PhotoFile, aim: Aim | None = None) -> None:
        """One that names its aim is taken unasked: the page took it while it could not be reached."""
        is_wanted = self._awaits_still or (aim is not None and not self.state.is_reading)
        if is_wanted and aim in (None, self.aim):
            self._read(lambda: self._viewfinder.read_file(file))

    def _show(self, preview: "Preview") -> None:
        if not self.state.is_reading:
            self.update(
                picture=preview.picture, status=preview.overlay.status, advice=preview.overlay.advice, trouble=None
            )
            if self._is_asked or (preview.is_due and not self.is_held_back and not self.is_stopped):
                self._shoot()

    def _shoot(self) -> None:
        if self.state.is_reading:
            return
        if self.state.is_on_the_page:
            self._awaits_still = True
            self.update(is_reading=True, status=because("reading-photo"), still=next(_still_numbers))
            self.studio.turns.later(_STILL_SECONDS, self._give_up_on_the_still)
        else:
            self._read(self._last_frame)

    def _give_up_on_the_still(self) -> None:
        if not self._awaits_still or self.is_stopped:
            return
        if self.state.picture:
            self._read(self._last_frame)
        else:
            self.studio.take_shot(self, because("upload-stalled"))

    def _last_frame(self) -> Shot:
        return self._viewfinder.shoot(self.supply.sharp_still() if self.supply else None)

    def _read(self, job: Callable[[], Shot]) -> None:
        self._awaits_still = False
        keep = partial(self.studio.take_shot, self)
        self.update(is_reading=True, status=because("reading-photo"))
        self.studio.turns.work(job, keep, lambda error: keep(reason_for(error)))
