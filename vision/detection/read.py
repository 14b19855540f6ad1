"""Stage two: each proposal is straightened, its outline is tightened, and its halves are counted.

What one view leaves in doubt is looked at again, turned or mirrored.
"""

from dataclasses import dataclass, fields, replace
from typing import Any

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.crowds import with_crowds_counted
from vision.detection.finder import FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid
from vision.detection.networks.runtime import Network
from vision.geometry import UNIT_TILE, axes, half_size, narrowest, on_tile, transformed, widest
from vision.table.viewpoint import Viewpoint, viewpoint_of

# Each view of the reader names the corners in another order: as found, turned round, and mirrored.
_ORDERS = ([0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0])
# Of the counter's views beyond the outline, which is often short where a half is in doubt; the last is for small marks.
_REACHES = (0, 0.08, 0.16, -0.08)
_HOPELESS, _COUNTABLE, _PROVEN, _SETTLED = 0.05, 0.7, 0.9, 0.995
_BATCH = 32
_FROM_ABOVE = 0.9  # a half's narrowest extent against its widest
_GRAZED = 0.6  # the same, of a tile far across the table
_ON_THE_PLANE = 0.08  # how far a half's sides may be from a tile's width, as a share of it
_PITCH, _ROW_HEAT = 1.1, 0.5  # tile widths to the next of a row; and as if the finder had seen it
_TOO_DEEP = (1.07, 1.5)  # the sizes on the plane of an outline that takes in a side


@dataclass(frozen=True)
class Candidates:
    """The places that may be tiles, one in each row, with what the networks say of them."""

    outlines: Floats
    crops: Image  # straightened, with the first half on the left
    heat: Floats
    standing: Floats
    answers: Floats  # the reader's chances: WIPED, IS_TILE and IS_COVERED
    counted: Floats  # by half, the counter's chance of each value and of a face of no known set
    view: Viewpoint | None = None  # where the picture is taken at a slant

    @property
    def is_clear(self) -> Floats:
        return np.asarray((self.answers[:, tensors.IS_TILE] > _PROVEN) & (_legibility(self.counted) > _PROVEN))

    def joined(self, other: "Candidates") -> "Candidates":
        names = [field.name for field in fields(self) if field.name != "view"]
        rows: dict[str, Any] = {name: np.concatenate([getattr(self, name), getattr(other, name)]) for name in names}
        return replace(self, **rows)


