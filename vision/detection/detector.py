"""From a picture to a reading, through five stages: propose, read, score, select, doubt."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from vision.arrays import Image, Quad
from vision.capture.photo import FIRST_LOOK, FIRST_LOOK_AT_A_TABLE, LARGEST_LOOK, LoadedPhoto, PhotoFile
from vision.capture.photos import load_photo
from vision.detection.candidates import Candidates
from vision.detection.doubting.doubts import seen_tile, set_doubts
from vision.detection.doubting.places import UnreadPlaces
from vision.detection.effort import FRAME, PHOTO, PREVIEW, Effort
from vision.detection.finder import FinderPass
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.detection.networks.runtime import load_network, models_folder, read_manifest
from vision.detection.proposing.propose import Proposals, Proposer
from vision.detection.read import Reader
from vision.detection.score import score
from vision.detection.select import select
from vision.geometry import half_size, narrowest
from vision.reading import Doubt, DoubtKind, Reading
from vision.table.posture import with_postures

SETS = (6, 9, 12, 15)  # by their largest half
_ENOUGH_HALF = 36  # pixels; below this a reduced JPEG is decoded again, larger
_TOO_SMALL_TO_FIND = _ENOUGH_HALF / 2  # pixels; at this the larger picture is also searched again
_FAR_TILES = 1.6  # how much smaller than enough the smallest tile may be


@dataclass(frozen=True)
class Examined:
    """A picture after the first two stages, with all that the other three need."""

    photo: LoadedPhoto
    pyramid: Pyramid
    finder_pass: FinderPass
    candidates: Candidates
    effort: Effort


class Detector:
    """Holds the networks. One instance may be shared by threads, which then take turns."""

    def __init__(self, runtime: str | None = None, *, threads: int = 1, models: Path | None = None) -> None:
        folder = models or models_folder()
        load = partial(load_network, folder, runtime=runtime, threads=threads)
        self.thresholds: dict[str, float] = read_manifest(folder)["thresholds"]
        self._reader = Reader(load("reader"), load("counter"), load("posture"))
        self._proposer = Proposer(load("finder"), self._reader)
        self._inspector = load("inspector")
        self._tile_score = load("tile_score")
        self._choice_score = load("choice_score")
        # Two threads in one cv2.dnn net give wrong outputs, and no error.
        self._lock = threading.Lock()
        self.stage_seconds: dict[str, float] = {}  # of the last reading

    def read_photo(self, path: PhotoFile, highest: int | None = None) -> Reading:
        """Read a file. `highest` is the set's largest half: 6, 9, 12, 15, or None for any."""
        _, reading = self.load_and_read(path, highest)
        return reading

    def load_and_read(
        self, path: PhotoFile, highest: int | None = None, *, is_of_a_table: bool = False
    ) -> tuple[LoadedPhoto, Reading]:
        """Read a file, and also give its picture to a caller who would otherwise decode it again."""
        first_side = FIRST_LOOK_AT_A_TABLE if is_of_a_table else FIRST_LOOK
        with self._turn(highest):
            examined = self.examine(path, first_side=first_side)
            return examined.photo, self.judge(examined, highest)

    def read_image(self, image: Image, highest: int | None = None, *, preview: bool = False) -> Reading:
        """Read a BGR array. A `preview` takes less trouble, for a live camera."""
        return self._read_array(image, highest, PREVIEW if preview else PHOTO)

    def read_frame(self, image: Image, highest: int | None = None) -> Reading:
        """Read a BGR array for the live referee: more thoroughly than a preview, and more quickly than a photo."""
        reading = self._read_array(image, highest, FRAME)
        self._proposer.check_the_size(reading.size, [tile.half for tile in reading.tiles if tile.sure])
        return reading

    def examine(
        self, source: PhotoFile | LoadedPhoto, effort: Effort = PHOTO, first_side: int = FIRST_LOOK
    ) -> Examined:
        """The first two stages. Training keeps their result, to judge it many times.

        A file is decoded at about `first_side` pixels, and again larger if its tiles turn out small.
        """
        with self._stage("decode"):
            photo = source if isinstance(source, LoadedPhoto) else load_photo(source, first_side)
        with self._stage("find"):
            pyramid = Pyramid(photo.image)
            proposals = self._proposer.propose(pyramid, effort)
        finder_pass = proposals.finder_pass
        side = max(photo.image.shape)
        half = _deciding_half(proposals)
        has_more_pixels = photo.reduction > 1 and side < LARGEST_LOOK / 2
        if not isinstance(source, LoadedPhoto) and has_more_pixels and half < _ENOUGH_HALF:
            with self._stage("decode"):
                larger = load_photo(source, min(LARGEST_LOOK, int(side * _ENOUGH_HALF / half)))
            if half <= _TOO_SMALL_TO_FIND:
                return self.examine(larger, effort)
            finder_pass = finder_pass.enlarged(photo.reduction / larger.reduction)
            photo = larger
            pyramid = Pyramid(larger.image)
        with self._stage("read"):
            candidates = self._reader.read(pyramid, finder_pass, effort)
        return Examined(photo, pyramid, finder_pass, candidates, effort)

    def judge(self, examined: Examined, highest: int | None) -> Reading:
        """The last three stages."""
        with self._stage("judge"):
            reading = self._judged(examined, highest)
            to_full_size = enlargement(examined.photo.reduction)
            tiles = with_postures([tile.moved(to_full_size) for tile in reading.tiles])
            doubts = [_enlarged(doubt, examined.photo.reduction) for doubt in reading.doubts]
            doubts += set_doubts(tiles, highest)
            if not tiles:
                doubts.append(Doubt(DoubtKind.NO_TILES))
            return Reading(examined.photo.size, tiles, tuple(doubts))

    def _judged(self, examined: Examined, highest: int | None) -> Reading:
        """The tiles, with the doubts about them and about other places, in the pixels of the picture as decoded."""
        pyramid = examined.pyramid
        scored = score(self._tile_score, examined.candidates, examined.finder_pass, highest)
        presences = select(self._choice_score, scored).worth_listing(self.thresholds["tile"])
        chosen = sorted(presences, key=lambda index: _reading_order(examined.candidates.outlines[index]))
        tiles = []
        doubts = []
        sure = set()
        for number, index in enumerate(chosen):
            tile, doubt = seen_tile(scored, index, presences[index], pyramid, self.thresholds["sure"])
            tiles.append(tile)
            if doubt:
                doubts.append(replace(doubt, tiles=(number,)))
            else:
                sure.add(index)
        cut_edges = {doubt.edge for doubt in doubts if doubt.kind is DoubtKind.CUT_OFF}
        places = UnreadPlaces(self._inspector, pyramid, examined.finder_pass, scored, chosen, sure)
        doubts += places.doubts(examined.effort, self.thresholds["place"], cut_edges)
        return Reading(pyramid.size, tuple(tiles), tuple(doubts))

    def _read_array(self, image: Image, highest: int | None, effort: Effort) -> Reading:
        with self._turn(highest):
            return self.judge(self.examine(LoadedPhoto.from_image(image), effort), highest)

    @contextmanager
    def _turn(self, highest: int | None) -> Iterator[None]:
        """Checks the set, and holds the networks for one reading."""
        if highest is not None and highest not in SETS:
            raise ValueError(f"the set must be 6, 9, 12 or 15, not {highest!r}")
        with self._lock:
            self.stage_seconds = {}
            yield

    @contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        """Adds the time that its block takes to `stage_seconds`."""
        started = time.perf_counter()
        yield
        self.stage_seconds[name] = self.stage_seconds.get(name, 0) + time.perf_counter() - started


def _deciding_half(proposals: Proposals) -> float:
    """The size of half that decides how many pixels are needed. With no tile in sight, all may be too small to show."""
    if proposals.half is None:
        return _TOO_SMALL_TO_FIND
    smallest = float(narrowest(proposals.finder_pass.plain).min(initial=np.inf))
    return min(proposals.half, _FAR_TILES * smallest)


def _reading_order(outline: Quad) -> tuple[int, float]:
    """A key that sorts tiles as words are read: by rows a half high, and from the left in each."""
    x, y = outline.mean(0)
    return round(y / half_size(outline)), x


def _enlarged(doubt: Doubt, gain: float) -> Doubt:
    if doubt.at is None:
        return doubt
    x, y = doubt.at
    return replace(doubt, at=(x * gain, y * gain))


@cache
def shared_detector() -> Detector:
    return Detector()


def read_photo(path: str | os.PathLike[str], highest: int | None = None) -> Reading:
    """Read a file with one detector that the whole program shares."""
    return shared_detector().read_photo(path, highest)
