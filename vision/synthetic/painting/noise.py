"""Random colours and textures that the other painters share."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image

Colour = tuple[float, float, float]  # BGR, 0 to 255

WHITE: Colour = (255, 255, 255)
SUBPIXEL_BITS = 4
_BANK_SIDE = 1024


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return (255 * blue, 255 * green, 255 * red)


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random() ** 1.3, rng.uniform(0.05, 1))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return (blue, green, red)


def shade(colour: Colour, gain: float) -> Colour:
    return (min(255, colour[0] * gain), min(255, colour[1] * gain), min(255, colour[2] * gain))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def smooth_noise(rng: Generator, width: int, height: int, across: float, down: float | None = None) -> Floats:
    """Unit noise whose features are about `across` by `down` pixels."""
    shape = (int(height / (down or across)) + 2, int(width / across) + 2)
    return cv2.resize(rng.standard_normal(shape, np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


@cache
def _bank() -> Floats:
    return np.random.default_rng(0).standard_normal((_BANK_SIDE, _BANK_SIDE, 3), np.float32)


def grain(rng: Generator, width: int, height: int) -> Floats:
    """Unit noise in three channels, cut from a bank because drawing it afresh is slow."""
    bank = _bank()
    if max(width, height) > _BANK_SIDE:
        bank = np.tile(bank, (height // _BANK_SIDE + 1, width // _BANK_SIDE + 1, 1))
    top, left = rng.integers(len(bank) - height + 1), rng.integers(bank.shape[1] - width + 1)
    return bank[top : top + height, left : left + width]


def scaled(image: Image, gain: Floats) -> Image:
    """The image with each pixel multiplied by its own gain."""
    return cv2.multiply(image, cv2.cvtColor(gain.astype(np.float32), cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def veiled(image: Image, colour: Colour, opacity: Floats) -> Image:
    weight = opacity.astype(np.float32)
    return cv2.blendLinear(flat(colour, image.shape[1], image.shape[0]), image, weight, 1 - weight)


def flat(colour: Colour, width: int, height: int) -> Image:
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), colour, -1)
    return image


def fixed(points: Floats) -> Floats:
    """Points in OpenCV's fixed-point drawing coordinates."""
    return np.asarray(np.rint(np.clip(points, -1e5, 1e5) * (1 << SUBPIXEL_BITS)), np.int32)


def disc(image: Image, x: float, y: float, radius: float, colour: Colour, thickness: int = -1) -> None:
    unit = 1 << SUBPIXEL_BITS
    # An antialiased circle comes out half a pixel too wide.
    size = max(1, int((radius - 0.5) * unit))
    cv2.circle(image, (int(x * unit), int(y * unit)), size, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def polygon(image: Image, points: Floats, colour: Colour) -> None:
    cv2.fillConvexPoly(image, fixed(points), colour, cv2.LINE_AA, SUBPIXEL_BITS)


def lettering(rng: Generator, image: Image, x: float, y: float, size: float, colour: Colour) -> None:
    text = "".join(rng.choice(list("ABDEGHIKMNOPRSTabdegilnoprsu0123689:.-"), rng.integers(1, 9)))
    weight = max(1, int(size * rng.uniform(0.04, 0.2)))
    cv2.putText(image, text, (int(x), int(y)), int(rng.integers(5)), size / 24, colour, weight, cv2.LINE_AA)
