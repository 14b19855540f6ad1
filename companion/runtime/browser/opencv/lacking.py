"""What OpenCV.js was built without.

`worker_jpeg` is imported where it is used: only the site's worker has it, and the tests import this module elsewhere.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from companion.runtime.browser.opencv.bridge import OUT, Array, address, error, one
from companion.runtime.browser.opencv.pixels import dilate
from companion.runtime.browser.waiting import can_wait, wait_for

IMREAD_COLOR, IMWRITE_JPEG_QUALITY = 1, 1
_USUAL_JPEG_QUALITY = 95  # as in cv2
_GUESSES = 96  # pairs of points; with a third of them right, one pair is all but sure to be


def copyTo(src: Array, mask: Array, dst: Array) -> Array:
    if src.ndim > mask.ndim:
        mask = mask[..., None]  # the same for every channel
    np.copyto(dst, src, where=mask != 0)
    return dst


def imencode(ext: str, img: Array, params: Sequence[int] = ()) -> tuple[bool, Array]:
    import worker_jpeg

    if ext != ".jpg":
        raise error(f"imencode: only .jpg is written in a browser, not {ext}")
    options = dict(zip(params[::2], params[1::2], strict=True))
    quality = options.get(IMWRITE_JPEG_QUALITY, _USUAL_JPEG_QUALITY)
    bgr = np.ascontiguousarray(img)
    height, width = bgr.shape[:2]
    picture = (address(bgr), width, height, quality)
    jpeg = wait_for(worker_jpeg.encodeSoon(*picture)) if can_wait() else worker_jpeg.encode(*picture)
    return True, np.frombuffer(jpeg.to_bytes(), np.uint8)


def imdecode(buf: Array, flags: int) -> Array | None:
    """Decodes a JPEG that the core wrote itself; a player's photo is decoded by the browser."""
    import worker_jpeg

    decoded = worker_jpeg.decode(address(buf), buf.size)
    if decoded is None:
        return None
    bgr = np.empty((decoded.height, decoded.width, 3), np.uint8)
    decoded.copyTo(address(bgr))
    return bgr


def goodFeaturesToTrack(image: Array, maxCorners: int, qualityLevel: float, minDistance: float) -> Array | None:
    """Shi and Tomasi's corners, the strongest first, as (n, 1, 2)."""
    strength = one("cornerMinEigenVal", image, OUT, 3, 3)  # over 3 by 3 pixels, as in cv2
    is_peak = strength == dilate(strength, np.ones((3, 3), np.uint8))
    is_strong = strength > qualityLevel * strength.max()
    inner_ys, inner_xs = np.nonzero((is_peak & is_strong)[1:-1, 1:-1])  # none on the very edge
    xs = inner_xs + 1
    ys = inner_ys + 1
    strongest_first = np.argsort(-strength[ys, xs], kind="stable")
    candidates = (xs + 1j * ys)[strongest_first]  # as complex numbers, whose distance is quick to take
    corners: list[complex] = []
    for corner in candidates.tolist():
        if all(abs(corner - other) >= minDistance for other in corners):
            corners.append(corner)
            if len(corners) == maxCorners:
                break
    if not corners:
        return None
    return np.array([[(corner.real, corner.imag)] for corner in corners], np.float32)


def estimateAffinePartial2D(from_: Array, to: Array, *, ransacReprojThreshold: float = 3) -> tuple[Any, Array]:
    """The turn, scale and shift that take most points to their partners, by RANSAC; and which points agree.

    Among complex numbers such a map is `z * gain + shift`.
    """
    source = _as_complex(from_)
    target = _as_complex(to)
    agrees = _largest_agreement(source, target, ransacReprojThreshold)
    if agrees is None:
        return None, np.zeros((len(source), 1), np.uint8)
    # Least squares, over those that agree.
    source = source[agrees]
    target = target[agrees]
    centred = source - source.mean()
    gain = np.vdot(centred, target - target.mean()) / np.vdot(centred, centred)
    shift = target.mean() - gain * source.mean()
    matrix = np.array([[gain.real, -gain.imag, shift.real], [gain.imag, gain.real, shift.imag]])
    return matrix, agrees.astype(np.uint8)[:, None]


def _as_complex(points: Array) -> Any:
    return np.reshape(points, (-1, 2)).astype(float) @ (1, 1j)


def _largest_agreement(source: Array, target: Array, most_miss: float) -> Array | None:
    """Which of n points agree with the best of the maps that random pairs of them give; None if there is no pair."""
    if not len(source):
        return None
    first, second = np.random.default_rng(0).integers(len(source), size=(2, _GUESSES))
    is_pair = source[first] != source[second]
    if not is_pair.any():
        return None
    first = first[is_pair]
    second = second[is_pair]
    gains = (target[first] - target[second]) / (source[first] - source[second])  # (guesses,)
    moved = (source - source[first, None]) * gains[:, None] + target[first, None]  # (guesses, n)
    agreements: Array = np.abs(moved - target) < most_miss
    best: Array = agreements[agreements.sum(1).argmax()]
    return best
