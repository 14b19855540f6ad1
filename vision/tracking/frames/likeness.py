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
_LIFT = 4  # added to both levels of a ratio, so that black has one
_BRIGHT_ENOUGH = 120  # a brighter pixel says no more about a band
_MOST_FOR_BURNING = 200  # that a burnt-out pixel is allowed to change
# Shares.
_NOISE_AT_EDGES = 0.2  # of the local contrast, for what steadying leaves over
_LEAST_FOR_BURNING = 0.1  # of white, that a burnt-out pixel is allowed to change
# Logarithms of a gain.
_DEEPEST_BAND = 0.5
_FAINTEST_BAND = 0.025
_SAME_COLOUR = 0.1
# Thumbnail pixels.
_LEAST_BLUR = 0.35  # that is worth adding
_MOST_BLUR = 2.0
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_STRIDE = 6  # between the pixels from which a gain is estimated


@dataclass(frozen=True)
class Difference:
    """Two frames, compared. Its pictures have the size of the later thumbnail."""

    changed: Image  # 1 where something else shows now
    shared: Image  # 1 where both frames reach
    expected: Image  # the earlier frame, as it would show now
    gain: float  # the logarithm of the largest change in any channel's exposure


def difference(earlier: Thumbnail, now: Thumbnail, motion: Floats) -> Difference:
    """Compares two frames, between which the camera made this motion."""
    before, shared = overlaid(earlier, now, motion)
    before = as_soft_as(before, earlier, now)
    present = as_soft_as(now.image, now, earlier)
    gain = _gain(before, present)
    expected = without_bands(cv2.transform(before, np.diag(gain)), present)

    contrast = cv2.morphologyEx(expected, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    excess = cv2.addWeighted(cv2.absdiff(present, expected), 1, contrast, -_NOISE_AT_EDGES, 0)
    # A burnt-out pixel does not follow the gain, so it may differ by as much as the gain does.
    is_burnt = cv2.dilate(cv2.max(before, present), _NEIGHBOURS) > _BURNT_OUT
    share_for_burning = max(_LEAST_FOR_BURNING, np.abs(gain - 1).max())
    allowed_if_burnt = _NOISE + int(min(_MOST_FOR_BURNING, 255 * share_for_burning))
    differs = (excess > allowed_if_burnt) | ((excess > _NOISE) & ~is_burnt)  # height x width x 3
    in_any_channel = functools.reduce(cv2.max, cv2.split(differs.view(np.uint8)))
    return Difference(in_any_channel & shared, shared, expected, gain=float(np.abs(np.log(gain)).max()))


def as_soft_as(image: Image, own: Thumbnail, other: Thumbnail) -> Image:
    """A picture with the blur of `own`, given that of `other` if that is more."""
    lacking = math.sqrt(max(0.0, other.blur**2 - own.blur**2))
    if lacking <= _LEAST_BLUR:
        return image
    return cv2.GaussianBlur(image, (0, 0), min(lacking, _MOST_BLUR))


def without_bands(before: Image, now: Image) -> Image:
    """`before`, under the bands that a flickering lamp and a rolling shutter draw across `now`, either way up."""
    by_row = _bands(before[:, ::_STRIDE], now[:, ::_STRIDE])
    if by_row is not None:
        return cv2.convertScaleAbs(before * by_row[:, None, None])
    by_column = _bands(before[::_STRIDE].swapaxes(0, 1), now[::_STRIDE].swapaxes(0, 1))
    if by_column is not None:
        return cv2.convertScaleAbs(before * by_column[:, None])
    return before


def _gain(before: Image, now: Image) -> Floats:
    """How much brighter each channel has become. A black table says nothing of that, and then the tiles must."""
    old = before[::_STRIDE, ::_STRIDE].reshape(-1, 3)
    new = now[::_STRIDE, ::_STRIDE].reshape(-1, 3)
    ratios = (new + float(_LIFT)) / (old + float(_LIFT))  # pixels x 3
    is_lit = np.minimum(old, new).max(1) > _DARK
    if is_lit.sum() > 8:
        ratios = ratios[is_lit]
    gain: Floats = np.median(ratios, axis=0)
    return gain


def _lifted_channels(image: Image) -> Floats:
    """The picture as 3 x rows x columns, with no level at zero."""
    return np.ascontiguousarray(image.transpose(2, 0, 1), np.float32) + _LIFT


def _bands(before: Image, now: Image) -> Floats | None:
    """A gain for each row, if most rows have one. An arm darkens only some, and changes their colour too."""
    old = _lifted_channels(before)
    new = _lifted_channels(now)
    shift_by_channel = np.log(new / old)
    shift = shift_by_channel.mean(0)  # rows x columns
    may_be_light = (np.abs(shift) < _DEEPEST_BAND) & (np.ptp(shift_by_channel, axis=0) < _SAME_COLOUR)
    is_unburnt = np.maximum(old, new).max(0) < _BURNT_OUT + 12
    green = old[1]
    trust = np.where(may_be_light & is_unburnt, np.minimum(green, _BRIGHT_ENOUGH) ** 2, np.float32(0))

    # Each row's mean, taken again with less weight on the pixels that disagree with it.
    weights = trust
    for _ in range(3):
        row_weights = weights.sum(1) + 1
        row_shifts = (weights * shift).sum(1) / row_weights
        depths = np.minimum(np.abs(row_shifts), 1.6 * _FAINTEST_BAND)  # so that a few deep rows make no bands
        if np.average(depths, weights=row_weights) < _FAINTEST_BAND:
            return None
        disagreement = (shift - row_shifts[:, None]) / _FAINTEST_BAND
        weights = trust / (1 + disagreement**2)
    gains: Floats = np.exp(row_shifts)
    return gains
