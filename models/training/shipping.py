"""Writes trained networks as the files that the app ships, with their manifest."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from models.training.fit import NETWORKS, export, multiply_adds_per_pixel
from vision.detection.networks.runtime import models_folder, read_manifest


def next_generation() -> int:
    return int(read_manifest(models_folder()).get("generation", 0)) + 1


def write_models(work: Path, target: Path, names: Iterable[str]) -> None:
    """These networks from their checkpoints, and the others as they are shipped."""
    target.mkdir(parents=True, exist_ok=True)
    for shipped in models_folder().glob("*.onnx"):
        shutil.copy(shipped, target)
    for name in names:
        export(name, work, target)
    write_manifest(target)


def write_manifest(target: Path) -> None:
    checksums = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(target.glob("*.onnx"))}
    work = {name: multiply_adds_per_pixel(name) for name in NETWORKS}
    manifest = read_manifest(models_folder())
    manifest |= {"sha256": checksums, "generation": next_generation(), "multiply_adds_per_pixel": work}
    (target / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
