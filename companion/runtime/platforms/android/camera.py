"""The back camera as a source of frames: permission, focus, torch, and its life cycle."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Protocol

from companion.runtime.platforms.android import pixels
from companion.runtime.platforms.android.pixels import Size
from vision.arrays import Image
from vision.capture.sources import STALL_SECONDS, Frame, FrameSource, SourceError, SourceTrouble

_PERMISSION_SECONDS = 60  # for the user to answer
_FOCUS_MODES = ("continuous-picture", "continuous-video")  # the better first

Deliver = Callable[[bytes | None], None]  # takes a frame or a still; None if there will be none


@dataclass(frozen=True)
class Abilities:
    """How a camera is mounted, and what it offers."""

    sensor_degrees: int
    preview_sizes: list[Size]
    still_sizes: list[Size]
    focus_modes: list[str]
    flash_modes: list[str]


class JavaCamera(Protocol):
    """The part of the camera that is left to Java. Any method may raise OSError."""

    def has_permission(self) -> bool: ...
    def ask_permission(self, answered: Callable[[], None]) -> None: ...
    def display_rotation(self) -> int: ...
    def open(self, failed: Callable[[], None]) -> Abilities | None: ...
    def start(self, preview: Size, still: Size, focus: str | None) -> None: ...
    def request_frame(self, deliver: Deliver) -> None: ...
    def request_still(self, deliver: Deliver) -> None: ...
    def resume_preview(self) -> None: ...
    def set_flash(self, mode: str) -> None: ...
    def release(self) -> None: ...


class BackCamera(FrameSource):
    """A phone's back camera, whose frames are turned upright however the phone is held."""

    def __init__(self, device: JavaCamera) -> None:
        self._device = device
        self._started = time.monotonic()
        self._has_failed = False
        self._awaited: SimpleQueue[bytes | None] = SimpleQueue()
        # Android's question pauses and resumes the app, so asking at every opening would never end.
        self.may_ask = True

    def open(self) -> None:
        if not self._device.has_permission() and self.may_ask:
            self._ask_permission()
        if not self._device.has_permission():
            raise SourceError(SourceTrouble.REFUSED)
        self._has_failed = False
        try:
            abilities = self._device.open(self._fail)
            if abilities:
                self._start(abilities)
        except OSError as error:
            self.close()
            raise SourceError(SourceTrouble.BUSY) from error
        if abilities is None:
            raise SourceError(SourceTrouble.MISSING)

    def _ask_permission(self) -> None:
        self.may_ask = False
        answered = threading.Event()
        self._device.ask_permission(answered.set)
        answered.wait(_PERMISSION_SECONDS)

    def _start(self, abilities: Abilities) -> None:
        self._sensor_degrees = abilities.sensor_degrees
        self._size = pixels.preview_size(abilities.preview_sizes)
        still_size = pixels.still_size(abilities.still_sizes, self._size)
        focus = next((mode for mode in _FOCUS_MODES if mode in abilities.focus_modes), None)
        self._device.start(self._size, still_size, focus)
        self.has_torch = "torch" in abilities.flash_modes

    def read(self) -> Frame | None:
        data = self._fetch(self._device.request_frame, STALL_SECONDS)
        if data is None or len(data) < pixels.nv21_length(self._size):
            raise SourceError(SourceTrouble.LOST)
        image = self._upright(pixels.from_nv21(data, self._size))
        return Frame(image, time.monotonic() - self._started)

    def sharp_still(self) -> Image | None:
        data = self._fetch(self._device.request_still, 2 * STALL_SECONDS)
        self._attempt(self._device.resume_preview)
        image = pixels.from_jpeg(data) if data else None
        return None if image is None else self._upright(image)

    def set_torch(self, is_on: bool) -> None:
        self._attempt(lambda: self._device.set_flash("torch" if is_on else "off"))

    def close(self) -> None:
        self._attempt(self._device.release)

    def _upright(self, image: Image) -> Image:
        return pixels.upright(image, self._sensor_degrees, self._device.display_rotation())

    def _fetch(self, request: Callable[[Deliver], None], seconds: float) -> bytes | None:
        """Asks for a picture and waits for it. Each request has its own queue, so a late answer is never taken."""
        awaited: SimpleQueue[bytes | None] = SimpleQueue()
        self._awaited = awaited
        self._attempt(lambda: request(awaited.put))
        if self._has_failed:
            return None
        try:
            return awaited.get(timeout=seconds)
        except Empty:
            return None

    def _attempt(self, action: Callable[[], None]) -> None:
        """Calls Java. If that fails, the next read reports the camera as lost."""
        try:
            action()
        except OSError:
            self._fail()

    def _fail(self) -> None:
        self._has_failed = True
        self._awaited.put(None)
