"""Where a picture has marks as sharp as pips. Most of a table is bare, and the finder need not look there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.networks.pyramid import Pyramid, enlargement, size_of
from vision.detection.networks.tensors import drawable
from vision.geometry import axes, transformed

_SIDE = 550  # pixels, at least, of the copy that is searched
_CELL = 4  # of its pixels
_OF_A_TILE = 0.35  # the share of a known tile's contrast that makes a mark
# The contrast that makes a mark lies between these shares of the picture's starkest, as the table's grain demands.
_ON_A_PLAIN_TABLE, _ON_A_PATTERNED_TABLE = 0.18, 0.4
_GRAIN = 0.9  # the quantile of all cells' contrast that is the table's own
_ABOVE_THE_GRAIN = 2.2  # a factor
_FAINTEST = 14  # levels; less is the camera's noise
_PROBES = np.mgrid[-0.8:0.9:0.2, -0.3:0.4:0.3].reshape(2, -1).T  # a grid over a tile, in its own frame


@dataclass(frozen=True)
class Patch:
    """Marks that lie together."""

    points: Floats  # the middles of its cells, in the picture
    thickness: float  # its shorter extent, in the picture's pixels
    contrast: float  # of its starkest cell


@dataclass(frozen=True)
class Marks:
    """A coarse map of the specks in a picture."""

    contrast: Image  # for each cell, how far its darkest speck lies below its surroundings, or its lightest above
    to_picture: Floats  # a homography, from cells

    @classmethod
    def of(cls, pyramid: Pyramid) -> "Marks":
        image, factor = pyramid.level(pyramid.side / _SIDE)
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        # A median keeps a long edge, such as the table's, so that it is no mark.
        specks = cv2.absdiff(grey, cv2.medianBlur(grey, 5))
        starkest_nearby = cv2.dilate(specks, np.ones((_CELL + 1, _CELL + 1), np.uint8))
        middle = _CELL // 2
        by_cell = np.pad(starkest_nearby, (0, middle))[middle::_CELL, middle::_CELL]
        return cls(by_cell, enlargement(factor * _CELL))

    @property
    def cell(self) -> float:
        """The side of a cell, in the picture's pixels."""
        return float(self.to_picture[0, 0])

    def patches(self, tiles: Floats, explained: Sequence[Quad] = ()) -> list[Patch]:
        """The patches outside the `explained` outlines, starkest first. The known `tiles` say how stark a mark is."""
        least_contrast = max(self._least_contrast, _OF_A_TILE * self._contrast_of(tiles))
        is_mark = (self.contrast > least_contrast).astype(np.uint8)
        for outline in explained:
            cv2.fillConvexPoly(is_mark, drawable(outline / self.cell - 0.5), (0,))
        rows, columns = np.nonzero(is_mark)
        if not len(rows):
            return []
        labels = labels_of_neighbours(is_mark)[rows, columns]
        points = transformed(np.column_stack([columns, rows]), self.to_picture)
        contrasts = self.contrast[rows, columns]
        patches = []
        for label in np.unique(labels):
            is_its_own = labels == label
            _, sides, _ = cv2.minAreaRect(points[is_its_own].astype(np.float32))
            patches.append(Patch(points[is_its_own], min(sides) + self.cell, float(contrasts[is_its_own].max())))
        return sorted(patches, key=lambda patch: -patch.contrast)

    @cached_property
    def _least_contrast(self) -> float:
        """A contrast above the table's grain, but never so high that a pattern in the cloth would hide every tile."""
        starkest = float(self.contrast.max())
        grain = float(np.quantile(self.contrast[::2, ::2], _GRAIN))
        above_the_grain = min(_ON_A_PATTERNED_TABLE * starkest, _ABOVE_THE_GRAIN * grain)
        return max(_FAINTEST, _ON_A_PLAIN_TABLE * starkest, above_the_grain)

    def _contrast_of(self, tiles: Floats) -> float:
        """The contrast of a usual tile's starkest cell; with no tile, that of the picture's."""
        if not len(tiles):
            return float(self.contrast.max())
        probes = tiles.mean(1)[:, None] + _PROBES @ np.stack(axes(tiles), 1)  # tiles x probes x 2
        last_cell = np.subtract(size_of(self.contrast), 1)
        cells = np.clip(probes // self.cell, 0, last_cell).astype(int)
        starkest_by_tile = self.contrast[cells[..., 1], cells[..., 0]].max(1)
        return float(np.median(starkest_by_tile))


def labels_of_neighbours(mask: Image) -> Floats:
    """A label for each cell of a mask. Set cells share one if no more than two unset cells part them."""
    _, labels = cv2.connectedComponents(cv2.dilate(mask, np.ones((3, 3), np.uint8)))
    return labels
