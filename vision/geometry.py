"""Small measurements on tile outlines."""

import cv2
import numpy as np

from vision.arrays import Floats, Quad

# A tile in its own frame, in tile widths: x runs from the first half to the second.
UNIT_TILE = np.array([[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]], np.float32)
_AXES = np.sign(UNIT_TILE.T) / ((4,), (2,))  # from the corners


def axes(corners: Floats) -> tuple[Floats, Floats]:
    """One half's extent along the tile and across it. Takes one outline or a stack of them."""
    both = _AXES @ corners
    return both[..., 0, :], both[..., 1, :]


def cross(first: Floats, second: Floats) -> Floats:
    product: Floats = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product


def half_size(corners: Floats) -> Floats:
    """The side of a square with the area of one half."""
    size: Floats = np.sqrt(np.abs(cross(*axes(corners))))
    return size


def widest(corners: Floats) -> Floats:
    """The longer of one half's two sides, which is the less foreshortened."""
    along, across = axes(corners)
    side: Floats = np.maximum(np.linalg.norm(along, axis=-1), np.linalg.norm(across, axis=-1))
    return side


def narrowest(corners: Floats) -> Floats:
    """The extent of one half in the direction in which it is most foreshortened."""
    extent: Floats = np.abs(cross(*axes(corners))) / np.maximum(widest(corners), 1e-6)
    return extent


def homography(source: Quad, target: Quad) -> Floats:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def transformed(points: Floats, matrix: Floats) -> Floats:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    result: Floats = mapped[..., :2] / mapped[..., 2:]
    return result


def on_tile(corners: Quad, points: Floats) -> Floats:
    """Where points given in the tile's own frame lie in the picture."""
    return transformed(points, homography(UNIT_TILE, corners))


def is_inside(points: Floats, outline: Floats) -> Floats:
    """Whether each point lies in a convex outline whose corners run clockwise."""
    sides = np.roll(outline, -1, 0) - outline
    return np.asarray((cross(sides, points[..., None, :] - outline) >= 0).all(-1))


def halves_apart(outlines: Floats) -> Floats:
    """Between each two outlines, the distance from the middle of a half of one to that of the other's nearest."""
    along = axes(outlines)[0]
    halves = outlines.mean(1)[:, None] + np.stack([-along, along], 1) / 2
    return np.asarray(np.linalg.norm(halves[:, None, :, None] - halves[None, :, None], axis=-1).min((2, 3)))


def overlap(first: Quad, second: Quad) -> float:
    """The shared area, as a share of the smaller outline."""
    one, other = first.astype(np.float32), second.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(one, other)
    return float(shared) / max(1e-6, min(cv2.contourArea(one), cv2.contourArea(other)))
