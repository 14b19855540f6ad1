"""Lays one frame over another, so that a shaking hand shows no difference."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image

_FEATURES = 70
_FEWEST_FEATURES, _QUORUM = 4, 0.2
_AGREEMENT = 0.6  # thumbnail pixels, within which a feature counts as moving with the camera
_DETAIL = 13  # thumbnail pixels; what is broader than this may be light, and is not followed
_SAMPLED_CORNERS, _CORNER_SHARE = 16, 1 / 64  # for the blur: how many, and how far around each, of the long side


class Thumbnail:
    """A small copy of a picture, too coarse to show a pip."""

    def __init__(self, image: Image, side: int, full_width: int | None = None) -> None:
        """`full_width` is that of the picture to which coordinates refer, if `image` is already reduced."""
        share = min(1.0, side / max(image.shape))
        width, height = (max(1, round(length * share)) for length in image.shape[1::-1])
        self.scale = width / (full_width or image.shape[1])
        whole = image
        if share < 0.25:
            # Averaging every pixel of a large frame would cost more than all the rest.
            image = cv2.resize(image, (width * 4, height * 4))
        for factor in (2, 1):
            if image.shape[1] > width * factor:
                image = cv2.resize(image, (width * factor, height * factor))
        self.image = cv2.GaussianBlur(image, (3, 3), 0.8)
        self.size = (width, height)
        self.blur = _blur(whole, self.features, whole.shape[1] / width)  # in thumbnail pixels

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
        found: Floats | None = cv2.goodFeaturesToTrack(self.detail, _FEATURES, 0.02, 4)
        return found

    def repainted(self, image: Image) -> "Thumbnail":
        other = Thumbnail.__new__(Thumbnail)
        other.image, other.size, other.scale, other.blur = image, self.size, self.scale, self.blur
        return other

    @property
    def from_picture(self) -> Floats:
        return np.diag([self.scale, self.scale, 1])


def _blur(image: Image, corners: Floats | None, zoom: float) -> float:
    """The spread of the sharper edges: a step's height over its steepest slope. It needs the full picture."""
    if corners is None:
        return 0.0
    side = 2 * max(4, round(max(image.shape) * _CORNER_SHARE))
    places = ((corners[:_SAMPLED_CORNERS, 0] + 0.5) * zoom).tolist()
    strip = cv2.cvtColor(np.vstack([cv2.getRectSubPix(image, (side, side), at) for at in places]), cv2.COLOR_BGR2GRAY)
    patches = cv2.blur(strip, (2, 2)).reshape(-1, side, side)[:, 1:].astype(np.float32)
    slopes = np.hypot(np.diff(patches, axis=1)[:, :, 1:], np.diff(patches, axis=2)[:, 1:]).max((1, 2))
    widths = np.sort(np.ptp(patches, axis=(1, 2)) / (slopes + 0.5))
    return float(widths[len(widths) // 3]) / 2.5 / zoom


def camera_motion(earlier: Thumbnail, now: Thumbnail, guess: Floats | None = None) -> Floats:
    """The shift, turn and zoom that most features agree on, in thumbnail pixels. With too few, the guess."""
    guess = np.eye(3) if guess is None else guess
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
    reach = cv2.warpPerspective(np.ones(earlier.size[::-1], np.uint8), motion, now.size, flags=cv2.INTER_NEAREST)
    return image, cv2.erode(reach, np.ones((3, 3), np.uint8), borderValue=(0,))
