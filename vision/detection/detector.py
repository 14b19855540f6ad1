"""The stages from a picture to a reading, in order."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from vision.arrays import Image
from vision.capture.photos import LARGEST_LOOK, Photo, PhotoFile, load_photo
from vision.detection.context import fillings, repairings, weigh_by_likeness
from vision.detection.doubts import missed_tiles, set_doubts, tile_flaw
from vision.detection.finder import Finder, Look, Proposal
from vision.detection.posture import judge_postures, with_postures
from vision.detection.pyramid import Pyramid
from vision.detection.reader import Candidate, Reader
from vision.detection.runtime import load_network, models_folder, read_manifest
from vision.detection.selection import select
from vision.geometry import half_size
from vision.reading import Doubt, DoubtKind, Reading, SeenTile, points

SETS = (6, 9, 12)
_OUTSIDE_SET_PRIOR = 0.02  # settles a doubtful half, and cannot overrule a clear one
_ENOUGH_HALF = 36  # pixels; below this a reduced JPEG is decoded again, larger


class Detector:
    """Holds the networks. One instance may be shared by threads, which then take turns."""

    def __init__(self, runtime: str | None = None, *, threads: int = 1, models: Path | None = None) -> None:
        folder = models or models_folder()
        calibration = read_manifest(folder)["calibration"]
        self._finder = Finder(load_network(folder, "finder", runtime, threads))
        self._reader = Reader(load_network(folder, "reader", runtime, threads), calibration["temperature"])
        self._posture = load_network(folder, "posture", runtime, threads)
        self._sure_above: float = calibration["sure_above"]
        # Two threads in one cv2.dnn net give wrong outputs, and no error.
        self._lock = threading.Lock()
        self.stage_seconds: dict[str, float] = {}

    def read_photo(self, path: PhotoFile, highest: int | None = None) -> Reading:
        """Read a file. `highest` is the set's largest half: 6, 9, 12, or None for any."""
        _check_set(highest)
        with self._lock:
            self.stage_seconds = {}
            with self._stage("decode"):
                photo = load_photo(path)
            look, half, pyramid = self._find(photo, True)
            if photo.reduction > 1 and (half or 0) < _ENOUGH_HALF and max(photo.image.shape) < LARGEST_LOOK / 2:
                with self._stage("decode"):
                    wanted = max(photo.image.shape) * _ENOUGH_HALF / (half or _ENOUGH_HALF / 2)
                    larger = load_photo(path, min(LARGEST_LOOK, int(wanted)))
                if half is None:
                    look, half, pyramid = self._find(larger, True)
                else:
                    gain = photo.reduction / larger.reduction
                    look, half, pyramid = _enlarged(look, gain), half * gain, Pyramid(larger.image)
                photo = larger
            return self._read(photo, pyramid, look, half, highest, True)

    def read_image(self, image: Image, highest: int | None = None, *, preview: bool = False) -> Reading:
        """Read a BGR array. A `preview` takes fewer second looks, for a live camera."""
        _check_set(highest)
        photo = Photo.from_image(image)
        with self._lock:
            self.stage_seconds = {}
            look, half, pyramid = self._find(photo, not preview)
            return self._read(photo, pyramid, look, half, highest, not preview)

    @contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.stage_seconds[name] = self.stage_seconds.get(name, 0) + time.perf_counter() - started

    def _find(self, photo: Photo, is_thorough: bool) -> tuple[Look, float | None, Pyramid]:
        with self._stage("find"):
            pyramid = Pyramid(photo.image)
            return (*self._finder.find(pyramid, is_thorough), pyramid)

    def _read(
        self, photo: Photo, pyramid: Pyramid, look: Look, half: float | None, highest: int | None, is_thorough: bool
    ) -> Reading:
        with self._stage("read"):
            candidates = self._reader.read(pyramid, look.proposals, 4 if is_thorough else 2)
            weigh_by_likeness(candidates, look)
            for _ in range(2 * is_thorough):
                if others := repairings(candidates, look):
                    candidates += self._reader.read(pyramid, others, 3)
                    weigh_by_likeness(candidates, look)
            selection = select(candidates)
            if others := fillings(selection.chosen, look) if is_thorough else []:
                candidates += self._reader.read(pyramid, others, 3)
                weigh_by_likeness(candidates, look)
                selection = select(candidates)
        with self._stage("judge"):
            judge_postures(self._posture, pyramid, selection.chosen)
            ordered = sorted(zip(selection.chosen, selection.rivals, strict=True), key=lambda pair: _place(pair[0]))
            tiles, doubts = [], []
            for index, (candidate, rivals) in enumerate(ordered):
                tile = _seen(candidate, highest, photo.reduction)
                doubt = tile_flaw(candidate, rivals, photo.image, index)
                if not doubt and tile.confidence < self._sure_above:
                    doubt = Doubt(DoubtKind.UNCLEAR, (index,))
                tiles.append(replace(tile, sure=not doubt))
                doubts += [doubt] if doubt else []
            if selection.chosen:
                half = float(np.median(half_size(np.array([one.outline for one in selection.chosen]))))
            for doubt in missed_tiles(look, selection.chosen, selection.faint, photo.image, half) if half else ():
                x, y = np.multiply(doubt.at or (0, 0), photo.reduction).tolist()
                doubts.append(replace(doubt, at=(x, y)))
            doubts += set_doubts(tiles, highest) if tiles else [Doubt(DoubtKind.NO_TILES)]
            return Reading(photo.size, with_postures(tiles), tuple(doubts))


@cache
def shared_detector() -> Detector:
    return Detector()


def read_photo(path: str | os.PathLike[str], highest: int | None = None) -> Reading:
    """Read a file with one detector that the whole program shares."""
    return shared_detector().read_photo(path, highest)


def _check_set(highest: int | None) -> None:
    if highest is not None and highest not in SETS:
        raise ValueError(f"the set must be 6, 9 or 12, not {highest!r}")


def _place(candidate: Candidate) -> tuple[int, float]:
    x, y = candidate.outline.mean(0)
    return round(y / float(half_size(candidate.outline))), x


def _enlarged(look: Look, gain: float) -> Look:
    shift = (gain - 1) / 2
    proposals = [Proposal(found.outline * gain + shift, found.heat, found.standing) for found in look.proposals]
    return Look(proposals, look.face, np.array([[gain, 0, shift], [0, gain, shift], [0, 0, 1]]) @ look.cell_to_picture)


def _seen(candidate: Candidate, highest: int | None, reduction: float) -> SeenTile:
    chances = candidate.chances
    weighed = chances.copy()
    if highest is not None:
        weighed[:, highest + 1 :] *= _OUTSIDE_SET_PRIOR
    first, second = weighed.argmax(1).tolist()
    # A half that looked more like a value outside the set is settled, but never sure.
    halves = np.minimum(weighed.max(1) / weighed.sum(1), chances[(0, 1), (first, second)] * 2).tolist()
    return SeenTile(
        pips=(first, second),
        corners=points((candidate.outline + 0.5) * reduction - 0.5),
        confidence=halves[0] * halves[1] * candidate.presence,
        standing=candidate.standing,
        chances=weighed / weighed.sum(1, keepdims=True),
    )
