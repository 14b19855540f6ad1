"""Batches and loss for the counter.

Halves are cut out once, and then drawn one by one, with the rare kinds more often. Read in whole scenes, a batch would
hold few sets and hardly a numeral or a fifteen, and would learn those about ten times more slowly.
"""

from bisect import bisect_left
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.training.augment import glinting, hollowed, recoloured, scuffed
from models.training.scenes import Scene
from vision.arrays import Floats, Image
from vision.detection.networks.tensors import (
    FOREIGN,
    HALF_SIDE,
    HALF_SPAN,
    half_to_image,
    normalised_half,
    straightened,
)
from vision.geometry import half_size, narrowest
from vision.synthetic.painting.noise import log_uniform
from vision.synthetic.rendering.lighting import with_glare, with_shadow

BATCH = 96
KEPT_SIDE = 60  # with room to shift and stretch
# Shares of a batch: blanks, up to 6 pips, up to 12, up to 15, numerals, foreign faces, and path-traced halves.
_SHARES = (0.085, 0.31, 0.17, 0.08, 0.18, 0.045, 0.13)
_NUMERALS, _FOREIGN = 4, 5
_SCUFFED, _GLINTING = 0.16, 0.12  # shares of the halves with marks; blanks get more of both
_HOLLOWED, _DARK = 0.25, 90  # the share of the dark halves, and the grey level below which one is dark
_GLARED, _SHADED = 0.11, 0.06
_ASKEW = 0.2  # as when the outline of a tile seen from the side is short, or sheared
_WIPED_OUT = 0.85
_FAINTEST = 0.17  # a mark's contrast, against the face's brightness
_QUARTER_TURN = np.array([[0, 1], [-1, 0]])


@dataclass(frozen=True)
class Half:
    image: Image
    value: int
    may_mirror: bool


def prepare(scenes: list[Scene], traced: list[Half]) -> list[list[Half]]:
    kinds: list[list[Half]] = [*([] for _ in _SHARES[:-1]), traced]
    for scene in (scene for scene in scenes if len(scene.corners)):
        image, corners = scene.image(), scene.corners
        is_legible = narrowest(corners) > np.maximum(11, half_size(corners) * 0.42)
        is_bare = (scene.covered + scene.outside < 0.05) & (scene.wiped < _WIPED_OUT)
        for tile, half in np.argwhere(is_legible[:, None] & is_bare).tolist():
            value = min(FOREIGN, int(scene.pips[tile, half]))
            kind = _FOREIGN if value == FOREIGN else _NUMERALS if scene.has_numerals else bisect_left((0, 6, 12), value)
            # The commonest kind is thinned, to save memory.
            if kind != 1 or (tile + half) % 2:
                cut = straightened(image, half_to_image(corners[tile], half, KEPT_SIDE), (KEPT_SIDE, KEPT_SIDE))
                if not value or _shows_its_marks(cut):
                    kinds[kind].append(Half(cut, value, not scene.has_numerals))
    return kinds


def _shows_its_marks(cut: Image) -> bool:
    """Marks that blur or bad paint has all but erased would teach that any stain on a blank may be pips."""
    face = cut[12:-12, 12:-12].reshape(-1, 3).astype(np.float32)
    body = np.median(face, axis=0)
    contrast = np.percentile(np.abs(face - body).max(1), 97.5)
    return bool(contrast > _FAINTEST * max(60, float(body.max())))


def batch(rng: Generator, kinds: list[list[Half]]) -> tuple[Floats, Floats]:
    shares = np.array([share if halves else 0 for share, halves in zip(_SHARES, kinds, strict=True)])
    drawn = rng.choice(len(kinds), BATCH, p=shares / shares.sum())
    halves = [kinds[kind][rng.integers(len(kinds[kind]))] for kind in drawn]
    return np.stack([normalised_half(_varied(rng, half)) for half in halves]), np.array([half.value for half in halves])


def _varied(rng: Generator, half: Half) -> Image:
    slack = rng.choice([1.0, 2.0, 3.0], p=[0.55, 0.33, 0.12])
    linear = np.eye(2) * (1 + rng.normal(0, 0.022 * slack)) + rng.normal(0, 0.018 * slack, (2, 2))
    if rng.random() < _ASKEW:
        linear = linear @ [[rng.uniform(0.8, 1.1), rng.normal(0, 0.13)], [0, rng.uniform(0.85, 1.1)]]
    linear = linear @ np.linalg.matrix_power(_QUARTER_TURN, int(rng.integers(4)))
    linear *= (1, rng.choice([-1, 1]) if half.may_mirror else 1)
    shift = (KEPT_SIDE - 1) / 2 - linear.sum(1) * (HALF_SIDE - 1) / 2 + rng.normal(0, slack, 2)
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (HALF_SIDE, HALF_SIDE)
    image = cv2.warpAffine(half.image, np.column_stack([linear, shift]), size, None, flags, cv2.BORDER_REPLICATE)
    wear = rng.random() / (1 if half.value else 2.7)
    may_be_moulded = half.may_mirror and half.value <= 9 and np.median(image[8:-8:4, 8:-8:4]) < _DARK
    if may_be_moulded and rng.random() < _HOLLOWED:
        image = hollowed(rng, image, HALF_SPAN)
    elif wear < _SCUFFED + _GLINTING:
        image = (scuffed if wear < _SCUFFED else glinting)(rng, image, HALF_SPAN)
    image, kind = recoloured(rng, image), rng.random()
    # A half under glare keeps its true value, so that the network learns how little it can know of it.
    at = (rng.random(2) if rng.random() < 0.5 else 0.5 + rng.integers(-1, 2, 2) * 0.25) * HALF_SIDE
    if kind < _GLARED:
        return with_glare(rng, image, at, HALF_SPAN * log_uniform(rng, 0.12, 0.6))[0]
    if kind < _GLARED + _SHADED:
        return with_shadow(rng, image, at, HALF_SPAN * log_uniform(rng, 0.2, 1), log_uniform(rng, 0.02, 0.7))[0]
    return image


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    return {"values": functional.cross_entropy(output, target)}
