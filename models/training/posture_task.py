"""Batches and loss for the posture network."""

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured
from models.training.scenes import Scene
from vision.arrays import Floats
from vision.detection.networks.tensors import normalised, surroundings
from vision.geometry import half_size, narrowest

BATCH = 64
_PER_KIND = 4


def batch(rng: Generator, scenes: list[Scene]) -> tuple[Floats, Floats]:
    inputs: list[Floats] = []
    targets = []
    while len(inputs) < BATCH:
        scene = scenes[rng.integers(len(scenes))]
        if not len(scene.corners) or not (scene.is_standing.any() or rng.random() < 0.35):
            continue
        image, sizes = scene.image(), half_size(scene.corners)
        is_legible = (narrowest(scene.corners) > sizes * 0.42) & ((scene.covered + scene.outside).mean(1) < 0.3)
        for is_standing in (False, True):
            for index in rng.permutation(np.flatnonzero(is_legible & (scene.is_standing == is_standing)))[:_PER_KIND]:
                # Upside down, a flat tile is a standing one; on its side, it must still count as flat.
                roll = rng.normal(0, 7) + (rng.choice([-90, 90]) if not is_standing and rng.random() < 0.15 else 0)
                centre = scene.corners[index].mean(0) + rng.normal(0, 0.04, 2) * sizes[index]
                view = surroundings(image, centre, float(sizes[index] * rng.uniform(0.92, 1.08)), roll)
                inputs.append(normalised(recoloured(rng, np.ascontiguousarray(view[:, :: rng.choice([-1, 1])]))))
                targets.append([is_standing])
    return np.stack(inputs[:BATCH]), np.array(targets[:BATCH], np.float32)


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {"standing": functional.binary_cross_entropy_with_logits(output, target)}
