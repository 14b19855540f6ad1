"""One pass of the finder over a picture, or a part of it: outlines, and maps of faces and of hidden tiles."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import enlargement, size_of
from vision.detection.networks.runtime import Network
from vision.geometry import UNIT_TILE, distances, half_size, on_tile, transformed
from vision.reading import LIKELY_STANDING

BEST_HALF = 21.0  # pixels: the size of half that the finder sees best
LIKELY_HEAT = 0.25  # above which an outline is worth reading
PLAIN_HEAT = 0.6  # above which an outline is plainly a tile's
SHOWS = 0.25  # the least chance of a face, or of a hidden tile, that is followed up
FACES, HIDDEN_TILES = 0, 1  # the two maps
# Parts of a tile, in its own frame.
PIP_AREA = UNIT_TILE * (0.86, 0.7)
WITH_BEVEL = UNIT_TILE * (1.14, 1.3)

_STARKEST = 3.0  # deviations. A few tiles on a wide, plain table stand out more than any that the finder learned on
_SAME_WITHIN = 0.4  # halves between the middles of two outlines of one tile
_ABOUT_AS_HOT = 0.1  # a difference in heat
_SUBCELL_BITS = 4  # outlines are painted to a sixteenth of a cell
_NEIGHBOURS = np.ones((3, 3), np.uint8)
# 2 halves x 4 points x 2, in a tile's own frame.
_PROBES = np.array([[(side + x, y) for x in (-0.25, 0.25) for y in (-0.25, 0.25)] for side in (-0.5, 0.5)])


@dataclass(frozen=True)
class FinderPass:
    """What the finder saw. Outlines are in the picture's pixels, and maps in cells of the finder's output."""

    outlines: Floats  # outlines x 4 corners x 2
    heat: Floats  # for each outline, how much it is like a tile's, from 0 to 1
    standing: Floats  # for each outline, the chance that the tile stands on its edge
    maps: Floats  # rows x columns x (FACES, HIDDEN_TILES): the chance of each in that cell
    cell_to_picture: Floats  # a homography

    @classmethod
    def bare(cls, size: tuple[float, float], half: float) -> "FinderPass":
        """A pass that saw nothing in a picture of that size. Its maps are as fine as for tiles of that half."""
        cell = half * tensors.FINDER_STRIDE / BEST_HALF
        columns, rows = np.ceil(np.divide(size, cell)).astype(int)
        maps = np.zeros((rows, columns, 2), np.float32)
        return cls(np.zeros((0, 4, 2)), np.zeros(0), np.zeros(0), maps, enlargement(cell))

    @property
    def plain(self) -> Floats:
        """The outlines that are plainly tiles."""
        return np.asarray(self.outlines[self.heat > PLAIN_HEAT])

    @property
    def plain_and_flat(self) -> Floats:
        """The outlines that are plainly tiles, and lie flat."""
        return np.asarray(self.outlines[(self.heat > PLAIN_HEAT) & (self.standing < LIKELY_STANDING)])

    @property
    def likely(self) -> Floats:
        """The outlines that are worth reading."""
        return np.asarray(self.outlines[self.heat > LIKELY_HEAT])

    @property
    def signs(self) -> Floats:
        """For each cell, the greater of its chances of a face and of a hidden tile."""
        return np.asarray(np.maximum(self.maps[..., FACES], self.maps[..., HIDDEN_TILES]))

    @cached_property
    def picture_to_cell(self) -> Floats:
        return np.linalg.inv(self.cell_to_picture)

    @property
    def best_half(self) -> float:
        """The size of half that this pass saw best, in the picture's pixels."""
        return float(BEST_HALF * self.cell_to_picture[1, 1] / tensors.FINDER_STRIDE)

    def only(self, kept: Floats) -> "FinderPass":
        """This pass with only some of its outlines, which `kept` picks as a mask or as indexes."""
        return replace(self, outlines=self.outlines[kept], heat=self.heat[kept], standing=self.standing[kept])

    def with_outlines_of(self, other: "FinderPass", same_within: float = _SAME_WITHIN) -> "FinderPass":
        """This pass with the other's outlines added, except where it has one about as hot within so many halves."""
        apart = distances(other.outlines.mean(1), self.outlines.mean(1))  # theirs x ours
        is_in_its_place = apart < same_within * half_size(other.outlines)[:, None]
        is_as_hot = self.heat > other.heat[:, None] - _ABOUT_AS_HOT
        is_known = np.asarray((is_in_its_place & is_as_hot).any(1))
        new = other.only(~is_known)
        return replace(
            self,
            outlines=np.concatenate([self.outlines, new.outlines]),
            heat=np.concatenate([self.heat, new.heat]),
            standing=np.concatenate([self.standing, new.standing]),
        )

    def with_maps_of(self, other: "FinderPass") -> "FinderPass":
        """This pass with each cell raised to the other's, where that is higher."""
        return replace(self, maps=np.maximum(self.maps, self._in_our_cells(other)))

    def with_tiles_of(self, other: "FinderPass", least_heat: float, same_within: float = _SAME_WITHIN) -> "FinderPass":
        """This pass with the other's outlines of that heat added where it has none, and with the faces under them."""
        other = other.only(other.heat > least_heat)
        joined = self.with_outlines_of(other, same_within)
        if len(joined.outlines) == len(self.outlines):
            return self
        under_their_tiles = np.zeros(self.maps.shape[:2], np.float32)
        for outline in other.outlines:
            self.paint(under_their_tiles, on_tile(outline, WITH_BEVEL), 1)
        their_faces = np.where(under_their_tiles, self._in_our_cells(other)[..., FACES], 0)
        faces = np.maximum(self.maps[..., FACES], their_faces)
        return replace(joined, maps=np.dstack([faces, self.maps[..., HIDDEN_TILES]]))

    def _in_our_cells(self, other: "FinderPass") -> Floats:
        """The other's maps, resampled to lie over ours."""
        to_our_cells = self.picture_to_cell @ other.cell_to_picture
        size = size_of(self.maps)
        return np.dstack([cv2.warpPerspective(layer, to_our_cells, size) for layer in cv2.split(other.maps)])

    def over_all_of(self, size: tuple[float, float]) -> "FinderPass":
        """This pass with its maps padded to cover a whole picture of that size. It must not be a straightened one."""
        first_cell, last_cell = transformed(np.array([(0, 0), size]), self.picture_to_cell)
        left, top = np.floor(-first_cell).clip(0).astype(int)
        right, bottom = np.floor(last_cell - size_of(self.maps)).clip(0).astype(int)
        maps = np.pad(self.maps, ((top, bottom), (left, right), (0, 0)))
        to_unpadded = [[1, 0, -left], [0, 1, -top], [0, 0, 1]]
        return replace(self, maps=maps, cell_to_picture=self.cell_to_picture @ to_unpadded)

    def enlarged(self, gain: float) -> "FinderPass":
        """This pass, for the same picture `gain` times as large."""
        matrix = enlargement(gain)
        return replace(self, outlines=transformed(self.outlines, matrix), cell_to_picture=matrix @ self.cell_to_picture)

    def points_with_signs(self, least: float) -> Floats:
        """The points of the picture at which a face shows, or a hidden tile lies, with more than this chance."""
        return transformed(_cells_where(self.signs > least), self.cell_to_picture)

    def maps_under(self, outlines: Floats) -> Floats:
        """The mean of each map under each half: outlines x 2 halves x 2 maps."""
        probes = np.reshape([on_tile(outline, _PROBES) for outline in outlines], (-1, *_PROBES.shape))
        return np.asarray(self.maps_at(probes).mean(2))

    def maps_at(self, points: Floats) -> Floats:
        """Both maps in the nearest cell to each point of the picture: points x 2 maps."""
        last_cell = np.subtract(size_of(self.maps), 1)
        cells = np.rint(transformed(points, self.picture_to_cell)).astype(int).clip(0, last_cell)
        return np.asarray(self.maps[cells[..., 1], cells[..., 0]])

    def reaches(self, points: Floats) -> Floats:
        """Whether each point of the picture lies on the maps."""
        cells = transformed(points, self.picture_to_cell)
        return np.asarray(((cells > -1) & (cells < size_of(self.maps))).all(-1))

    def is_within(self, distance: float, point: Floats) -> Floats:
        """For each cell, whether it is so near to that point of the picture. The pass must not be straightened."""
        columns, rows = size_of(self.maps)
        (step_x, _, left), (_, step_y, top), _ = self.cell_to_picture
        across = left - point[0] + step_x * np.arange(columns)
        down = top - point[1] + step_y * np.arange(rows)
        return np.asarray(across**2 + down[:, None] ** 2 < distance**2)

    def paint(self, layer: Floats, outline: Floats, value: float) -> None:
        """Fills an outline of the picture on a layer that has the maps' cells."""
        corners = tensors.drawable(transformed(outline, self.picture_to_cell), 2**_SUBCELL_BITS)
        cv2.fillConvexPoly(layer, corners, (value,), shift=_SUBCELL_BITS)

    def unexplained_patches(self, tiles: Floats) -> list[Floats]:
        """Each patch of signs that lies under none of these outlines, as cells x (column, row). Strongest first."""
        signs = self.signs
        is_left_over = (signs > SHOWS).astype(np.uint8)
        for outline in tiles:
            self.paint(is_left_over, on_tile(outline, WITH_BEVEL), 0)
        # What shows on both sides of a finger is one patch.
        _, labels = cv2.connectedComponents(cv2.dilate(is_left_over, _NEIGHBOURS))
        labels[is_left_over == 0] = 0
        left_over = np.nonzero(is_left_over)
        areas = np.bincount(labels[left_over])
        strengths = np.bincount(labels[left_over], signs[left_over] ** 2)
        strongest_first = np.argsort(-strengths, kind="stable")
        return [_cells_where(labels == label) for label in strongest_first if areas[label] > 1]


