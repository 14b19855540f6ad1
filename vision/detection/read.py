"""Stage two: each proposal is straightened, its outline is tightened, and its halves are counted.

What one glance leaves in doubt gets another, turned or mirrored.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidates import PROVEN, Candidates, legibility
from vision.detection.crowds import with_crowds_counted
from vision.detection.effort import Effort
from vision.detection.finder import FACES, FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.detection.shadows import LIFTED_OUTLINE, brightest_legible, without_its_shadow
from vision.geometry import UNIT_TILE, axes, distances, half_size, narrowest, on_tile, transformed, widest
from vision.table.viewpoint import Viewpoint, viewpoint_of

# Each glance of the reader names the corners in another order.
_AS_FOUND = [0, 1, 2, 3]
_TURNED_ROUND = [2, 3, 0, 1]
_MIRRORED = [3, 2, 1, 0]
_ORDERS = (_AS_FOUND, _TURNED_ROUND, _MIRRORED)
# How far each glance of the counter reaches beyond the outline, as a share of it. An outline is often short where a
# half is in doubt; the last is for small marks.
_REACHES = (0, 0.08, 0.16, -0.08)
_LATER_GLANCE = 0.6  # its weight against all before it, of which the first was cut from the finder's rough outline
_LEAST_SAMPLING = 0.8  # pixels of a pyramid's level to one of a network's input
_BATCH = 32  # inputs at a time, which bounds the memory

# Chances.
_HOPELESS = 0.05  # of being a tile, below which a proposal is dropped
_SETTLED = 0.995  # from which no further glance is needed
_COUNTABLE = 0.7  # of a half's value, below which its tile cannot speak for the picture
_MAYBE_HIDDEN = 0.1  # of being covered or wiped, which earns another glance
_HINT_OF_A_SHADOW = 0.02  # of a wiped half
_MAYBE_STANDING = 0.03  # by the finder, from which the posture network is asked
_FACE_SHOWS = 0.5

_MOVED = 0.12  # halves by which a corner was tightened, which earns another glance
_FAR_SMALLER = 3  # a ratio of sizes that no two neighbouring tiles have
_FORESHORTENED = 0.87  # a half's narrowest extent against its mean one, below which its tile may be standing
_FROM_ABOVE = 0.9  # a half's narrowest extent against its widest
_GRAZED = 0.6  # the same, of a tile far across the table
_ON_THE_PLANE = 0.08  # how far a half's sides may be from a tile's width, as a share of it
_ROW_PITCH = 1.1  # tile widths from one tile of a row to the next
_ROW_HEAT = 0.5  # given to the next tile of a row, as if the finder had seen it
_WITH_A_SIDE = (1.07, 1.5)  # the sizes on the plane, in tile widths, of an outline that takes in a side


@dataclass(frozen=True)
class _Glance:
    """What the reader made of some outlines, seen once. The halves are in the outlines' own order."""

    crops: Image
    answers: Floats
    tightened: Floats


