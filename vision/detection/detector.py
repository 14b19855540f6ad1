"""From a picture to a reading, through five stages: propose, read, score, select, doubts."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from vision.arrays import Image
from vision.capture.photo import FIRST_LOOK, FIRST_LOOK_AT_A_TABLE
from vision.capture.photos import LARGEST_LOOK, Photo, PhotoFile, load_photo
from vision.detection.doubting.doubts import seen_tile, set_doubts
from vision.detection.doubting.places import Places
from vision.detection.finder import PLAIN_HEAT, FinderPass
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.detection.networks.runtime import load_network, models_folder, read_manifest
from vision.detection.proposing.propose import FRAME, PHOTO, PREVIEW, Effort, Finder
from vision.detection.read import Candidates, Reader
from vision.detection.score import score
from vision.detection.select import select
from vision.geometry import half_size, narrowest
from vision.reading import Doubt, DoubtKind, Reading
from vision.table.posture import with_postures

SETS = (6, 9, 12, 15)
_ENOUGH_HALF = 36  # pixels; below this a reduced JPEG is decoded again, larger
_FAR_TILES = 1.6  # how much smaller than that the smallest tile may be


@dataclass(frozen=True)
class Examined:
    photo: Photo
    pyramid: Pyramid
    look: FinderPass
    candidates: Candidates
    effort: Effort


class Detector:
    """Holds the networks. One instance may be shared by threads, which then take turns."""

    def __init__(self, runtime: str | None = None, *, threads: int = 1, models: Path | None = None) -> None:
        folder = models or models_folder()
        load = partial(load_network, folder, runtime=runtime, threads=threads)
        self.thresholds: dict[str, float] = read_manifest(folder)["thresholds"]
        self._reader = Reader(load("reader"), load("counter"), load("posture"))
        self._finder = Finder(load("finder"), self._reader)
        self._inspector = load("inspector")
        self._tile_score, self._choice_score = load("tile_score"), load("choice_score")
        # Two threads in one cv2.dnn net give wrong outputs, and no error.
        self._lock = threading.Lock()
        self.stage_seconds: dict[str, float] = {}

    def read_photo(self, path: PhotoFile, highest: int | None = None) -> Reading:
        """Read a file. `highest` is the set's largest half: 6, 9, 12, 15, or None for any."""
        return self.load_and_read(path, highest)[1]

    def load_and_read(
        self, path: PhotoFile, highest: int | None = None, *, is_of_a_table: bool = False
    ) -> tuple[Photo, Reading]:
        """For a caller who also shows the picture, and would otherwise decode it again."""
        with self._turn(highest):
            examined = self.examine(path, first_look=FIRST_LOOK_AT_A_TABLE if is_of_a_table else FIRST_LOOK)
            return examined.photo, self.judge(examined, highest)

    def read_image(self, image: Image, highest: int | None = None, *, preview: bool = False) -> Reading:
        """Read a BGR array. A `preview` takes fewer second looks, for a live camera."""
        with self._turn(highest):
            return self.judge(self.examine(Photo.from_image(image), PREVIEW if preview else PHOTO), highest)

    def read_frame(self, image: Image, highest: int | None = None) -> Reading:
        """For the live referee: more thorough than a preview, and quicker than a photo."""
        with self._turn(highest):
            return self.judge(self.examine(Photo.from_image(image), FRAME), highest)

    def examine(self, source: PhotoFile | Photo, effort: Effort = PHOTO, first_look: int = FIRST_LOOK) -> Examined:
        """The first two stages. Training keeps their result, to judge it many times."""
        with self._stage("decode"):
            photo = source if isinstance(source, Photo) else load_photo(source, first_look)
        with self._stage("find"):
            look, half = self._finder.propose(pyramid := Pyramid(photo.image), effort)
        side, smallest = max(photo.image.shape), _smallest_half(look, half)
        may_be_larger = photo.reduction > 1 and side < LARGEST_LOOK / 2
        if not isinstance(source, Photo) and may_be_larger and smallest < _ENOUGH_HALF:
            with self._stage("decode"):
                larger = load_photo(source, min(LARGEST_LOOK, int(side * _ENOUGH_HALF / smallest)))
            if smallest <= _ENOUGH_HALF / 2:  # too small even to be found well
                return self.examine(larger, effort)
            photo, pyramid, look = larger, Pyramid(larger.image), look.enlarged(photo.reduction / larger.reduction)
        with self._stage("read"):
            return Examined(photo, pyramid, look, self._reader.read(pyramid, look, effort.views), effort)

    def judge(self, examined: Examined, highest: int | None) -> Reading:
        photo, pyramid, look, candidates = examined.photo, examined.pyramid, examined.look, examined.candidates
        with self._stage("judge"):
            scored = score(self._tile_score, candidates, look, highest)
            centres, halves = candidates.outlines.mean(1), half_size(candidates.outlines)
            present = select(self._choice_score, scored).above(self.thresholds["tile"])
            chosen = sorted(present, key=lambda index: (round(centres[index, 1] / halves[index]), centres[index, 0]))
            seen = [seen_tile(scored, index, present[index], pyramid, self.thresholds["sure"]) for index in chosen]
            tiles = with_postures([tile.moved(enlargement(photo.reduction)) for tile, _ in seen])
            doubts = [replace(doubt, tiles=(index,)) for index, (_, doubt) in enumerate(seen) if doubt]
            is_sure = {index: tile.sure for index, (tile, _) in zip(chosen, seen, strict=True)}
            places = Places(self._inspector, pyramid, look, scored, is_sure)
            cut_edges = {doubt.edge for doubt in doubts if doubt.kind is DoubtKind.CUT_OFF}
            for doubt in places.doubts(examined.effort.places, self.thresholds["place"], cut_edges):
                doubts.append(_enlarged(doubt, photo.reduction))
            doubts += set_doubts(tiles, highest) if tiles else [Doubt(DoubtKind.NO_TILES)]
            return Reading(photo.size, tiles, tuple(doubts))

    @contextmanager
    def _turn(self, highest: int | None) -> Iterator[None]:
        if highest is not None and highest not in SETS:
            raise ValueError(f"the set must be 6, 9, 12 or 15, not {highest!r}")
        with self._lock:
            self.stage_seconds = {}
            yield

    @contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.stage_seconds[name] = self.stage_seconds.get(name, 0) + time.perf_counter() - started


def _smallest_half(look: FinderPass, typical: float | None) -> float:
    """That which decides how many pixels are needed. With no tile in sight, they may be too small to show."""
    if typical is None:
        return _ENOUGH_HALF / 2
    return min(typical, _FAR_TILES * float(narrowest(look.outlines[look.heat > PLAIN_HEAT]).min(initial=np.inf)))


def _enlarged(doubt: Doubt, gain: float) -> Doubt:
    return replace(doubt, at=doubt.at and (doubt.at[0] * gain, doubt.at[1] * gain))


@cache
def shared_detector() -> Detector:
    return Detector()


def read_photo(path: str | os.PathLike[str], highest: int | None = None) -> Reading:
    """Read a file with one detector that the whole program shares."""
    return shared_detector().read_photo(path, highest)
