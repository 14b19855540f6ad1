"""A computer's own cameras."""

import sys
import threading
from collections import Counter

import cv2

from vision.capture.permission import obstacle
from vision.capture.sources import Capture, Frame, FrameSource, SourceError, SourceTrouble

# Each backend numbers the cameras in its own way, so the one that lists them must be the one that opens them.
_BACKENDS = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
_WIDTH, _HEIGHT = 1920, 1080  # asked for; a camera gives the nearest size that it has
_QUEUED_FRAMES = 5  # more than a driver holds for a reader that was away


def camera_names(system: str = sys.platform) -> dict[int, str]:
    """The names of the cameras that are plugged in, by number. Two of one make are told apart."""
    from cv2_enumerate_cameras import enumerate_cameras  # on macOS it loads AVFoundation, which is slow

    cameras = enumerate_cameras(_BACKENDS.get(system, cv2.CAP_ANY))
    names = {}
    seen = Counter[str]()
    for camera in sorted(cameras, key=lambda camera: camera.index):
        name = str(camera.name or camera.index + 1)
        seen[name] += 1
        names[camera.index] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


class Webcam(Capture):
    """The camera with that number. `system` is as in `sys.platform`."""

    def __init__(self, number: int, system: str = sys.platform) -> None:
        super().__init__()
        self._number, self._system = number, system

    def open(self) -> None:
        if trouble := obstacle(self._number, self._system):
            raise SourceError(trouble)
        gives_frames = self._open_at_full_size() and self._capture.grab()
        if not gives_frames:
            self.close()
            is_there = self._number in camera_names(self._system)
            raise SourceError(SourceTrouble.BUSY if is_there else SourceTrouble.MISSING)

    def _open_at_full_size(self) -> bool:
        if not self._capture.open(self._number, _BACKENDS.get(self._system, cv2.CAP_ANY)):
            return False
        # Most webcams reach this size only when compressed. Windows ignores the wish, and takes seconds over it.
        if self._system != "win32":
            self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WIDTH)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _HEIGHT)
        return True


class KeptOpen(FrameSource):
    """A camera that is slow to open, and so stays open for a while after its reader has left."""

    def __init__(self, camera: FrameSource, seconds: float) -> None:
        self._camera, self._seconds = camera, seconds
        self._lock = threading.Lock()
        self._is_open = False
        self._closer: threading.Timer | None = None  # runs while it is open and has no reader

    def open(self) -> None:
        with self._lock:
            if self._closer:
                self._closer.cancel()
                self._closer = None
        if self._is_open:
            for _ in range(_QUEUED_FRAMES):
                self.read()  # It may show the last hand, which must not be read as this one.
        else:
            self._camera.open()
            self._is_open = True

    def read(self) -> Frame | None:
        try:
            return self._camera.read()
        except SourceError:
            self._is_open = False
            self._camera.close()
            raise

    def close(self) -> None:
        with self._lock:
            if self._is_open and self._closer is None:
                self._closer = threading.Timer(self._seconds, self._release_if_idle)
                self._closer.daemon = True
                self._closer.start()

    def release(self) -> None:
        """Closes the camera at once, or as soon as its reader has left."""
        self._seconds = 0
        self._release_if_idle()

    def _release_if_idle(self) -> None:
        with self._lock:
            if self._closer:
                self._closer.cancel()
                self._closer = None
                self._is_open = False
                self._camera.close()
