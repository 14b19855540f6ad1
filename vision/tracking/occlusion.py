"""Tells a tile that is gone from one that is only hidden.

Whatever hides a tile, an arm or a body, is thicker than a tile and reaches in from beyond the picture. So a tile
has left its place only if the place has changed since it was last seen, and no thick change runs from there to
the picture's edge. It was taken away, rather than covered by a cup, only if the place now looks like the table,
and the table around it is the surface that it was.
"""

import functools

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, homography, on_tile, transformed
from vision.tracking.frames.likeness import as_soft_as, without_bands
from vision.tracking.frames.steadying import Thumbnail, camera_motion, overlaid
from vision.tracking.grain import grain_kept, grain_of
from vision.tracking.sight import Sight

# Brightness is compared as a logarithm, so these are about shares of a level.
_BLACK = 40  # levels added first, or the noise of a dark table would look like change
_LEAST_CHANGE = 0.04
_SOFT_SHADE = 0.25  # the most that a broad, soft change of light is allowed to explain
_BLOCKED = 0.75  # no lamp changes a table this much: something is before the lens
_BLOCKED_IF_BLANK = 0.15  # the same where the picture shows nothing, which means that it varies by less than this
_LIKE_THE_TABLE = 0.1
_FRINGE = 0.12  # the most that a tile's soft shadow, or its glow, changes the table well away from it
_FAINTEST_COVER = 0.015  # against what was there before
_FAINTEST_SMALL_COVER = 0.02  # against what lies around it

_CLEAR_OF_THE_NOISE = 4  # times the usual difference between the two pictures
_MOST_MISFIT = 16  # levels of detail that one pixel counts for
_NEW = 0.12  # the share of a place that must have changed; on a table of its own colour, a tile changes only its pips
_SAME_GRAIN = 0.3  # a correlation
_LEAST_OF_A_RING = 0.5  # around a place, that a cover must take up
_SAME_PATTERN = 0.7  # a correlation
_FAINTEST_PATTERN = 0.25  # of the earlier contrast
# The most samples that are compared with each other, which bounds the cost.
_TABLE_SAMPLES = 400
_PLACE_SAMPLES = 100
# In tile widths.
_ARM = 1.5
_FINGERS_APART = 0.35
_SHADE_SPAN = 9

# Areas about a tile.
_CORE = UNIT_TILE * 0.8
_BODY = UNIT_TILE * (1.12, 1.25)
_WITH_NEAR_SHADOW = UNIT_TILE * (1.35, 1.7)
_WITH_SHADOW = UNIT_TILE * (1.7, 2.4)
_BESIDE = UNIT_TILE * (1.9, 2.8)
_AROUND = UNIT_TILE * (3, 5)
_FARTHER = UNIT_TILE * (6, 10)
# A tile, straightened, in a small patch.
_PATCH_SIZE = (24, 16)
_IN_THE_PATCH = UNIT_TILE * 8 + (11.5, 7.5)
_PATCH_TILE = np.s_[3:-3, 4:-3]
_PATCH_MIDDLE = np.s_[6:-6, 7:-7]

_COARSE = np.s_[::4, ::4]  # enough pixels for a median, or for what is broad


def _disc(diameter: float) -> Image:
    odd_side = max(1, round(diameter)) | 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (odd_side, odd_side))


def _log(image: Image) -> Floats:
    return np.log(np.add(image, _BLACK, dtype=np.float32))


