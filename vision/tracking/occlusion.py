"""Tells a tile that is gone from one that is only hidden.

Whatever hides a tile, an arm or a body, is thicker than a tile and reaches in from beyond the picture. So a tile
has left its place only if the place has changed since it was last seen, and no thick change runs from there to
the picture's edge. It was taken away, rather than covered by a cup, only if the place now looks like the table.
"""

import functools

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, homography, on_tile, transformed
from vision.tracking.frames.likeness import as_soft_as, without_bands
from vision.tracking.frames.steadying import camera_motion, overlaid
from vision.tracking.sight import Sight

# Brightness is compared as a logarithm, so these are about shares of a level.
_BLACK = 40  # levels added first, or the noise of a dark table would look like change
_LEAST_CHANGE = 0.04
_SOFT_SHADE = 0.25  # the most that a broad, soft change of light is allowed to explain
_BLOCKED, _BLOCKED_IF_BLANK = 0.75, 0.15  # no lamp changes a table this much: something is before the lens
_LIKE_THE_TABLE = 0.1
_MOST_MISFIT = 16  # levels of detail that one pixel counts for
_NEW = 0.12  # the share of a place that must have changed; on a table of its own colour, a tile changes only its pips
_FRINGE = 0.12  # the most that a tile's soft shadow, or its glow, changes the table well away from it
# In tile widths.
_ARM = 1.5
_FINGERS_APART = 0.35
_SHADE_SPAN = 9

_CORE, _BODY, _AROUND = UNIT_TILE * 0.8, UNIT_TILE * (1.12, 1.25), UNIT_TILE * (3, 5)
_WITH_SHADOW = UNIT_TILE * (1.7, 2.4)
_PATCH = UNIT_TILE * 8 + (11.5, 7.5)  # a tile, straightened, in a patch of 24 by 16
_SAME_PATTERN, _FAINTEST_PATTERN = 0.7, 0.25


def _disc(diameter: float) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(1, round(diameter)) | 1,) * 2)


def _log(image: Image) -> Floats:
    return np.log(np.add(image, _BLACK, dtype=np.float32))


