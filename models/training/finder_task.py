"""Batches and loss for the finder."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured
from models.training.covering import PROBES, pile_up, spoil_scene
from models.training.look_alikes import lay_clutter
from models.training.scenes import Scene
from vision.arrays import Floats, Image
from vision.detection.networks.tensors import (
    FACE,
    FINDER_CHANNELS,
    FINDER_MULTIPLE,
    FINDER_STRIDE,
    HEAT,
    HIDDEN,
    SHAPE,
    STANDING,
    encode_shape,
    normalised,
)
from vision.geometry import axes, half_size, narrowest, on_tile
from vision.synthetic.painting.noise import log_uniform

BATCH = 16
SIDE = 160
_SPOILED, _SKEWED, _PADDED, _PILED, _ON_THE_BURIED = 0.3, 0.3, 0.3, 0.3, 0.7  # shares of the samples
_CLUTTERED = 0.1
_BURIED = 0.35  # the share of a tile that is hidden when its outline may no longer be found
_REMNANT_WEIGHT = 8
_WHOLE, _PARTLY_HIDDEN = 0.02, 0.08  # shares of a half; between them either answer is accepted
_LEAST_SIGN = 0.05  # the area, in halves, that must show of a tile for it to be asked for
_CELLS = SIDE // FINDER_STRIDE
# Weights, stored behind the targets.
_HEAT_WEIGHT, _SHAPE_WEIGHT, _FACE_WEIGHT, _HIDDEN_WEIGHT = range(FINDER_CHANNELS, FINDER_CHANNELS + 4)
_GRID = np.stack(np.meshgrid(np.arange(_CELLS), np.arange(_CELLS)), -1).astype(np.float32)


@dataclass(frozen=True)
class _View:
    """A part of a scene, as the network will see it."""

    image: Image
    owners: Image
    wiped: Image
    outlines: Floats  # of the faces, and then of the look-alikes


def batch(rng: Generator, scenes: list[Scene]) -> tuple[Floats, Floats]:
    samples = []
    for _ in range(BATCH // 2):
        drawn = [scenes[index] for index in rng.integers(len(scenes), size=1 + 2 * (rng.random() < 0.25))]
        scene = max(drawn, key=lambda scene: (scene.covered.mean(1) > _BURIED).sum())
        outlines = np.concatenate([scene.corners, scene.backs, scene.printed])
        whole = _View(scene.image(), scene.owners(), scene.wiped_out(), outlines)
        samples += [_sample(rng, scene, whole) for _ in range(2)]
    inputs, targets = zip(*samples, strict=True)
    return np.stack(inputs), np.stack(targets)


def mirrored(inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
    signs = np.ones(targets.shape[1], np.float32)
    signs[SHAPE] = (-1, 1, 1, -1, 1, -1, 1)
    return inputs[..., ::-1], targets[..., ::-1] * signs[:, None, None]


def _sample(rng: Generator, scene: Scene, whole: _View) -> tuple[Floats, Floats]:
    half = float(half_size(scene.corners).mean()) if len(scene.corners) else 35.0
    kind = rng.random()
    # Far too large tiles teach it not to take their pips for small tiles.
    wanted = log_uniform(rng, *((12, 26) if kind < 0.68 else (7, 44) if kind < 0.97 else (55, 170)))
    buried = scene.corners[(scene.covered.mean(1) > _BURIED) & (scene.covered.mean(1) < 0.97)]
    focus = buried[rng.integers(len(buried))].mean(0) if len(buried) and rng.random() < _ON_THE_BURIED else None
    view = _cut(rng, whole, int(np.clip(SIDE * half / wanted, 24, len(whole.image))), focus)
    tiles, look_alikes = np.split(view.outlines, [len(scene.corners)])
    is_standing = scene.is_standing
    if len(tiles) and kind < 0.97 and rng.random() < _CLUTTERED:
        lay_clutter(rng, view.image, view.owners, tiles)
    if rng.random() < _PILED:
        tiles, originals = pile_up(rng, view.image, view.owners, tiles, is_standing)
        is_standing = is_standing[originals]
    if rng.random() < _SPOILED:
        spoil_scene(rng, view.image, view.owners, view.wiped, tiles)
    # A picture is padded to a size that the network takes, so its right and lower edges may lie inside.
    height, width = SIDE - rng.integers(FINDER_MULTIPLE, size=2) * (rng.random() < _PADDED)
    inputs = np.zeros((3, SIDE, SIDE), np.float32)
    inputs[:, :height, :width] = normalised(recoloured(rng, view.image[:height, :width]))
    view.owners[height:] = view.owners[:, width:] = 0
    target = _target(view, tiles, look_alikes, is_standing, np.array([width, height]))
    target[_FACE_WEIGHT:] *= kind < 0.97
    return inputs, target


def _cut(rng: Generator, whole: _View, side: int, focus: Floats | None) -> _View:
    place = rng.random(2) if rng.random() < 0.4 else rng.triangular(0, 0.5, 1, 2)
    corner = (place * (len(whole.image) - side + 1)).astype(int)
    if focus is not None:
        corner = np.clip(focus - rng.uniform(0.25, 0.75, 2) * side, 0, len(whole.image) - side).astype(int)
    linear = np.diag([rng.choice([-1.0, 1.0]), 1])
    if rng.random() < 0.5:
        linear = linear @ np.linalg.matrix_power([[0, 1], [-1, 0]], int(rng.integers(4)))
    if rng.random() < _SKEWED:
        # As things look far from the middle of a wide lens. It is enlarged until it fills the square again.
        skew = np.diag(np.exp(rng.normal(0, 0.12, 2))) + np.diag(rng.normal(0, 0.2, 2))[::-1] * (1, 0.5)
        linear = linear @ skew * np.abs(np.linalg.inv(skew)).sum(1).max()
    matrix = np.column_stack([linear, (1 - linear.sum(1)) * (SIDE - 1) / 2])

    def cut(layer: Image, scaling: int, warping: int) -> Image:
        part = layer[corner[1] : corner[1] + side, corner[0] : corner[0] + side]
        part = cv2.resize(part, (SIDE, SIDE), interpolation=scaling)
        return cv2.warpAffine(part, matrix, (SIDE, SIDE), flags=warping, borderMode=cv2.BORDER_REPLICATE)

    image = cut(whole.image, cv2.INTER_AREA if side > 1.8 * SIDE else cv2.INTER_LINEAR, cv2.INTER_LINEAR)
    owners, wiped = (cut(layer, cv2.INTER_NEAREST_EXACT, cv2.INTER_NEAREST) for layer in (whole.owners, whole.wiped))
    outlines = ((whole.outlines - corner + 0.5) * SIDE / side - 0.5) @ linear.T + matrix[:, 2]
    return _View(image, owners, wiped, outlines[:, :: int(np.sign(np.linalg.det(linear)))])


def _target(view: _View, tiles: Floats, look_alikes: Floats, is_standing: Floats, size: Floats) -> Floats:
    target = np.zeros((FINDER_CHANNELS + 4, _CELLS, _CELLS), np.float32)
    target[FACE] = cv2.resize((view.owners > 0).astype(np.float32), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    target[[_HEAT_WEIGHT, _FACE_WEIGHT, _HIDDEN_WEIGHT]] = 1
    # To take a back or a print for a face raises a needless doubt, so it costs more.
    for outline in look_alikes[np.abs(look_alikes).max((1, 2)) < 4 * SIDE]:
        _fill(target[_FACE_WEIGHT], outline, 2)
    sizes = half_size(tiles)
    shown = np.bincount(view.owners.ravel(), minlength=len(tiles) + 1)[1:] / np.maximum(sizes, 1) ** 2
    is_near = (sizes > 2) & (sizes < 54) & (np.abs(tiles.mean(1) - SIDE / 2).max(1) < SIDE / 2 + sizes)
    is_legible = (narrowest(tiles) > np.maximum(4.5, sizes * 0.42)) & (sizes > 7) & (sizes < 48)
    # The least hidden come last, and are drawn over those that lie under them.
    for index in sorted(np.flatnonzero(is_near), key=lambda index: shown[index]):
        outline = tiles[index]
        probes = np.rint(on_tile(outline, PROBES)).astype(int)
        columns, rows = np.moveaxis(np.clip(probes, 0, size - 1), -1, 0)
        is_outside = (probes[..., 0] != columns) | (probes[..., 1] != rows)
        is_lost = is_outside | (view.owners[rows, columns] != index + 1) | (view.wiped[rows, columns] > 0)
        is_wanted = is_legible[index] and (is_lost & ~is_outside).mean() < 0.4 and (outline.mean(0) < size).all()
        _mark(target, outline, sizes[index], is_standing[index], is_wanted)
        lost = is_lost.mean(1).max()
        is_moot = _WHOLE < lost < _PARTLY_HIDDEN or shown[index] < _LEAST_SIGN or sizes[index] < 7
        # The less that shows of a tile, the more each cell of it counts.
        weight = np.clip(1.2 / max(shown[index], _LEAST_SIGN), 1, 3)
        _fill(target[HIDDEN], outline, lost >= _PARTLY_HIDDEN)
        _fill(target[_HIDDEN_WEIGHT], outline, 0 if is_moot else weight)
        _fill(target[_FACE_WEIGHT], outline, weight)
    # What shows of a buried tile is all that can save it from being left out in silence.
    is_inside = ((tiles.mean(1) > sizes[:, None] / 2) & (tiles.mean(1) < size - sizes[:, None] / 2)).all(1)
    is_buried = np.pad((shown > _LEAST_SIGN) & (shown < 2 * (1 - _BURIED)) & is_legible & is_inside, (1, 0))
    remnants = cv2.resize(is_buried[view.owners].astype(np.float32), (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    is_remnant = (
        (remnants > 0.5) & (target[_HIDDEN_WEIGHT] > 0) & (cv2.dilate(target[HIDDEN], np.ones((3, 3), np.uint8)) > 0)
    )
    target[HIDDEN, is_remnant] = 1
    target[_FACE_WEIGHT:, is_remnant] = _REMNANT_WEIGHT
    target[_HEAT_WEIGHT:, -(-size[1] // FINDER_STRIDE) :] = 0
    target[_HEAT_WEIGHT:, :, -(-size[0] // FINDER_STRIDE) :] = 0
    return target


def _fill(layer: Floats, outline: Floats, value: float) -> None:
    middle = outline.sum(0) / 4
    # A filled polygon takes in its whole rim, so it is drawn smaller.
    cells = (middle + (outline - middle) * 0.88 + 0.5) / FINDER_STRIDE - 0.5
    cv2.fillConvexPoly(layer, np.rint(cells * 16).astype(np.int32), (float(value),), shift=4)


def _mark(target: Floats, outline: Floats, size: float, is_standing: bool, is_wanted: bool) -> None:
    """A tile that is not wanted costs nothing, whether it is found or not."""
    centre = (on_tile(outline, np.zeros(2)) + 0.5) / FINDER_STRIDE - 0.5
    column, row = round(centre[0]), round(centre[1])
    if not (-5 <= column < _CELLS + 5 and -5 <= row < _CELLS + 5):
        return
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
    standing, face, hidden = (
        functional.binary_cross_entropy_with_logits(output[:, channel], target[:, channel], reduction="none")
        for channel in (STANDING, FACE, HIDDEN)
    )
    return {
        "heat": torch.where(is_peak, found, invented).sum() / tiles,
        "shape": (shape.sum(1) * weight).sum(),
        "standing": 0.3 * (standing * weight).sum(),
        "face": 3 * (face * target[:, _FACE_WEIGHT]).mean(),
        "hidden": 3 * (hidden * target[:, _HIDDEN_WEIGHT]).mean(),
    }