class Change:
    """What differs from an earlier sight to the present one.

    `motion` is how the tiles moved between them, and `half` is a tile's width, both in the picture's pixels. So are the
    outlines that it is asked about. Its own pictures and masks have the size of the present snapshot.
    """

    def __init__(self, earlier: Sight, now: Sight, motion: Floats, half: float) -> None:
        self._earlier_tiles = earlier.reading.tiles
        self._then = then = earlier.snapshot
        self._now = now.snapshot
        self._motion = motion
        self._tile_width = half * self._now.scale

        self._table_motion = self._motion_of_the_table()
        before, self._shared = overlaid(then, self._now, self._table_motion)
        self._overlaid = as_soft_as(before, then, self._now)
        before = without_bands(self._overlaid, self._now.image)
        self._past = _log(before)
        self._present = _log(as_soft_as(self._now.image, self._now, then))
        shift = self._present - self._past  # height x width x 3
        shared_shifts = shift[_COARSE][self._shared[_COARSE] > 0]  # pixels x 3
        self._lamp = np.median(shared_shifts, axis=0) if len(shared_shifts) else np.full(3, np.inf)
        self._is_blocked = self._is_lens_blocked()
        if not self._is_blocked:
            self._is_changed = self._changed_pixels(before, shift - self._lamp)

    @functools.cached_property
    def _is_hidden(self) -> Image:
        """A mask of the arms, and of whatever else reaches in."""
        return _reaching_in(self._is_changed, self._shared, self._tile_width)

    def is_vacated(self, outline: Quad) -> bool:
        """The tile that lay here is no longer here, and nothing reaches in that could hide it."""
        if self._is_blocked or not self._mask(outline, _CORE).any() or self.is_reached(outline):
            return False
        return self.has_changed(outline) and not self._shows_the_same(outline)

    def has_changed(self, outline: Quad) -> bool:
        """Whatever lies here now did not lie here before. A place that cannot be compared counts as changed."""
        core = self._mask(outline, _CORE)
        if self._is_blocked or not core.any():
            return True
        return bool(self._is_changed[core].mean() > _NEW)

    def sameness_of_the_marks(self, outline: Quad) -> float:
        """The correlation of this place with what showed there before, which no change of exposure lowers."""
        core = self._mask(outline, _CORE)
        if self._is_blocked or not core.any():
            return 0.0
        before, now = (levels[core].mean(1) for levels in (self._past, self._present))
        before, now = before - before.mean(), now - now.mean()
        return float(before @ now / (np.sqrt((before @ before) * (now @ now)) + 1e-12))

    def is_reached(self, outline: Quad) -> bool:
        """Something reaches in to the tile that lies here."""
        return not self._is_blocked and bool(self._is_hidden[self._mask(outline, _CORE)].any())

    def is_held(self, outline: Quad) -> bool:
        """A hand is at the new tile that lies here.

        Near the picture's edge, a new tile and its shadow would pass for a hand themselves. So the hand must also show
        beside them.
        """
        if not self.is_reached(outline):
            return False
        beside = self._mask(outline, _AROUND) & ~self._mask(outline, _WITH_SHADOW)
        arm = beside & self._is_hidden
        shifts = self._present[arm] - self._past[arm] - self._lamp  # pixels x 3
        is_solid = np.abs(shifts).max(1) > _FRINGE
        is_large_enough = is_solid.sum() > self._mask(outline, _CORE).sum() / 2
        return bool(is_large_enough) and not self._has_withdrawn(beside)

    def sameness_of_the_table(self, outline: Quad) -> float:
        """How well the table's grain bears out that this is the very place at which the tile lay, up to 1."""
        by_the_table = transformed(self._as_then(outline) * self._then.scale, self._table_motion)
        is_another_place = np.abs(by_the_table - outline * self._now.scale).max() > self._tile_width
        if self._is_blocked or is_another_place:
            return 0.0
        return grain_kept(*self._grains, self._was_table & ~self._is_changed)

    def is_covered(self, outline: Quad) -> bool:
        """What shows at this place is not the table, although it may have the table's colour."""
        core, beside = self._mask(outline, _CORE), self._mask(outline, _BESIDE)
        ring = beside & self._was_table
        if self._is_blocked or not core.any() or not ring.any():
            return False
        brightness = self._present.mean(2)
        # A small cover differs from the table about it. A large one goes on around the place.
        if _stands_out(brightness[core], brightness[ring], _FAINTEST_SMALL_COVER):
            return True
        alike = ring.copy()
        alike[ring] = np.abs(self._present[ring] - np.median(self._present[core], axis=0)).max(1) < _LIKE_THE_TABLE
        farther = self._mask(outline, _FARTHER) & ~beside & self._was_table
        if alike.sum() <= _LEAST_OF_A_RING * ring.sum() or not farther.any():
            return False
        usually_kept = grain_kept(*self._grains, farther)
        has_lost_its_grain = usually_kept > _SAME_GRAIN and grain_kept(*self._grains, alike) < usually_kept / 2
        shift = brightness - self._past.mean(2)
        return has_lost_its_grain or _stands_out(shift[alike], shift[farther], _FAINTEST_COVER)

    def bareness(self, outline: Quad) -> float:
        """The share of this place that has a colour which the table had around it."""
        core = self._mask(outline, _CORE)
        if self._is_blocked or not core.any():
            return 0.0
        table = self._colours_of_the_table_around(outline)
        if not len(table):
            return 0.0
        table = _thinned(table, _TABLE_SAMPLES)
        place = _thinned(self._present[core], _PLACE_SAMPLES)
        distances = np.abs(place[:, None] - table).max(2)  # place x table
        is_like_the_table = distances.min(1) < _LIKE_THE_TABLE
        return float(is_like_the_table.mean())

    @functools.cached_property
    def _was_table(self) -> Image:
        """A mask of what both pictures show, less the earlier tiles and their shadows."""
        was_table = self._shared.copy()
        for tile in self._earlier_tiles:
            area = transformed(on_tile(tile.outline, _WITH_NEAR_SHADOW) * self._then.scale, self._table_motion)
            cv2.fillConvexPoly(was_table, np.rint(area.clip(-1e4, 1e4)).astype(np.int32), (0,))
        return np.asarray(was_table > 0)

    @functools.cached_property
    def _grains(self) -> tuple[Floats, Floats]:
        """The earlier one and the present one. Allowing for bands would print some of this on that."""
        return grain_of(_log(self._overlaid)), grain_of(self._present)

    def _colours_of_the_table_around(self, outline: Quad) -> Floats:
        """The earlier pixels around this place that were no tile's, under the present lamp: pixels x 3."""
        then = self._then
        is_table = np.zeros(then.size[::-1], np.uint8)

        def fill(area: Floats, value: int) -> None:
            corners = np.rint(area * then.scale).astype(np.int32)
            cv2.fillConvexPoly(is_table, cv2.convexHull(corners), (value,))

        fill(on_tile(self._as_then(outline), _AROUND), 1)
        for tile in self._earlier_tiles:
            fill(on_tile(tile.outline, _BODY), 0)
        return np.asarray(_log(then.image)[is_table > 0] + self._lamp)

    def _has_withdrawn(self, area: Image) -> bool:
        """An arm in the earlier sight is a change too; but then it is the present that looks like the table."""
        unchanged = self._present[area & ~self._is_changed]
        if not len(unchanged):
            return False
        table = np.median(unchanged, axis=0)

        def unlike_the_table(pixels: Floats) -> float:
            return float(np.abs(np.median(pixels, axis=0) - table).max())

        arm = area & self._is_hidden
        return unlike_the_table(self._present[arm]) < unlike_the_table(self._past[arm] + self._lamp) / 2

    def _motion_of_the_table(self) -> Floats:
        """From the earlier snapshot to the present one."""
        # The tiles moved either because the camera did, or because the line was slid under a steady one.
        with_the_tiles = self._now.from_picture @ self._motion @ np.linalg.inv(self._then.from_picture)
        guesses = [np.eye(3), with_the_tiles]
        refined = [camera_motion(self._then, self._now, guess) for guess in guesses]
        return min(guesses + refined, key=self._misfit)

    def _misfit(self, motion: Floats) -> float:
        """How badly the two snapshots agree under this motion, at half their size."""
        now = np.ascontiguousarray(self._now.detail[::2, ::2])
        before = cv2.warpPerspective(self._then.detail, np.diag([0.5, 0.5, 1]) @ motion, now.shape[::-1])
        misfits = np.minimum(cv2.absdiff(now, before), _MOST_MISFIT)[before > 0]
        overlaps_enough = len(misfits) > now.size / 10
        return float(misfits.mean()) if overlaps_enough else np.inf

    def _is_lens_blocked(self) -> bool:
        smoothed = cv2.blur(self._present, (3, 3))[::3, ::3]
        is_blank = float(np.ptp(smoothed, axis=(0, 1)).max()) < _BLOCKED_IF_BLANK
        if is_blank and self._now.image.max() < _BLACK:
            return True
        most_for_a_lamp = _BLOCKED_IF_BLANK if is_blank else _BLOCKED
        return bool(np.abs(self._lamp).max() > most_for_a_lamp)

    def _changed_pixels(self, before: Image, shift: Floats) -> Image:
        """A mask of what no light explains. `shift` is the change of each pixel, less the lamp's."""
        shade = self._soft_shade(shift)
        levelled = self._present - self._lamp - shade
        # Anything within the range of a pixel's neighbours may be a slight misalignment.
        darkest = _log(cv2.erode(before, _disc(3)))
        lightest = _log(cv2.dilate(before, _disc(3)))
        excess_by_channel = np.maximum(levelled - lightest, darkest - levelled)
        excess = functools.reduce(np.maximum, cv2.split(excess_by_channel))  # much faster than max(axis=2)
        unexplained = np.abs(shift[_COARSE] - shade[_COARSE])
        noise = float(np.median(unexplained[self._shared[_COARSE] > 0]))
        is_changed = excess > max(_LEAST_CHANGE, _CLEAR_OF_THE_NOISE * noise)
        return np.asarray(is_changed & (self._shared > 0))

    def _soft_shade(self, shift: Floats) -> Floats:
        """The part of the shift that is broad and faint, as a passer-by's shadow is: height x width x 1."""
        # OpenCV takes a wide median only of bytes.
        as_bytes = np.clip(shift[_COARSE].mean(2) * 256 + 128, 0, 255).astype(np.uint8)
        odd_span = int(np.clip(_SHADE_SPAN * self._tile_width / 4, 3, 99)) | 1
        broad = cv2.medianBlur(as_bytes, odd_span).astype(np.float32) / 256 - 0.5
        shade = cv2.resize(np.clip(broad, -_SOFT_SHADE, _SOFT_SHADE), self._now.size)
        return np.asarray(shade[..., None])

    def _shows_the_same(self, outline: Quad) -> bool:
        """Whether the marks that lay here still do, though their light has changed."""
        now = _patch(self._now, outline, as_blurred_as=self._then)
        before = _patch(self._then, self._as_then(outline), as_blurred_as=self._now)
        likeness = cv2.matchTemplate(now, before[_PATCH_TILE], cv2.TM_CCOEFF_NORMED).max()
        # The search reaches the next tile, whose edge can pass for this one's bar; so the middle must show marks too.
        shows_marks = now[_PATCH_MIDDLE].std() > _FAINTEST_PATTERN * before[_PATCH_MIDDLE].std()
        return bool(likeness > _SAME_PATTERN and shows_marks)

    def _as_then(self, outline: Quad) -> Quad:
        """Where an outline of the present picture was in the earlier one."""
        return transformed(outline, np.linalg.pinv(self._motion))

    def _mask(self, outline: Quad, area: Floats) -> Image:
        """A mask of this area about the tile that has this outline."""
        corners = np.rint(on_tile(outline, area) * self._now.scale).astype(np.int32)
        mask = np.zeros(self._now.size[::-1], np.uint8)
        cv2.fillConvexPoly(mask, corners, (1,))
        return mask > 0


