"""python -m models.training: render the scenes, train the networks, and export them."""

import argparse
import hashlib
import json
import multiprocessing
import os
from functools import partial
from pathlib import Path

from models.training.fit import NETWORKS, export, fit
from models.training.mining import mine_shard
from models.training.scenes import SHARD, render_shard
from vision.detection.runtime import models_folder, read_manifest

_LARGE = ("finder", "reader")


def write_models(work: Path, target: Path) -> None:
    manifest = read_manifest(models_folder())
    target.mkdir(parents=True, exist_ok=True)
    for name in NETWORKS:
        export(name, work, target)
        manifest["sha256"][f"{name}.onnx"] = hashlib.sha256((target / f"{name}.onnx").read_bytes()).hexdigest()
    (target / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="scenes and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("build/models"), help="where the ONNX files go")
    parser.add_argument("--scenes", type=int, default=26_000)
    parser.add_argument("--steps", type=int, default=22_000)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    # Without these, glibc hands every large array back to the kernel, and page faults take a third of the time.
    os.environ.update(MALLOC_MMAP_THRESHOLD_="1000000000", MALLOC_TRIM_THRESHOLD_="2000000000", OMP_NUM_THREADS="1")
    shards, early = range(max(1, args.scenes // SHARD)), args.work / "early"
    with multiprocessing.get_context("spawn").Pool(max(2, os.cpu_count() or 2)) as pool:
        pool.map(partial(render_shard, args.work), shards, 1)
        pool.apply(fit, ("posture", args.work, args.steps // 4, args.steps // 4))
        pool.map(partial(fit, folder=args.work, steps=args.steps, until=args.steps // 6), _LARGE, 1)
        write_models(args.work, early)
        pool.map(partial(mine_shard, args.work, early), shards, 1)
        pool.map(partial(fit, folder=args.work, steps=args.steps, until=args.steps), _LARGE, 1)
        finishing = {"finder": args.steps // 11, "reader": args.steps // 8}
        pool.starmap(fit, [(name, args.work, args.steps, args.steps + more) for name, more in finishing.items()], 1)
    write_models(args.work, args.out)


if __name__ == "__main__":
    main()
