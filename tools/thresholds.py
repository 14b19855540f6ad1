"""python -m tools.thresholds FOLDER...: chooses the reader's three thresholds on labelled photos.

It also scores each source of photos with thresholds that were chosen on the other sources alone. A photo's source is
its name up to the first hyphen. Clean photos alone would ask for thresholds that let a hidden tile pass, so give
--spoiled the folders that tools.stress writes.
"""

import argparse
import itertools
import json
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision import Detector, Reading

Label = dict[str, Any]
# Each runs from the most careful value, which wins a tie.
_CHOICES = {"tile": (0.4, 0.5), "sure": (0.9, 0.85, 0.8, 0.75), "place": (0.3, 0.4, 0.5, 0.6)}
_COSTS = {"sure_but_wrong": 20, "phantoms": 1, "missed": 1, "doubted": 1}
_SPOILED_COSTS = {"sure_but_wrong": 2}  # a doubt is in order there, and such photos are far rarer in play


@dataclass(frozen=True)
class _Tried:
    """One photo, under each setting."""

    source: str
    grade: str
    tallies: list[Counter[str]]
    costs: list[int]


def tally(reading: Reading, label: Label) -> Counter[str]:
    unpaired, right, phantoms = list(label["tiles"]), 0, 0
    for tile in reading.tiles:
        truth = min(unpaired, key=lambda truth: math.dist(tile.center, truth["center"]), default=None)
        if truth and math.dist(tile.center, truth["center"]) < 0.6 * label["half"]:
            unpaired.remove(truth)
            right += sorted(tile.pips) == sorted(truth["pips"])
        else:
            phantoms += all(math.dist(tile.center, spot) > 1.1 * label["half"] for spot in label["skip"])
    tiles = len(label["tiles"])
    is_exact, is_whole = right == tiles and not phantoms, bool(tiles) and not label["skip"]
    is_clean = is_whole and len({tuple(sorted(truth["pips"])) for truth in label["tiles"]}) == tiles
    return Counter(
        photos=1, tiles=tiles, missed=tiles - right, phantoms=phantoms, exact=is_exact, clean=is_clean,
        doubted=is_clean and not (is_exact and reading.sure),
        sure_but_wrong=reading.sure and not (is_exact and is_whole),
    )  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--spoiled", type=Path, nargs="+", default=[])
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector = Detector()
    settings = [dict(zip(_CHOICES, values, strict=True)) for values in itertools.product(*_CHOICES.values())]
    photos = []
    for folder in args.folders + args.spoiled:
        prices = _SPOILED_COSTS if folder in args.spoiled else _COSTS
        for name, label in json.loads((folder / "labels.json").read_text())["photos"].items():
            if not name.startswith("flipped-"):
                examined, tallies = detector.examine(folder / name), []
                for detector.thresholds in settings:
                    tallies.append(tally(detector.judge(examined, label["set"]), label))
                costs = [sum(one[key] * price for key, price in prices.items()) for one in tallies]
                grade = "spoiled" if folder in args.spoiled else f"{folder.name}, {label['grade']}"
                photos.append(_Tried(name.split("-")[0], grade, tallies, costs))

    def best(without: str) -> int:
        return int(np.sum([photo.costs for photo in photos if photo.source != without], axis=0).argmin())

    chosen, totals = {photo.source: best(photo.source) for photo in photos}, defaultdict[str, Counter[str]](Counter)
    for photo in photos:
        totals[photo.grade].update(photo.tallies[chosen[photo.source]])
    for grade, n in totals.items():
        shares = f"tiles_right={1 - n['missed'] / n['tiles']:.1%} exact={n['exact'] / n['photos']:.1%}"
        faults = f"phantoms={n['phantoms']} sure_but_wrong={n['sure_but_wrong']}"
        print(
            f"{grade}: photos={n['photos']} {shares} exact_and_sure={n['clean'] - n['doubted']}/{n['clean']} {faults}"
        )
    print("On all sources:", json.dumps(settings[best("")]))


if __name__ == "__main__":
    main()