@dataclass(frozen=True)
class Reader:
    """The three networks that see one tile at a time."""

    reader: Network
    counter: Network
    posture: Network

    def read(self, pyramid: Pyramid, proposed: FinderPass, effort: Effort) -> Candidates:
        """The proposals that may be tiles. At a slant, far tiles are trimmed and the gaps in their rows are tried."""
        glances = effort.glances
        found = self._read(pyramid, proposed, glances)
        self._lift_shadows(pyramid, found, effort)
        has_pips = found.counted.argmax(2).any(1)
        viewpoint = _slanted_viewpoint(found.outlines[found.is_clear & has_pips & found.is_flat], pyramid.size)
        if viewpoint is None:
            return found
        found = replace(found, viewpoint=viewpoint)
        self._trim_sides(pyramid, found, viewpoint, glances)
        neighbours = _next_in_their_rows(proposed, found.outlines[found.is_clear])
        if not len(neighbours.outlines):
            return found
        return found.joined(self._read(pyramid, neighbours, glances))

    def proven(self, pyramid: Pyramid, outlines: Floats) -> Floats:
        """The rough outlines that are plainly tiles, tightened."""
        for least_chance in (_HOPELESS, PROVEN):
            if len(outlines):
                glance = self._glance(pyramid, outlines, _AS_FOUND)
                outlines = glance.tightened[glance.answers[:, tensors.IS_TILE] > least_chance]
        # From afar, a folded line looks like one tile with a bar. But it has no pips to count, and has tiles in it.
        outlines = outlines[legibility(self._count(pyramid, outlines, glances=1)) > _COUNTABLE]
        sizes = half_size(outlines)
        centres = outlines.mean(1)
        is_far_smaller = sizes < sizes[:, None] / _FAR_SMALLER  # outlines x others
        is_in_it = distances(centres, centres) < 2 * sizes[:, None]
        has_a_tile_in_it = (is_far_smaller & is_in_it).any(1)
        return np.asarray(outlines[~has_a_tile_in_it])

    def _read(self, pyramid: Pyramid, proposed: FinderPass, glances: int) -> Candidates:
        outlines = proposed.outlines.astype(float)
        crops = np.zeros((len(outlines), tensors.CROP_HEIGHT, tensors.CROP_WIDTH, 3), np.uint8)
        answers = np.zeros((len(outlines), tensors.ANSWERS))
        pending = np.arange(len(outlines))
        for order in _ORDERS[:glances]:
            if not len(pending):
                break
            before = outlines[pending]
            glance = self._glance(pyramid, before, order)
            crops[pending] = glance.crops
            outlines[pending] = glance.tightened
            weight = 1 if order is _AS_FOUND else _LATER_GLANCE
            answers[pending] += (glance.answers - answers[pending]) * weight
            pending = pending[_needs_another_glance(answers[pending, tensors.IS_TILE], glance, before)]
        kept = answers[:, tensors.IS_TILE] > _HOPELESS
        return Candidates(
            outlines=outlines[kept],
            crops=crops[kept],
            heat=proposed.heat[kept],
            standing=self._standing(pyramid, outlines[kept], proposed.standing[kept]),
            answers=answers[kept],
            counted=self._count(pyramid, outlines[kept], glances),
        )

    def _lift_shadows(self, pyramid: Pyramid, found: Candidates, effort: Effort) -> None:
        """Reads again, in place, each doubtful tile under a light shadow. That may clear it, and changes no pip."""
        is_uncovered_tile = (found.tile_chance > PROVEN) & (found.covered_chance < _MAYBE_HIDDEN)
        is_doubtful = (found.wiped_chance.max(1) > _HINT_OF_A_SHADOW) | (legibility(found.counted) < _SETTLED)
        doubtful = np.flatnonzero(is_uncovered_tile & is_doubtful)
        if not len(doubtful) or not effort.shadows:
            return
        brightest = brightest_legible(found)
        most_wiped_first = doubtful[np.argsort(-found.wiped_chance[doubtful].max(1), kind="stable")]
        for index in most_wiped_first[: effort.shadows]:
            of_the_others = np.delete(brightest, index).max(initial=0)
            image = without_its_shadow(pyramid, found.outlines[index], of_the_others)
            if image is None:
                continue
            lifted = Pyramid(image)
            glance = self._glance(lifted, LIFTED_OUTLINE[None], _AS_FOUND)
            (counted,) = self._count(lifted, LIFTED_OUTLINE[None], effort.glances)
            has_the_same_pips = np.array_equal(counted.argmax(1), found.counted[index].argmax(1))
            wiped = glance.answers[0, tensors.WIPED]
            is_clearer = _clarity(counted, wiped) > _clarity(found.counted[index], found.wiped_chance[index])
            if has_the_same_pips and is_clearer:
                found.crops[index] = glance.crops[0]
                found.answers[index, tensors.WIPED] = wiped
                found.counted[index] = counted

    def _trim_sides(self, pyramid: Pyramid, found: Candidates, viewpoint: Viewpoint, glances: int) -> None:
        """Trims in place each far outline that takes in its tile's near side, if the tile then reads better."""
        sizes = viewpoint.sizes(found.outlines)
        is_far = np.linalg.norm(viewpoint.on_table(found.outlines.mean(1)), axis=1) > viewpoint.height
        too_deep = np.flatnonzero(is_far & (sizes > _WITH_A_SIDE[0]) & (sizes < _WITH_A_SIDE[1]))
        if not len(too_deep):
            return
        trimmed = viewpoint.without_their_sides(found.outlines[too_deep])
        glance = self._glance(pyramid, trimmed, _AS_FOUND)
        counted = self._count(pyramid, trimmed, glances)
        is_more_legible = legibility(counted) > legibility(found.counted[too_deep])
        is_better = is_more_legible & (glance.answers[:, tensors.IS_TILE] > PROVEN)
        better = too_deep[is_better]
        found.outlines[better] = trimmed[is_better]
        found.crops[better] = glance.crops[is_better]
        found.answers[better] = glance.answers[is_better]
        found.counted[better] = counted[is_better]

    def _glance(self, pyramid: Pyramid, outlines: Floats, order: list[int]) -> _Glance:
        """Runs the reader once on each outline, with its corners in that order."""
        to_pictures = [tensors.crop_to_image(outline[order]) for outline in outlines]
        reductions = (half_size(outlines) / (_LEAST_SAMPLING * tensors.CROP_HALF)).tolist()
        levels = map(pyramid.seen_through, to_pictures, reductions)
        crops = np.array([tensors.straightened(level, to_level) for level, to_level in levels])
        output = _run(self.reader, [tensors.normalised(crop) for crop in crops])
        answers = tensors.sigmoid(output[:, : tensors.ANSWERS])
        if order is _TURNED_ROUND:
            crops = crops[:, :, ::-1]
            answers[:, tensors.WIPED] = answers[:, tensors.WIPED][:, ::-1]
        shifts = tensors.snapped(output[:, tensors.CORNER_SHIFTS] * tensors.SHIFT_UNIT)
        in_the_crops = tensors.CROP_TILE + shifts.reshape(-1, 4, 2)
        tightened = np.array(list(map(transformed, in_the_crops, to_pictures)))[:, order]  # each order undoes itself
        is_convex = np.array([cv2.isContourConvex(outline) for outline in tightened.astype(np.float32, order="C")])
        return _Glance(crops, answers, np.where(is_convex[:, None, None], tightened, outlines))

    def _count(self, pyramid: Pyramid, outlines: Floats, glances: int) -> Floats:
        """The counter's chances: outlines x 2 halves x classes. Each further glance is turned by a quarter more."""
        classes = tensors.FOREIGN + 1
        mean_logits = np.zeros((2 * len(outlines), classes))  # a row for each half
        pending = np.arange(len(mean_logits))
        for earlier_glances, reach in enumerate(_REACHES[:glances]):
            if not len(pending):
                break
            halves = [_cut_half(pyramid, outlines[row // 2], row % 2, reach) for row in pending.tolist()]
            logits = _run(self.counter, [np.rot90(half, earlier_glances, (1, 2)) for half in halves])
            mean_logits[pending] += (logits - mean_logits[pending]) / (earlier_glances + 1)
            pending = pending[tensors.softmax(mean_logits[pending]).max(1) < _SETTLED]
        counted = tensors.softmax(mean_logits).reshape(-1, 2, classes)
        if glances == 1:
            return counted
        return with_crowds_counted(pyramid, outlines, counted)

    def _standing(self, pyramid: Pyramid, outlines: Floats, guesses: Floats) -> Floats:
        """The chance that each tile stands: the finder's rough guess, sharpened where there is any suspicion."""
        is_suspect = (guesses > _MAYBE_STANDING) | (narrowest(outlines) < _FORESHORTENED * half_size(outlines))
        standing = guesses.copy()
        if is_suspect.any():
            logits = _run(self.posture, [_cut_surroundings(pyramid, outline) for outline in outlines[is_suspect]])
            standing[is_suspect] = tensors.sigmoid(logits[:, 0])
        return standing


def _needs_another_glance(tile_chance: Floats, last: _Glance, before: Floats) -> Floats:
    """For each outline, whether it may be a tile and is still unsettled. `before` are the outlines as they were."""
    may_be_hidden = np.delete(last.answers, tensors.IS_TILE, 1).max(1) > _MAYBE_HIDDEN
    has_moved = np.abs(last.tightened - before).max((1, 2)) > _MOVED * half_size(before)
    is_unsettled = (tile_chance < _SETTLED) | may_be_hidden | has_moved
    return np.asarray((tile_chance > _HOPELESS) & is_unsettled)


def _clarity(counted: Floats, wiped: Floats) -> float:
    """The chance that both halves of one tile are rightly counted, and that light hides no pip on either."""
    return float(counted.max(1).prod() * (1 - wiped).prod())


def _next_in_their_rows(proposed: FinderPass, clear: Floats) -> FinderPass:
    """New proposals: the places beside each squashed tile at which a face shows, and no `clear` tile lies.

    Far across the table, the finder may see a row of faces and give some of them no good outline.
    """
    squashed = clear[narrowest(clear) < _GRAZED * widest(clear)]
    both_sides = (UNIT_TILE - (0, _ROW_PITCH), UNIT_TILE + (0, _ROW_PITCH))
    beside = np.reshape([on_tile(outline, side) for outline in squashed for side in both_sides], (-1, 4, 2))
    _, across = axes(beside)
    is_free = distances(beside.mean(1), clear.mean(1)).min(1) > np.linalg.norm(across, axis=-1) / 2
    has_a_face = proposed.maps_under(beside)[..., FACES].min(1) > _FACE_SHOWS
    outlines = beside[is_free & has_a_face]
    heat = np.full(len(outlines), _ROW_HEAT)
    return replace(proposed, outlines=outlines, heat=heat, standing=np.zeros(len(outlines)))


def _slanted_viewpoint(clear: Floats, size: tuple[float, float]) -> Viewpoint | None:
    """The viewpoint that the clear tiles give; None from straight above, or if they lie on no one plane."""
    if not len(clear):
        return None
    is_from_above = (narrowest(clear) / widest(clear)).min() > _FROM_ABOVE
    if is_from_above:
        return None
    viewpoint = viewpoint_of(clear, size)
    return viewpoint if viewpoint.explains(clear, _ON_THE_PLANE) else None


def _run(network: Network, inputs: list[Floats]) -> Floats:
    """The network's output for each input, a batch at a time."""
    batches = (np.stack(inputs[start : start + _BATCH]) for start in range(0, len(inputs), _BATCH))
    return np.concatenate([network(batch) for batch in batches])


def _cut_half(pyramid: Pyramid, outline: Floats, half: int, reach: float) -> Floats:
    """The counter's input for one half of a tile."""
    reduction = float(half_size(outline)) / (_LEAST_SAMPLING * tensors.HALF_SPAN)
    if reach:
        outline = on_tile(outline, UNIT_TILE * (1 + reach, 1 + reach / 3))
    level, to_level = pyramid.seen_through(tensors.half_to_image(outline, half), reduction)
    return tensors.normalised_half(tensors.straightened(level, to_level, (tensors.HALF_SIDE, tensors.HALF_SIDE)))


def _cut_surroundings(pyramid: Pyramid, outline: Floats) -> Floats:
    """The posture network's input for one tile."""
    half = float(half_size(outline))
    level, factor = pyramid.level(half / (2 * tensors.SURROUNDINGS_HALF))
    centre_in_level = (outline.mean(0) + 0.5) / factor - 0.5
    return tensors.normalised(tensors.surroundings(level, centre_in_level, half / factor))
