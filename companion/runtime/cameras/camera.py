"""One spell of one person's camera. Its frames are looked at one to a job, so a photo never waits long to be read.

Nothing here imports numpy until a job runs.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from companion.club.members import CameraChoice
from companion.club.state import ClubState
from companion.game.reasons import Reason
from companion.runtime.loop import Loop, reason_for
from companion.runtime.platforms.protocol import Platform
from companion.table.actors import Actor
from companion.table.aims import Aim, Shot
from companion.table.change import TableChange
from companion.table.state import TableState
from companion.views.device import CameraState
from vision.capture.photo import PhotoError, PhotoFile

if TYPE_CHECKING:
    from companion.runtime.cameras.supplies import Supply
    from companion.runtime.cameras.viewfinder import Viewfinder
    from vision.capture.sources import Frame, FrameSource

Answer = Callable[[], object]  # what a job leaves to be done on the core's thread
_SHORTEST_PAUSE = 0.001  # seconds


class Optics(Protocol):
    """What a camera needs numpy for."""

    def viewfinder(self, aim: Aim, table: TableState | None, actor: Actor, seat: int | None) -> "Viewfinder": ...

    def filming(self, studio: "Studio", actor: Actor, aim: Aim) -> "OpenCamera": ...

    def frame(self, file: PhotoFile, time: float) -> "Frame": ...

    def open_chosen(self, platform: Platform, chosen: CameraChoice) -> "Supply": ...

    def open_film(self, file: PhotoFile) -> "Supply": ...

    def open_demo(self, camera: "OpenCamera") -> "Supply": ...

    def wait_until_released(self) -> None:
        """Returns once the last device or file has been let go of."""


class Studio(Protocol):
    """What a camera needs of the runtime."""

    @property
    def turns(self) -> Loop: ...

    @property
    def state(self) -> ClubState: ...

    @property
    def optics(self) -> Optics:
        """Its first use loads numpy, so that must be among the jobs."""

    def table(self, match_id: int) -> TableState: ...

    def apply_at(self, match_id: int, handler: Callable[[TableState], TableChange]) -> None: ...

    def show_camera(self, camera: "OpenCamera") -> None: ...

    def take_shot(self, camera: "OpenCamera", shot: Shot | Reason) -> None: ...


class OpenCamera:
    def __init__(self, studio: Studio, actor: Actor, aim: Aim) -> None:
        self.studio, self.actor, self.aim = studio, actor, aim
        self.state = CameraState()
        self.supply: Supply | None = None
        self.is_stopped = False
        self.is_held_back = False  # while its owner is busy with a sheet, no photo takes itself
        self._is_busy = False

    def demo(self) -> "FrameSource":
        """The demo table's pictures for this camera. It is called among the jobs."""
        raise NotImplementedError

    def look(self, frame: "Frame") -> Answer:
        """Looks at one frame, among the jobs."""
        raise NotImplementedError

    def update(self, **changes: Any) -> None:
        if (state := replace(self.state, **changes)) != self.state:
            self.state = state
            self.studio.show_camera(self)

    def run(self, open_supply: Callable[[], "Supply"]) -> None:
        def opened(supply: "Supply") -> None:
            self.supply = supply
            if self.is_stopped:
                supply.close()
            else:
                self._take_next(supply)

        self.update(is_running=True)
        self.studio.turns.work(open_supply, opened, self._fail)

    def offer(self, file: PhotoFile) -> None:
        """A frame from a page. It is dropped if the last is still being looked at."""

        def look(time: float) -> Answer:
            return self.look(self.studio.optics.frame(file, time))

        def done(answer: Answer) -> None:
            self._is_busy = False
            answer()

        def failed(error: Exception) -> None:
            self._is_busy = False
            if not isinstance(error, PhotoError):  # one spoiled frame among many is no trouble
                self._fail(error)

        if self.state.is_on_the_page and not (self._is_busy or self.state.is_reading):
            self._is_busy = True
            self.studio.turns.work(partial(look, self.studio.turns.now()), done, failed)

    def set_torch(self, is_on: bool) -> None:
        if self.supply:
            self.supply.set_torch(is_on)
        self.update(is_torch_on=is_on)

    def stop(self, keeps_supply: bool = False) -> None:
        self.is_stopped = True
        if self.supply and not keeps_supply:
            self.supply.close()

    def end(self) -> None:
        """Its supply has no more frames."""

    def _take_next(self, supply: "Supply") -> None:
        def take() -> Answer | Reason | None:
            item = None if self.is_stopped else supply.take()
            return item if item is None or isinstance(item, Reason) else self.look(item)

        def taken(answer: Answer | Reason | None) -> None:
            if answer:
                self.update(trouble=answer if isinstance(answer, Reason) else None, has_torch=supply.source.has_torch)
            if callable(answer):
                answer()
            if supply.is_spent:
                self.end()
                self.update(has_ended=True)
            else:
                turns.later(max(_SHORTEST_PAUSE, supply.pause(turns.now())), partial(self._take_next, supply))

        turns = self.studio.turns
        if not (self.is_stopped or self.state.is_reading):
            turns.work(take, taken, self._fail)

    def _fail(self, error: Exception) -> None:
        self.update(trouble=reason_for(error))
        if self.supply:
            self.supply.close()
