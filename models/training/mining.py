"""Collects the finder's own false proposals, so that the reader learns to refuse exactly those."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from models.training.reader_task import lies_on_any
from models.training.scenes import Scene, load_shard, save_shard, shard_path
from vision.detection.finder import Finder
from vision.detection.pyramid import Pyramid
from vision.detection.runtime import load_network
from vision.geometry import half_size

_LEAST_HEAT = 0.04


def mine_shard(folder: Path, models: Path, course: int, index: int) -> None:
    path = shard_path(folder, index)
    scenes = load_shard(path)
    if scenes[0].mined < course:
        cv2.setNumThreads(1)
        finder = Finder(load_network(models, "finder", None, 1), _LEAST_HEAT)
        save_shard(path, [replace(_with_decoys(finder, scene), mined=course) for scene in scenes])


def _with_decoys(finder: Finder, scene: Scene) -> Scene:
    half = float(half_size(scene.corners).mean()) if len(scene.corners) else 30.0
    proposals = finder.look_at(Pyramid(scene.image()), max(half, 24)).proposals
    decoys = [found.outline for found in proposals[:40] if not lies_on_any(found.outline, scene.corners, 0.55)]
    return replace(scene, decoys=np.array([*decoys[:6], *scene.decoys[:2]], np.float32).reshape(-1, 4, 2))