def run_finder(finder: Network, image: Image, to_picture: Floats, least_heat: float = 0.1) -> FinderPass:
    """One pass over an image. `to_picture` is the homography from its pixels to the picture's, and may mirror it."""
    width, height = size_of(image)
    rows = math.ceil(height / tensors.FINDER_STRIDE)
    columns = math.ceil(width / tensors.FINDER_STRIDE)
    output = finder(_finder_input(image))[0, :, :rows, :columns]  # channels x rows x columns
    heat, standing, *maps = tensors.sigmoid(output[[tensors.HEAT, tensors.STANDING, tensors.FACE, tensors.HIDDEN]])
    is_peak = (heat > least_heat) & (heat >= cv2.dilate(heat, _NEIGHBOURS))
    shapes = output[tensors.SHAPE][:, is_peak].T  # peaks x channels
    in_the_image = tensors.snapped(tensors.decode_outlines(_cells_where(is_peak), shapes))
    outlines = transformed(in_the_image, to_picture)
    is_mirrored = np.linalg.det(to_picture) < 0
    if is_mirrored:
        outlines = outlines[:, ::-1]  # clockwise again
    return FinderPass(outlines, heat[is_peak], standing[is_peak], np.dstack(maps), to_picture @ tensors.CELL_TO_INPUT)


def _finder_input(image: Image) -> Floats:
    """A batch of one: the image normalised, no starker than the finder knows, and padded to a size that it takes."""
    width, height = size_of(image)
    planes = tensors.normalised(image)
    starkest = float(np.abs(planes[:, ::3, ::3]).max())
    rows_of_padding = -height % tensors.FINDER_MULTIPLE
    columns_of_padding = -width % tensors.FINDER_MULTIPLE
    batch = np.zeros((1, 3, height + rows_of_padding, width + columns_of_padding), np.float32)
    batch[0, :, :height, :width] = planes / max(1.0, starkest / _STARKEST)
    return batch


def _cells_where(is_set: Floats) -> Floats:
    """The cells of a mask that are set: cells x (column, row)."""
    return np.argwhere(is_set)[:, ::-1]
