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
_GAPS = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))  # that are closed within a shape
_GAPS_IN_A_SLEEVE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))
_THINNEST = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))  # of a change that is kept
_RIM = np.ones((7, 7), np.uint8)  # a shape that comes this near to the picture's edge runs on beyond it
_LEAST_AREA = 60
_AREA_OF_A_HAND = 300
_SHORTEST = 10  # from the edge to the fingertips
_FINGERTIPS = 3  # the far end of a shape, whose middle is taken for the tip
_SAME_ARM = 28  # between the places at which it crosses the edge in two frames
_AT_THE_FINGERS = 9
_LEAST_MARKS = 4  # that must stay changed at the fingers, for the arm to have moved something
# Seconds.
_AT_REST = 0.7  # after which an arm that lies still is part of the table
_REMEMBERED = 30.0

_NO_ARM = 0.45  # the share of the picture beyond which a change is the camera's, or a body's
_MOST_POSES = 200  # earlier frames that are kept of one reach
_STRAIGHT_ON = 0.97  # the cosine of 14 degrees


@dataclass(frozen=True, eq=False)
class Reach:
    """One arm's stay in the picture."""

    number: int
    start: float
    poses: Floats  # frames x 2 x 2: where the arm crosses the picture's edge, and its fingertips
    end: float | None = None  # None while it is there
    has_moved_something: bool = False  # where it reached farthest, the table is not as it was

    @property
    def farthest(self) -> Floats:
        """The pose in which the arm reached farthest into the picture."""
        roots, tips = self.poses[:, 0], self.poses[:, 1]
        pose: Floats = self.poses[np.linalg.norm(tips - roots, axis=1).argmax()]
        return pose

    def has_lasted_beyond(self, time: float) -> bool:
        return self.end is None or self.end > time

    def moved(self, matrix: Floats) -> "Reach":
        return replace(self, poses=transformed(self.poses, matrix))


class Arms:
    """The arms that are in view and those that lately were. Their poses are kept in the steadied scene."""

    def __init__(self) -> None:
        self._bare: tuple[Thumbnail, Floats] | None = None  # a view without arms, and the way from the scene to it
        self._present: list[Reach] = []
        self._past: list[Reach] = []
        self._stirred_at = -math.inf
        self._numbers = count()

    @property
    def are_in_view(self) -> bool:
        return bool(self._present)

    def has_moved_something_since(self, time: float) -> bool:
        """Whether an arm that left after this time has changed the table."""
        return any(reach.has_moved_something and reach.has_lasted_beyond(time) for reach in self._past)

    def reaches(self, to_picture: Floats) -> tuple[Reach, ...]:
        """The recent reaches, oldest first, in the pixels of a frame."""
        reaches = sorted(self._past + self._present, key=lambda reach: reach.start)
        return tuple(reach.moved(to_picture) for reach in reaches)

    def see(self, now: Thumbnail, to_picture: Floats, time: float, stirs: bool) -> None:
        """Takes in a frame. `to_picture` leads to it from the steadied scene; `stirs`, if it differs from the last."""
        from_scene = now.from_picture @ to_picture
        if stirs:
            self._stirred_at = time
        self._past = [reach for reach in self._past if reach.end is not None and 0 <= time - reach.end < _REMEMBERED]
        has_come_to_rest = not self._present or abs(time - self._stirred_at) > _AT_REST
        if self._bare is None or self._bare[0].size != now.size or (not stirs and has_come_to_rest):
            self._start_afresh(now, from_scene, time)
        elif stirs:
            self._compare(*self._bare, now, from_scene, time)

    def _start_afresh(self, now: Thumbnail, from_scene: Floats, time: float) -> None:
        """Takes this frame for the table without arms."""
        self._past += [replace(reach, end=time) for reach in self._present]
        self._present = []
        self._bare = (now, from_scene)

    def _compare(self, bare: Thumbnail, to_bare: Floats, now: Thumbnail, from_scene: Floats, time: float) -> None:
        """Finds the arms in what differs from the `bare` view."""
        motion = camera_motion(bare, now, guess=from_scene @ np.linalg.pinv(to_bare))
        found = difference(bare, now, motion)
        if found.changed.mean() > _NO_ARM:
            self._start_afresh(now, from_scene, time)
            return
        rim = np.asarray(cv2.erode(found.shared, _RIM, borderValue=(0,)) == 0)
        shapes = list(_arm_shapes(found, now, rim))
        poses = [pose for shape in shapes for pose in _poses(shape, rim)]
        withdrawn = self._follow(poses, from_scene, time)
        for reach in withdrawn:
            has_moved_something = _has_left_marks(found.changed, transformed(reach.farthest[1], from_scene))
            self._past.append(replace(reach, end=time, has_moved_something=has_moved_something))
        if withdrawn:
            # What those arms have changed is part of the table now. What the others are busy with is not, yet.
            is_busy = self._busy_area(shapes, found, from_scene)
            self._bare = (now.repainted(np.where(is_busy[..., None], found.expected, now.image)), from_scene)

    def _follow(self, poses: list[Floats], from_scene: Floats, time: float) -> list[Reach]:
        """Adds each pose to the reach that came in at the same place, or to a new one. Returns those that got none."""
        unclaimed = self._present
        self._present = []
        to_scene = np.linalg.pinv(from_scene)
        for pose in poses:
            root, _tip = pose
            last_roots = (transformed(reach.poses[-1, 0], from_scene) for reach in unclaimed)
            distances = [math.dist(last_root, root) for last_root in last_roots]
            in_scene = transformed(pose[None], to_scene)  # 1 x 2 x 2
            if distances and min(distances) < _SAME_ARM:
                reach = unclaimed.pop(distances.index(min(distances)))
                self._present.append(replace(reach, poses=np.vstack([reach.poses[-_MOST_POSES:], in_scene])))
            else:
                self._present.append(Reach(next(self._numbers), time, in_scene))
        return unclaimed

    def _busy_area(self, shapes: list[Image], found: Difference, from_scene: Floats) -> Image:
        """A mask of the arms in view, and of the places that their fingers have been to."""
        arms = np.any([np.zeros_like(found.changed), *shapes], axis=0)
        area = cv2.dilate(arms.view(np.uint8), _RIM)
        for reach in self._present:
            tip = transformed(reach.farthest[1], from_scene)
            cv2.circle(area, np.rint(tip).astype(int).tolist(), 2 * _AT_THE_FINGERS, (1,), -1)
        return area


