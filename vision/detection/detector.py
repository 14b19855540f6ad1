"""The stages from a picture to a reading, in order."""

import math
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
from vision.detection.candidate import Candidate, usual_half
from vision.detection.context import fillings, repairings, trimmings, worth_reading
from vision.detection.counter import Counter
from vision.detection.doubts import rival_of, set_doubts, tile_flaw, without_needless_repeats
from vision.detection.effort import FRAME, PHOTO, PREVIEW, Effort
from vision.detection.finder import Finder, Look, Proposal
from vision.detection.glare import glare_doubts
from vision.detection.likeness import vouch_for, weigh_by_likeness
from vision.detection.missed import is_hidden_tile, missed_tiles
from vision.detection.posture import as_from_above, judge_postures, with_postures
from vision.detection.pyramid import Pyramid
from vision.detection.reader import Reader
from vision.detection.remnants import around_remnants, find_remnants
from vision.detection.runtime import load_network, models_folder, read_manifest
from vision.detection.second_look import second_look
from vision.detection.selection import Selection, select, with_faint
from vision.detection.tensors import colours_of, faces_of
from vision.reading import Doubt, DoubtKind, Reading, SeenTile, points

SETS = (6, 9, 12, 15)
_USUAL_HIGHEST = 12  # with no set named, a larger half must be clear
_UNUSUAL_PRIOR = 0.2
_UNDER_GLARE = 0.1  # the least chance that a half under glare has another value than it seems to
_OUTSIDE_SET_PRIOR = 0.02  # settles a doubtful half, and cannot overrule a clear one
_ENOUGH_HALF = 36  # pixels; below this a reduced JPEG is decoded again, larger


