"""Where frames come from: one interface, and a network stream, a video file or a picture behind it."""

import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from urllib.parse import urlsplit

import cv2

from vision.arrays import Image
from vision.capture.photo import PhotoError, PhotoTrouble
from vision.capture.photos import PHOTO_SUFFIXES, load_photo

FrameFilter = Callable[[float], bool]  # whether the frame at so many seconds is wanted
STREAM_SCHEMES = ("http", "https", "rtsp")
STALL_SECONDS = 3.0  # with no frame, after which a camera or a stream counts as lost
_STILL_SIDE = 1900  # pixels on the long side of a photo that stands in for a camera, about as a webcam has
_STILL_RATE = 10  # frames a second, of such a photo
_FRAMES_OF_A_PHOTO = 20  # in a folder
_MOST_VIDEO_PIXELS = 40_000_000  # in a frame; 8K has fewer
_USUAL_RATE = 25  # frames a second, for a film that states none
# By how much a whole film may end before the length that it states: the longer of these.
_SLACK_FRAMES, _SLACK_SECONDS = 3, 0.5
_FFMPEG_QUIET, _OPENCV_SILENT = "-8", 0  # their levels of logging


class SourceTrouble(StrEnum):
    """Why a source gives no frames."""

    NO_PHOTOS = "no-photos"
    MISSING = "missing"
    ASKING = "asking"  # the system is asking the user for permission
    REFUSED = "refused"
    BUSY = "busy"
    LOST = "lost"
    UNREACHABLE = "unreachable"
    BAD_ADDRESS = "bad-address"
    NOT_A_VIDEO = "not-a-video"
    DAMAGED = "damaged"
    TOO_LARGE = "too-large"


class SourceError(OSError):
    """A source that cannot be opened or read; `kind` names the cause."""

    def __init__(self, kind: SourceTrouble) -> None:
        super().__init__(kind.value)
        self.kind = kind


@dataclass(frozen=True)
class Frame:
    """One picture from a source, in BGR."""

    image: Image
    time: float  # seconds since the source was first opened, or into the film


class FrameSource:
    """Anything that gives frames. Open it, read until None, and close it, all on one thread."""

    is_live = True  # frames come at their own pace, and a late reader should skip to the newest
    is_still = False  # one picture, over and over
    has_torch = False

    def open(self) -> None:
        """Makes it ready to be read. Raises SourceError."""

    def read(self) -> Frame | None:
        """The next frame, or None after the last. Raises SourceError."""
        raise NotImplementedError

    def sharp_still(self) -> Image | None:
        """A better picture than a frame, from a camera that can take one."""
        return None

    def set_torch(self, is_on: bool) -> None:
        """Switches the light of a source that `has_torch`."""

    def close(self) -> None:
        """Lets go of the camera or the file. It may be called at any time, and twice."""

    def frames(self) -> Iterator[Frame]:
        """Opens it, gives every frame, and closes it."""
        self.open()
        try:
            while frame := self.read():
                yield frame
        finally:
            self.close()


class Capture(FrameSource):
    """A source that OpenCV reads."""

    def __init__(self) -> None:
        # FFmpeg and OpenCV would print their own versions of the errors that SourceError names.
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
        opencv_logging = getattr(cv2.utils, "logging", cv2)  # it moved there in OpenCV 4.13
        opencv_logging.setLogLevel(_OPENCV_SILENT)
        self._capture = cv2.VideoCapture()
        self._started = time.monotonic()

    def read(self) -> Frame | None:
        has_frame, image = self._capture.read()
        if not has_frame:
            raise SourceError(SourceTrouble.LOST)
        return Frame(image, time.monotonic() - self._started)

    def close(self) -> None:
        self._capture.release()

    def _refuse_if_huge(self) -> None:
        width = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH)
        height = self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if width * height > _MOST_VIDEO_PIXELS:
            self.close()
            raise SourceError(SourceTrouble.TOO_LARGE)


