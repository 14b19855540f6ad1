"""Stage two: each proposal is straightened, its outline is tightened, and its halves are counted.

What one view leaves in doubt is looked at again, turned or mirrored.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection import tensors
from vision.detection.look import Look
from vision.detection.pyramid import Pyramid
from vision.detection.runtime import Network
from vision.geometry import UNIT_TILE, half_size, narrowest, on_tile, transformed

# Each view of the reader names the corners in another order: as found, turned round, and mirrored.
_ORDERS = ([0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0])
# Of the counter's views beyond the outline, which is often short where a half is in doubt; the last is for small marks.
_REACHES = (0, 0.08, 0.16, -0.08)
_HOPELESS, _SETTLED = 0.05, 0.995
_BATCH = 32


@dataclass(frozen=True)
class Candidates:
    """The places that may be tiles, one in each row, with what the networks say of them."""

    outlines: Floats
    crops: Image  # straightened, with the first half on the left
    heat: Floats
    standing: Floats
    answers: Floats  # the reader's chances: WIPED, IS_TILE and IS_COVERED
    counted: Floats  # by half, the counter's chance of each value and of a face of no known set


@dataclass(frozen=True)
class Reader:
    reader: Network
    counter: Network
    posture: Network

    def read(self, pyramid: Pyramid, look: Look, views: int) -> Candidates:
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
        return tensors.softmax(logits).reshape(-1, 2, tensors.FOREIGN + 1)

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


def _run(network: Network, inputs: list[Floats]) -> Floats:
    return np.concatenate([network(np.stack(inputs[at : at + _BATCH])) for at in range(0, len(inputs), _BATCH)])


def _cut(pyramid: Pyramid, outline: Floats, half: int, reach: float) -> Floats:
    reduction = float(half_size(outline)) / (0.8 * tensors.HALF_SPAN)
    outline = on_tile(outline, UNIT_TILE * (1 + reach, 1 + reach / 3)) if reach else outline
    seen = pyramid.seen_through(tensors.half_to_image(outline, half), reduction)
    return tensors.normalised_half(tensors.straightened(*seen, (tensors.HALF_SIDE, tensors.HALF_SIDE)))
