"""Outlines, as lists of points."""

from typing import Any

import numpy as np

from companion.runtime.browser.opencv.bridge import OUT, OUTS, Array, box, call, one, point, points


def _listed(found: Array | None) -> Array | None:
    return None if found is None else points(found)


def findContours(image: Array, mode: int, method: int) -> tuple[tuple[Array, ...], Array | None]:
    contours, hierarchy = call("findContours", image, OUTS, OUT, mode, method)
    if hierarchy is not None:
        hierarchy = hierarchy.reshape(1, -1, 4)
    return tuple(map(points, contours)), hierarchy


def contourArea(contour: Array, oriented: bool = False) -> float:
    return float(one("contourArea", points(contour), oriented))


def convexHull(outline: Array, /) -> Any:
    is_clockwise, gives_points = False, True
    return _listed(one("convexHull", points(outline), OUT, is_clockwise, gives_points))


def approxPolyDP(curve: Array, epsilon: float, closed: bool) -> Any:
    return _listed(one("approxPolyDP", points(curve), OUT, epsilon, closed))


def isContourConvex(contour: Array) -> bool:
    return bool(one("isContourConvex", points(contour)))


def pointPolygonTest(contour: Array, pt: Any, measureDist: bool) -> float:
    return float(one("pointPolygonTest", points(contour), point(pt), measureDist))


def intersectConvexConvex(p1: Array, p2: Array) -> tuple[float, Array | None]:
    may_be_nested = True
    area, shared = call("intersectConvexConvex", points(p1), points(p2), OUT, may_be_nested)
    return float(area), _listed(shared)


def rotatedRectangleIntersection(rect1: Any, rect2: Any) -> tuple[int, Array | None]:
    kind, shared = call("rotatedRectangleIntersection", box(rect1), box(rect2), OUT)
    if shared is not None:
        shared = shared.reshape(-1, 2)
    return kind, shared


def minAreaRect(outline: Array, /) -> tuple[Any, ...]:
    found = one("minAreaRect", points(outline))
    centre = found["center"]
    sides = found["size"]
    return (centre["x"], centre["y"]), (sides["width"], sides["height"]), found["angle"]


def boxPoints(rotated: Any, /) -> Array:
    corners = one("boxPoints", box(rotated))
    return np.array([(corner["x"], corner["y"]) for corner in corners], np.float32)
