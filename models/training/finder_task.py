"""Batches and loss for the finder."""

import math
from dataclasses import replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured
from models.training.covering import cover_in_scene
from models.training.scenes import Scene
from vision.arrays import Floats, Image
from vision.detection.tensors import (
    FACE,
    FINDER_CHANNELS,
    FINDER_STRIDE,
    HEAT,
    SHAPE,
    STANDING,
    encode_shape,
    normalised,
)
from vision.geometry import axes, half_size, narrowest, on_tile
from vision.synthetic.noise import log_uniform

BATCH = 16
SIDE = 160
_COVERING = 0.2  # the share of scenes in which something is laid over a tile
_SKEWED = 0.3
_CELLS = SIDE // FINDER_STRIDE
# Weights, stored behind the targets.
_HEAT_WEIGHT, _SHAPE_WEIGHT, _FACE_WEIGHT = range(FINDER_CHANNELS, FINDER_CHANNELS + 3)
_GRID = np.stack(np.meshgrid(np.arange(_CELLS), np.arange(_CELLS)), -1).astype(np.float32)


def batch(rng: Generator, scenes: list[Scene]) -> tuple[Floats, Floats]:
    samples = []
    for index in rng.integers(len(scenes), size=BATCH // 2):
        scene = scenes[index]
        image, mask = scene.image(), scene.face_mask()
        if len(scene.corners) and rng.random() < _COVERING:
            is_hidden = cover_in_scene(rng, image, mask, scene.corners)
            scene = replace(scene, covered=np.maximum(scene.covered, is_hidden[:, None]))
        samples += [_sample(rng, scene, image, mask) for _ in range(2)]
    inputs, targets = zip(*samples, strict=True)
    return np.stack(inputs), np.stack(targets)


def _sample(rng: Generator, scene: Scene, image: Image, mask: Image) -> tuple[Floats, Floats]:
    half = float(half_size(scene.corners).mean()) if len(scene.corners) else 35.0
    kind = rng.random()
    # Far too large tiles teach it not to take their pips for small tiles.
    wanted = log_uniform(rng, *((13, 27) if kind < 0.64 else (7.5, 44) if kind < 0.96 else (55, 170)))
    side = int(np.clip(SIDE * half / wanted, 24, len(image)))
    place = rng.random(2) if rng.random() < 0.4 else rng.triangular(0, 0.5, 1, 2)
    left, top = (place * (len(image) - side + 1)).astype(int)
    method = cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR
    image = cv2.resize(image[top : top + side, left : left + side], (SIDE, SIDE), interpolation=method)
    mask = cv2.resize(mask[top : top + side, left : left + side], (SIDE, SIDE))
    corners = (np.concatenate([scene.corners, scene.backs]) - (left, top) + 0.5) * SIDE / side - 0.5
    if rng.random() < _SKEWED:
        image, mask, corners = _skewed(rng, image, mask, corners)
    if rng.random() < 0.5:
        image, mask, corners = image[:, ::-1], mask[:, ::-1], (corners * (-1, 1) + (SIDE - 1, 0))[:, ::-1]
    for _ in range(rng.integers(4) if rng.random() < 0.5 else 0):
        image, mask, corners = np.rot90(image), np.rot90(mask), corners[..., ::-1] * (1, -1) + (0, SIDE - 1)
    corners, backs = np.split(corners, [len(scene.corners)])
    target = np.zeros((FINDER_CHANNELS + 3, _CELLS, _CELLS), np.float32)
    target[FACE] = cv2.resize(np.ascontiguousarray(mask), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA) / 255
    target[_HEAT_WEIGHT] = 1
    target[_FACE_WEIGHT] = kind < 0.96
    sizes = half_size(corners)
    is_near = (sizes > 2) & (sizes < 54) & (np.abs(corners.mean(1) - SIDE / 2).max(1) < SIDE / 2 + 8)
    is_clear = (scene.covered.mean(1) < 0.4) & (narrowest(corners) > np.maximum(4.5, sizes * 0.42))
    is_wanted = is_clear & (sizes > 7) & (sizes < 48)
    for index in np.flatnonzero(is_near):
        _mark(target, corners[index], sizes[index], scene.is_standing[index], is_wanted[index])
    # What shows of a covered or cut tile is the only sign of it, so missing that costs more.
    is_whole = is_wanted & (np.abs(corners.mean(1) - SIDE / 2).max(1) < SIDE / 2)
    remnants = (target[FACE] > 0.5).astype(np.uint8)
    for outline in corners[is_whole]:
        cv2.fillConvexPoly(remnants, np.rint(outline / FINDER_STRIDE - 0.4).astype(np.int32), (0,))
    # So does taking a back for a face, which raises a needless doubt.
    for outline in backs[np.abs(backs).max((1, 2)) < 4 * SIDE]:
        cv2.fillConvexPoly(remnants, np.rint(outline / FINDER_STRIDE - 0.4).astype(np.int32), (1,))
    target[_FACE_WEIGHT] *= 1 + 1.5 * remnants
    return normalised(recoloured(rng, np.ascontiguousarray(image))), target


def _skewed(rng: Generator, image: Image, mask: Image, corners: Floats) -> tuple[Image, Image, Floats]:
    """As things look far from the middle of a wide lens. It is enlarged until it fills the square again."""
    linear = np.diag(np.exp(rng.normal(0, 0.12, 2))) + np.diag(rng.normal(0, 0.2, 2))[::-1] * (1, 0.5)
    linear *= np.abs(np.linalg.inv(linear)).sum(1).max()
    matrix = np.column_stack([linear, (1 - linear.sum(1)) * (SIDE - 1) / 2])
    image, mask = (
        cv2.warpAffine(each, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE) for each in (image, mask)
    )
    return image, mask, corners @ linear.T + matrix[:, 2]


def _mark(target: Floats, outline: Floats, size: float, is_standing: bool, is_wanted: bool) -> None:
    """A tile that is not wanted costs nothing, whether it is found or not."""
    centre = (on_tile(outline, np.zeros(2)) + 0.5) / FINDER_STRIDE - 0.5
    column, row = round(centre[0]), round(centre[1])
    top, left = max(0, row - 5), max(0, column - 5)
    target, offsets = target[:, top : row + 6, left : column + 6], centre - _GRID[top : row + 6, left : column + 6]
    bump = np.exp(-(offsets[..., 0] ** 2 + offsets[..., 1] ** 2) / (2 * max(0.65, size / FINDER_STRIDE * 0.16) ** 2))
    if not (is_wanted and 0 <= column < _CELLS and 0 <= row < _CELLS):
        target[_HEAT_WEIGHT][bump > 0.04] = 0
        return
    bump[row - top, column - left] = 1
    near = (bump > 0.25) & (bump > target[HEAT])
    np.maximum(target[HEAT], bump, out=target[HEAT])
    target[SHAPE][:2, near] = offsets[near].T
    target[SHAPE][2:, near] = np.array(encode_shape(*axes(outline)))[:, None]
    target[STANDING][near] = is_standing
    target[_SHAPE_WEIGHT][near] = bump[near] / max(1e-6, bump[near].sum())


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    logit, heat = output[:, HEAT], target[:, HEAT]
    is_peak, chance = heat == 1, torch.sigmoid(logit)
    found = -functional.logsigmoid(logit) * (1 - chance) ** 2
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * target[:, _HEAT_WEIGHT]
    tiles = is_peak.sum().clamp(min=BATCH)
    weight = target[:, _SHAPE_WEIGHT] / tiles
    emphasis = torch.tensor([0.5, 0.5, 1, 1, 2, 1, math.sqrt(2)])[:, None, None]
    shape = functional.smooth_l1_loss(output[:, SHAPE], target[:, SHAPE], reduction="none", beta=0.05) * emphasis
    standing, face = (
        functional.binary_cross_entropy_with_logits(output[:, channel], target[:, channel], reduction="none")
        for channel in (STANDING, FACE)
    )
    return {
        "heat": torch.where(is_peak, found, invented).sum() / tiles,
        "shape": (shape.sum(1) * weight).sum(),
        "standing": 0.3 * (standing * weight).sum(),
        "face": 3 * (face * target[:, _FACE_WEIGHT]).mean(),
    }
