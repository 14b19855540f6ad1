"""Where a picture has marks as sharp as pips. Most of a table is bare, and the finder need not look there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.geometry import axes, transformed

_SIDE = 550  # pixels, at least, of the copy that is searched
_CELL = 4  # of its pixels
_OF_A_TILE, _OF_THE_STARKEST = 0.35, (0.18, 0.4)  # shares of their contrast that make a mark
_GRAIN, _ABOVE_THE_GRAIN = 0.9, 2.2  # the quantile of all cells that is the table's own grain; and a factor
_FAINTEST = 14  # levels
_PROBES = np.mgrid[-0.8:0.9:0.2, -0.3:0.4:0.3].reshape(2, -1).T  # on a tile


@dataclass(frozen=True)
class Patch:
    """Marks that lie together."""

    points: Floats  # the middles of its cells, in the picture
    thickness: float  # its shorter extent, in the picture's pixels
    contrast: float


@dataclass(frozen=True)
class Marks:
    contrast: Image  # for each cell, how far its darkest speck lies below its surroundings, or its lightest above
    to_picture: Floats

    @classmethod
    def of(cls, pyramid: Pyramid) -> "Marks":
        image, factor = pyramid.level(pyramid.side / _SIDE)
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        # A median keeps a long edge, such as the table's, so that it is no mark.
        specks = cv2.dilate(cv2.absdiff(grey, cv2.medianBlur(grey, 5)), np.ones((_CELL + 1,) * 2, np.uint8))
        middles = np.pad(specks, (0, _CELL // 2))[_CELL // 2 :: _CELL, _CELL // 2 :: _CELL]
        return cls(middles, enlargement(factor * _CELL))

    @property
    def cell(self) -> float:
        return float(self.to_picture[0, 0])

    def patches(self, tiles: Floats, explained: Sequence[Quad] = ()) -> list[Patch]:
        """Those outside the `explained` outlines, the starkest first. The known `tiles` say how stark a mark is."""
        is_mark = (self.contrast > max(self._floor, _OF_A_TILE * self._contrast_of(tiles))).astype(np.uint8)
        for outline in explained:
            cv2.fillConvexPoly(is_mark, np.rint(outline / self.cell - 0.5).clip(-1e4, 1e4).astype(np.int32), (0,))
        rows, columns = np.nonzero(is_mark)
        if not len(rows):
            return []
        labels = cv2.connectedComponents(cv2.dilate(is_mark, np.ones((3, 3), np.uint8)))[1][rows, columns]
        points = transformed(np.column_stack([columns, rows]), self.to_picture)
        found = []
        for label in np.unique(labels):
            own = labels == label
            thickness = min(cv2.minAreaRect(points[own].astype(np.float32))[1]) + self.cell
            found.append(Patch(points[own], thickness, float(self.contrast[rows[own], columns[own]].max())))
        return sorted(found, key=lambda patch: -patch.contrast)

    @cached_property
    def _floor(self) -> float:
        """Above the grain of the table, but never so high that a pattern in the cloth would hide every tile."""
        starkest, grain = float(self.contrast.max()), float(np.quantile(self.contrast[::2, ::2], _GRAIN))
        least, most = (share * starkest for share in _OF_THE_STARKEST)
        return max(_FAINTEST, least, min(most, _ABOVE_THE_GRAIN * grain))

    def _contrast_of(self, tiles: Floats) -> float:
        """That of a usual tile's starkest cell. With no tile, the picture's."""
        if not len(tiles):
            return float(self.contrast.max())
        probes = tiles.mean(1)[:, None] + _PROBES @ np.stack(axes(tiles), 1)
        cells = np.clip(probes // self.cell, 0, np.array(self.contrast.shape[::-1]) - 1).astype(int)
        return float(np.median(self.contrast[cells[..., 1], cells[..., 0]].max(1)))