@dataclass(frozen=True)
class Reader:
    reader: Network
    counter: Network
    posture: Network

    def read(self, pyramid: Pyramid, look: FinderPass, views: int) -> Candidates:
        found = self._read(pyramid, look, views)
        has_pips = found.counted.argmax(2).any(1)
        view = _slant(found.outlines[found.is_clear & has_pips & (found.standing < 0.5)], pyramid.whole[2:])
        if view is None:
            return found
        found = self._without_sides(pyramid, replace(found, view=view), views)
        neighbours = _next_in_their_rows(look, found.outlines[found.is_clear])
        return found.joined(self._read(pyramid, neighbours, views)) if len(neighbours.outlines) else found

    def _read(self, pyramid: Pyramid, look: FinderPass, views: int) -> Candidates:
        outlines, pending = look.outlines.astype(float), np.arange(len(look.outlines))
        crops = np.zeros((len(outlines), tensors.CROP_HEIGHT, tensors.CROP_WIDTH, 3), np.uint8)
        answers = np.zeros((len(outlines), tensors.CORNER_SHIFTS.start))
        for view, order in enumerate(_ORDERS[:views]):
            if len(pending):
                before = outlines[pending]
                crops[pending], seen, outlines[pending] = self._view(pyramid, before, order)
                # The first view is cut from the finder's rough outline, so it counts for less with each other one.
                answers[pending] += (seen - answers[pending]) * (0.6 if view else 1)
                is_tile, is_hidden = answers[pending, tensors.IS_TILE], np.delete(seen, tensors.IS_TILE, 1).max(1) > 0.1
                has_moved = np.abs(outlines[pending] - before).max((1, 2)) > 0.12 * half_size(before)
                pending = pending[(is_tile > _HOPELESS) & ((is_tile < _SETTLED) | is_hidden | has_moved)]
        kept = answers[:, tensors.IS_TILE] > _HOPELESS
        outlines, heat, standing = outlines[kept], look.heat[kept], look.standing[kept]
        counted, standing = self._count(pyramid, outlines, views), self._standing(pyramid, outlines, standing)
        return Candidates(outlines, crops[kept], heat, standing, answers[kept], counted)

    def _without_sides(self, pyramid: Pyramid, found: Candidates, views: int) -> Candidates:
        """Far across the table, a tile's near side may be taken for a part of its face. The plane says how much."""
        if (view := found.view) is None:
            return found
        sizes, distances = view.sizes(found.outlines), np.linalg.norm(view.on_table(found.outlines.mean(1)), axis=1)
        deep = np.flatnonzero((distances > view.height) & (sizes > _TOO_DEEP[0]) & (sizes < _TOO_DEEP[1]))
        if not len(deep):
            return found
        trimmed = view.without_their_sides(found.outlines[deep])
        crops, answers, _ = self._view(pyramid, trimmed, _ORDERS[0])
        counted = self._count(pyramid, trimmed, views)
        is_better = _legibility(counted) > _legibility(found.counted[deep])
        is_better &= answers[:, tensors.IS_TILE] > _PROVEN
        better = deep[is_better]
        found.outlines[better], found.crops[better] = trimmed[is_better], crops[is_better]
        found.answers[better], found.counted[better] = answers[is_better], counted[is_better]
        return found

    def proven(self, pyramid: Pyramid, outlines: Floats) -> Floats:
        """Those of these rough outlines that are plainly tiles, tightened."""
        for least in (_HOPELESS, _PROVEN):
            if len(outlines):
                _, answers, tightened = self._view(pyramid, outlines, _ORDERS[0])
                outlines = tightened[answers[:, tensors.IS_TILE] > least]
        # From afar, a folded line looks like one tile with a bar. But it has no pips to count, and has tiles in it.
        outlines = outlines[_legibility(self._count(pyramid, outlines, 1)) > _COUNTABLE]
        sizes, centres = half_size(outlines), outlines.mean(1)
        has_a_smaller = (sizes < sizes[:, None] / 3) & (
            np.linalg.norm(centres[:, None] - centres, axis=-1) < 2 * sizes[:, None]
        )
        return np.asarray(outlines[~has_a_smaller.any(1)])

    def _view(self, pyramid: Pyramid, outlines: Floats, order: list[int]) -> tuple[Image, Floats, Floats]:
        matrices = [tensors.crop_to_image(outline[order]) for outline in outlines]
        reductions = (half_size(outlines) / (0.8 * tensors.CROP_HALF)).tolist()
        crops = [tensors.straightened(*pyramid.seen_through(*view)) for view in zip(matrices, reductions, strict=True)]
        output, way = _run(self.reader, [tensors.normalised(crop) for crop in crops]), -1 if order[0] == 2 else 1
        answers = tensors.sigmoid(output[:, : tensors.CORNER_SHIFTS.start])
        answers[:, tensors.WIPED] = answers[:, tensors.WIPED][:, ::way]
        shifts = tensors.snapped(output[:, tensors.CORNER_SHIFTS] * tensors.SHIFT_UNIT)
        corners = tensors.CROP_TILE + shifts.reshape(-1, 4, 2)
        tightened = np.array([transformed(*each)[order] for each in zip(corners, matrices, strict=True)])
        is_convex = np.array([cv2.isContourConvex(outline) for outline in tightened.astype(np.float32)])
        return np.array(crops)[:, :, ::way], answers, np.where(is_convex[:, None, None], tightened, outlines)

    def _count(self, pyramid: Pyramid, outlines: Floats, views: int) -> Floats:
        logits, pending = np.zeros((2 * len(outlines), tensors.FOREIGN + 1)), np.arange(2 * len(outlines))
        for turns, reach in enumerate(_REACHES[:views]):
            if len(pending):
                cuts = [_cut(pyramid, outlines[index // 2], index % 2, reach) for index in pending.tolist()]
                seen = _run(self.counter, [np.rot90(cut, turns, (1, 2)) for cut in cuts])
                logits[pending] += (seen - logits[pending]) / (turns + 1)
                pending = pending[tensors.softmax(logits[pending]).max(1) < _SETTLED]
        counted = tensors.softmax(logits).reshape(-1, 2, tensors.FOREIGN + 1)
        return with_crowds_counted(pyramid, outlines, counted) if views > 1 else counted

    def _standing(self, pyramid: Pyramid, outlines: Floats, guesses: Floats) -> Floats:
        """Sharpens the finder's rough guess, for every tile that is foreshortened or suspected."""
        halves, standing, views = half_size(outlines), guesses.copy(), []
        suspects = (guesses > 0.03) | (narrowest(outlines) < 0.87 * halves)
        for centre, half in zip(outlines[suspects].mean(1), halves[suspects].tolist(), strict=True):
            image, factor = pyramid.level(half / (2 * tensors.SURROUNDINGS_HALF))
            views.append(tensors.normalised(tensors.surroundings(image, (centre + 0.5) / factor - 0.5, half / factor)))
        if views:
            standing[suspects] = tensors.sigmoid(_run(self.posture, views)[:, 0])
        return standing


def _next_in_their_rows(look: FinderPass, clear: Floats) -> FinderPass:
    """The places beside each squashed tile at which a face shows, and no clear tile lies.

    Far across the table, the finder may see a row of faces and give some of them no good outline.
    """
    squashed = clear[narrowest(clear) < _GRAZED * widest(clear)]
    beside = np.reshape(
        [on_tile(one, UNIT_TILE + (0, way * _PITCH)) for one in squashed for way in (-1, 1)], (-1, 4, 2)
    )
    apart = np.linalg.norm(beside.mean(1)[:, None] - clear.mean(1), axis=-1).min(1)
    outlines = beside[
        (apart > 0.5 * np.linalg.norm(axes(beside)[1], axis=-1)) & (look.shares(beside)[..., 0].min(1) > 0.5)
    ]
    return replace(look, outlines=outlines, heat=np.full(len(outlines), _ROW_HEAT), standing=np.zeros(len(outlines)))


def _legibility(counted: Floats) -> Floats:
    """Of each candidate's worse half."""
    return np.asarray(counted[..., : tensors.FOREIGN].max(2).min(1))


def _slant(clear: Floats, size: tuple[float, float]) -> Viewpoint | None:
    """None for a picture from straight above, and for one whose clear tiles lie on no one plane."""
    if not len(clear) or (narrowest(clear) / widest(clear)).min() > _FROM_ABOVE:
        return None
    view = viewpoint_of(clear, size)
    return view if view.explains(clear, _ON_THE_PLANE) else None


def _run(network: Network, inputs: list[Floats]) -> Floats:
    return np.concatenate([network(np.stack(inputs[at : at + _BATCH])) for at in range(0, len(inputs), _BATCH)])


def _cut(pyramid: Pyramid, outline: Floats, half: int, reach: float) -> Floats:
    reduction = float(half_size(outline)) / (0.8 * tensors.HALF_SPAN)
    outline = on_tile(outline, UNIT_TILE * (1 + reach, 1 + reach / 3)) if reach else outline
    seen = pyramid.seen_through(tensors.half_to_image(outline, half), reduction)
    return tensors.normalised_half(tensors.straightened(*seen, (tensors.HALF_SIDE, tensors.HALF_SIDE)))
