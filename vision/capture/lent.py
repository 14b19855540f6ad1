"""A camera elsewhere, such as a guest's phone, that sends its frames as pictures."""

import threading
import time

from vision.capture.photos import PhotoError, load_photo
from vision.capture.sources import STALL_SECONDS, Frame, Source, SourceError, SourceTrouble

_FRAME_SIDE = 1920


class LentCamera:
    """Keeps only the newest picture, so a slow reader holds nobody up."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._picture, self._time = b"", 0.0
        self._started = time.monotonic()

    def push(self, picture: bytes) -> None:
        with self._changed:
            self._picture, self._time = picture, time.monotonic()
            self._changed.notify_all()

    def newer_than(self, seen: float, wait: float = STALL_SECONDS) -> tuple[bytes, float]:
        """A picture and when it came. Raises SourceError if no fresh one does."""
        with self._changed:
            if not self._changed.wait_for(lambda: self._time > max(seen, time.monotonic() - STALL_SECONDS), wait):
                raise SourceError(SourceTrouble.LOST)
            return self._picture, self._time

    def source(self) -> Source:
        return _Reader(self, self._started)


class _Reader(Source):
    is_shared = True

    def __init__(self, camera: LentCamera, started: float) -> None:
        self._camera, self._started, self._seen = camera, started, 0.0

    def read(self) -> Frame | None:
        while True:
            picture, self._seen = self._camera.newer_than(self._seen)
            try:
                return Frame(load_photo(picture, _FRAME_SIDE).image, self._seen - self._started)
            except PhotoError:
                continue  # one spoiled frame among many
