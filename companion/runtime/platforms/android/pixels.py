"""From what Android's camera delivers to upright BGR."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Image

Size = tuple[int, int]

_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_LEAST_PREVIEW_WIDTH, _LEAST_PREVIEW_HEIGHT = 1280, 720
_WIDEST_PREVIEW = 1920  # pixels; a wider one costs more than its shape is worth
_MOST_STILL_PIXELS = 13_000_000  # that are quick to decode
_SAME_SHAPE = 0.05  # the most by which width over height may differ


def nv21_length(size: Size) -> int:
    """The bytes in a frame: one of brightness for each pixel, and then two of colour for each four."""
    return _area(size) * 3 // 2


def from_nv21(data: bytes, size: Size) -> Image:
    """A frame in BGR. It uses all 256 levels; OpenCV's own NV21 code assumes 16 to 235, and would clip white tiles."""
    width, height = size
    planes = np.frombuffer(data, np.uint8, nv21_length(size))
    brightness = planes[: width * height].reshape(height, width)
    halved_red_blue = planes[width * height :].reshape(height // 2, width // 2, 2)
    red_blue = cv2.resize(halved_red_blue, size)
    return cv2.cvtColor(cv2.merge([brightness, red_blue]), cv2.COLOR_YCrCb2BGR)


def from_jpeg(data: bytes) -> Image | None:
    """A still in BGR, as the sensor saw it: makers disagree on whether its orientation tag is set."""
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)


def upright(image: Image, sensor_degrees: int, display_rotation: int) -> Image:
    """Turns a back camera's picture upright. `display_rotation` is Display.getRotation(): quarter turns, 0 to 3."""
    degrees = (sensor_degrees - 90 * display_rotation) % 360
    if not degrees:
        return image
    return cv2.rotate(image, _TURNS[degrees])


def preview_size(offered: Sequence[Size]) -> Size:
    """The smallest size that is large enough, and 4:3 if there is one, since that is the sensor's whole view."""
    large_enough = [
        (width, height)
        for width, height in offered
        if width >= _LEAST_PREVIEW_WIDTH and height >= _LEAST_PREVIEW_HEIGHT
    ]
    if not large_enough:
        return max(offered, key=_area)
    whole_views = [
        (width, height) for width, height in large_enough if width * 3 == height * 4 and width <= _WIDEST_PREVIEW
    ]
    return min(whole_views or large_enough, key=_area)


def still_size(offered: Sequence[Size], preview: Size) -> Size:
    """The largest size that is quick to decode, in the preview's shape, so that the still shows what was aimed at."""

    def merit(size: Size) -> tuple[bool, bool, int]:
        is_quick = _area(size) <= _MOST_STILL_PIXELS
        has_previews_shape = abs(_shape(size) - _shape(preview)) < _SAME_SHAPE
        return (is_quick, has_previews_shape, _area(size))

    return max(offered, key=merit)


def _area(size: Size) -> int:
    width, height = size
    return width * height


def _shape(size: Size) -> float:
    width, height = size
    return width / height
