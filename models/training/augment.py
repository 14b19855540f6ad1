"""Cheap changes that make one stored scene look like many."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.noise import smooth_noise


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


def glinting(rng: Generator, image: Image, half: float) -> Image:
    """A lamp mirrored in an uneven gloss: a cluster of small, sharp and ragged highlights, which are no pips."""
    height, width = image.shape[:2]
    cluster = smooth_noise(rng, width, height, half * rng.uniform(0.35, 0.9))
    flecks = smooth_noise(rng, width, height, *(half * rng.uniform(0.035, 0.2, 2)).tolist())
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 180), 1)
    flecks = cv2.warpAffine(flecks, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
    ragged = cluster + flecks * rng.uniform(0.4, 1)
    glints = np.clip((ragged - np.quantile(ragged[::2, ::2], rng.uniform(0.7, 0.95))) * rng.uniform(2, 8), 0, 1)
    dimmed = image * min(1.0, rng.uniform(165, 225) / max(1.0, float(np.median(image[::4, ::4]))))
    light = rng.uniform(50, 130) * np.array([rng.uniform(1, 1.3), 1.05, 1])
    return np.asarray(np.clip(dimmed + glints[..., None] * light, 0, 255), np.uint8)


def hollowed(rng: Generator, image: Image, half: float) -> Image:
    """A cheap set has a hollow at all nine places and paint in some. The rims of the bare ones mirror the lamp."""
    height, width = image.shape[:2]
    rims = np.zeros((height, width), np.uint8)
    spacing, radius = half * rng.uniform(0.26, 0.32), half * rng.uniform(0.1, 0.14)
    towards_lamp, span = rng.uniform(0, 360), rng.uniform(40, 170)
    for place in np.mgrid[-1:2, -1:2].reshape(2, -1).T:
        centre = np.array([width - 1, height - 1]) / 2 + place * spacing + rng.normal(0, half * 0.01, 2)
        x, y, size = (round(value * 16) for value in (*centre, radius))
        for turn, strength in ((0, 255), (180, 120)):
            start, light = towards_lamp + turn + rng.normal(0, 15), (strength * rng.uniform(0.3, 1),)
            cv2.ellipse(rims, (x, y), (size, size), 0, start, start + span, light, 1, cv2.LINE_AA, 4)
    glints = cv2.GaussianBlur(rims, (3, 3), rng.uniform(0.3, 0.7)) * rng.uniform(0.15, 0.7)
    return np.asarray(np.clip(image + glints[..., None], 0, 255), np.uint8)
