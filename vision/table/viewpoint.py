"""Where the camera was, worked out from the tiles: on the table, each half is a square of one size.

A phone's lens is nearly known. So even one hand, close to the camera, says how large a tile is across the table.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.geometry import UNIT_TILE, axes, half_size, transformed

THICKNESS = 0.35  # of a tile, in its widths
# The unknowns, in this order: how the table leans across the picture and down it, as tangents; and the logarithms of
# the focal length, in long sides of the picture, and of the camera's height, in tile widths.
_USUAL = np.array([0, 0.5, np.log(0.75), 3])
_SPREAD = np.array([0.2, 0.7, 0.2, 10])
_FIRST_LEANS = ((0, 0.7), (0.7, 0), (-0.7, 0), (0, -0.7))  # upright from a seat; then for a picture that lies otherwise
_OUTLINE_ERROR = 0.06  # as a share of a half's side
_GOOD_FIT = 1.5  # the mean cost of a tile, below which no other lean is tried
_ENOUGH_TILES = 4  # to show that a picture is not upright
_STEPS, _NUDGE, _LONGEST_STEP = 9, 1e-4, 0.5
_FROM_ABOVE, _FROM_A_SEAT = 15, 30  # degrees
_NEAR_THE_HORIZON = 0.08  # the least sine of a ray's angle to the table


@dataclass(frozen=True)
class Viewpoint:
    """The table's coordinates are tile widths from the point under the camera, and run as the picture's do."""

    to_table: Floats
    height: float  # tile widths
    size: tuple[float, float]  # of the picture

    @cached_property
    def to_picture(self) -> Floats:
        return np.linalg.inv(self.to_table)

    def on_table(self, points: Floats) -> Floats:
        """A point of the picture that is near the horizon, or above it, is put far away in its direction."""
        return _on_table(points, self.to_table)

    def in_picture(self, points: Floats) -> Floats:
        """A point of the table that is behind the camera is put far outside the picture."""
        projected = points @ self.to_picture[:, :2].T + self.to_picture[:, 2]
        return np.asarray(projected[..., :2] / np.maximum(projected[..., 2:], 1e-6))

    @cached_property
    def slant(self) -> float:
        """The degrees from straight down at which the middle of the picture is seen."""
        return float(np.degrees(np.arctan2(np.linalg.norm(self.on_table(np.array([self.size]) / 2)), self.height)))

    def towards_the_camera(self, place: complex) -> complex:
        """A unit, on the table. At a slant it leads to the point under the camera; else to the picture's foot."""
        share = float(np.interp(self.slant, (_FROM_ABOVE, _FROM_A_SEAT), (0, 1)))
        direction = share * -place / max(abs(place), 1e-6) + (1 - share) * 1j
        return direction / max(abs(direction), 1e-6)

    def tiles_at(self, points: Floats) -> Floats:
        """The outline that a tile would have at each of these points of the picture."""
        return self.in_picture(self.on_table(points)[..., None, :] + UNIT_TILE)

    def lowered(self, outlines: Floats, depth: float) -> Floats:
        """Where these outlines show when they sink by so many tile widths, as a tile's foot lies under its face."""
        return self.in_picture(self.on_table(outlines) * self.height / (self.height + depth))

    def explains(self, outlines: Floats, within: float) -> bool:
        """Whether all but a few of these have a tile's size and shape on the table, to this share of its width."""
        errors = np.abs(_errors(outlines, self.to_table[None])[0]).max(1) * _OUTLINE_ERROR
        return bool(np.quantile(errors, 0.8) < within)

    def without_their_sides(self, outlines: Floats) -> Floats:
        """Each cut down to a tile's area, from the camera's side. A far tile's near side may be taken for its face."""
        flat = self.on_table(outlines)
        away = flat.mean(1, keepdims=True)
        away = away / np.linalg.norm(away, axis=-1, keepdims=True).clip(1e-6)
        distances = (flat * away).sum(-1, keepdims=True)
        short_of_the_far_edge = distances.max(1, keepdims=True) - distances
        excess = 1 - half_size(flat)[:, None, None] ** -2.0
        return self.in_picture(flat + away * short_of_the_far_edge * excess)

    def sizes(self, outlines: Floats) -> Floats:
        """Of each on the table, where a tile's is 1."""
        return half_size(self.on_table(outlines))


