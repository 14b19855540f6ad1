"""python -m models.training: render new scenes, train the shipped networks further on them, and export the result."""

import argparse
import hashlib
import json
import math
import multiprocessing
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from models.training import fonts
from models.training.fit import NETWORKS, export, fit
from models.training.mining import mine_shard
from models.training.scenes import SHARD, render_shard
from vision.detection.runtime import models_folder, read_manifest

# As shares of --steps; the slowest first, so that two cores finish together.
_LENGTHS = {"finder": 1.0, "reader": 0.75, "counter": 0.95, "posture": 0.15}
_COURSES = (0.5, 1.0)  # before each, the finder's mistakes become lessons for the reader


def _next_generation() -> int:
    return int(read_manifest(models_folder()).get("generation", 0)) + 1


def write_models(work: Path, target: Path, names: Iterable[str]) -> None:
    manifest = read_manifest(models_folder())
    manifest["generation"] = _next_generation()
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        export(name, work, target)
        manifest["sha256"][f"{name}.onnx"] = hashlib.sha256((target / f"{name}.onnx").read_bytes()).hexdigest()
    (target / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("build/models"), help="where the ONNX files go")
    parser.add_argument("--scenes", type=int, default=12_000)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--afresh", action="store_true", help="start from random weights, as a changed network must")
    args = parser.parse_args()
    fonts.require(fonts.FOR_TRAINING)
    args.work.mkdir(parents=True, exist_ok=True)
    # Without these, glibc hands every large array back to the kernel, and page faults take a third of the time.
    os.environ.update(MALLOC_MMAP_THRESHOLD_="1000000000", MALLOC_TRIM_THRESHOLD_="2000000000", OMP_NUM_THREADS="1")
    shards, early = range(max(1, args.scenes // SHARD)), args.work / "early"
    start = None if args.afresh else models_folder()
    lengths = {name: max(1, int(args.steps * share)) for name, share in _LENGTHS.items()}
    with multiprocessing.get_context("spawn").Pool(max(2, os.cpu_count() or 2)) as pool:
        pool.map(partial(render_shard, args.work, _next_generation()), shards, 1)
        finder = start
        for course, share in enumerate(_COURSES, 1):
            if finder:
                pool.map(partial(mine_shard, args.work, finder, course), shards, 1)
            jobs = [(name, args.work, steps, math.ceil(steps * share), start) for name, steps in lengths.items()]
            pool.starmap(fit, jobs, 1)
            write_models(args.work, finder := early, NETWORKS)
    write_models(args.work, args.out, NETWORKS)


if __name__ == "__main__":
    main()
