"""One spell of a camera on the worker's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial

from companion.flows.worker import Action, Worker, reason_for
from companion.game.reasons import Reason
from vision.arrays import Image
from vision.capture.feed import Feed
from vision.capture.sources import Frame, Source

_STILL_SECONDS = 8
_FRAME_WAIT = 0.02  # seconds for which a silent camera may hold up the worker's other jobs


class Session:
    """Hands each frame of a source to `step`, and then calls `ended`, also when it was stopped."""

    def __init__(
        self,
        worker: Worker,
        open_feed: Callable[[], Feed],
        step: Callable[["Session", Frame], object],
        ended: Callable[["Session"], object],
        trouble: Callable[[Reason | None], object],
    ) -> None:
        self._worker, self._open_feed, self._step, self._ended, self._trouble = worker, open_feed, step, ended, trouble
        self._stopped = threading.Event()
        self._newest: Action | None = None
        self._reported: Reason | None = None
        self.feed: Feed | None = None
        worker.submit(self._turn, self._fail)

    @property
    def source(self) -> Source | None:
        return self.feed.source if self.feed else None

    def stop(self) -> None:
        self._stopped.set()
        if self.feed:
            self.feed.close()

    def show(self, action: Action) -> None:
        """Run on the front's thread, unless the session has been stopped, or has a newer one to show, by then."""
        self._newest = action
        self._worker.post(lambda: self._newest is action and not self._stopped.is_set() and action())

    def sharp_still(self) -> Image | None:
        if self.feed is None or not self.feed.source.is_live:
            return None
        try:
            still: Image | None = self.feed.ask(self.feed.source.sharp_still).result(_STILL_SECONDS)
        except (TimeoutError, CancelledError):
            return None
        return still

    def _turn(self) -> None:
        """One frame a job, so that a photo to be read never waits for a camera to close."""
        if not self._stopped.is_set():
            self.feed = self.feed or self._open_feed()
            item = self.feed.take(_FRAME_WAIT)
            if item is not None:
                self._report(None if isinstance(item, Frame) else reason_for(item))
            if isinstance(item, Frame):
                self._step(self, item)
        if self.feed and not (self._stopped.is_set() or self.feed.is_spent):
            self._worker.submit(self._turn, self._fail)
        elif self.feed:
            self.feed.close()
            self._ended(self)

    def _report(self, reason: Reason | None) -> None:
        if reason != self._reported:
            self._reported = reason
            self._worker.post(partial(self._tell, reason))

    def _tell(self, reason: Reason | None) -> None:
        if not self._stopped.is_set():
            self._trouble(reason)

    def _fail(self, reason: Reason) -> None:
        self._tell(reason)
        self.stop()