class Detector:
    """Holds the networks. One instance may be shared by threads, which then take turns."""

    def __init__(self, runtime: str | None = None, *, threads: int = 1, models: Path | None = None) -> None:
        folder = models or models_folder()
        calibration = read_manifest(folder)["calibration"]
        self._finder = Finder(load_network(folder, "finder", runtime, threads))
        self._reader = Reader(load_network(folder, "reader", runtime, threads))
        self._counter = Counter(load_network(folder, "counter", runtime, threads), calibration["temperature"])
        self._posture = load_network(folder, "posture", runtime, threads)
        self._sure_above: float = calibration["sure_above"]
        # Two threads in one cv2.dnn net give wrong outputs, and no error.
        self._lock = threading.Lock()
        self.stage_seconds: dict[str, float] = {}

    def read_photo(self, path: PhotoFile, highest: int | None = None) -> Reading:
        """Read a file. `highest` is the set's largest half: 6, 9, 12, 15, or None for any."""
        return self.load_and_read(path, highest)[1]

    def load_and_read(self, path: PhotoFile, highest: int | None = None) -> tuple[Photo, Reading]:
        """For a caller who also shows the picture, and would otherwise decode it again."""
        _check_set(highest)
        with self._lock:
            self.stage_seconds = {}
            with self._stage("decode"):
                photo = load_photo(path)
            look, half, pyramid = self._find(photo, PHOTO)
            if photo.reduction > 1 and (half or 0) < _ENOUGH_HALF and max(photo.image.shape) < LARGEST_LOOK / 2:
                with self._stage("decode"):
                    wanted = max(photo.image.shape) * _ENOUGH_HALF / (half or _ENOUGH_HALF / 2)
                    larger = load_photo(path, min(LARGEST_LOOK, int(wanted)))
                if half is None or half < _ENOUGH_HALF / 2:  # too small even to be found well
                    look, half, pyramid = self._find(larger, PHOTO)
                else:
                    gain = photo.reduction / larger.reduction
                    look, half, pyramid = _enlarged(look, gain), half * gain, Pyramid(larger.image)
                photo = larger
            return photo, self._read(photo, pyramid, look, half, highest, PHOTO)

    def read_image(self, image: Image, highest: int | None = None, *, preview: bool = False) -> Reading:
        """Read a BGR array. A `preview` takes fewer second looks, for a live camera."""
        return self._read_array(image, highest, PREVIEW if preview else PHOTO)

    def read_frame(self, image: Image, highest: int | None = None) -> Reading:
        """For the live referee, which looks down on the table. Its effort is between a preview's and a photo's."""
        return self._read_array(image, highest, FRAME)

    def _read_array(self, image: Image, highest: int | None, effort: Effort) -> Reading:
        _check_set(highest)
        photo = Photo.from_image(image)
        with self._lock:
            self.stage_seconds = {}
            look, half, pyramid = self._find(photo, effort)
            return self._read(photo, pyramid, look, half, highest, effort)

    @contextmanager
    def _stage(self, name: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.stage_seconds[name] = self.stage_seconds.get(name, 0) + time.perf_counter() - started

    def _find(self, photo: Photo, effort: Effort) -> tuple[Look, float | None, Pyramid]:
        with self._stage("find"):
            pyramid = Pyramid(photo.image)
            find = self._finder.find_in_frame if effort.keeps_size else self._finder.find
            return (*find(pyramid, effort is not PREVIEW), pyramid)

    def _examine(self, pyramid: Pyramid, proposals: list[Proposal], views: int) -> list[Candidate]:
        candidates = self._reader.read(pyramid, proposals, views)
        self._counter.count(pyramid, candidates, views)
        return candidates

    def _choose(self, pyramid: Pyramid, look: Look, half: float | None, effort: Effort) -> tuple[Look, Selection]:
        candidates: list[Candidate] = []

        def add(proposals: list[Proposal], views: int = 3) -> Selection:
            candidates.extend(self._examine(pyramid, proposals, views))
            weigh_by_likeness(candidates, look)
            return select(candidates)

        selection = add(worth_reading(look.proposals, look, effort.least_heat), effort.views)
        if effort.least_suspect is None or half is None:
            return look, selection
        for _ in range(2):
            if others := repairings(candidates, look):
                selection = add(others)
        look, others = second_look(self._finder, pyramid, look, selection.chosen, half, effort.least_suspect)
        if others := worth_reading(others, look, effort.least_heat):
            selection = add(others)
        others = fillings(selection.chosen, look) + trimmings(selection.chosen, selection.rivals)
        selection = add(others) if others else selection
        if effort is PHOTO:
            selection = replace(selection, remnants=find_remnants(pyramid, selection.chosen))
        if others := around_remnants(selection.remnants, selection.chosen):
            hidden = [one for one in self._examine(pyramid, others, 3) if is_hidden_tile(one, half)]
            selection = with_faint(selection, hidden)
        return look, selection

    def _read(
        self, photo: Photo, pyramid: Pyramid, look: Look, half: float | None, highest: int | None, effort: Effort
    ) -> Reading:
        with self._stage("read"):
            look, selection = self._choose(pyramid, look, half, effort)
        with self._stage("judge"):
            vouch_for(selection.chosen, selection.rivals)
            judge_postures(self._posture, pyramid, selection.chosen)
            ordered = sorted(zip(selection.chosen, selection.rivals, strict=True), key=lambda pair: _place(pair[0]))
            tiles, doubts = [], []
            for index, (candidate, rivals) in enumerate(ordered):
                tile = _seen(candidate, highest, photo.reduction)
                doubt = tile_flaw(candidate, rivals, photo.image, index)
                if not doubt and tile.confidence < self._sure_above:
                    doubt = Doubt(DoubtKind.UNCLEAR, (index,))
                tiles.append(replace(tile, sure=not doubt, rival=rival_of(tile, candidate) if doubt else None))
                doubts += [doubt] if doubt else []
            if selection.chosen:
                half = usual_half(selection.chosen)
            for doubt in _unread_places(look, selection, pyramid, photo.image, half) if half else ():
                x, y = np.multiply(doubt.at or (0, 0), photo.reduction).tolist()
                doubts.append(replace(doubt, at=(x, y)))
            tiles = without_needless_repeats(tiles)
            doubts += set_doubts(tiles, highest) if tiles else [Doubt(DoubtKind.NO_TILES)]
            postured = with_postures(as_from_above(tiles) if effort is FRAME else tiles)
            return Reading(photo.size, postured, tuple(doubts))


@cache
def shared_detector() -> Detector:
    return Detector()


def read_photo(path: str | os.PathLike[str], highest: int | None = None) -> Reading:
    """Read a file with one detector that the whole program shares."""
    return shared_detector().read_photo(path, highest)


def _check_set(highest: int | None) -> None:
    if highest is not None and highest not in SETS:
        raise ValueError(f"the set must be 6, 9, 12 or 15, not {highest!r}")


def _unread_places(look: Look, selection: Selection, pyramid: Pyramid, image: Image, half: float) -> list[Doubt]:
    """Each place once, and by its cause where that is known."""
    glares = list(glare_doubts(pyramid, [one.outline for one in selection.chosen], half))
    missed = missed_tiles(look, selection, image, half)
    spots = [doubt.at for doubt in glares if doubt.at]
    return glares + [doubt for doubt in missed if all(math.dist(doubt.at or spot, spot) > 1.5 * half for spot in spots)]


def _place(candidate: Candidate) -> tuple[int, float]:
    x, y = candidate.centre
    return round(y / candidate.half), x


def _enlarged(look: Look, gain: float) -> Look:
    shift = (gain - 1) / 2
    proposals = [Proposal(found.outline * gain + shift, found.heat, found.standing) for found in look.proposals]
    enlargement = np.array([[gain, 0, shift], [0, gain, shift], [0, 0, 1]])
    return replace(look, proposals=proposals, cell_to_picture=enlargement @ look.cell_to_picture)


def _seen(candidate: Candidate, highest: int | None, reduction: float) -> SeenTile:
    # What is no known face, or lies under glare, may be any value.
    chances = candidate.chances * (1 - _UNDER_GLARE * candidate.glared)[:, None]
    chances += (1 - chances.sum(1, keepdims=True)).clip(0) / chances.shape[1]
    weighed = chances.copy()
    weighed[:, (highest or _USUAL_HIGHEST) + 1 :] *= _OUTSIDE_SET_PRIOR if highest else _UNUSUAL_PRIOR
    weighed /= weighed.sum(1, keepdims=True)
    first, second = weighed.argmax(1).tolist()
    # A half that looked more like a value outside the set is settled, but never sure.
    halves = np.minimum(weighed.max(1), chances[(0, 1), (first, second)] * 2).tolist()
    return SeenTile(
        pips=(first, second),
        corners=points((candidate.outline + 0.5) * reduction - 0.5),
        confidence=halves[0] * halves[1] * candidate.presence,
        standing=candidate.standing,
        chances=weighed,
        colours=colours_of(faces_of(candidate.crop[None]))[0],
    )
