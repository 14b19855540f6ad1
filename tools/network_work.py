"""python -m tools.network_work FOLDER: counts the networks' multiply-adds a photo, which set a browser's pace."""

import argparse
import statistics
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from vision import Detector
from vision.arrays import Floats
from vision.detection.networks.runtime import Network, load_network, models_folder, read_manifest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    photos = [path for path in sorted(parser.parse_args().folder.glob("*.jpg")) if not path.name.startswith("flipped-")]
    per_pixel, work = read_manifest(models_folder())["multiply_adds_per_pixel"], Counter[str]()

    def counting(folder: Path, name: str, runtime: str | None, threads: int) -> Network:
        network = load_network(folder, name, runtime, threads)

        def run(batch: Floats) -> Floats:
            work[name] += batch[:, 0].size * per_pixel.get(name, 0)
            return network(batch)

        return run

    with patch("vision.detection.detector.load_network", counting):
        detector, each = Detector(), []
    for photo in photos:
        before = work.total()
        detector.read_photo(photo)
        each.append((work.total() - before) / 1e6)
    shares = (f"{name}={work[name] / len(photos) / 1e6:.0f}" for name in per_pixel)
    print(f"In millions: mean={statistics.mean(each):.0f} median={statistics.median(each):.0f}", *shares)


if __name__ == "__main__":
    main()
