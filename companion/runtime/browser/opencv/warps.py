"""Moving pixels and points from one plane to another."""

import math
from typing import Any

import numpy as np

from companion.runtime.browser.opencv.bridge import OUT, Array, Changed, call, one, points, scalar, size

_INTER_LINEAR, _WARP_INVERSE_MAP = 1, 16
_BORDER_CONSTANT, _BORDER_REPLICATE = 0, 1
_WIDEST_KERNEL = 5  # pixels that interpolation may reach past a sample


def resize(src: Array, dsize: Any, *, fx: float = 0, fy: float = 0, interpolation: int = _INTER_LINEAR) -> Any:
    return one("resize", src, OUT, size((0, 0) if dsize is None else dsize), fx, fy, interpolation)


def flip(src: Array, flipCode: int) -> Any:
    return one("flip", src, OUT, flipCode)


def copyMakeBorder(src: Array, top: int, bottom: int, left: int, right: int, borderType: int, *, value: Any = 0) -> Any:
    return one("copyMakeBorder", src, OUT, top, bottom, left, right, borderType, scalar(value))


def remap(src: Array, map1: Array, map2: Array, interpolation: int, *, borderMode: int = _BORDER_CONSTANT) -> Any:
    return one("remap", src, OUT, map1, map2, interpolation, borderMode)


def warpAffine(
    src: Array, M: Array, dsize: Any, *, flags: int = _INTER_LINEAR, borderMode: int = 0, borderValue: Any = 0
) -> Any:
    part, to_part = _part_in_sight(src, np.vstack([M, (0, 0, 1)]), dsize, flags, borderMode)
    flags |= _WARP_INVERSE_MAP
    return one("warpAffine", part, OUT, to_part[:2], size(dsize), flags, borderMode, scalar(borderValue))


def warpPerspective(
    src: Array, M: Array, dsize: Any, *, flags: int = _INTER_LINEAR, borderMode: int = 0, borderValue: Any = 0
) -> Any:
    part, to_part = _part_in_sight(src, M, dsize, flags, borderMode)
    flags |= _WARP_INVERSE_MAP
    return one("warpPerspective", part, OUT, to_part, size(dsize), flags, borderMode, scalar(borderValue))


def getRectSubPix(image: Array, patchSize: Any, center: Any) -> Any:
    """Cuts out a patch by a warp, which sends OpenCV.js only that part of the picture."""
    left, top = (middle - (side - 1) / 2 for middle, side in zip(center, patchSize, strict=True))
    shift = np.array([[1, 0, left], [0, 1, top]])
    flags = _INTER_LINEAR | _WARP_INVERSE_MAP
    return warpAffine(image, shift, patchSize, flags=flags, borderMode=_BORDER_REPLICATE)


def _part_in_sight(src: Array, matrix: Array, dsize: Any, flags: int, border: int) -> tuple[Array, Array]:
    """The part of a picture that a warp reads, and the map from the result to that part.

    Cutting out one tile must not copy the whole photo to OpenCV.js.
    """
    back: Array = np.asarray(matrix, np.float64)
    if not flags & _WARP_INVERSE_MAP:
        try:
            back = np.linalg.inv(back)
        except np.linalg.LinAlgError:
            return src, np.zeros((3, 3))  # as OpenCV's own inverse
    width, height = dsize
    corners = [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]  # of the result, one in each column
    xs, ys, depths = (back @ corners).tolist()
    is_bounded = min(depths) > 0 or max(depths) < 0  # the horizon does not cross it
    may_read_anywhere = border not in (_BORDER_CONSTANT, _BORDER_REPLICATE)
    if may_read_anywhere or not is_bounded:
        return src, back
    left, right = _span(xs, depths, src.shape[1])
    top, bottom = _span(ys, depths, src.shape[0])
    to_part = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
    return src[top:bottom, left:right], to_part @ back


def _span(places: list[float], depths: list[float], length: int) -> tuple[int, int]:
    """From where to where a warp reads along a side of that length, given its corners in homogeneous coordinates."""
    inside = [min(max(place / depth, 0), length - 1) for place, depth in zip(places, depths, strict=True)]
    start = max(0, math.floor(min(inside)) - _WIDEST_KERNEL)
    stop = math.ceil(max(inside)) + _WIDEST_KERNEL
    return start, stop


def getPerspectiveTransform(src: Array, dst: Array) -> Any:
    """The map between two sets of four points. It is solved here: the journey to OpenCV.js costs more than the sums."""
    rows = []
    for (x, y), (u, v) in zip(src.reshape(4, 2).tolist(), dst.reshape(4, 2).tolist(), strict=True):
        rows.append((x, y, 1, 0, 0, 0, -x * u, -y * u, u))
        rows.append((0, 0, 0, x, y, 1, -x * v, -y * v, v))
    system = np.array(rows)  # (8, 9): eight unknowns, and the right-hand side
    matrix = np.ones(9)
    try:
        matrix[:8] = np.linalg.solve(system[:, :8], system[:, 8])
    except np.linalg.LinAlgError:
        return one("getPerspectiveTransform", points(src), points(dst))
    return matrix.reshape(3, 3)


def getRotationMatrix2D(center: Any, angle: float, scale: float) -> Any:
    x, y = center
    cos = scale * math.cos(math.radians(angle))
    sin = scale * math.sin(math.radians(angle))
    shift_x = (1 - cos) * x - sin * y
    shift_y = sin * x + (1 - cos) * y
    return np.array([[cos, sin, shift_x], [-sin, cos, shift_y]], np.float64)


def perspectiveTransform(src: Array, m: Array) -> Any:
    moved = src @ m[:, :2].T + m[:, 2]  # (..., 3)
    depths = moved[..., 2:]
    return np.divide(moved[..., :2], depths, out=np.zeros(src.shape), where=depths != 0).astype(src.dtype)


def getAffineTransform(src: Array, dst: Array) -> Any:
    return one("getAffineTransform", points(src), points(dst))


def findHomography(
    srcPoints: Array, dstPoints: Array, method: int = 0, ransacReprojThreshold: float = 3
) -> tuple[Any, Any]:
    matrix, agreeing = call("findHomography", points(srcPoints), points(dstPoints), method, ransacReprojThreshold, OUT)
    if agreeing is not None:
        agreeing = agreeing.reshape(-1, 1)
    return matrix, agreeing


def calcOpticalFlowPyrLK(
    prevImg: Array,
    nextImg: Array,
    prevPts: Array,
    nextPts: Array | None,
    *,
    winSize: Any = (21, 21),
    maxLevel: int = 3,
    criteria: tuple[int, int, float] = (3, 30, 0.01),
    flags: int = 0,
) -> tuple[Array, Array, Array]:
    found = points(prevPts.copy() if nextPts is None else nextPts)
    ending = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    status, errors = call(
        "calcOpticalFlowPyrLK", prevImg, nextImg, points(prevPts), Changed(found), OUT, OUT, size(winSize), maxLevel,
        ending, flags,
    )  # fmt: skip
    return found.reshape(prevPts.shape), status.reshape(-1, 1), errors.reshape(-1, 1)
