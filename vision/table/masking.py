"""Hides everything in a picture but the line of play, so that nobody's hand is shown or stored."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Image, Quad
from vision.geometry import UNIT_TILE, on_tile

BACKDROP = (44, 52, 24)  # BGR
_WITH_A_MARGIN = UNIT_TILE * (1.06, 1.12)
_HAZE_CELLS = 9  # to a side of the picture: far too few to show a pip
_JPEG_QUALITY = 75


def masked(image: Image, shown: Sequence[Quad], hidden: Sequence[Quad] = (), *, for_aiming: bool = False) -> Image:
    """The picture with only the `shown` tiles left, less the `hidden` ones. `for_aiming` keeps a haze of the rest."""
    height, width = image.shape[:2]
    backdrop = np.empty_like(image)
    cv2.rectangle(backdrop, (0, 0), (width, height), BACKDROP, -1)
    if for_aiming:
        backdrop = cv2.addWeighted(backdrop, 0.7, _haze(image), 0.3, 0)
    is_kept = np.zeros((height, width), np.uint8)
    for outline in shown:
        cv2.fillConvexPoly(is_kept, np.rint(on_tile(outline, _WITH_A_MARGIN)).astype(np.int32), (1,))
    for outline in hidden:
        cv2.fillConvexPoly(is_kept, np.rint(outline).astype(np.int32), (0,))
    return cv2.copyTo(image, is_kept, backdrop)


def _haze(image: Image) -> Image:
    """The picture in grey, at its own size, with all detail gone."""
    height, width = image.shape[:2]
    sampled = cv2.resize(image, (_HAZE_CELLS * 16, _HAZE_CELLS * 16))
    grey = cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY)
    cells = cv2.resize(grey, (_HAZE_CELLS, _HAZE_CELLS), interpolation=cv2.INTER_AREA)
    haze = cv2.blur(cells, (2, 2))
    return cv2.resize(cv2.merge([haze, haze, haze]), (width, height))


def shrunk(image: Image, long_side: int) -> Image:
    """The picture at no more than this many pixels a side. It is halved first, so that it does not alias."""
    while max(image.shape) >= 2 * long_side:
        height, width = image.shape[:2]
        image = cv2.resize(image, (width // 2, max(1, height // 2)), interpolation=cv2.INTER_LINEAR)
    scale = long_side / max(image.shape)
    if scale >= 1:
        return image
    height, width = image.shape[:2]
    return cv2.resize(image, (max(1, round(width * scale)), max(1, round(height * scale))))


def small_jpeg(image: Image, long_side: int = 1280) -> bytes:
    """The picture as a JPEG. It is encoded afresh from the pixels, so no location or other metadata comes along."""
    _, jpeg = cv2.imencode(".jpg", shrunk(image, long_side), [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])
    return jpeg.tobytes()


def from_jpeg(jpeg: bytes | None) -> Image | None:
    """The pixels of a JPEG, or None if there is none or it does not decode."""
    if not jpeg:
        return None
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
