"""Follows the arms that reach over the table: where each came in, and where its hand went.

An arm is whatever differs from the last view without one, is thick, and runs on to the picture's edge. The place
that an arm has left differs too, but its outline is in the earlier view and not in this one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.geometry import transformed
from vision.tracking.frames.likeness import Difference, difference
from vision.tracking.frames.steadying import Thumbnail, camera_motion

# Thumbnail pixels.
_GAPS, _THINNEST = (cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)) for side in (5, 3))
_RIM = np.ones((7, 7), np.uint8)
_LEAST_AREA, _SHORTEST = 60, 10
_SAME_ARM = 28  # between the places at which it crosses the edge in two frames
_AT_THE_FINGERS = 9
# Seconds.
_AT_REST = 0.7  # after which an arm that lies still is part of the table
_REMEMBERED = 30.0

_NO_ARM = 0.45  # the share of the picture beyond which a change is the camera's, or a body's


@dataclass(frozen=True, eq=False)
class Reach:
    """One arm's stay in the picture."""

    number: int
    start: float
    poses: Floats  # for each frame: where the arm crosses the picture's edge, and its fingertips
    end: float | None = None  # None while it is there
    has_moved_something: bool = False  # where it reached farthest, the table is not as it was

    @property
    def farthest(self) -> Floats:
        pose: Floats = self.poses[np.linalg.norm(self.poses[:, 1] - self.poses[:, 0], axis=1).argmax()]
        return pose

    def moved(self, matrix: Floats) -> "Reach":
        return replace(self, poses=transformed(self.poses, matrix))


class Arms:
    def __init__(self) -> None:
        self._table: tuple[Thumbnail, Floats] | None = None  # a view without arms, and the way from the scene to it
        self._present: list[Reach] = []  # these two in the steadied scene
        self._past: list[Reach] = []
        self._stirred_at, self._numbers = -math.inf, count()

    @property
    def are_in_view(self) -> bool:
        return bool(self._present)

    def has_moved_something_since(self, time: float) -> bool:
        return any(reach.has_moved_something and (reach.end or time) > time for reach in self._past)

    def reaches(self, to_picture: Floats) -> tuple[Reach, ...]:
        """The recent ones, oldest first."""
        reaches = sorted(self._past + self._present, key=lambda reach: reach.start)
        return tuple(reach.moved(to_picture) for reach in reaches)

    def see(self, now: Thumbnail, to_picture: Floats, time: float, stirs: bool) -> None:
        """`to_picture` leads from the steadied scene to this frame; `stirs` says that it differs from the last."""
        from_scene = now.from_picture @ to_picture
        self._stirred_at = time if stirs else self._stirred_at
        self._past = [reach for reach in self._past if 0 <= time - (reach.end or time) < _REMEMBERED]
        is_still = not stirs and (not self._present or abs(time - self._stirred_at) > _AT_REST)
        if self._table is None or self._table[0].size != now.size or is_still:
            return self._start_afresh(now, from_scene, time)
        if not stirs:
            return None
        table, to_table = self._table
        found = difference(table, now, camera_motion(table, now, from_scene @ np.linalg.pinv(to_table)))
        if found.changed.mean() > _NO_ARM:
            return self._start_afresh(now, from_scene, time)
        shapes, gone = list(_shapes(found, now)), len(self._past)
        self._follow(shapes, found, from_scene, time)
        if len(self._past) > gone:
            # What that arm has changed is part of the table now. What the others are busy with is not, yet.
            covered = cv2.dilate(np.any([np.zeros_like(found.changed), *shapes], 0).view(np.uint8), _RIM)
            for tip in (transformed(reach.farthest[1], from_scene) for reach in self._present):
                cv2.circle(covered, np.rint(tip).astype(int).tolist(), 2 * _AT_THE_FINGERS, (1,), -1)
            self._table = (now.repainted(np.where(covered[..., None], found.expected, now.image)), from_scene)
        return None

    def _start_afresh(self, now: Thumbnail, from_scene: Floats, time: float) -> None:
        self._past += [replace(reach, end=time) for reach in self._present]
        self._table, self._present = (now, from_scene), []

    def _follow(self, shapes: list[Image], found: Difference, from_scene: Floats, time: float) -> None:
        earlier, self._present, to_scene = self._present, [], np.linalg.pinv(from_scene)
        for pose in (pose for shape in shapes for pose in _poses(shape, _rim(found))):
            apart = [math.dist(transformed(reach.poses[-1, 0], from_scene), pose[0]) for reach in earlier]
            poses = transformed(pose[None], to_scene)
            if apart and min(apart) < _SAME_ARM:
                reach = earlier.pop(apart.index(min(apart)))
                self._present.append(replace(reach, poses=np.vstack([reach.poses[-200:], poses])))
            else:
                self._present.append(Reach(next(self._numbers), time, poses))
        marks = np.argwhere(found.changed)[:, ::-1]
        for reach in earlier:
            near = np.linalg.norm(marks - transformed(reach.farthest[1], from_scene), axis=1) < _AT_THE_FINGERS
            self._past.append(replace(reach, end=time, has_moved_something=bool(near.sum() > 3)))


def _rim(found: Difference) -> Image:
    return np.asarray(cv2.erode(found.shared, _RIM, borderValue=(0,)) == 0)


def _shapes(found: Difference, now: Thumbnail) -> Iterator[Image]:
    thick = cv2.morphologyEx(cv2.morphologyEx(found.changed, cv2.MORPH_CLOSE, _GAPS), cv2.MORPH_OPEN, _THINNEST)
    labels, labelled, sizes, _ = cv2.connectedComponentsWithStats(thick)
    rim = _rim(found)
    edges = [cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _THINNEST) for image in (now.image, found.expected)]
    for shape in (labelled == label for label in range(1, labels) if sizes[label, cv2.CC_STAT_AREA] >= _LEAST_AREA):
        outline = cv2.morphologyEx(shape.view(np.uint8), cv2.MORPH_GRADIENT, _THINNEST) > 0
        if (shape & rim).any() and np.median(edges[0][outline].max(1)) > np.median(edges[1][outline].max(1)):
            yield shape


def _poses(shape: Image, rim: Image) -> Iterator[Floats]:
    points = np.argwhere(shape)[:, ::-1]
    _, _, crossings, middles = cv2.connectedComponentsWithStats((shape & rim).view(np.uint8))
    roots = middles[1:][crossings[1:, cv2.CC_STAT_AREA] * 3 > crossings[1:, cv2.CC_STAT_AREA].max()]
    for root in roots:
        # Two arms that touch are one shape with two roots. Each runs straight, and its own way.
        own = _straight_on(points, root) if len(roots) > 1 else points
        lengths = np.linalg.norm(own - root, axis=1)
        if len(own) and lengths.max() >= _SHORTEST:
            yield np.array([root, own[lengths > lengths.max() - 3].mean(0)])


def _straight_on(points: Floats, root: Floats) -> Floats:
    """Those that lie the way in which the shape leaves this root."""
    offsets = points - root
    lengths = np.linalg.norm(offsets, axis=1)
    way = offsets[lengths < _SAME_ARM].mean(0)
    ahead: Floats = points[offsets @ way > 0.97 * lengths * np.linalg.norm(way)]
    return ahead
