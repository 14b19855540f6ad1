"""python -m tools.stress PHOTOS [OUT]: spoils labelled photos in many ways, and counts what is then sure but wrong.

Each is given to the app as the photo of a hand, and is sure when the review asks nothing about it.
A tile under another is missed more often than the rest, and is left out of the last line's totals.
A kind that could be tried on no photo fails the run.
With OUT, each kind is also written to a folder there, with its own labels.json.
"""

import argparse
import json
import math
import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.game import Rules, Tile
from companion.referee import check
from companion.table.change import TableChange
from companion.table.count.count import Count
from tools.headless import Host
from tools.labelled import SAME_TILE, Label, is_clean, originals_in, source_of
from tools.spoilers import HARMLESS, HIDING, Canvas, Spoiler, piled
from tools.trials.counting import as_jpeg, count_one_hand, new_match
from vision import Detector, Reading
from vision.known_set import KnownSet, samples_of

# Numbers of photos: all; those that were wrong, or accused; the clean ones; and those of them that were exact and sure.
Tally = Counter[str]

_SPOILERS = {spoil.__name__: spoil for spoil in HARMLESS + HIDING}
_JPEG_QUALITY = 92
# The greatest share of the photos that may be sure but wrong.
_MOST_WRONG = 2 / 1000
_MOST_WRONG_OF_PILES = 0.08
# The least share of the photos that stays sure: of all the harmless kinds together, and of each.
_LEAST_SURE_OF_ALL = 0.82
_LEAST_SURE = {
    "turned": 0.8, "shrunk": 0.83, "blurred": 0.77, "dimmed": 0.9, "recompressed": 0.8, "shadow": 0.77, "sheen": 0.85,
    "dice": 0.66, "card": 0.83,
}  # fmt: skip


@dataclass(frozen=True)
class _Original:
    """A photo before it is spoiled. Its reading says where the spoilers find its tiles."""

    path: Path
    label: Label
    reading: Reading

    @property
    def source(self) -> tuple[str, int]:
        return source_of(self.path.name), self.label["set"]


def _label_after(label: Label, canvas: Canvas) -> Label:
    """The label of the spoiled photo."""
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
        return any(math.dist(np.mean(tile.corners, 0), truth["center"]) < SAME_TILE * label["half"] for tile in alike)

    return len(count.tiles) == len(label["tiles"]) and all(map(is_read, label["tiles"])) and not label["skip"]


def _known_without(original: _Original, originals: list[_Original]) -> KnownSet:
    """The set as the other photos of the same source show it."""
    others = [other for other in originals if other.source == original.source and other is not original]
    sure_tiles = [tile for other in others for tile in other.reading.tiles if tile.sure]
    return KnownSet().learn(half for tile in sure_tiles for half in samples_of(tile))


def _teach(host: Host, known: KnownSet) -> None:
    def teach(change: TableChange) -> None:
        change.notes = replace(change.notes, known_set=known.samples)

    host.table_of().edit(teach)


def _judged(host: Host, photo: bytes, label: Label) -> Tally:
    counting = count_one_hand(host, photo)
    is_sure = not counting.questions
    is_exact = _is_exact(counting.count, label)
    is_accused = False
    if label.get("verdict") == "legal":
        reading = host.runtime.detector.read_photo(photo, label["set"])
        is_accused = check(reading, counting.rules).verdict == "illegal"
    return Counter(
        photos=1,
        wrong=is_sure and not is_exact,
        accused=is_accused,
        clean=is_clean(label),
        sure=is_clean(label) and is_sure and is_exact,
    )


def _spoiled(original: _Original, spoil: Spoiler, seed: list[int]) -> Canvas | None:
    """The photo spoiled, or None if it has no room for that."""
    image = np.asarray(cv2.imread(str(original.path)))
    outlines = [tile.outline for tile in original.reading.tiles]
    canvas = Canvas(image, outlines, original.label["half"], np.random.default_rng(seed))
    try:
        spoil(canvas)
    except LookupError:
        return None
    return canvas


