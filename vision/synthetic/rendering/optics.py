"""What the room's light and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.noise import grain, log_uniform, scaled, smooth_noise, veiled


def photograph(rng: Generator, image: Image, half: float) -> Image:
    """A random exposure; `half` is a tile's width in pixels, which bounds the blur."""
    image = _through_sensor(rng, _through_lens(rng, _lit(rng, image), half))
    return _as_a_phone_shows_it(rng, image) if rng.random() < 0.3 else image


def _lit(rng: Generator, image: Image) -> Image:
    height, width = image.shape[:2]
    light = 1 + smooth_noise(rng, width, height, width * rng.uniform(0.4, 1)) * rng.uniform(0, 0.17)
    if rng.random() < 0.25:
        edge = smooth_noise(rng, width, height, width * rng.uniform(0.15, 0.8)) * log_uniform(rng, 2, 60)
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.62)
    if rng.random() < 0.2:
        sheen = smooth_noise(rng, width, height, width * rng.uniform(0.2, 0.6))
        image = veiled(image, (255, 250, 250), np.clip(sheen * 0.2, 0, 0.45))
    # On a dark table a camera opens up until light tiles burn out.
    most = 1.6 if image[::8, ::8].mean() < 90 else 1.3
    return scaled(image, light * (rng.uniform(1.05, most) if rng.random() < 0.2 else rng.uniform(0.7, 1.05)))


def _through_lens(rng: Generator, image: Image, half: float) -> Image:
    if rng.random() < 0.2:
        spread = (int(rng.integers(3, 14)),) * 2
        halo = cv2.resize(cv2.blur(cv2.resize(image, None, fx=0.25, fy=0.25), spread), image.shape[1::-1])
        image = cv2.addWeighted(image, 0.85, halo, rng.uniform(0.15, 0.4), 0)
    kind = rng.random()
    if kind < 0.45:
        return cv2.GaussianBlur(image, (0, 0), max(0.4, half * log_uniform(rng, 0.01, 0.05)))
    if kind < 0.53:
        streak = np.zeros((9, 9), np.float32)
        dx, dy = np.rint(rng.uniform(-1, 1, 2) * min(4, half * 0.07)).astype(int).tolist()
        cv2.line(streak, (4 - dx, 4 - dy), (4 + dx, 4 + dy), (1,))
        return cv2.filter2D(image, -1, streak / streak.sum())
    if kind < 0.8:
        amount = rng.uniform(0.3, 1.3)
        return cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), rng.uniform(1, 2.5)), -amount, 0)
    return image


def _through_sensor(rng: Generator, image: Image) -> Image:
    warmth, tint = rng.normal(0.02, 0.09), rng.normal(0, 0.03)
    exposure = log_uniform(rng, 0.18, 0.7) if rng.random() < 0.15 else 1.0
    curve = np.linspace(0, 1, 256)[:, None] ** log_uniform(rng, 0.7, 1.5) * (1 - warmth, 1 + tint, 1 + warmth)
    levels = (curve * 255 + rng.uniform(-8, 22)) * exposure
    image = cv2.LUT(image, np.clip(levels, 0, 255).astype(np.uint8)[:, None])
    noise = grain(rng, image.shape[1], image.shape[0])
    return cv2.addWeighted(image, 1, noise, log_uniform(rng, 0.5, 8) * exposure**0.5, 0, dtype=cv2.CV_8U)


def _as_a_phone_shows_it(rng: Generator, image: Image) -> Image:
    """Noise smeared away, local contrast raised, edges sharpened, and the tones bent into an S."""
    image = cv2.bilateralFilter(image, 5, rng.uniform(8, 35), 2)
    for reach, amount in ((int(rng.integers(15, 60)), rng.uniform(0, 0.4)), (3, rng.uniform(0.2, 1.2))):
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (reach, reach)), -amount, 0)
    tones = np.linspace(0, 1, 256)
    curve = tones - np.sin(tones * 2 * np.pi) * rng.uniform(0, 0.08)
    return cv2.LUT(image, (curve * 255).astype(np.uint8))