def _stands_out(levels: Floats, usual: Floats, least: float) -> bool:
    """Whether most of these levels are beyond the usual ones, by at `least` so much and by more than those vary."""
    low, high = _quartiles(levels)
    usual_low, usual_high = _quartiles(usual)
    step = max(low - usual_high, usual_low - high)
    return bool(step > max(least, usual_high - usual_low))


def _quartiles(levels: Floats) -> tuple[float, float]:
    """The levels that a quarter of these are below, and a quarter above."""
    in_order = np.sort(levels)
    return float(in_order[len(levels) // 4]), float(in_order[len(levels) * 3 // 4])


def _thinned(pixels: Floats, most: int) -> Floats:
    return pixels[:: 1 + len(pixels) // most]


def _patch(snapshot: Thumbnail, outline: Quad, as_blurred_as: Thumbnail) -> Image:
    """The tile with this outline, grey and straightened."""
    grey = as_soft_as(snapshot.grey, snapshot, as_blurred_as)
    return cv2.warpPerspective(grey, homography(outline * snapshot.scale, _IN_THE_PATCH), _PATCH_SIZE)


def _reaching_in(is_changed: Image, shared: Image, tile_width: float) -> Image:
    """A mask of every thick change that runs on to the picture's edge, with what is joined to it."""
    finger = _disc(_FINGERS_APART * tile_width)
    joined = cv2.morphologyEx(is_changed.astype(np.uint8), cv2.MORPH_CLOSE, finger)
    _, labels = cv2.connectedComponents(cv2.morphologyEx(joined, cv2.MORPH_OPEN, finger))
    rim = cv2.erode(shared, _disc(5), borderValue=(0,)) == 0
    runs_to_the_edge = np.isin(labels, np.unique(labels[rim]))
    is_thick = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _disc(_ARM * tile_width), borderValue=(0,)) > 0
    arms = runs_to_the_edge & is_thick
    if not arms.any():
        return np.asarray(arms)
    # Fingers are thinner than a tile, but do not reach far from their hand.
    is_near_an_arm = cv2.dilate(arms.astype(np.uint8), _disc(2 * _ARM * tile_width)) > 0
    return np.asarray(is_near_an_arm & (joined > 0))
