"""python -m tools.thresholds FOLDER...: chooses the reader's three thresholds on labelled photos.

It also scores each source of photos with thresholds that were chosen on the other sources alone. A photo's source is
its name up to the first hyphen. Clean photos alone would ask for thresholds that let a hidden tile pass, so give
--spoiled the folders that tools.stress writes.
"""

import argparse
import itertools
import json
import math
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tools.labelled import SAME_TILE, Label, is_clean, originals_in, source_of
from vision import Detector, Reading

# Each runs from the most careful value, which wins a tie.
_CHOICES = {"tile": (0.4, 0.5), "sure": (0.9, 0.85, 0.8, 0.75), "place": (0.3, 0.4, 0.5, 0.6)}
_SETTINGS = [dict(zip(_CHOICES, values, strict=True)) for values in itertools.product(*_CHOICES.values())]
_COSTS = {"sure_but_wrong": 20, "phantoms": 1, "missed": 1, "doubted": 1}
_SPOILED_COSTS = {"sure_but_wrong": 2}  # a doubt is in order there, and such photos are far rarer in play
_ON_AN_UNREADABLE_TILE = 1.1  # halves from its middle, within which a tile that was read is no phantom


@dataclass(frozen=True)
class _Tried:
    """One photo, with a tally and a cost for each of the settings."""

    source: str
    grade: str
    tallies: list[Counter[str]]
    costs: list[int]


def _tally(reading: Reading, label: Label) -> Counter[str]:
    """Compares one reading with its label."""
    unpaired = list(label["tiles"])
    right = phantoms = 0
    for tile in reading.tiles:
        truth = min(unpaired, key=lambda truth: math.dist(tile.center, truth["center"]), default=None)
        if truth and math.dist(tile.center, truth["center"]) < SAME_TILE * label["half"]:
            unpaired.remove(truth)
            if sorted(tile.pips) == sorted(truth["pips"]):
                right += 1
        elif all(math.dist(tile.center, spot) > _ON_AN_UNREADABLE_TILE * label["half"] for spot in label["skip"]):
            phantoms += 1
    tiles = len(label["tiles"])
    is_exact = right == tiles and not phantoms
    is_whole = tiles > 0 and not label["skip"]
    return Counter(
        photos=1,
        tiles=tiles,
        missed=tiles - right,
        phantoms=phantoms,
        exact=is_exact,
        clean=is_clean(label),
        doubted=is_clean(label) and not (is_exact and reading.sure),
        sure_but_wrong=reading.sure and not (is_exact and is_whole),
    )


def _tried(detector: Detector, photo: Path, label: Label, is_spoiled: bool) -> _Tried:
    examined = detector.examine(photo)
    prices = _SPOILED_COSTS if is_spoiled else _COSTS
    tallies = []
    costs = []
    for thresholds in _SETTINGS:
        detector.thresholds = thresholds
        tally = _tally(detector.judge(examined, label["set"]), label)
        tallies.append(tally)
        costs.append(sum(tally[fault] * price for fault, price in prices.items()))
    grade = "spoiled" if is_spoiled else f"{photo.parent.name}, {label['grade']}"
    return _Tried(source_of(photo.name), grade, tallies, costs)


def _cheapest(photos: list[_Tried]) -> int:
    """The index of the setting that costs least on these photos."""
    return int(np.sum([photo.costs for photo in photos], axis=0).argmin())


def _with_each_source_left_out(photos: list[_Tried]) -> dict[str, Counter[str]]:
    """The tallies by grade, each photo's under the setting that is cheapest on the other sources."""
    sources = {photo.source for photo in photos}
    setting_for = {source: _cheapest([photo for photo in photos if photo.source != source]) for source in sources}
    totals = defaultdict[str, Counter[str]](Counter)
    for photo in photos:
        totals[photo.grade].update(photo.tallies[setting_for[photo.source]])
    return totals


def _figures(total: Counter[str]) -> str:
    tiles_right = f"{1 - total['missed'] / total['tiles']:.1%}" if total["tiles"] else "none"
    shares = f"tiles_right={tiles_right} exact={total['exact'] / total['photos']:.1%}"
    sure = f"exact_and_sure={total['clean'] - total['doubted']:d}/{total['clean']:d}"
    faults = f"phantoms={total['phantoms']} sure_but_wrong={total['sure_but_wrong']:d}"
    return f"photos={total['photos']} {shares} {sure} {faults}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--spoiled", type=Path, nargs="+", default=[])
    args = parser.parse_args()
    labels_by_folder = {folder: originals_in(folder) for folder in args.folders + args.spoiled}
    for folder, labels in labels_by_folder.items():
        if not any(label["tiles"] for label in labels.values()):
            sys.exit(f"Nothing was measured: {folder} has no labelled photo of tiles.")
    sources = {source_of(name) for labels in labels_by_folder.values() for name in labels}
    if len(sources) < 2:
        sys.exit("Nothing was measured: with the photos' only source left out, none is left to choose thresholds on.")
    cv2.setNumThreads(1)
    detector = Detector()
    photos = []
    for folder, labels in labels_by_folder.items():
        photos += [_tried(detector, folder / name, label, folder in args.spoiled) for name, label in labels.items()]
    for grade, total in _with_each_source_left_out(photos).items():
        print(f"{grade}: {_figures(total)}")
    print("On all sources:", json.dumps(_SETTINGS[_cheapest(photos)]))


if __name__ == "__main__":
    main()
