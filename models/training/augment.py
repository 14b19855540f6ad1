"""Cheap changes that make one stored scene look like many."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image


def recoloured(rng: Generator, image: Image) -> Image:
    grey = np.full((3, 3), 1 / 3)
    saturation = 0.0 if rng.random() < 0.06 else rng.uniform(0.6, 1.25)
    order = np.eye(3)[rng.permutation(3)] if rng.random() < 0.4 else np.eye(3)
    image = cv2.transform(image, (grey + (order - grey) * saturation) * rng.uniform(0.85, 1.1, (3, 1)))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return cv2.LUT(image, curve.astype(np.uint8))
