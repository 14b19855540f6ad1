"""One pass of the finder over a picture, or a part of it: outlines, and maps of faces and of hidden tiles."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection import tensors
from vision.detection.pyramid import enlargement
from vision.detection.runtime import Network
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed

BEST_HALF = 21.0  # pixels
SHOWS = 0.25  # the least chance of a face, or of a hidden tile, that is followed up
_STARKEST = 3.0  # deviations. A few tiles on a wide, plain table stand out more than any that the finder learned on
_PROBES = np.array([[(side + x, y) for x in (-0.25, 0.25) for y in (-0.25, 0.25)] for side in (-0.5, 0.5)])
PIP_AREA, WITH_BEVEL = UNIT_TILE * (0.86, 0.7), UNIT_TILE * (1.14, 1.3)


@dataclass(frozen=True)
class Look:
    outlines: Floats
    heat: Floats  # for each outline, how much it is like a tile's
    standing: Floats
    maps: Floats  # for each cell, the chances that a face shows there and that a hidden tile lies there
    cell_to_picture: Floats

    @cached_property
    def picture_to_cell(self) -> Floats:
        return np.linalg.inv(self.cell_to_picture)

    @property
    def best_half(self) -> float:
        """The size of half that it saw best, in the picture's pixels."""
        return float(BEST_HALF * self.cell_to_picture[1, 1] / tensors.FINDER_STRIDE)

    def only(self, kept: Floats) -> "Look":
        return replace(self, outlines=self.outlines[kept], heat=self.heat[kept], standing=self.standing[kept])

    def joined(self, other: "Look", same_within: float = 0.4) -> "Look":
        """With the other's outlines, but for those in whose place, to so many halves, it has one about as hot."""
        apart = np.linalg.norm(other.outlines.mean(1)[:, None] - self.outlines.mean(1), axis=-1)
        is_known = (apart < same_within * half_size(other.outlines)[:, None]) & (self.heat > other.heat[:, None] - 0.1)
        new = other.only(~is_known.any(1))
        outlines, heat = np.concatenate([self.outlines, new.outlines]), np.concatenate([self.heat, new.heat])
        return replace(self, outlines=outlines, heat=heat, standing=np.concatenate([self.standing, new.standing]))

    def enlarged(self, gain: float) -> "Look":
        matrix = enlargement(gain)
        return replace(self, outlines=transformed(self.outlines, matrix), cell_to_picture=matrix @ self.cell_to_picture)

    def shares(self, outlines: Floats) -> Floats:
        """The mean of each map under each half: outlines x 2 halves x 2 maps."""
        probes = np.reshape([on_tile(outline, _PROBES) for outline in outlines], (-1, *_PROBES.shape))
        return np.asarray(self.at(probes).mean(2))

    def at(self, points: Floats) -> Floats:
        cells = np.rint(transformed(points, self.picture_to_cell)).astype(int)
        columns, rows = np.moveaxis(np.clip(cells, 0, np.array(self.maps.shape[1::-1]) - 1), -1, 0)
        return np.asarray(self.maps[rows, columns])

    def points(self) -> Floats:
        """Where each cell lies in the picture."""
        return transformed(np.indices(self.maps.shape[1::-1]).T, self.cell_to_picture)

    def paint(self, layer: Floats, outline: Floats, value: float) -> None:
        cells = transformed(outline, self.picture_to_cell)
        cv2.fillConvexPoly(layer, np.rint(cells.clip(-1e4, 1e4) * 16).astype(np.int32), (value,), shift=4)

    def places(self, signs: Floats, tiles: Floats) -> list[Floats]:
        """The cells, as column and row, of each patch of these signs that the tiles leave over. Strongest first."""
        shows = (signs > SHOWS).astype(np.uint8)
        for outline in tiles:
            self.paint(shows, on_tile(outline, WITH_BEVEL), 0)
        # What shows on both sides of a finger is one place.
        labels = cv2.connectedComponents(cv2.dilate(shows, np.ones((3, 3), np.uint8)))[1] * shows
        areas, strengths = (np.bincount(labels[shows > 0], weights) for weights in (None, signs[shows > 0] ** 2))
        order = np.argsort(-strengths, kind="stable")
        return [np.argwhere(labels == label)[:, ::-1] for label in order if areas[label] > 1]


def look_at(finder: Network, image: Image, to_picture: Floats, least_heat: float = 0.1) -> Look:
    (height, width), multiple, stride = image.shape[:2], tensors.FINDER_MULTIPLE, tensors.FINDER_STRIDE
    padded = np.zeros((1, 3, height + -height % multiple, width + -width % multiple), np.float32)
    planes = tensors.normalised(image)
    padded[0, :, :height, :width] = planes / max(1.0, float(np.abs(planes[:, ::3, ::3]).max()) / _STARKEST)
    output = finder(padded)[0, :, : -(-height // stride), : -(-width // stride)]
    heat, standing, *maps = tensors.sigmoid(output[[tensors.HEAT, tensors.STANDING, tensors.FACE, tensors.HIDDEN]])
    rows, columns = peaks = np.nonzero((heat > least_heat) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    outlines = tensors.decode_outlines(np.stack([columns, rows], 1), output[tensors.SHAPE][:, rows, columns].T)
    clockwise = transformed(tensors.snapped(outlines), to_picture)[:, :: int(np.sign(np.linalg.det(to_picture)))]
    return Look(clockwise, heat[peaks], standing[peaks], np.dstack(maps), to_picture @ tensors.CELL_TO_INPUT)
