"""python -m tools.thresholds FOLDER...: chooses the reader's three thresholds on labelled photos.

It also scores each source of photos with thresholds that were chosen on the other sources alone. A photo's source is
its name up to the first hyphen.
"""

import argparse
import itertools
import json
import math
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import cv2

from vision import Detector, Reading

Label = dict[str, Any]
# Each runs from the most careful value, which wins a tie.
_CHOICES = {"tile": (0.3, 0.4, 0.5), "sure": (0.97, 0.95, 0.93, 0.9, 0.85), "place": (0.3, 0.4, 0.5, 0.6, 0.7)}
_COSTS = {"sure_but_wrong": 20, "phantoms": 1, "missed": 1, "doubted": 1}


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
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector = Detector()
    settings = [dict(zip(_CHOICES, values, strict=True)) for values in itertools.product(*_CHOICES.values())]
    photos = []  # each one's source, its grade, and its tally under each setting
    for folder in args.folders:
        for name, label in json.loads((folder / "labels.json").read_text())["photos"].items():
            if not name.startswith("flipped-"):
                examined, tallies = detector.examine(folder / name), []
                for detector.thresholds in settings:
                    tallies.append(tally(detector.judge(*examined, label["set"]), label))
                photos.append((name.split("-")[0], f"{folder.name}, {label['grade']}", tallies))

    def best(without: str) -> int:
        others = [tallies for source, _, tallies in photos if source != without]
        costs = [
            sum(one[key] * _COSTS[key] for one in tallies for key in _COSTS) for tallies in zip(*others, strict=True)
        ]
        return costs.index(min(costs))

    chosen, totals = {source: best(source) for source, _, _ in photos}, defaultdict[str, Counter[str]](Counter)
    for source, grade, tallies in photos:
        totals[grade].update(tallies[chosen[source]])
    for grade, n in totals.items():
        shares = f"tiles_right={1 - n['missed'] / n['tiles']:.1%} exact={n['exact'] / n['photos']:.1%}"
        faults = f"phantoms={n['phantoms']} sure_but_wrong={n['sure_but_wrong']}"
        print(
            f"{grade}: photos={n['photos']} {shares} exact_and_sure={n['clean'] - n['doubted']}/{n['clean']} {faults}"
        )
    print("On all sources:", json.dumps(settings[best("")]))


if __name__ == "__main__":
    main()