class Stream(Capture):
    """A camera on the network."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url.strip()

    def open(self) -> None:
        try:
            parts = urlsplit(self._url)
        except ValueError:
            raise SourceError(SourceTrouble.BAD_ADDRESS) from None
        if parts.scheme not in STREAM_SCHEMES or not parts.hostname:
            raise SourceError(SourceTrouble.BAD_ADDRESS)
        stall_ms = int(STALL_SECONDS * 1000)
        timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * stall_ms, cv2.CAP_PROP_READ_TIMEOUT_MSEC, stall_ms]
        if not self._capture.open(parts.geturl(), cv2.CAP_FFMPEG, timeouts):
            raise SourceError(SourceTrouble.UNREACHABLE)
        self._refuse_if_huge()


class VideoFile(Capture):
    """A film."""

    is_live = False

    def __init__(self, path: Path, is_wanted: FrameFilter | None = None) -> None:
        """A frame whose time is not wanted is passed over, unless it is the last. That spares half its cost."""
        super().__init__()
        self._path, self._is_wanted = path, is_wanted
        self._count, self._time = 0, 0.0

    def open(self) -> None:
        if not self._path.is_file():
            raise SourceError(SourceTrouble.NOT_A_VIDEO)
        self._count, self._time = 0, 0.0
        if not self._capture.open(str(self._path.resolve()), cv2.CAP_FFMPEG):
            raise SourceError(SourceTrouble.NOT_A_VIDEO)
        self._refuse_if_huge()

    def read(self) -> Frame | None:
        promised_count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        rate = self._capture.get(cv2.CAP_PROP_FPS) or _USUAL_RATE
        while self._capture.grab():
            stamped_time = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            counted_time = self._count / rate
            self._time = max(self._time, stamped_time or counted_time)
            self._count += 1
            is_wanted = self._is_wanted is None or self._is_wanted(self._time)
            is_last = self._count == promised_count
            if is_wanted or is_last:
                has_image, image = self._capture.retrieve()
                if not has_image:
                    raise SourceError(SourceTrouble.DAMAGED)
                return Frame(image, self._time)
        if self._ended_early(promised_count, rate):
            raise SourceError(SourceTrouble.DAMAGED)
        return None

    def _ended_early(self, promised_count: float, rate: float) -> bool:
        if not self._count:
            return True
        if self._count >= promised_count:
            return False
        # OpenCV's count is only an upper bound: it takes in frames that were trimmed off, and sound after the last one.
        slack = max(_SLACK_FRAMES / rate, _SLACK_SECONDS)
        return self._time + slack < _seconds_of_picture(self._path)


def _seconds_of_picture(film: Path) -> float:
    """How long a film's picture lasts, as the file itself states it; 0 if it does not."""
    from pymediainfo import MediaInfo  # only where there are films: not on Android, nor in a browser

    with film.open("rb") as file:
        tracks = MediaInfo.parse(file).video_tracks
    stated_ms = (length for track in tracks for length in (track.duration, track.source_duration) if length)
    return min(map(float, stated_ms), default=0) / 1000


class Still(FrameSource):
    """A picture, shown as a camera would show it."""

    is_live, is_still = False, True

    def __init__(self, image: Image) -> None:
        self._image, self._time = image, 0.0

    def read(self) -> Frame | None:
        self._time += 1 / _STILL_RATE
        return Frame(self._image, self._time)


class Folder(FrameSource):
    """A folder's photos in their natural order, each for a while. One that cannot be read is passed over."""

    is_live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._frames: Iterator[Frame] = iter(())

    def open(self) -> None:
        photos = photos_in(self._path)
        if not photos:
            raise SourceError(SourceTrouble.NO_PHOTOS)
        images = (image for photo in photos for image in self._repeated(photo))
        self._frames = (Frame(image, number / _STILL_RATE) for number, image in enumerate(images))

    def read(self) -> Frame | None:
        return next(self._frames, None)

    def _repeated(self, photo: Path) -> list[Image]:
        try:
            return [load_photo(photo, _STILL_SIDE).image] * _FRAMES_OF_A_PHOTO
        except PhotoError:
            return []


def photos_in(folder: Path) -> list[Path]:
    """A folder's photos, but for hidden ones, in their natural order: "hand 2" comes before "hand 10"."""
    visible = (path for path in sorted(folder.iterdir()) if not path.name.startswith("."))
    photos = (path for path in visible if path.suffix.lower() in PHOTO_SUFFIXES)
    return sorted(photos, key=_natural_order)


def _natural_order(path: Path) -> list[tuple[int, str]]:
    words_and_numbers = re.split(r"(\d+)", path.stem.casefold())
    return [(int(part), "") if part.isdecimal() else (-1, part) for part in words_and_numbers]


def file_source(path: Path, is_wanted: FrameFilter | None = None) -> FrameSource:
    """The source for a folder of photos, a picture or a film, told apart by content. Raises PhotoError."""
    if path.is_dir():
        return Folder(path)
    try:
        return Still(load_photo(path, _STILL_SIDE).image)
    except PhotoError as error:
        is_film = error.kind is PhotoTrouble.NOT_A_PICTURE and _is_film(path)
        if not is_film:
            raise
    return VideoFile(path, is_wanted)


def _is_film(path: Path) -> bool:
    film = VideoFile(path)
    try:
        film.open()
        return path.suffix.lower() != ".txt"  # FFmpeg plays a text file as a terminal animation
    except SourceError as error:
        return error.kind is SourceTrouble.TOO_LARGE  # which its reader will be told
    finally:
        film.close()
