"""Hides everything in a picture but the line of play, so that nobody's hand is shown or stored."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Image, Quad
from vision.geometry import UNIT_TILE, on_tile

BACKDROP = (44, 52, 24)
_MARGIN = UNIT_TILE * (1.06, 1.12)
_AIMING_CELLS = 9


def masked(image: Image, shown: Sequence[Quad], hidden: Sequence[Quad] = (), *, for_aiming: bool = False) -> Image:
    """Only the `shown` tiles stay. `for_aiming` keeps a grey haze of the rest, far too coarse to show a pip."""
    height, width = image.shape[:2]
    result = np.empty_like(image)
    cv2.rectangle(result, (0, 0), (width, height), BACKDROP, -1)
    if for_aiming:
        sampled = cv2.cvtColor(cv2.resize(image, (_AIMING_CELLS * 16,) * 2), cv2.COLOR_BGR2GRAY)
        haze = cv2.blur(cv2.resize(sampled, (_AIMING_CELLS,) * 2, interpolation=cv2.INTER_AREA), (2, 2))
        result = cv2.addWeighted(result, 0.7, cv2.resize(cv2.merge([haze] * 3), (width, height)), 0.3, 0)
    keep = np.zeros((height, width), np.uint8)
    for outline in shown:
        cv2.fillConvexPoly(keep, np.rint(on_tile(outline, _MARGIN)).astype(np.int32), (1,))
    for outline in hidden:
        cv2.fillConvexPoly(keep, np.rint(outline).astype(np.int32), (0,))
    return cv2.copyTo(image, keep, result)


def shrunk(image: Image, long_side: int) -> Image:
    while max(image.shape) >= 2 * long_side:
        image = cv2.resize(image, (image.shape[1] // 2, max(1, image.shape[0] // 2)), interpolation=cv2.INTER_LINEAR)
    scale = long_side / max(image.shape)
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    return image if scale >= 1 else cv2.resize(image, size)


def small_jpeg(image: Image, long_side: int = 1280) -> bytes:
    """Encoded afresh from the pixels, so no location or other metadata comes along."""
    return cv2.imencode(".jpg", shrunk(image, long_side), [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()


def from_jpeg(jpeg: bytes | None) -> Image | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