def _trial(hosts: dict[int, Host], kind: str, originals: list[_Original], args: argparse.Namespace) -> Tally:
    """Tries one kind of spoiling on the photos, and prints each fault."""
    tally = Tally()
    labels = {}
    for number, original in list(enumerate(originals))[:: args.every]:
        canvas = _spoiled(original, _SPOILERS[kind], [args.seed, number, *kind.encode()])
        if canvas is None:
            continue
        name = original.path.name
        host = hosts[original.label["set"]]
        if args.known:
            _teach(host, _known_without(original, originals))
        photo = as_jpeg(canvas.image, _JPEG_QUALITY)
        labels[name] = _label_after(original.label, canvas)
        result = _judged(host, photo, labels[name])
        tally.update({key: int(count) for key, count in result.items()})
        if result["wrong"]:
            print(f"  {kind}/{name}: sure but wrong")
        if result["accused"]:
            print(f"  {kind}/{name}: a legal chain is accused")
        if args.out:
            (args.out / kind).mkdir(parents=True, exist_ok=True)
            (args.out / kind / name).write_bytes(photo)
            (args.out / kind / "labels.json").write_text(json.dumps({"photos": labels}))
    return tally


def _but_for_piles(tallies: dict[str, Tally]) -> Tally:
    return sum((tally for kind, tally in tallies.items() if _SPOILERS[kind] is not piled), Tally())


def _harmless(tallies: dict[str, Tally]) -> Tally:
    return sum((tally for kind, tally in tallies.items() if _SPOILERS[kind] in HARMLESS), Tally())


def shortfalls(tallies: dict[str, Tally]) -> list[str]:
    """The limits that these tallies, by kind, do not meet. A kind that measured nothing meets none."""
    short = []
    for kind, tally in tallies.items():
        has_a_floor = kind in _LEAST_SURE
        if not tally["photos"] or (has_a_floor and not tally["clean"]):
            short.append(f"{kind} (nothing was measured)")
        elif has_a_floor and tally["sure"] / tally["clean"] < _LEAST_SURE[kind]:
            short.append(kind)
    piles = tallies.get(piled.__name__, Tally())
    if piles["wrong"] > _MOST_WRONG_OF_PILES * piles["photos"]:
        short.append(piled.__name__)
    harmless = _harmless(tallies)
    if harmless["sure"] < _LEAST_SURE_OF_ALL * harmless["clean"]:
        short.append("still_sure")
    total = _but_for_piles(tallies)
    if total["wrong"] > _MOST_WRONG * total["photos"]:
        short.append("sure_but_wrong")
    if total["accused"]:
        short.append("accused")
    return short


def _share_sure(tally: Tally) -> str:
    return f"{tally['sure'] / tally['clean']:.1%}" if tally["clean"] else "none"


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth photo")
    parser.add_argument("--only", nargs="+", metavar="KIND", choices=list(_SPOILERS), default=list(_SPOILERS))
    parser.add_argument("--known", action="store_true", help="the match knows the set, from its source's other photos")
    args = parser.parse_args()
    if args.every < 1:
        parser.error("--every must be at least 1")
    return args


def main() -> None:
    args = _arguments()
    labels = {name: label for name, label in originals_in(args.photos).items() if label["tiles"]}
    if not labels:
        sys.exit(f"Nothing was measured: {args.photos} has no labelled photo of tiles.")
    cv2.setNumThreads(1)
    detector = Detector()
    originals = []
    for name, label in labels.items():
        originals.append(_Original(args.photos / name, label, detector.read_photo(args.photos / name)))
    tallies = {}
    with ExitStack() as stack:
        sets = {label["set"] for label in labels.values()}
        hosts = {highest: stack.enter_context(new_match(detector, Rules(highest=highest))) for highest in sets}
        for kind in args.only:
            tally = tallies[kind] = _trial(hosts, kind, originals, args)
            print(f"{kind}: photos={tally['photos']} sure={_share_sure(tally)} wrong={tally['wrong']}", flush=True)
    total = _but_for_piles(tallies)
    faults = f"sure_but_wrong={total['wrong']} accused={total['accused']}"
    print(f"photos={total['photos']} {faults} still_sure={_share_sure(_harmless(tallies))}")
    short = shortfalls(tallies)
    if short:
        sys.exit(f"SHORT: {', '.join(short)}")


if __name__ == "__main__":
    main()
