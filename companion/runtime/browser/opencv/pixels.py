"""Arithmetic, filters and measures of whole pictures."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from companion.runtime.browser.opencv.bridge import NOTHING, OUT, Array, call, one, point, scalar, size

_CENTRE = point((-1, -1))  # of a kernel, as its anchor
_BORDER_CONSTANT, _BORDER_DEFAULT = 0, 4
_CV_32S, _CV_32F = 4, 5
_NEUTRAL_BORDER = (sys.float_info.max,) * 4  # it neither erodes nor dilates


def _like(picture: Array, other: Any) -> Array:
    """A second operand. OpenCV.js takes no scalar in an array's place, but knows a column of four doubles for one."""
    is_picture = isinstance(other, np.ndarray) and other.shape[:2] == picture.shape[:2]
    return other if is_picture else np.array(scalar(other), np.float64)


def _mask(mask: Array | None) -> object:
    return NOTHING if mask is None else mask


def absdiff(src1: Array, src2: Any) -> Any:
    return one("absdiff", src1, _like(src1, src2), OUT)


def add(src1: Array, src2: Any, *, dtype: int = -1) -> Any:
    return one("add", src1, _like(src1, src2), OUT, NOTHING, dtype)


def subtract(src1: Array, src2: Any, *, dtype: int = -1) -> Any:
    return one("subtract", src1, _like(src1, src2), OUT, NOTHING, dtype)


def multiply(src1: Array, src2: Any, *, scale: float = 1, dtype: int = -1) -> Any:
    return one("multiply", src1, _like(src1, src2), OUT, scale, dtype)


def addWeighted(src1: Array, alpha: float, src2: Array, beta: float, gamma: float, *, dtype: int = -1) -> Any:
    return one("addWeighted", src1, alpha, src2, beta, gamma, OUT, dtype)


def blendLinear(src1: Array, src2: Array, weights1: Array, weights2: Array) -> Any:
    return one("blendLinear", src1, src2, weights1, weights2, OUT)


def convertScaleAbs(src: Array, *, alpha: float = 1, beta: float = 0) -> Any:
    return one("convertScaleAbs", src, OUT, alpha, beta)


def bitwise_and(src1: Array, src2: Array) -> Any:
    return src1 & src2


def max(src1: Array, src2: Array) -> Any:
    return np.maximum(src1, src2)


def inRange(src: Array, lowerb: Any, upperb: Any) -> Any:
    return one("inRange", src, _like(src, lowerb), _like(src, upperb), OUT)


def LUT(src: Array, lut: Array) -> Any:
    return one("LUT", src, lut, OUT)


def transform(src: Array, m: Array) -> Any:
    return one("transform", src, OUT, m)


def cvtColor(src: Array, code: int) -> Any:
    return one("cvtColor", src, OUT, code)


def split(m: Array) -> tuple[Array, ...]:
    return tuple(plane.copy() for plane in np.moveaxis(np.atleast_3d(m), 2, 0))


def merge(mv: Sequence[Array]) -> Any:
    return np.dstack(mv)


def blur(src: Array, ksize: Any, *, borderType: int = _BORDER_DEFAULT) -> Any:
    return one("blur", src, OUT, size(ksize), _CENTRE, borderType)


def GaussianBlur(src: Array, ksize: Any, sigmaX: float, *, sigmaY: float = 0, borderType: int = _BORDER_DEFAULT) -> Any:
    return one("GaussianBlur", src, OUT, size(ksize), sigmaX, sigmaY, borderType)


def medianBlur(src: Array, ksize: int) -> Any:
    return one("medianBlur", src, OUT, ksize)


def bilateralFilter(src: Array, d: int, sigmaColor: float, sigmaSpace: float) -> Any:
    return one("bilateralFilter", src, OUT, d, sigmaColor, sigmaSpace)


def filter2D(src: Array, ddepth: int, kernel: Array) -> Any:
    return one("filter2D", src, OUT, ddepth, kernel)


def Sobel(src: Array, ddepth: int, dx: int, dy: int, *, ksize: int = 3) -> Any:
    return one("Sobel", src, OUT, ddepth, dx, dy, ksize)


def Laplacian(src: Array, ddepth: int, *, ksize: int = 1) -> Any:
    return one("Laplacian", src, OUT, ddepth, ksize)


def getStructuringElement(shape: int, ksize: Any) -> Any:
    return one("getStructuringElement", shape, size(ksize))


def morphologyEx(src: Array, op: int, kernel: Array, *, iterations: int = 1, borderValue: Any = _NEUTRAL_BORDER) -> Any:
    return one("morphologyEx", src, OUT, op, kernel, _CENTRE, iterations, _BORDER_CONSTANT, scalar(borderValue))


def erode(src: Array, kernel: Array, *, iterations: int = 1, borderValue: Any = _NEUTRAL_BORDER) -> Any:
    return one("erode", src, OUT, kernel, _CENTRE, iterations, _BORDER_CONSTANT, scalar(borderValue))


def dilate(src: Array, kernel: Array, *, iterations: int = 1, borderValue: Any = _NEUTRAL_BORDER) -> Any:
    return one("dilate", src, OUT, kernel, _CENTRE, iterations, _BORDER_CONSTANT, scalar(borderValue))


def threshold(src: Array, thresh: float, maxval: float, type: int) -> tuple[Any, ...]:
    return tuple(call("threshold", src, OUT, thresh, maxval, type))


def distanceTransform(src: Array, distanceType: int, maskSize: int) -> Any:
    return one("distanceTransform", src, OUT, distanceType, maskSize, _CV_32F)


def connectedComponents(image: Array, *, connectivity: int = 8) -> tuple[Any, ...]:
    return tuple(call("connectedComponents", image, OUT, connectivity, _CV_32S))


def connectedComponentsWithStats(image: Array, *, connectivity: int = 8) -> tuple[Any, ...]:
    return tuple(call("connectedComponentsWithStats", image, OUT, OUT, OUT, connectivity, _CV_32S))


def matchTemplate(image: Array, templ: Array, method: int) -> Any:
    return one("matchTemplate", image, templ, OUT, method)


def countNonZero(src: Array) -> int:
    return int(np.count_nonzero(src))


def mean(src: Array, mask: Array | None = None) -> tuple[float, ...]:
    return tuple(map(float, one("mean", src, _mask(mask))))


def meanStdDev(src: Array, *, mask: Array | None = None) -> tuple[Array, ...]:
    return tuple(column.reshape(-1, 1) for column in call("meanStdDev", src, OUT, OUT, _mask(mask)))
