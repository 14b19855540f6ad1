"""Random colours and textures that the other painters share."""

import colorsys
from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image

Colour = tuple[float, float, float]  # BGR, 0 to 255

WHITE: Colour = (255, 255, 255)
SUBPIXEL_BITS = 4  # of OpenCV's fixed-point drawing coordinates
_BANK_SIDE = 1024  # pixels

_Option = TypeVar("_Option")


def one_of(rng: Generator, options: Sequence[_Option]) -> _Option:
    """Any of the options, as it is. `rng.choice` would turn them into an array."""
    return options[int(rng.integers(len(options)))]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return (255 * blue, 255 * green, 255 * red)


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random() ** 1.3, rng.uniform(0.05, 1))


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that is this share of the way from the first to the second."""
    blue, green, red = (start + (end - start) * share for start, end in zip(first, second, strict=True))
    return (blue, green, red)


def shade(colour: Colour, gain: float) -> Colour:
    """The colour under so many times the light."""
    blue, green, red = colour
    return (min(255, blue * gain), min(255, green * gain), min(255, red * gain))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    """A number between the two, as likely to be doubled as to be halved."""
    return float(low * (high / low) ** rng.random())


def smooth_noise(rng: Generator, width: int, height: int, across: float, down: float | None = None) -> Floats:
    """Unit noise whose features are about `across` by `down` pixels."""
    rows = int(height / (down or across)) + 2
    columns = int(width / across) + 2
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


@cache
def _bank() -> Floats:
    return np.random.default_rng(0).standard_normal((_BANK_SIDE, _BANK_SIDE, 3), np.float32)


def grain(rng: Generator, width: int, height: int) -> Floats:
    """Unit noise in three channels, cut from a bank because drawing it afresh is slow."""
    bank = _bank()
    if max(width, height) > _BANK_SIDE:
        bank = np.tile(bank, (height // _BANK_SIDE + 1, width // _BANK_SIDE + 1, 1))
    bank_height, bank_width = bank.shape[:2]
    top = rng.integers(bank_height - height + 1)
    left = rng.integers(bank_width - width + 1)
    return bank[top : top + height, left : left + width]


def scaled(image: Image, gain: Floats) -> Image:
    """The image with each pixel multiplied by its own gain."""
    return cv2.multiply(image, cv2.cvtColor(gain.astype(np.float32), cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def veiled(image: Image, colour: Colour, opacity: Floats) -> Image:
    """The image under a colour, with an opacity for each pixel."""
    weight = opacity.astype(np.float32)
    return cv2.blendLinear(flat(colour, image.shape[1], image.shape[0]), image, weight, 1 - weight)


def flat(colour: Colour, width: int, height: int) -> Image:
    """An image of one colour."""
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), colour, -1)
    return image


def fixed(points: Floats) -> Floats:
    """Points in OpenCV's fixed-point drawing coordinates."""
    return np.asarray(np.rint(np.clip(points, -1e5, 1e5) * (1 << SUBPIXEL_BITS)), np.int32)


def disc(image: Image, x: float, y: float, radius: float, colour: Colour, thickness: int = -1) -> None:
    """Draws a smooth disc, or with a `thickness` its rim."""
    unit = 1 << SUBPIXEL_BITS
    # An antialiased circle comes out half a pixel too wide.
    size = max(1, int((radius - 0.5) * unit))
    cv2.circle(image, (int(x * unit), int(y * unit)), size, colour, thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def polygon(image: Image, points: Floats, colour: Colour) -> None:
    """Fills a convex polygon, with smooth edges."""
    cv2.fillConvexPoly(image, fixed(points), colour, cv2.LINE_AA, SUBPIXEL_BITS)


def hull(points: Floats) -> Floats:
    """The convex outline of these points: corners x 2."""
    return cv2.convexHull(points.astype(np.float32))[:, 0]


def lettering(rng: Generator, image: Image, x: float, y: float, size: float, colour: Colour) -> None:
    """Writes a few random letters and figures, about `size` pixels high."""
    length = rng.integers(1, 9)
    text = "".join(rng.choice(list("ABDEGHIKMNOPRSTabdegilnoprsu0123689:.-"), length))
    weight = max(1, int(size * rng.uniform(0.04, 0.2)))
    font = int(rng.integers(5))
    cv2.putText(image, text, (int(x), int(y)), font, size / 24, colour, weight, cv2.LINE_AA)