def _points_of(mask: Image) -> Floats:
    """The x and y of each pixel that is set: pixels x 2."""
    return np.argwhere(mask)[:, ::-1]


def _has_left_marks(changed: Image, tip: Floats) -> bool:
    is_at_the_fingers = np.linalg.norm(_points_of(changed) - tip, axis=1) < _AT_THE_FINGERS
    return bool(is_at_the_fingers.sum() >= _LEAST_MARKS)


def _arm_shapes(found: Difference, now: Thumbnail, rim: Image) -> Iterator[Image]:
    """A mask of each thick change that touches the rim, and whose outline is in this frame."""
    closed = cv2.morphologyEx(found.changed, cv2.MORPH_CLOSE, _GAPS)
    thick = _with_sleeves(cv2.morphologyEx(closed, cv2.MORPH_OPEN, _THINNEST), found.changed, rim)
    label_count, labels, statistics, _ = cv2.connectedComponentsWithStats(thick)
    edges_now = cv2.morphologyEx(now.image, cv2.MORPH_GRADIENT, _THINNEST)
    edges_before = cv2.morphologyEx(found.expected, cv2.MORPH_GRADIENT, _THINNEST)
    for label in range(1, label_count):  # 0 is the background
        if statistics[label, cv2.CC_STAT_AREA] < _LEAST_AREA:
            continue
        shape = labels == label
        if not (shape & rim).any():
            continue
        outline = cv2.morphologyEx(shape.view(np.uint8), cv2.MORPH_GRADIENT, _THINNEST) > 0
        contrast_now = np.median(edges_now[outline].max(1))
        contrast_before = np.median(edges_before[outline].max(1))
        if contrast_now > contrast_before:
            yield shape


def _with_sleeves(thick: Image, changed: Image, rim: Image) -> Image:
    """Joins a hand to the rim through its sleeve, which shows only in patches if it is as dark as the table."""
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(thick)
    large = np.flatnonzero(statistics[:, cv2.CC_STAT_AREA] >= _AREA_OF_A_HAND)
    loose_hands = set(large.tolist()) - {0, *np.unique(labels[rim]).tolist()}
    if not loose_hands:
        return thick
    _, joined = cv2.connectedComponents(cv2.morphologyEx(cv2.max(changed, thick), cv2.MORPH_CLOSE, _GAPS_IN_A_SLEEVE))
    arms = np.intersect1d(joined[np.isin(labels, list(loose_hands))], joined[rim])
    return np.asarray(thick | np.isin(joined, arms))


def _poses(shape: Image, rim: Image) -> Iterator[Floats]:
    """The root and the tip of each arm in a shape: 2 x 2."""
    points = _points_of(shape)
    _, _, statistics, middles = cv2.connectedComponentsWithStats((shape & rim).view(np.uint8))
    crossing_areas = statistics[1:, cv2.CC_STAT_AREA]  # 0 is the background
    is_wide = crossing_areas > crossing_areas.max() / 3
    roots = middles[1:][is_wide]
    for root in roots:
        # Two arms that touch are one shape with two roots. Each runs straight, and its own way.
        own = _straight_on(points, root) if len(roots) > 1 else points
        lengths = np.linalg.norm(own - root, axis=1)
        if len(own) and lengths.max() >= _SHORTEST:
            tip = own[lengths > lengths.max() - _FINGERTIPS].mean(0)
            yield np.array([root, tip])


def _straight_on(points: Floats, root: Floats) -> Floats:
    """The points that lie the way in which the shape leaves this root."""
    offsets = points - root
    lengths = np.linalg.norm(offsets, axis=1)
    way = offsets[lengths < _SAME_ARM].mean(0)
    is_ahead = offsets @ way > _STRAIGHT_ON * lengths * np.linalg.norm(way)
    return np.asarray(points[is_ahead])
