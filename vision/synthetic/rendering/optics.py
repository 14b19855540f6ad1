"""What the room's light and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic.painting.noise import grain, log_uniform, scaled, smooth_noise, veiled


def photograph(rng: Generator, image: Image, half: float) -> Image:
    """The picture as some camera takes it in some room. `half` is a tile's width in pixels, which bounds the blur."""
    image = _lit(rng, image)
    image = _through_lens(rng, image, half)
    image = _through_sensor(rng, image)
    if rng.random() < 0.3:
        image = _as_a_phone_shows_it(rng, image)
    return image


def _lit(rng: Generator, image: Image) -> Image:
    """The picture under uneven light, at times with a broad shadow or a sheen."""
    height, width = image.shape[:2]
    unevenness = smooth_noise(rng, width, height, width * rng.uniform(0.4, 1))
    light = 1 + unevenness * rng.uniform(0, 0.17)
    if rng.random() < 0.25:
        blotches = smooth_noise(rng, width, height, width * rng.uniform(0.15, 0.8))
        shadow = np.clip(blotches * log_uniform(rng, 2, 60), 0, 1)
        light *= 1 - shadow * rng.uniform(0.2, 0.62)
    if rng.random() < 0.2:
        sheen = smooth_noise(rng, width, height, width * rng.uniform(0.2, 0.6))
        image = veiled(image, (255, 250, 250), np.clip(sheen * 0.2, 0, 0.45))
    # On a dark table a camera opens up until light tiles burn out.
    is_dark = image[::8, ::8].mean() < 90
    most_exposure = 1.6 if is_dark else 1.3
    is_overexposed = rng.random() < 0.2
    exposure = rng.uniform(1.05, most_exposure) if is_overexposed else rng.uniform(0.7, 1.05)
    return scaled(image, light * exposure)


def _through_lens(rng: Generator, image: Image, half: float) -> Image:
    """The picture out of focus, shaken, sharpened or as it is, at times with a halo."""
    if rng.random() < 0.2:
        spread = int(rng.integers(3, 14))
        small_halo = cv2.blur(cv2.resize(image, None, fx=0.25, fy=0.25), (spread, spread))
        halo = cv2.resize(small_halo, image.shape[1::-1])
        image = cv2.addWeighted(image, 0.85, halo, rng.uniform(0.15, 0.4), 0)
    kind = rng.random()
    if kind < 0.45:
        defocus = max(0.4, half * log_uniform(rng, 0.01, 0.05))
        return cv2.GaussianBlur(image, (0, 0), defocus)
    if kind < 0.53:
        longest_shake = min(4, half * 0.07)
        dx, dy = np.rint(rng.uniform(-1, 1, 2) * longest_shake).astype(int).tolist()
        streak = np.zeros((9, 9), np.float32)
        cv2.line(streak, (4 - dx, 4 - dy), (4 + dx, 4 + dy), (1,))
        return cv2.filter2D(image, -1, streak / streak.sum())
    if kind < 0.8:
        amount = rng.uniform(0.3, 1.3)
        return _sharpened(image, cv2.GaussianBlur(image, (0, 0), rng.uniform(1, 2.5)), amount)
    return image


def _through_sensor(rng: Generator, image: Image) -> Image:
    """The picture with a colour cast, a tone curve, and noise."""
    warmth = rng.normal(0.02, 0.09)
    tint = rng.normal(0, 0.03)
    exposure = log_uniform(rng, 0.18, 0.7) if rng.random() < 0.15 else 1.0
    gamma = log_uniform(rng, 0.7, 1.5)
    curves = np.linspace(0, 1, 256)[:, None] ** gamma * (1 - warmth, 1 + tint, 1 + warmth)  # 256 x 3
    black_level = rng.uniform(-8, 22)
    levels = np.clip((curves * 255 + black_level) * exposure, 0, 255).astype(np.uint8)
    image = cv2.LUT(image, levels[:, None])
    noise = grain(rng, image.shape[1], image.shape[0])
    noise_level = log_uniform(rng, 0.5, 8) * exposure**0.5
    return cv2.addWeighted(image, 1, noise, noise_level, 0, dtype=cv2.CV_8U)


def _as_a_phone_shows_it(rng: Generator, image: Image) -> Image:
    """The picture with noise smeared away, local contrast raised, edges sharpened, and the tones bent into an S."""
    image = cv2.bilateralFilter(image, 5, rng.uniform(8, 35), 2)
    surroundings = int(rng.integers(15, 60))
    image = _sharpened(image, cv2.blur(image, (surroundings, surroundings)), rng.uniform(0, 0.4))
    image = _sharpened(image, cv2.blur(image, (3, 3)), rng.uniform(0.2, 1.2))
    tones = np.linspace(0, 1, 256)
    curve = tones - np.sin(tones * 2 * np.pi) * rng.uniform(0, 0.08)
    return cv2.LUT(image, (curve * 255).astype(np.uint8))


def _sharpened(image: Image, blurred: Image, amount: float) -> Image:
    """The picture, pushed away from a blurred copy of it."""
    return cv2.addWeighted(image, 1 + amount, blurred, -amount, 0)
