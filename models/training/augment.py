"""Cheap changes that make one stored scene look like many."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.noise import smooth_noise


def recoloured(rng: Generator, image: Image) -> Image:
    grey = np.full((3, 3), 1 / 3)
    saturation = 0.0 if rng.random() < 0.06 else rng.uniform(0.6, 1.25)
    order = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    image = cv2.transform(image, (grey + (order - grey) * saturation) * rng.uniform(0.85, 1.1, (3, 1)))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return cv2.LUT(image, curve.astype(np.uint8))


def scuffed(rng: Generator, image: Image, half: float) -> Image:
    """A worn face under a lamp: a ragged sheen through which pips still show, stains and scratches."""
    height, width = image.shape[:2]
    ragged = smooth_noise(rng, width, height, half * rng.uniform(0.4, 1)) * rng.uniform(1, 4) - rng.uniform(0, 2)
    ragged += smooth_noise(rng, width, height, half * rng.uniform(0.04, 0.12)) * rng.uniform(0.2, 1)
    sheen = np.clip(ragged, 0, 1) * rng.uniform(0, 75)
    stains = smooth_noise(rng, width, height, half * rng.uniform(0.06, 0.3)) * rng.uniform(0, 9)
    for start, end in rng.integers(0, (width, height), (rng.integers(4), 2, 2)).tolist():
        cv2.line(stains, start, end, (rng.uniform(-18, 40),))
    return np.clip(image + (sheen + stains)[..., None], 0, 255).astype(np.uint8)
