"""python -m tools.stress PHOTOS OUT: writes labelled photos again turned, shrunk, dimmed, blurred and recompressed.

Each folder under OUT has its own labels.json, to be scored like the original one.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.arrays import Floats, Image

Change = Callable[[Image, float], tuple[Image, Floats]]  # picture and a half's size -> picture and where points go
_SAME = np.eye(2, 3)


def turned(image: Image, _half: float) -> tuple[Image, Floats]:
    return cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE), np.array([[0, -1, len(image) - 1], [1, 0, 0]])


def shrunk(image: Image, half: float) -> tuple[Image, Floats]:
    scale = max(0.3, min(0.8, 30 / half))
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), _SAME * scale


def dimmed(image: Image, _half: float) -> tuple[Image, Floats]:
    noise = np.random.default_rng(0).normal(0, 3, image.shape)
    return np.clip(image * (0.24, 0.3, 0.36) + noise, 0, 255).astype(np.uint8), _SAME


def blurred(image: Image, half: float) -> tuple[Image, Floats]:
    return cv2.GaussianBlur(image, (0, 0), half * 0.03), _SAME


def recompressed(image: Image, _half: float) -> tuple[Image, Floats]:
    jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 20])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), _SAME


def _moved(label: dict[str, Any], matrix: Floats) -> dict[str, Any]:
    return label | {
        "half": label["half"] * float(np.linalg.norm(matrix[0, :2])),
        "tiles": [tile | {"center": (matrix @ (*tile["center"], 1)).tolist()} for tile in label["tiles"]],
        "skip": [(matrix @ (*spot, 1)).tolist() for spot in label["skip"]],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    labels = json.loads((args.photos / "labels.json").read_text())["photos"]
    changes: list[Change] = [turned, shrunk, dimmed, blurred, recompressed]
    for change in changes:
        (folder := args.out / change.__name__).mkdir(parents=True, exist_ok=True)
        changed = {}
        for name, label in labels.items():
            image, matrix = change(np.asarray(cv2.imread(str(args.photos / name))), label["half"])
            cv2.imwrite(str(folder / name), image, [cv2.IMWRITE_JPEG_QUALITY, 92])
            changed[name] = _moved(label, matrix)
        (folder / "labels.json").write_text(json.dumps({"photos": changed}))


if __name__ == "__main__":
    main()
