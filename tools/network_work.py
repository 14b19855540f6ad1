"""python -m tools.network_work FOLDER: counts the networks' multiply-adds a photo, which set a browser's pace."""

import argparse
import statistics
import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from vision import Detector
from vision.arrays import Floats
from vision.detection.networks.runtime import Network, load_network, models_folder, read_manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    photos = [path for path in sorted(args.folder.glob("*.jpg")) if not path.name.startswith("flipped-")]
    if not photos:
        sys.exit(f"Nothing was measured: {args.folder} has no photos.")
    per_pixel = read_manifest(models_folder())["multiply_adds_per_pixel"]
    work = Counter[str]()  # by network

    def counting(folder: Path, name: str, runtime: str | None, threads: int) -> Network:
        network = load_network(folder, name, runtime, threads)

        def run(batch: Floats) -> Floats:
            work[name] += batch[:, 0].size * per_pixel.get(name, 0)
            return network(batch)

        return run

    with patch("vision.detection.detector.load_network", counting):
        detector = Detector()
    by_photo = []
    for photo in photos:
        before = work.total()
        detector.read_photo(photo)
        by_photo.append((work.total() - before) / 1e6)
    shares = (f"{name}={work[name] / len(photos) / 1e6:.0f}" for name in per_pixel)
    print(f"In millions: mean={statistics.mean(by_photo):.0f} median={statistics.median(by_photo):.0f}", *shares)


if __name__ == "__main__":
    main()
