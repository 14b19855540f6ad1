"""Batches and loss for the reader."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured
from models.training.covering import cover
from models.training.scenes import Scene
from vision.arrays import Floats, Image, Quad
from vision.detection.tensors import (
    CORNER_SHIFTS,
    CROP_HALF,
    CROP_TILE,
    IS_COVERED,
    IS_TILE,
    SHIFT_UNIT,
    VALUES,
    crop_to_image,
    normalised,
    straightened,
)
from vision.geometry import UNIT_TILE, half_size, narrowest, on_tile, transformed
from vision.synthetic.pieces import heading

BATCH = 64
_TILES_PER_SCENE, _DECOYS_PER_SCENE = 4, 2
_UNKNOWN = -1
# The four ways to name one outline's corners; the last two exchange the halves.
_ORDERS = np.array([[0, 1, 2, 3], [3, 2, 1, 0], [2, 3, 0, 1], [1, 0, 3, 2]])

Sample = tuple[Quad, list[float]]  # the outline to crop; two values, is a tile, is covered, eight corner shifts


def batch(rng: Generator, scenes: list[Scene], covering: float = 0.0) -> tuple[Floats, Floats]:
    """`covering` is the share of tiles to lay something over."""
    inputs: list[Floats] = []
    targets = []
    while len(inputs) < BATCH:
        scene = scenes[rng.integers(len(scenes))]
        image = scene.image()
        for outline, target in _samples(rng, scene, image):
            crop = straightened(image, crop_to_image(outline))
            if covering and target[2] and rng.random() < covering:
                crop, hidden = cover(rng, crop, CROP_TILE + np.reshape(target[4:], (4, 2)) * SHIFT_UNIT)
                target[:2] = np.where(hidden < 0.06, target[:2], _UNKNOWN).tolist()
                target[3] = 1 if hidden.max() > 0.12 else _UNKNOWN if hidden.any() else target[3]
            inputs.append(normalised(recoloured(rng, crop)))
            targets.append(target)
    return np.stack(inputs[:BATCH]), np.array(targets[:BATCH], np.float32)


def _samples(rng: Generator, scene: Scene, image: Image) -> Iterator[Sample]:
    is_legible = (narrowest(scene.corners) > np.maximum(8, half_size(scene.corners) * 0.42)) & (
        (scene.covered + scene.outside).mean(1) < 0.45
    )
    usable = rng.permutation(np.flatnonzero(is_legible & ((scene.outside.max(1) < 0.05) | (rng.random() < 0.3))))
    for index in usable[:_TILES_PER_SCENE]:
        yield _tile(rng, scene, index)
    for turn in range(_DECOYS_PER_SCENE):
        if turn and len(scene.decoys):
            decoy = on_tile(scene.decoys[rng.integers(len(scene.decoys))], _jittered(rng, 0.6))
        else:
            decoy = _decoy(rng, scene, scene.corners[rng.choice(usable)] if len(usable) else None, len(image))
        if not lies_on_any(decoy, scene.corners):
            yield decoy[_ORDERS[rng.integers(4)]], [_UNKNOWN, _UNKNOWN, 0, _UNKNOWN, *[0] * 8]


def _jittered(rng: Generator, strength: float) -> Quad:
    linear = np.eye(2) * (1 + rng.normal(0, 0.04 * strength)) + rng.normal(0, (0.04, 0.055), (2, 2)).T * strength
    outline: Quad = UNIT_TILE @ linear + (rng.normal(0, 0.055, 2) + rng.normal(0, 0.02, (4, 2))) * strength
    return outline


def _tile(rng: Generator, scene: Scene, index: int) -> Sample:
    way = rng.integers(4)
    corners, halves = scene.corners[index][_ORDERS[way]], slice(None, None, 1 if way < 2 else -1)
    outline = on_tile(corners, _jittered(rng, rng.choice([0.35, 0.8, 1.5], p=[0.45, 0.35, 0.2])))
    shifts = (transformed(corners, np.linalg.inv(crop_to_image(outline))) - CROP_TILE) / SHIFT_UNIT
    hidden = (scene.covered[index] + scene.outside[index])[halves]
    values = np.where(hidden < 0.06, scene.pips[index][halves], _UNKNOWN)
    covered = scene.covered[index].max()
    is_covered = 1 if covered > 0.12 else 0 if hidden.max() < 0.03 else _UNKNOWN
    return outline, [*values, 1, is_covered, *shifts.ravel()]


def _decoy(rng: Generator, scene: Scene, tile: Quad | None, side: int) -> Quad:
    """An outline that a finder might wrongly propose."""
    kind = rng.random()
    if len(scene.backs) and kind < 0.3:
        return on_tile(scene.backs[rng.integers(len(scene.backs))], _jittered(rng, 0.6))
    if tile is None or kind > 0.85:
        angle, size = rng.uniform(0, np.pi), rng.uniform(14, 60)
        anywhere: Quad = UNIT_TILE @ np.array([heading(angle), heading(angle + np.pi / 2)]) * size
        return anywhere + rng.uniform(0.1, 0.9, 2) * side
    near = _jittered(rng, 0.5)
    turned = near[:, ::-1] * (-1, 1)
    choices = (
        near + (1, 0),  # across the joint with the next tile
        near + (1, 0),
        turned + (0.5, 0.5),  # one half of it and one of its neighbour
        turned + (0.5, -0.5),
        near + (0, rng.uniform(0.5, 1)),
        near + (rng.uniform(0.55, 1.5), 0),
        near * rng.choice([0.5, 0.5, 1.9]) + rng.normal(0, 0.3, 2),
        turned * rng.choice([0.5, 1]),
    )
    return on_tile(tile, choices[rng.integers(len(choices))] * rng.choice([-1, 1]))


def lies_on_any(outline: Quad, tiles: Floats, tolerance: float = 0.4) -> bool:
    errors = np.linalg.norm(tiles[:, _ORDERS] - outline, axis=-1).mean(-1).min(-1)
    return bool((errors < tolerance * half_size(tiles)).any())


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    logits = output[:, : 2 * VALUES].reshape(-1, VALUES)
    values, is_tile, is_covered = target[:, :2].reshape(-1).long(), target[:, 2], target[:, 3]
    covered = functional.binary_cross_entropy_with_logits(
        output[:, IS_COVERED], is_covered.clamp(min=0), (is_covered != _UNKNOWN).float()
    )
    shifts = functional.smooth_l1_loss(output[:, CORNER_SHIFTS], target[:, 4:], reduction="none", beta=0.1)
    return {
        "values": functional.cross_entropy(logits, values, ignore_index=_UNKNOWN),
        "tile": functional.binary_cross_entropy_with_logits(output[:, IS_TILE], is_tile),
        "covered": 0.7 * covered,
        "corners": (shifts.mean(1) * is_tile).mean() * SHIFT_UNIT / CROP_HALF * 10,
    }
