"""Batches and loss for the reader."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import recoloured, scuffed
from models.training.covering import WIPED_OUT, cover, drop_trinket, light
from models.training.scenes import Scene
from vision.arrays import Floats, Image, Quad
from vision.detection.networks.tensors import (
    CORNER_SHIFTS,
    CROP_HALF,
    CROP_TILE,
    IS_COVERED,
    IS_TILE,
    SHIFT_UNIT,
    WIPED,
    crop_to_image,
    normalised,
    straightened,
)
from vision.geometry import UNIT_TILE, half_size, narrowest, on_tile, transformed
from vision.synthetic.rendering.pieces import frame

BATCH = 64
_TILES_PER_SCENE, _DECOYS_PER_SCENE = 3, 2
_AS_FOUND = 0.4  # the share of tiles that are cut by the finder's own outline
_ASKEW = 0.15  # and by one that is short and sheared, as it often is on a standing tile
_UNKNOWN = -1
# The four ways to name one outline's corners; the last two exchange the halves.
ORDERS = np.array([[0, 1, 2, 3], [3, 2, 1, 0], [2, 3, 0, 1], [1, 0, 3, 2]])

# Shares of a half. Between the two of each pair, either answer is accepted.
_BARE, _COVERED = 0.02, 0.07
_LEGIBLE = 0.7


@dataclass
class Sample:
    outline: Quad  # what to crop
    is_tile: bool = False
    shifts: Floats = field(default_factory=lambda: np.zeros((4, 2)))  # to the true corners
    covered: Floats = field(default_factory=lambda: np.zeros(2))
    outside: Floats = field(default_factory=lambda: np.zeros(2))
    wiped: Floats = field(default_factory=lambda: np.zeros(2))

    def target(self) -> list[float]:
        """In the order of the reader's output."""
        hidden = self.covered + self.outside
        is_moot = (hidden > _COVERED) | (not self.is_tile)
        wiped = np.select([is_moot, self.wiped > WIPED_OUT, self.wiped < _LEGIBLE], [_UNKNOWN, 1, 0], _UNKNOWN)
        covered = 1 if self.covered.max() > _COVERED else 0 if hidden.max() < _BARE else _UNKNOWN
        return [*wiped, self.is_tile, covered if self.is_tile else _UNKNOWN, *self.shifts.ravel()]


def batch(rng: Generator, scenes: list[Scene]) -> tuple[Floats, Floats]:
    inputs: list[Floats] = []
    targets = []
    while len(inputs) < BATCH:
        scene = scenes[rng.integers(len(scenes))]
        image = scene.image()
        for sample in _samples(rng, scene, image):
            crop, kind = straightened(image, crop_to_image(sample.outline)), rng.random()
            tile = CROP_TILE + sample.shifts * SHIFT_UNIT
            crop = recoloured(rng, scuffed(rng, crop, CROP_HALF) if kind > 0.88 else crop)
            if kind < 0.11:
                crop, hidden = (cover if kind < 0.06 else drop_trinket)(rng, crop, tile)
                sample.covered = np.maximum(sample.covered, hidden)
            elif kind < 0.24:
                crop, wiped = light(rng, crop, tile)
                sample.wiped = np.maximum(sample.wiped, wiped)
            inputs.append(normalised(crop))
            targets.append(sample.target())
    return np.stack(inputs[:BATCH]), np.array(targets[:BATCH], np.float32)


def _samples(rng: Generator, scene: Scene, image: Image) -> Iterator[Sample]:
    is_legible = (narrowest(scene.corners) > np.maximum(8, half_size(scene.corners) * 0.42)) & (
        (scene.covered + scene.outside).mean(1) < 0.45
    )
    usable = np.flatnonzero(is_legible & ((scene.outside.max(1) < 0.05) | (rng.random() < 0.3)))
    # The foreshortened tiles, and those with blank halves, tend to come first: they are the hard ones.
    fullness = narrowest(scene.corners[usable]) / half_size(scene.corners[usable])
    ease = fullness**2 / (1 + 0.5 * (scene.pips[usable] == 0).sum(1))
    usable = usable[np.argsort(rng.exponential(ease))]
    for index in usable[:_TILES_PER_SCENE]:
        yield _tile(rng, scene, index)
    for turn in range(_DECOYS_PER_SCENE):
        if turn and len(scene.decoys):
            decoy = on_tile(scene.decoys[rng.integers(len(scene.decoys))], _jittered(rng, 0.6))
        else:
            decoy = _decoy(rng, scene, scene.corners[rng.choice(usable)] if len(usable) else None, len(image))
        if not lies_on_any(decoy, scene.corners):
            yield Sample(decoy[ORDERS[rng.integers(4)]])


def _jittered(rng: Generator, strength: float) -> Quad:
    linear = np.eye(2) * (1 + rng.normal(0, 0.04 * strength)) + rng.normal(0, (0.04, 0.055), (2, 2)).T * strength
    outline: Quad = UNIT_TILE @ linear + (rng.normal(0, 0.055, 2) + rng.normal(0, 0.02, (4, 2))) * strength
    return outline


def _tile(rng: Generator, scene: Scene, index: int) -> Sample:
    way = rng.integers(4)
    corners, halves = scene.corners[index][ORDERS[way]], slice(None, None, 1 if way < 2 else -1)
    if index in scene.found and rng.random() < _AS_FOUND:
        outline = on_tile(scene.found[index][ORDERS[way]], _jittered(rng, rng.choice([0.35, 0.8])))
    else:
        outline = on_tile(corners, _jittered(rng, rng.choice([0.35, 0.8, 1.5, 2.3], p=[0.45, 0.27, 0.18, 0.1])))
    if rng.random() < _ASKEW:
        outline = on_tile(outline, UNIT_TILE @ [[rng.uniform(0.8, 1.05), 0], [rng.normal(0, 0.3), 1]])
    shifts = (transformed(corners, np.linalg.inv(crop_to_image(outline))) - CROP_TILE) / SHIFT_UNIT
    return Sample(outline, True, shifts, *(of[index][halves] for of in (scene.covered, scene.outside, scene.wiped)))


def _decoy(rng: Generator, scene: Scene, tile: Quad | None, side: int) -> Quad:
    """An outline that a finder might wrongly propose."""
    kind = rng.random()
    if len(scene.backs) and kind < 0.3:
        return on_tile(scene.backs[rng.integers(len(scene.backs))], _jittered(rng, 0.6))
    if tile is None or kind > 0.85:
        angle, size = rng.uniform(0, np.pi), rng.uniform(14, 60)
        anywhere: Quad = UNIT_TILE @ frame(angle) * size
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
    errors = np.linalg.norm(tiles[:, ORDERS] - outline, axis=-1).mean(-1).min(-1)
    return bool((errors < tolerance * half_size(tiles)).any())


def _yes_or_no(logits: Tensor, answers: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, answers.clamp(min=0), (answers != _UNKNOWN).float())


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    shifts = functional.smooth_l1_loss(output[:, CORNER_SHIFTS], target[:, CORNER_SHIFTS], reduction="none", beta=0.1)
    return {
        "wiped": _yes_or_no(output[:, WIPED], target[:, WIPED]),
        "tile": _yes_or_no(output[:, IS_TILE], target[:, IS_TILE]),
        "covered": _yes_or_no(output[:, IS_COVERED], target[:, IS_COVERED]),
        "corners": (shifts.mean(1) * target[:, IS_TILE]).mean() * SHIFT_UNIT / CROP_HALF * 10,
    }
