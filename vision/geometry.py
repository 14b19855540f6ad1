"""Small measurements on tile outlines.

An outline is 4 corners x 2 coordinates. A function whose argument is called `corners` takes one outline or a stack of
them, and gives one answer for each.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Quad

# A tile in its own frame, in tile widths: x runs from the first half to the second.
UNIT_TILE = np.array([[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]], np.float32)
HALF_CENTRES = np.array([(-0.5, 0), (0.5, 0)])  # in the same frame
_CORNERS_TO_AXES = np.sign(UNIT_TILE.T) / ((4,), (2,))  # 2 axes x 4 corners


def axes(corners: Floats) -> tuple[Floats, Floats]:
    """One half's extent along the tile and across it, as two vectors."""
    both = _CORNERS_TO_AXES @ corners
    return both[..., 0, :], both[..., 1, :]


def cross(first: Floats, second: Floats) -> Floats:
    """The signed area that two vectors of the plane span."""
    product: Floats = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product


def unit_vectors(vectors: Floats) -> Floats:
    """The vectors of the last axis at length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(1e-9, lengths))


def distances(points: Floats, others: Floats) -> Floats:
    """The distance from each point to each of the others: points x others."""
    return np.asarray(np.linalg.norm(points[:, None] - others, axis=-1))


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
    area = np.abs(cross(*axes(corners)))
    extent: Floats = area / np.maximum(widest(corners), 1e-6)
    return extent


def homography(source: Quad, target: Quad) -> Floats:
    """The 3 x 3 matrix that takes the corners of `source` to those of `target`."""
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def transformed(points: Floats, matrix: Floats) -> Floats:
    """Where a homography takes the points."""
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    result: Floats = mapped[..., :2] / mapped[..., 2:]
    return result


def on_tile(outline: Quad, points: Floats) -> Floats:
    """Where points given in the tile's own frame lie in the picture."""
    return transformed(points, homography(UNIT_TILE, outline))


def is_inside(points: Floats, outline: Floats) -> Floats:
    """Whether each point lies in a convex outline whose corners run clockwise."""
    sides = np.roll(outline, -1, 0) - outline
    from_corners = points[..., None, :] - outline  # points x corners x 2
    is_right_of_side = cross(sides, from_corners) >= 0
    return np.asarray(is_right_of_side.all(-1))


def halves_apart(outlines: Floats) -> Floats:
    """For each two outlines, the distance between the middles of their nearest halves: outlines x outlines."""
    along, _ = axes(outlines)
    halves = outlines.mean(1)[:, None] + np.stack([-along, along], 1) / 2  # outlines x 2 halves x 2
    offsets = halves[:, None, :, None] - halves[None, :, None]  # outlines x outlines x 2 halves x 2 halves x 2
    return np.asarray(np.linalg.norm(offsets, axis=-1).min((2, 3)))


def overlap(first: Quad, second: Quad) -> float:
    """The area that two outlines share, as a share of the smaller one's."""
    first = first.astype(np.float32)
    second = second.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(first, second)
    smaller = min(cv2.contourArea(first), cv2.contourArea(second))
    return float(shared) / max(1e-6, smaller)
