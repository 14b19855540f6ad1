"""One pass of the finder over a picture, or a part of it: outlines, and maps of faces and of hidden tiles."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import enlargement
from vision.detection.networks.runtime import Network
from vision.geometry import UNIT_TILE, half_size, on_tile, transformed

BEST_HALF = 21.0  # pixels
LIKELY_HEAT, PLAIN_HEAT = 0.25, 0.6
SHOWS = 0.25  # the least chance of a face, or of a hidden tile, that is followed up
_STARKEST = 3.0  # deviations. A few tiles on a wide, plain table stand out more than any that the finder learned on
_PROBES = np.array([[(side + x, y) for x in (-0.25, 0.25) for y in (-0.25, 0.25)] for side in (-0.5, 0.5)])
PIP_AREA, WITH_BEVEL = UNIT_TILE * (0.86, 0.7), UNIT_TILE * (1.14, 1.3)


@dataclass(frozen=True)
class FinderPass:
    outlines: Floats
    heat: Floats  # for each outline, how much it is like a tile's
    standing: Floats
    maps: Floats  # for each cell, the chances that a face shows there and that a hidden tile lies there
    cell_to_picture: Floats

    @classmethod
    def bare(cls, size: tuple[float, float], half: float) -> "FinderPass":
        """With nothing in it, for a picture of that size. Its maps are as fine as for tiles of that half."""
        cell = half * tensors.FINDER_STRIDE / BEST_HALF
        columns, rows = np.ceil(np.divide(size, cell)).astype(int)
        maps = np.zeros((rows, columns, 2), np.float32)
        return cls(np.zeros((0, 4, 2)), np.zeros(0), np.zeros(0), maps, enlargement(cell))

    @property
    def plain_and_flat(self) -> Floats:
        return np.asarray(self.outlines[(self.heat > PLAIN_HEAT) & (self.standing < 0.5)])

    @property
    def strongest(self) -> Floats:
        """Of the two signs, in each cell."""
        return np.asarray(np.maximum(self.maps[..., 0], self.maps[..., 1]))

    @cached_property
    def picture_to_cell(self) -> Floats:
        return np.linalg.inv(self.cell_to_picture)

    @property
    def best_half(self) -> float:
        """The size of half that it saw best, in the picture's pixels."""
        return float(BEST_HALF * self.cell_to_picture[1, 1] / tensors.FINDER_STRIDE)

    def only(self, kept: Floats) -> "FinderPass":
        return replace(self, outlines=self.outlines[kept], heat=self.heat[kept], standing=self.standing[kept])

    def joined(self, other: "FinderPass", same_within: float = 0.4) -> "FinderPass":
        """With the other's outlines, but for those in whose place, to so many halves, it has one about as hot."""
        apart = np.linalg.norm(other.outlines.mean(1)[:, None] - self.outlines.mean(1), axis=-1)
        is_known = (apart < same_within * half_size(other.outlines)[:, None]) & (self.heat > other.heat[:, None] - 0.1)
        new = other.only(~is_known.any(1))
        outlines, heat = np.concatenate([self.outlines, new.outlines]), np.concatenate([self.heat, new.heat])
        return replace(self, outlines=outlines, heat=heat, standing=np.concatenate([self.standing, new.standing]))

    def with_maps_of(self, other: "FinderPass") -> "FinderPass":
        """Each cell with the stronger sign of the two."""
        return replace(self, maps=np.maximum(self.maps, self._resampled(other)))

    def with_tiles_of(self, other: "FinderPass", least_heat: float, same_within: float = 0.4) -> "FinderPass":
        """With the other's outlines of that heat, where it has none itself, and with the faces under them."""
        other = other.only(other.heat > least_heat)
        joined = self.joined(other, same_within)
        if len(joined.outlines) == len(self.outlines):
            return self
        is_under = np.zeros(self.maps.shape[:2], np.float32)
        for outline in other.outlines:
            self.paint(is_under, on_tile(outline, WITH_BEVEL), 1)
        faces = np.maximum(self.maps[..., 0], self._resampled(other)[..., 0] * is_under)
        return replace(joined, maps=np.dstack([faces, self.maps[..., 1]]))

    def _resampled(self, other: "FinderPass") -> Floats:
        to_cells = self.picture_to_cell @ other.cell_to_picture
        return np.dstack(
            [cv2.warpPerspective(layer, to_cells, self.maps.shape[1::-1]) for layer in cv2.split(other.maps)]
        )

    def over_all_of(self, size: tuple[float, float]) -> "FinderPass":
        """With its maps padded to a whole picture of that size. It must be a look that is not straightened."""
        before, beyond = transformed(np.array([(0, 0), size]), self.picture_to_cell)
        left, top = np.floor(-before).clip(0).astype(int)
        right, bottom = np.floor(beyond - self.maps.shape[1::-1]).clip(0).astype(int)
        maps = np.pad(self.maps, ((top, bottom), (left, right), (0, 0)))
        return replace(self, maps=maps, cell_to_picture=self.cell_to_picture @ [[1, 0, -left], [0, 1, -top], [0, 0, 1]])

    def signs(self, least: float) -> Floats:
        """The points of the picture at which a face shows, or a hidden tile lies, with more than this chance."""
        return transformed(np.argwhere(self.strongest > least)[:, ::-1], self.cell_to_picture)

    def enlarged(self, gain: float) -> "FinderPass":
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

    def reaches(self, points: Floats) -> Floats:
        cells = transformed(points, self.picture_to_cell)
        return np.asarray(((cells > -1) & (cells < self.maps.shape[1::-1])).all(-1))

    def is_within(self, distance: float, point: Floats) -> Floats:
        """For each cell, whether it is so near to that point of the picture. The look must not be straightened."""
        columns, rows = (np.arange(count) for count in self.maps.shape[1::-1])
        (step_x, _, left), (_, step_y, top) = self.cell_to_picture[:2] - [[0, 0, point[0]], [0, 0, point[1]]]
        return np.asarray((left + step_x * columns) ** 2 + (top + step_y * rows[:, None]) ** 2 < distance**2)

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


def look_at(finder: Network, image: Image, to_picture: Floats, least_heat: float = 0.1) -> FinderPass:
    (height, width), multiple, stride = image.shape[:2], tensors.FINDER_MULTIPLE, tensors.FINDER_STRIDE
    padded = np.zeros((1, 3, height + -height % multiple, width + -width % multiple), np.float32)
    planes = tensors.normalised(image)
    padded[0, :, :height, :width] = planes / max(1.0, float(np.abs(planes[:, ::3, ::3]).max()) / _STARKEST)
    output = finder(padded)[0, :, : -(-height // stride), : -(-width // stride)]
    heat, standing, *maps = tensors.sigmoid(output[[tensors.HEAT, tensors.STANDING, tensors.FACE, tensors.HIDDEN]])
    rows, columns = peaks = np.nonzero((heat > least_heat) & (heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))))
    outlines = tensors.decode_outlines(np.stack([columns, rows], 1), output[tensors.SHAPE][:, rows, columns].T)
    clockwise = transformed(tensors.snapped(outlines), to_picture)[:, :: int(np.sign(np.linalg.det(to_picture)))]
    return FinderPass(clockwise, heat[peaks], standing[peaks], np.dstack(maps), to_picture @ tensors.CELL_TO_INPUT)
