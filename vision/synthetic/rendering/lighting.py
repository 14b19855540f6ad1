"""A lamp's reflection, and hard shadows. Each painter also says how much of every pixel it has wiped out."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.noise import log_uniform, scaled, smooth_noise, veiled


def _patch(rng: Generator, image: Image, at: Floats, radius: float) -> Floats:
    """1 in the middle of a round or drawn-out patch, falling to 0 by a soft or a sharp edge."""
    height, width = image.shape[:2]
    rows, columns = np.ogrid[:height, :width]
    x, y = (columns - at[0]).astype(np.float32), (rows - at[1]).astype(np.float32)
    angle, length = rng.uniform(0, math.pi), 1.0 if rng.random() < 0.5 else log_uniform(rng, 1, 6)
    along, across = x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)
    distance = np.hypot(along / length**0.75, across * length**0.25) / radius
    if rng.random() < 0.3:
        distance *= np.exp(smooth_noise(rng, width, height, max(2, radius * rng.uniform(0.4, 1.5))) * 0.15)
    patch: Floats = np.exp(-(np.minimum(distance, 4) ** log_uniform(rng, 1.6, 9)))
    return patch


def with_glare(rng: Generator, image: Image, at: Floats, radius: float) -> tuple[Image, Floats]:
    strength = np.minimum(1, _patch(rng, image, at, radius) * log_uniform(rng, 0.6, 3))
    white = (rng.uniform(225, 255), rng.uniform(245, 255), 255.0) if rng.random() < 0.3 else (255.0, 255.0, 255.0)
    if rng.random() < 0.6:
        return veiled(image, white, strength), strength
    # Added light burns out a light tile sooner than it does a dark one.
    lit = cv2.add(image, (strength[..., None] * white).astype(np.uint8))
    return lit, np.minimum(1, strength * 1.2)


def with_shadow(rng: Generator, image: Image, at: Floats, radius: float, darkest: float) -> tuple[Image, Floats]:
    """`darkest` is the share of the light that is left in the middle of the shadow."""
    if rng.random() < 0.5:
        cover = np.minimum(1, _patch(rng, image, at, radius) * 1.5)
    else:
        rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
        angle = rng.uniform(0, math.tau)
        depth = (columns - at[0]) * math.cos(angle) + (rows - at[1]) * math.sin(angle)
        inside = radius - np.abs(depth) if rng.random() < 0.5 else depth
        cover = np.clip(inside / max(0.7, radius * log_uniform(rng, 0.02, 0.4)) + 0.5, 0, 1)
    loss = cover * (1 - darkest)
    return scaled(image, 1 - loss), loss
