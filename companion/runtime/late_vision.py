"""The one late import. Vision needs numpy, which takes seconds in a browser, and keeping score must not wait for it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.runtime.loop import Loop

if TYPE_CHECKING:
    from companion.runtime.seeing import Seeing
    from vision import Detector


class LateVision:
    def __init__(self, loop: Loop, detector: "Detector | None" = None) -> None:
        self._loop, self._detector = loop, detector
        self.loaded: Seeing | None = None

    def load(self) -> "Seeing":
        """Only among the loop's jobs, which a browser holds back until numpy has arrived."""
        if self.loaded is None:
            from companion.runtime.seeing import Seeing

            self.loaded = Seeing(self._detector)
        return self.loaded

    def when_loaded(self, call: Callable[["Seeing"], object], failed: Callable[[Exception], object]) -> None:
        """At once if it is loaded. Calls that have to wait keep their order."""
        if self.loaded:
            call(self.loaded)
        else:
            self._loop.work(self.load, call, failed)