class Change:
    """From an earlier sight to the present one. `motion` is how the tiles moved between them, in picture pixels."""

    def __init__(self, earlier: Sight, now: Sight, motion: Floats, half: float) -> None:
        self._earlier, self._now, self._motion = earlier, now.snapshot, motion
        then, unit = earlier.snapshot, half * now.snapshot.scale
        # The tiles moved either because the camera did, or because the line was slid under a steady one.
        guesses = [np.eye(3), now.snapshot.from_picture @ motion @ np.linalg.inv(then.from_picture)]
        guesses += [camera_motion(then, now.snapshot, guess) for guess in guesses]
        self._present = _log(as_soft_as(now.snapshot.image, now.snapshot, then))
        before, reach = overlaid(then, now.snapshot, min(guesses, key=self._misfit))
        before = without_bands(as_soft_as(before, then, now.snapshot), now.snapshot.image)
        self._past = _log(before)
        shift = self._present - self._past
        shared = shift[::4, ::4][reach[::4, ::4] > 0]
        self._lamp = np.median(shared, axis=0) if len(shared) else np.full(3, np.inf)
        self._is_blocked = self._is_lens_blocked()
        if not self._is_blocked:
            self._is_changed = self._changed(before, shift - self._lamp, reach, unit)
            self._find_arms = functools.partial(_reaching_in, self._is_changed, reach, unit)

    @functools.cached_property
    def _is_hidden(self) -> Image:
        return self._find_arms()

    def is_vacated(self, outline: Quad) -> bool:
        """The tile that lay here is no longer here, and nothing reaches in that could hide it."""
        if self._is_blocked or not self._within(outline, _CORE).any() or self.is_reached(outline):
            return False
        return self.has_changed(outline) and not self._shows_the_same(outline)

    def has_changed(self, outline: Quad) -> bool:
        """Whatever lies here now did not lie here before."""
        core = self._within(outline, _CORE)
        return self._is_blocked or not core.any() or bool(self._is_changed[core].mean() > _NEW)

    def is_reached(self, outline: Quad) -> bool:
        """Something reaches in to the tile that lies here."""
        return not self._is_blocked and bool(self._is_hidden[self._within(outline, _CORE)].any())

    def is_held(self, outline: Quad) -> bool:
        """The same for a new tile, which near the picture's edge would, with its shadow, pass for a hand itself."""
        tile = self._within(outline, _CORE)
        beside = self._within(outline, _AROUND) & ~self._within(outline, _WITH_SHADOW)
        if not self.is_reached(outline):
            return False
        arm = beside & self._is_hidden
        shifts = self._present[arm] - self._past[arm] - self._lamp
        is_solid = np.abs(shifts).max(1) > _FRINGE
        return bool(is_solid.sum() > tile.sum() / 2) and not self._has_withdrawn(beside)

    def _has_withdrawn(self, area: Image) -> bool:
        """An arm in the earlier sight is a change too; but then it is the present that looks like the table."""
        table, arm = self._present[area & ~self._is_changed], area & self._is_hidden
        if not len(table):
            return False
        now, then = (
            np.abs(np.median(pixels, axis=0) - np.median(table, axis=0)).max()
            for pixels in (self._present[arm], self._past[arm] + self._lamp)
        )
        return bool(2 * now < then)

    def bareness(self, outline: Quad) -> float:
        """The share of this place that has a colour which the table had around it."""
        then, core = self._earlier.snapshot, self._within(outline, _CORE)
        if self._is_blocked or not core.any():
            return 0.0
        around = np.zeros(then.size[::-1], np.uint8)
        areas = [(on_tile(self._as_then(outline), _AROUND), 1)]
        for area, is_table in areas + [(on_tile(tile.outline, _BODY), 0) for tile in self._earlier.reading.tiles]:
            cv2.fillConvexPoly(around, cv2.convexHull(np.rint(area * then.scale).astype(np.int32)), (is_table,))
        palette, pixels = _log(then.image)[around > 0] + self._lamp, self._present[core]
        if not len(palette):
            return 0.0
        palette, pixels = palette[:: 1 + len(palette) // 400], pixels[:: 1 + len(pixels) // 100]
        return float((np.abs(pixels[:, None] - palette).max(2).min(1) < _LIKE_THE_TABLE).mean())

    def _misfit(self, motion: Floats) -> float:
        then, now = self._earlier.snapshot, self._now.detail[::2, ::2]
        before = cv2.warpPerspective(then.detail, np.diag([0.5, 0.5, 1]) @ motion, now.shape[::-1])
        misfits = np.minimum(cv2.absdiff(np.ascontiguousarray(now), before), _MOST_MISFIT)[before > 0]
        return float(misfits.mean()) if len(misfits) * 10 > now.size else np.inf

    def _is_lens_blocked(self) -> bool:
        is_blank = float(np.ptp(cv2.blur(self._present, (3, 3))[::3, ::3], axis=(0, 1)).max()) < _BLOCKED_IF_BLANK
        is_dark = self._now.image.max() < _BLACK
        return bool((is_blank and is_dark) or np.abs(self._lamp).max() > (_BLOCKED_IF_BLANK if is_blank else _BLOCKED))

    def _changed(self, before: Image, shift: Floats, reach: Image, unit: float) -> Image:
        coarse = np.clip(shift[::4, ::4].mean(2) * 256 + 128, 0, 255).astype(np.uint8)
        broad = cv2.medianBlur(coarse, int(np.clip(_SHADE_SPAN * unit / 4, 3, 99)) | 1).astype(np.float32) / 256 - 0.5
        shade = cv2.resize(np.clip(broad, -_SOFT_SHADE, _SOFT_SHADE), self._now.size)[..., None]
        levelled = self._present - self._lamp - shade
        # Anything within the range of a pixel's neighbours may be a slight misalignment.
        darkest, lightest = _log(cv2.erode(before, _disc(3))), _log(cv2.dilate(before, _disc(3)))
        excess = functools.reduce(np.maximum, cv2.split(np.maximum(levelled - lightest, darkest - levelled)))
        noise = float(np.median(np.abs(shift[::4, ::4] - shade[::4, ::4])[reach[::4, ::4] > 0]))
        return np.asarray((excess > max(_LEAST_CHANGE, 4 * noise)) & (reach > 0))

    def _shows_the_same(self, outline: Quad) -> bool:
        then = self._earlier.snapshot
        patches = [
            cv2.warpPerspective(as_soft_as(one.grey, one, other), homography(corners * one.scale, _PATCH), (24, 16))
            for one, other, corners in ((self._now, then, outline), (then, self._now, self._as_then(outline)))
        ]
        likeness = cv2.matchTemplate(patches[0], patches[1][3:-3, 4:-3], cv2.TM_CCOEFF_NORMED).max()
        # The search reaches the next tile, whose edge can pass for this one's bar; so the middle must show marks too.
        now, before = (patch[6:-6, 7:-7].std() for patch in patches)
        return bool(likeness > _SAME_PATTERN and now > _FAINTEST_PATTERN * before)

    def _as_then(self, outline: Quad) -> Quad:
        return transformed(outline, np.linalg.pinv(self._motion))

    def _within(self, outline: Quad, shape: Floats) -> Image:
        place = np.zeros(self._now.size[::-1], np.uint8)
        cv2.fillConvexPoly(place, np.rint(on_tile(outline, shape) * self._now.scale).astype(np.int32), (1,))
        return place > 0


def _reaching_in(is_changed: Image, reach: Image, unit: float) -> Image:
    """Every thick change that runs on to the picture's edge, with what is joined to it."""
    joined = cv2.morphologyEx(is_changed.astype(np.uint8), cv2.MORPH_CLOSE, _disc(_FINGERS_APART * unit))
    _, areas = cv2.connectedComponents(cv2.morphologyEx(joined, cv2.MORPH_OPEN, _disc(_FINGERS_APART * unit)))
    rim = cv2.erode(reach, _disc(5), borderValue=(0,)) == 0
    thick = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _disc(_ARM * unit), borderValue=(0,))
    arms = np.isin(areas, np.unique(areas[rim])) & (thick > 0)
    if not arms.any():
        return np.asarray(arms)
    # Fingers are thinner than a tile, but do not reach far from their hand.
    return np.asarray((cv2.dilate(arms.astype(np.uint8), _disc(2 * _ARM * unit)) > 0) & (joined > 0))
