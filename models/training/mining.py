"""Collects the finder's own proposals, from which the reader learns to refuse false ones and to mend rough ones."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from models.training.reader_task import ORDERS, lies_on_any
from models.training.scenes import Scene, load_shard, save_shard, shard_path
from vision.arrays import Floats, Quad
from vision.detection.finder import run_finder
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network, load_network
from vision.geometry import UNIT_TILE, half_size, homography, transformed

_SEEN_AT = 19  # pixels a half
_LEAST_HEAT = 0.05  # a trained finder is seldom fooled by a render, so its faint mistakes must do
# In the true tile's own widths: how far a rough outline's middle may lie from it, and its corners on average.
_OFF_CENTRE, _OFF_AT_CORNERS = 0.36, 0.62


def mine_shard(folder: Path, models: Path, course: int, index: int) -> None:
    path = shard_path(folder, index)
    scenes = load_shard(path)
    if scenes[0].mined < course:
        cv2.setNumThreads(1)
        finder = load_network(models, "finder", None, 1)
        save_shard(path, [replace(_with_proposals(finder, scene), mined=course) for scene in scenes])


def _with_proposals(finder: Network, scene: Scene) -> Scene:
    half = float(half_size(scene.corners).mean()) if len(scene.corners) else 30.0
    decoys, found = [], dict[int, Floats]()
    pyramid = Pyramid(scene.image())
    finder_pass = run_finder(finder, *pyramid.region(pyramid.whole, _SEEN_AT / max(half, 24)), _LEAST_HEAT)
    for outline in finder_pass.outlines[np.argsort(-finder_pass.heat)[:40]]:
        if meant := _tile_meant(outline, scene.corners):
            found.setdefault(*meant)
        elif not lies_on_any(outline, np.concatenate([scene.corners, scene.printed]), 0.55):  # a crop cannot tell print
            decoys.append(outline)
    kept = np.array([*decoys[:6], *scene.decoys[:2]], np.float32).reshape(-1, 4, 2)
    return replace(scene, decoys=kept, found=found)


def _tile_meant(outline: Quad, tiles: Floats) -> tuple[int, Quad] | None:
    """The tile around whose bar the outline lies, and the outline with its corners in that tile's order."""
    if not len(tiles):
        return None
    index = int(np.linalg.norm(tiles.mean(1) - outline.mean(0), axis=1).argmin())
    on_the_tile = transformed(outline, homography(tiles[index], UNIT_TILE))
    errors = np.linalg.norm(on_the_tile[ORDERS] - UNIT_TILE, axis=-1).mean(1)
    is_meant = np.linalg.norm(on_the_tile.mean(0)) < _OFF_CENTRE and errors.min() < _OFF_AT_CORNERS
    return (index, outline[ORDERS[errors.argmin()]]) if is_meant else None
