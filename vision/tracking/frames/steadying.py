"""Lays one frame over another, so that a shaking hand shows no difference."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image

_MOST_FEATURES = 70
_FEWEST_FEATURES = 4
_QUORUM = 0.2  # the share of the features that must agree on a motion
_AGREEMENT = 0.6  # thumbnail pixels, within which a feature counts as moving with the camera
_DETAIL = 13  # thumbnail pixels; what is broader than this may be light, and is not followed
# For measuring the blur.
_SAMPLED_CORNERS = 16
_AROUND_A_CORNER = 1 / 64  # of the picture's long side
_EDGE_PER_DEVIATION = 2.5  # a step under a Gaussian blur is this many deviations wide, at its steepest slope


class Thumbnail:
    """A small copy of a picture, too coarse to show a pip."""

    def __init__(self, image: Image, side: int, full_width: int | None = None) -> None:
        """`full_width` is that of the picture to which coordinates refer, if `image` is already reduced."""
        share = min(1.0, side / max(image.shape))
        width, height = (max(1, round(length * share)) for length in image.shape[1::-1])
        self.scale = width / (full_width or image.shape[1])
        self.size = (width, height)
        reduced = image
        if share < 0.25:
            # Averaging every pixel of a large frame would cost more than all the rest.
            reduced = cv2.resize(reduced, (width * 4, height * 4))
        for factor in (2, 1):  # each halving averages four pixels
            if reduced.shape[1] > width * factor:
                reduced = cv2.resize(reduced, (width * factor, height * factor))
        self.image = cv2.GaussianBlur(reduced, (3, 3), 0.8)
        self.blur = _blur(image, self.features, zoom=image.shape[1] / width)  # in thumbnail pixels

    @cached_property
    def grey(self) -> Image:
        return cv2.cvtColor(self.image, cv2.COLOR_BGR2GRAY)

    @cached_property
    def detail(self) -> Image:
        """Each pixel against its surroundings, which is the same under any exposure, shadow or flicker."""
        lifted = self.grey.astype(np.float32) + 24
        return cv2.convertScaleAbs(lifted / cv2.blur(lifted, (_DETAIL, _DETAIL)), alpha=110)

    @cached_property
    def features(self) -> Floats | None:
        """Corners that can be followed into another frame, the strongest first: corners x 1 x 2."""
        found: Floats | None = cv2.goodFeaturesToTrack(self.detail, _MOST_FEATURES, 0.02, 4)
        return found

    def repainted(self, image: Image) -> "Thumbnail":
        """A thumbnail of the same frame, with other pixels. Nothing that was worked out from the old ones is kept."""
        other = Thumbnail.__new__(Thumbnail)
        other.image = image
        other.size, other.scale, other.blur = self.size, self.scale, self.blur
        return other

    @property
    def from_picture(self) -> Floats:
        """The matrix from the picture's pixels to the thumbnail's."""
        return np.diag([self.scale, self.scale, 1])


def _blur(image: Image, corners: Floats | None, zoom: float) -> float:
    """The spread of the sharper edges: a step's height over its steepest slope. It needs the full picture."""
    if corners is None:
        return 0.0
    side = 2 * max(4, round(max(image.shape) * _AROUND_A_CORNER))
    centres = ((corners[:_SAMPLED_CORNERS, 0] + 0.5) * zoom).tolist()
    strip = np.vstack([cv2.getRectSubPix(image, (side, side), centre) for centre in centres])
    smoothed = cv2.blur(cv2.cvtColor(strip, cv2.COLOR_BGR2GRAY), (2, 2))
    # Each patch's first row has been mixed with the patch above it.
    patches = smoothed.reshape(-1, side, side)[:, 1:].astype(np.float32)  # corners x rows x columns
    downwards = np.diff(patches, axis=1)[:, :, 1:]
    sideways = np.diff(patches, axis=2)[:, 1:]
    steepest_slopes = np.hypot(downwards, sideways).max((1, 2))
    step_heights = np.ptp(patches, axis=(1, 2))
    edge_widths = np.sort(step_heights / (steepest_slopes + 0.5))
    a_sharp_edge = float(edge_widths[len(edge_widths) // 3])
    return a_sharp_edge / _EDGE_PER_DEVIATION / zoom


def camera_motion(earlier: Thumbnail, now: Thumbnail, guess: Floats | None = None) -> Floats:
    """The shift, turn and zoom that most features agree on, in thumbnail pixels. With too few, the guess."""
    if guess is None:
        guess = np.eye(3)
    if earlier.features is None or len(earlier.features) < _FEWEST_FEATURES or earlier.size != now.size:
        return guess
    expected = cv2.perspectiveTransform(earlier.features, guess)
    found, is_tracked, _ = cv2.calcOpticalFlowPyrLK(
        earlier.detail, now.detail, earlier.features, expected, winSize=(11, 11), maxLevel=2,
        criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.02), flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
    )  # fmt: skip
    kept = is_tracked[:, 0] > 0
    if kept.sum() < _FEWEST_FEATURES:
        return guess
    matrix, agree = cv2.estimateAffinePartial2D(earlier.features[kept], found[kept], ransacReprojThreshold=_AGREEMENT)
    # Among tiles that have all been moved, a few agree by chance.
    is_chance = matrix is None or agree.sum() < max(_FEWEST_FEATURES, _QUORUM * len(kept))
    return guess if is_chance else np.vstack([matrix, (0, 0, 1)])


def overlaid(earlier: Thumbnail, now: Thumbnail, motion: Floats) -> tuple[Image, Image]:
    """The earlier picture as it would show now, and a mask of where it reaches."""
    image = cv2.warpPerspective(earlier.image, motion, now.size, borderMode=cv2.BORDER_REPLICATE)
    shared = cv2.warpPerspective(np.ones(earlier.size[::-1], np.uint8), motion, now.size, flags=cv2.INTER_NEAREST)
    return image, cv2.erode(shared, np.ones((3, 3), np.uint8), borderValue=(0,))
