"""python -m models.training: render new scenes, train the shipped networks further on them, and export the result."""

import argparse
import math
import multiprocessing
import os
from functools import partial
from pathlib import Path

from models.training import fonts
from models.training.fit import NETWORKS, fit
from models.training.mining import mine_shard
from models.training.scenes import SHARD, render_shard
from models.training.scores import examples_of, fit_scores
from models.training.shipping import next_generation, write_manifest, write_models
from vision.detection.networks.runtime import models_folder

# As shares of --steps; the slowest first, so that two cores finish together.
_LENGTHS = {"finder": 1.0, "inspector": 0.6, "reader": 0.75, "counter": 0.95, "posture": 0.15}
_COURSES = (0.5, 1.0)  # before each, the finder's mistakes become lessons for the reader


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
        pool.map(partial(render_shard, args.work, next_generation()), shards, 1)
        finder = start
        for course, share in enumerate(_COURSES, 1):
            if finder:
                pool.map(partial(mine_shard, args.work, finder, course), shards, 1)
            jobs = [(name, args.work, steps, math.ceil(steps * share), start) for name, steps in lengths.items()]
            pool.starmap(fit, jobs, 1)
            write_models(args.work, finder := early, NETWORKS)
        write_models(args.work, args.out, NETWORKS)
        unseen, for_scores = range(len(shards), len(shards) + max(1, len(shards) // 4)), args.work / "scores"
        for_scores.mkdir(exist_ok=True)
        pool.map(partial(render_shard, for_scores, next_generation()), unseen, 1)
        examples = pool.map(partial(examples_of, for_scores, args.out), unseen, 1)
    fit_scores([one for shard in examples for one in shard], args.out)
    write_manifest(args.out)


if __name__ == "__main__":
    main()
