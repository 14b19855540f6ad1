"""Where two frames differ, once the camera and the lamp are allowed for: shake, exposure, flicker and focus."""

import functools
import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.tracking.frames.steadying import Thumbnail, overlaid

# Levels of a channel.
_NOISE = 13
_DARK = 25  # below this, noise drowns any change of light
_BURNT_OUT = 240  # above this, the true brightness is unknown
_NOISE_AT_EDGES = 0.2  # a share of the local contrast, for what steadying leaves over
# Logarithms of a gain.
_DEEPEST_BAND, _FAINTEST_BAND = 0.5, 0.025
_SAME_COLOUR = 0.1
# Thumbnail pixels.
_LEAST_BLUR, _MOST_BLUR = 0.35, 2.0
_KERNEL = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Difference:
    changed: Image  # 1 where something else shows now
    shared: Image  # 1 where both frames reach
    expected: Image  # the earlier frame, as it would show now
    gain: float  # the logarithm of the largest change in any channel's exposure


def difference(earlier: Thumbnail, now: Thumbnail, motion: Floats) -> Difference:
    before, shared = overlaid(earlier, now, motion)
    before, present = as_soft_as(before, earlier, now), as_soft_as(now.image, now, earlier)
    gain = _gain(before, present)
    expected = without_bands(cv2.transform(before, np.diag(gain)), present)
    contrast = cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, _KERNEL)
    excess = cv2.addWeighted(cv2.absdiff(present, expected), 1, contrast, -_NOISE_AT_EDGES, 0)
    is_burnt = cv2.dilate(cv2.max(before, present), _KERNEL) > _BURNT_OUT
    allowed = _NOISE + is_burnt * np.uint8(min(200, 255 * max(0.1, np.abs(gain - 1).max())))
    changed = functools.reduce(cv2.max, cv2.split((excess > allowed).view(np.uint8))) & shared
    return Difference(changed, shared, expected, float(np.abs(np.log(gain)).max()))


def as_soft_as(image: Image, own: Thumbnail, other: Thumbnail) -> Image:
    """A picture with the blur of `own`, given that of `other` if that is more."""
    lacking = math.sqrt(max(0.0, other.blur**2 - own.blur**2))
    return cv2.GaussianBlur(image, (0, 0), min(lacking, _MOST_BLUR)) if lacking > _LEAST_BLUR else image


def without_bands(before: Image, now: Image) -> Image:
    """`before`, under the bands that a flickering lamp and a rolling shutter draw across `now`, either way up."""
    if (rows := _bands(before[:, ::6], now[:, ::6])) is not None:
        return cv2.convertScaleAbs(before * rows[:, None, None])
    if (columns := _bands(before[::6].swapaxes(0, 1), now[::6].swapaxes(0, 1))) is not None:
        return cv2.convertScaleAbs(before * columns[:, None])
    return before


def _gain(before: Image, now: Image) -> Floats:
    """Of each channel. A black table says nothing of it, and then the tiles must."""
    old, new = before[::6, ::6].reshape(-1, 3), now[::6, ::6].reshape(-1, 3)
    is_lit = np.minimum(old, new).max(1) > _DARK
    ratios = (new + 4.0) / (old + 4.0)
    gain: Floats = np.median(ratios[is_lit] if is_lit.sum() > 8 else ratios, axis=0)
    return gain


def _bands(before: Image, now: Image) -> Floats | None:
    """A gain for each row, if most rows have one. An arm darkens only some, and changes their colour too."""
    old, new = (np.ascontiguousarray(image.transpose(2, 0, 1), np.float32) + 4 for image in (before, now))
    shifts = np.log(new / old)
    shift = shifts.mean(0)
    is_light = (np.abs(shift) < _DEEPEST_BAND) & (np.ptp(shifts, axis=0) < _SAME_COLOUR)
    trust = weights = np.minimum(old[1], 120) ** 2 * (is_light & (np.maximum(old, new).max(0) < _BURNT_OUT + 12))
    for _ in range(3):
        total = weights.sum(1)
        rows = (weights * shift).sum(1) / (total + 1)
        if np.average(np.minimum(np.abs(rows), 1.6 * _FAINTEST_BAND), weights=total + 1) < _FAINTEST_BAND:
            return None
        weights = trust / (1 + ((shift - rows[:, None]) / _FAINTEST_BAND) ** 2)
    gains: Floats = np.exp(rows)
    return gains
