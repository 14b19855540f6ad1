"""A lamp's reflection, and hard shadows. Each painter also says how much of every pixel it has wiped out."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.synthetic.painting.noise import WHITE, log_uniform, scaled, smooth_noise, veiled


def _patch(rng: Generator, image: Image, at: Floats, radius: float) -> Floats:
    """1 in the middle of a round or drawn-out patch, falling to 0 by a soft or a sharp edge."""
    height, width = image.shape[:2]
    rows, columns = np.ogrid[:height, :width]
    x = (columns - at[0]).astype(np.float32)  # 1 x width
    y = (rows - at[1]).astype(np.float32)  # height x 1
    angle = rng.uniform(0, math.pi)
    elongation = 1.0 if rng.random() < 0.5 else log_uniform(rng, 1, 6)
    along = x * math.cos(angle) + y * math.sin(angle)
    across = y * math.cos(angle) - x * math.sin(angle)
    distance = np.hypot(along / elongation**0.75, across * elongation**0.25) / radius
    if rng.random() < 0.3:
        raggedness = smooth_noise(rng, width, height, max(2, radius * rng.uniform(0.4, 1.5)))
        distance *= np.exp(raggedness * 0.15)
    sharpness = log_uniform(rng, 1.6, 9)
    patch: Floats = np.exp(-(np.minimum(distance, 4) ** sharpness))
    return patch


def _band(rng: Generator, image: Image, at: Floats, radius: float) -> Floats:
    """1 within a straight band through a point, or on one side of a line through it, and 0 elsewhere."""
    height, width = image.shape[:2]
    rows, columns = np.ogrid[:height, :width]
    angle = rng.uniform(0, math.tau)
    from_the_line = (columns - at[0]) * math.cos(angle) + (rows - at[1]) * math.sin(angle)
    has_two_edges = rng.random() < 0.5
    inside = radius - np.abs(from_the_line) if has_two_edges else from_the_line
    edge_width = max(0.7, radius * log_uniform(rng, 0.02, 0.4))
    return np.asarray(np.clip(inside / edge_width + 0.5, 0, 1))


def with_glare(rng: Generator, image: Image, at: Floats, radius: float) -> tuple[Image, Floats]:
    """The picture with a lamp mirrored at a point, and the share of each pixel that this wipes out."""
    strength = np.minimum(1, _patch(rng, image, at, radius) * log_uniform(rng, 0.6, 3))
    is_warm = rng.random() < 0.3
    light = (rng.uniform(225, 255), rng.uniform(245, 255), 255.0) if is_warm else WHITE
    if rng.random() < 0.6:
        return veiled(image, light, strength), strength
    # Added light burns out a light tile sooner than it does a dark one.
    added = (strength[..., None] * np.array(light, float)).astype(np.uint8)
    return cv2.add(image, added), np.minimum(1, strength * 1.2)


def with_shadow(rng: Generator, image: Image, at: Floats, radius: float, darkest: float) -> tuple[Image, Floats]:
    """The picture with a shadow at a point, and the share of each pixel's light that this takes.

    `darkest` is the share of the light that is left in the middle of the shadow.
    """
    is_a_patch = rng.random() < 0.5
    cover = np.minimum(1, _patch(rng, image, at, radius) * 1.5) if is_a_patch else _band(rng, image, at, radius)
    loss = cover * (1 - darkest)
    return scaled(image, 1 - loss), loss
