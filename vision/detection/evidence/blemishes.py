"""What makes a face hard to read, measured on its pixels: blur, and light that burns it out."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Image
from vision.detection.networks import tensors

BURNT_OUT = 246  # levels of the darkest channel, from which a pixel holds no detail
_ABOVE_THE_FACE = 15  # levels by which glare is brighter than the tile
_WELL_LIT = 0.75  # the quantile of the plain tiles' brightness that stands for the set, since some may be in shadow
_PIP = 5  # samples of a face, to a pip's side
_STEP = 10  # pixels of a crop, within which even a blurred edge has its whole height
_WIDTH_PER_SPREAD = 2.5  # of a Gaussian blur: the square root of two pi


@dataclass(frozen=True)
class Burns:
    """How much is burnt out, from 0 to 1: candidates x 2 halves."""

    of_the_half: Floats
    of_the_worst_spot: Floats  # which has a pip's size


def burns_of(faces: Image, colours: Floats, plainness: Floats) -> Burns:
    """Measures the glare on each half. A set that is overexposed all over has lost nothing, and has no burns."""
    own_levels = colours[:, :, tensors.BODY].min((1, 2))  # by candidate
    set_level = 0
    if len(own_levels):
        is_plain = plainness >= plainness.max() / 2
        set_level = np.quantile(own_levels[is_plain], _WELL_LIT)
    burnt_from = np.maximum(BURNT_OUT, np.maximum(own_levels, set_level) + _ABOVE_THE_FACE)
    is_burnt = faces.min(3) >= burnt_from[:, None, None]  # candidates x 2 halves x samples
    as_squares = is_burnt.reshape(-1, 2, tensors.FACE_SAMPLES, tensors.FACE_SAMPLES)
    by_spot = sliding_window_view(as_squares, (_PIP, _PIP), (2, 3)).mean((4, 5))
    return Burns(of_the_half=is_burnt.mean(2), of_the_worst_spot=by_spot.max((2, 3)))


def blur_of(crop: Image) -> float:
    """The spread of a tile's sharpest edges, in tile widths. The worse direction counts."""
    grey = cv2.cvtColor(crop[6:-6, 10:-10], cv2.COLOR_BGR2GRAY)
    without_noise = cv2.GaussianBlur(grey, (3, 3), 0.8).astype(np.float32)
    width = max(_edge_width(without_noise), _edge_width(without_noise.T))
    return width / _WIDTH_PER_SPREAD / tensors.CROP_HALF


def _edge_width(lines: Floats) -> float:
    """The width of an edge along these lines, in pixels: its height over its steepest slope. Tall ones count most."""
    steepest = np.abs(lines[:, 2:] - lines[:, :-2]).max(1) / 2
    tallest = np.abs(lines[:, _STEP:] - lines[:, :-_STEP]).max(1)
    return float((tallest**2).sum() / max(1e-6, float((steepest * tallest).sum())))