def viewpoint_of(outlines: Floats, size: tuple[float, float]) -> Viewpoint:
    """From at least one outline of a tile that lies flat, in a picture of that size. A few wrong ones do no harm."""
    fits = []
    for lean in _FIRST_LEANS:
        fits.append(_fitted(outlines, size, lean))
        if len(outlines) < _ENOUGH_TILES or fits[-1][0] < _GOOD_FIT * len(outlines):
            break
    _, unknowns = min(fits, key=lambda fit: fit[0])
    return Viewpoint(_matrices(unknowns[None], size)[0], float(np.exp(unknowns[3])), size)


def _fitted(outlines: Floats, size: tuple[float, float], lean: tuple[float, float]) -> tuple[float, Floats]:
    """Gauss and Newton's method, with Cauchy's weights. Returns the cost, and the unknowns."""
    unknowns = np.array([*lean, _USUAL[2], 0])
    unknowns[3] = -np.log(np.median(half_size(transformed(outlines, _matrices(unknowns[None], size)[0]))) + 1e-9)
    nudges = np.vstack([np.zeros(4), _NUDGE * np.eye(4)])
    for _ in range(_STEPS):
        errors = _errors(outlines, _matrices(unknowns + nudges, size))  # 5 trials x tiles x 3
        slopes = (errors[1:] - errors[0]).reshape(4, -1) / _NUDGE
        softened = 1 + (errors[0] ** 2).sum(1) / 6
        weighed = slopes / np.repeat(softened, 3)
        pull = weighed @ errors[0].ravel() + (unknowns - _USUAL) / _SPREAD**2
        step = np.linalg.solve(weighed @ slopes.T + np.diag(_SPREAD**-2.0), pull)
        unknowns = unknowns - step / max(1, np.abs(step).max() / _LONGEST_STEP)
        if np.abs(step).max() < 0.01:
            break
    return float(3 * np.log(softened).sum() + (((unknowns - _USUAL) / _SPREAD) ** 2).sum() / 2), unknowns


def _errors(outlines: Floats, matrices: Floats) -> Floats:
    """Under each matrix, how far each half is from a unit square: in length, in width and in its angle."""
    along, across = axes(_on_table(outlines, matrices[:, None]))
    length, width = np.linalg.norm(along, axis=-1) + 1e-9, np.linalg.norm(across, axis=-1) + 1e-9
    shear = (along * across).sum(-1) / (length * width)
    return np.asarray(np.stack([np.log(length), np.log(width), shear], -1) / _OUTLINE_ERROR)


def _on_table(points: Floats, matrices: Floats) -> Floats:
    rays = points @ np.swapaxes(matrices[..., :2], -1, -2) + matrices[..., None, :, 2]
    return np.asarray(rays[..., :2] / np.maximum(rays[..., 2:], _NEAR_THE_HORIZON))


def _matrices(unknowns: Floats, size: tuple[float, float]) -> Floats:
    """From the picture to the table, for each row of unknowns."""
    across, down, log_focal, log_height = unknowns.T
    norm = np.sqrt(1 + across**2 + down**2)
    x, y, z = across / norm, down / norm, 1 / norm  # the way down to the table, as the camera has it
    # The shortest turn that brings that direction onto the camera's axis.
    xx, xy, yy = np.array([x * x, x * y, y * y]) / (1 + z)
    turn = [[1 - xx, -xy, -x], [-xy, 1 - yy, -y], [x, y, z]]
    matrices = np.moveaxis(np.array(turn), 2, 0)
    matrices[:, :, :2] /= (np.exp(log_focal) * max(size))[:, None, None]
    matrices[:, :, 2] -= matrices[:, :, :2] @ np.divide(size, 2)
    matrices[:, :2] *= np.exp(log_height)[:, None, None]
    return np.asarray(matrices)
