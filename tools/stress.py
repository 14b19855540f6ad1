"""python -m tools.stress PHOTOS [OUT]: spoils labelled photos in many ways, and counts what is then sure but wrong.

With OUT, each kind is also written to a folder there, with its own labels.json.
"""

import argparse
import json
import math
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.game import Rules
from companion.referee import check
from tools.spoilers import HARMLESS, HIDING, Canvas, Spoiler
from vision import Detector, Reading

Label = dict[str, Any]
_MOST_WRONG, _LEAST_SURE = 2 / 500, 0.7


def _moved(label: Label, canvas: Canvas) -> Label:
    matrix = canvas.moved
    return label | {
        "half": label["half"] * float(np.linalg.norm(matrix[0, :2])),
        "tiles": [tile | {"center": (matrix @ (*tile["center"], 1)).tolist()} for tile in label["tiles"]],
        "skip": [(matrix @ (*spot, 1)).tolist() for spot in label["skip"]] + canvas.unreadable,
    }


def _is_exact(reading: Reading, label: Label) -> bool:
    def is_read(truth: Label) -> bool:
        nearby = (tile for tile in reading.tiles if math.dist(tile.center, truth["center"]) < 0.6 * label["half"])
        return any(sorted(tile.pips) == sorted(truth["pips"]) for tile in nearby)

    return len(reading.tiles) == len(label["tiles"]) and all(map(is_read, label["tiles"])) and not label["skip"]


def _trial(
    detector: Detector, spoil: Spoiler, photos: dict[Path, tuple[Label, Reading]], out: Path, seed: int
) -> Counter[str]:
    out.mkdir(parents=True, exist_ok=True)
    counts, labels = Counter(wrong=0, accused=0), {}
    for number, (path, (label, clean)) in enumerate(photos.items()):
        rng = np.random.default_rng([seed, number, *spoil.__name__.encode()])
        canvas = Canvas(np.asarray(cv2.imread(str(path))), [tile.outline for tile in clean.tiles], label["half"], rng)
        try:
            spoil(canvas)
        except LookupError:
            continue
        cv2.imwrite(str(out / path.name), canvas.image, [cv2.IMWRITE_JPEG_QUALITY, 92])
        reading, labels[path.name] = detector.read_photo(out / path.name, label["set"]), _moved(label, canvas)
        is_wrong = reading.sure and not _is_exact(reading, labels[path.name])
        is_accused = (
            label.get("verdict") == "legal" and check(reading, Rules(highest=label["set"])).verdict == "illegal"
        )
        different = {tuple(sorted(tile["pips"])) for tile in label["tiles"]}
        is_clean = not label["skip"] and len(different) == len(label["tiles"])
        counts.update(photos=1, wrong=is_wrong, accused=is_accused, clean=is_clean, sure=is_clean and reading.sure)
        if is_wrong or is_accused:
            print(f"  {spoil.__name__}/{path.name}: {'sure but wrong' if is_wrong else 'a legal chain is accused'}")
    (out / "labels.json").write_text(json.dumps({"photos": labels}))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth photo")
    parser.add_argument("--only", nargs="+", metavar="KIND", choices=[spoil.__name__ for spoil in HARMLESS + HIDING])
    args = parser.parse_args()
    cv2.setNumThreads(1)
    detector, labels = Detector(), json.loads((args.photos / "labels.json").read_text())["photos"]
    names = [name for name, label in labels.items() if label["tiles"] and not name.startswith("flipped-")]
    names = names[:: args.every]
    photos = {args.photos / name: (labels[name], detector.read_photo(args.photos / name)) for name in names}
    total, harmless = Counter[str](), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        for spoil in (spoil for spoil in HARMLESS + HIDING if spoil.__name__ in (args.only or [spoil.__name__])):
            counts = _trial(detector, spoil, photos, (args.out or Path(scratch)) / spoil.__name__, args.seed)
            total.update(counts)
            harmless.update(counts if spoil in HARMLESS else {})
            sure = 100 * counts["sure"] / max(1, counts["clean"])
            print(f"{spoil.__name__}: photos={counts['photos']} sure={sure:.0f}% wrong={counts['wrong']}", flush=True)
    still_sure = harmless["sure"] / harmless["clean"] if harmless["clean"] else 1
    faults = f"sure_but_wrong={total['wrong']} accused={total['accused']}"
    print(f"photos={total['photos']} {faults} still_sure={still_sure:.1%}")
    sys.exit(total["wrong"] > _MOST_WRONG * total["photos"] or total["accused"] > 0 or still_sure < _LEAST_SURE)


if __name__ == "__main__":
    main()
