"""Runs a source on a thread of its own, and keeps trying when a live one fails."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any

from vision.capture.sources import Frame, FrameSource, SourceError, SourceTrouble

_RETRY_SECONDS = 1.0
_NOT_WORTH_RETRYING = (SourceTrouble.REFUSED, SourceTrouble.BAD_ADDRESS, SourceTrouble.TOO_LARGE)


class Feed:
    """A source that is being read on its own thread, from which any other takes the frames.

    A live source keeps only its newest frame. A film is played at its own speed, and waits for a slow taker.
    """

    def __init__(self, source: FrameSource, after: "Feed | None" = None) -> None:
        """`after` is a closed feed that may still hold the same camera."""
        self.source = source
        self.has_ended = False
        self._item: Frame | Exception | None = None
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._requests: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, args=(after,), name="capture", daemon=True)
        self._thread.start()

    def take(self, timeout: float = 0.2) -> Frame | Exception | None:
        """The next frame, or what went wrong. A live source is tried again after a SourceError, and no other."""
        with self._changed:
            self._changed.wait_for(lambda: self._item is not None, timeout)
            item = self._item
            self._item = None
            self._changed.notify_all()
        return item

    def ask(self, request: Callable[[], Any]) -> Future[Any]:
        """Runs something on the source's own thread, between two frames. It is cancelled if the feed ends first."""
        future: Future[Any] = Future()
        with self._changed:
            if self.has_ended:
                future.cancel()
            else:
                self._requests.put((request, future))
        return future

    @property
    def is_spent(self) -> bool:
        """Whether it has ended, and everything was taken."""
        return self.has_ended and self._item is None

    def close(self) -> None:
        """Asks it to stop, and returns at once."""
        self._closed.set()
        with self._changed:
            self._changed.notify_all()

    def wait_until_released(self, timeout: float | None = None) -> None:
        self._thread.join(timeout)

    def _run(self, after: "Feed | None") -> None:
        if after:
            after.wait_until_released()
            del after  # or each feed would keep all the earlier ones alive
        try:
            while not self._closed.is_set():
                is_worth_retrying = self._run_source()
                if not is_worth_retrying:
                    break
                self._closed.wait(_RETRY_SECONDS)
        except Exception as error:
            self._offer(error)
        finally:
            with self._changed:
                self.has_ended = True
                while not self._requests.empty():
                    _request, future = self._requests.get()
                    future.cancel()

    def _run_source(self) -> bool:
        """Runs the source until it ends or fails. Returns whether it is worth trying again."""
        try:
            self.source.open()
            self._pump()
        except SourceError as error:
            self._offer(error)
            return self.source.is_live and error.kind not in _NOT_WORTH_RETRYING
        finally:
            self.source.close()
        return False

    def _pump(self) -> None:
        started = time.monotonic()
        while not self._closed.is_set():
            frame = self.source.read()
            if frame is None:
                return
            if not self.source.is_live:
                seconds_early = started + frame.time - time.monotonic()
                self._closed.wait(seconds_early)
            self._offer(frame)
            self._serve_requests()

    def _serve_requests(self) -> None:
        while not self._requests.empty():
            request, future = self._requests.get()
            try:
                future.set_result(request())
            except Exception as error:
                future.set_exception(error)

    def _offer(self, item: Frame | Exception) -> None:
        with self._changed:
            self._changed.wait_for(self._has_room)
            self._item = item
            self._changed.notify_all()

    def _has_room(self) -> bool:
        """Whether what is on offer may be replaced. A live frame may, but the taker must hear of every error."""
        if self._closed.is_set() or self._item is None:
            return True
        return self.source.is_live and isinstance(self._item, Frame)
