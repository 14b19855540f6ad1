"""python -m tools.stress PHOTOS [OUT]: spoils labelled photos in many ways, and counts what is then sure but wrong.

Each is given to the app as the photo of a hand, and is sure when the review asks nothing about it.
A tile under another is missed more often than the rest, and is left out of the last line's totals.
With OUT, each kind is also written to a folder there, with its own labels.json.
"""

import argparse
import json
import math
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.game import Rules, Tile
from companion.referee import check
from companion.table.count.count import Count
from tools.headless import Host
from tools.spoilers import HARMLESS, HIDING, Canvas, Spoiler, piled
from tools.trials.counting import as_jpeg, count_one_hand, new_match
from vision import Detector, Reading
from vision.known_set import KnownSet, samples_of

Label = dict[str, Any]
_MOST_WRONG, _MOST_WRONG_OF_PILES = 2 / 1000, 0.08
# The least share of the photos that stays sure: of all the harmless kinds together, and of each.
_LEAST_SURE_OF_ALL = 0.82
_LEAST_SURE = {
    "turned": 0.8, "shrunk": 0.83, "blurred": 0.77, "dimmed": 0.9, "recompressed": 0.8, "shadow": 0.77, "sheen": 0.85,
    "dice": 0.66, "card": 0.83,
}  # fmt: skip


@dataclass(frozen=True)
class _Original:
    path: Path
    label: Label
    reading: Reading

    @property
    def source(self) -> tuple[str, int]:
        return self.path.name.split("-")[0], self.label["set"]


def _moved(label: Label, canvas: Canvas) -> Label:
    matrix = canvas.moved
    return label | {
        "verdict": label.get("verdict") if canvas.has_the_same_line else None,
        "half": label["half"] * float(np.linalg.norm(matrix[0, :2])),
        "tiles": [tile | {"center": (matrix @ (*tile["center"], 1)).tolist()} for tile in label["tiles"]],
        "skip": [(matrix @ (*spot, 1)).tolist() for spot in label["skip"]] + canvas.unreadable,
    }


def _is_exact(count: Count, label: Label) -> bool:
    def is_read(truth: Label) -> bool:
        alike = (tile for tile in count.tiles if tile.tile == Tile(*truth["pips"]))
        return any(math.dist(np.mean(tile.corners, 0), truth["center"]) < 0.6 * label["half"] for tile in alike)

    return len(count.tiles) == len(label["tiles"]) and all(map(is_read, label["tiles"])) and not label["skip"]


def _known_without(one: _Original, originals: list[_Original]) -> KnownSet:
    others = (other.reading for other in originals if other.source == one.source and other is not one)
    return KnownSet().learn(half for other in others for tile in other.tiles if tile.sure for half in samples_of(tile))


def _judged(host: Host, photo: bytes, label: Label) -> Counter[str]:
    counting = count_one_hand(host, photo)
    is_sure, is_exact = not counting.questions, _is_exact(counting.count, label)
    is_clean = not label["skip"] and len({Tile(*tile["pips"]) for tile in label["tiles"]}) == len(label["tiles"])
    is_accused = label.get("verdict") == "legal" and (
        check(host.runtime.detector.read_photo(photo, label["set"]), counting.rules).verdict == "illegal"
    )
    is_trusted = is_clean and is_sure and is_exact
    return Counter(photos=1, wrong=is_sure and not is_exact, accused=is_accused, clean=is_clean, sure=is_trusted)


def _trial(
    hosts: dict[int, Host], spoil: Spoiler, originals: list[_Original], args: argparse.Namespace
) -> Counter[str]:
    counts, labels, kind = Counter(wrong=0, accused=0), {}, spoil.__name__
    for number, one in list(enumerate(originals))[:: args.every]:
        name, host = one.path.name, hosts[one.label["set"]]
        image, outlines = np.asarray(cv2.imread(str(one.path))), [tile.outline for tile in one.reading.tiles]
        canvas = Canvas(image, outlines, one.label["half"], np.random.default_rng([args.seed, number, *kind.encode()]))
        try:
            spoil(canvas)
        except LookupError:
            continue
        if args.known:
            host.table_of().notes.known_set = _known_without(one, originals).samples
        photo, labels[name] = as_jpeg(canvas.image, 92), _moved(one.label, canvas)
        counts.update(result := _judged(host, photo, labels[name]))
        if result["wrong"] or result["accused"]:
            print(f"  {kind}/{name}: {'sure but wrong' if result['wrong'] else 'a legal chain is accused'}")
        if args.out:
            (args.out / kind).mkdir(parents=True, exist_ok=True)
            (args.out / kind / name).write_bytes(photo)
            (args.out / kind / "labels.json").write_text(json.dumps({"photos": labels}))
    return counts


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth photo")
    parser.add_argument("--only", nargs="+", metavar="KIND", choices=[spoil.__name__ for spoil in HARMLESS + HIDING])
    parser.add_argument("--known", action="store_true", help="the match knows the set, from its source's other photos")
    return parser.parse_args()


def main() -> None:
    args = _arguments()
    cv2.setNumThreads(1)
    detector, labels = Detector(), json.loads((args.photos / "labels.json").read_text())["photos"]
    names = [name for name, label in labels.items() if label["tiles"] and not name.startswith("flipped-")]
    originals = [_Original(args.photos / name, labels[name], detector.read_photo(args.photos / name)) for name in names]
    total, harmless, piles, short = Counter[str](), Counter[str](), Counter[str](), []
    with ExitStack() as stack:
        sets = {one.label["set"] for one in originals}
        hosts = {highest: stack.enter_context(new_match(detector, Rules(highest=highest))) for highest in sets}
        for spoil in (spoil for spoil in HARMLESS + HIDING if spoil.__name__ in (args.only or [spoil.__name__])):
            kind, counts = spoil.__name__, _trial(hosts, spoil, originals, args)
            (piles if spoil is piled else total).update(counts)
            harmless.update(counts if spoil in HARMLESS else {})
            sure = counts["sure"] / max(1, counts["clean"])
            short += [kind] * (sure < _LEAST_SURE.get(kind, 0))
            print(f"{kind}: photos={counts['photos']} sure={sure:.0%} wrong={counts['wrong']}", flush=True)
    short += ["piled"] * (piles["wrong"] > _MOST_WRONG_OF_PILES * piles["photos"])
    short += ["still_sure"] * (harmless["sure"] < _LEAST_SURE_OF_ALL * harmless["clean"])
    faults = f"sure_but_wrong={total['wrong']} accused={total['accused']}"
    still_sure = [f"still_sure={harmless['sure'] / harmless['clean']:.1%}"] if harmless["clean"] else []
    print(f"photos={total['photos']} {faults}", *still_sure, *(["SHORT:", *short] if short else []))
    sys.exit(total["wrong"] > _MOST_WRONG * total["photos"] or total["accused"] > 0 or bool(short))


if __name__ == "__main__":
    main()
