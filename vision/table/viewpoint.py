"""Where the camera was, worked out from the tiles: on the table, each half is a square of one size.

A phone's lens is nearly known. So even one hand, close to the camera, says how large a tile is across the table.
For tiles that belong to no one picture, `plane` has a quicker fit that assumes no lens.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.arrays import Floats
from vision.geometry import UNIT_TILE, axes, half_size, transformed

THICKNESS = 0.35  # of a tile, in its widths

# The fit has four unknowns: how the table leans across the picture and down it, as tangents; and the logarithms of the
# focal length, in long sides of the picture, and of the camera's height, in tile widths.
_LOG_FOCAL_LENGTH, _LOG_HEIGHT = 2, 3
_USUAL = np.array([0, 0.5, np.log(0.75), 3])  # their likeliest values, before any tile is seen
_SPREAD = np.array([0.2, 0.7, 0.2, 10])  # their standard deviations
_FIRST_LEANS = ((0, 0.7), (0.7, 0), (-0.7, 0), (0, -0.7))  # upright from a seat; then for a picture that lies otherwise
_OUTLINE_ERROR = 0.06  # the standard deviation of a half's side, as a share of it
_OUTLIER = 6  # the sum of a tile's squared errors at which it counts half
_GOOD_FIT = 1.5  # the mean cost of a tile, below which no other lean is tried
_ENOUGH_TILES = 4  # to show that a picture is not upright
_MOST_STEPS = 9
# Changes in an unknown.
_NUDGE = 1e-4  # by which slopes are measured
_LONGEST_STEP = 0.5  # beyond which the slopes no longer hold
_CONVERGED = 0.01

_FROM_ABOVE, _FROM_A_SEAT = 15, 30  # degrees of slant
_NEAR_THE_HORIZON = 0.08  # the least sine of a ray's angle to the table
_ALL_BUT_A_FEW = 0.8  # a share of the tiles


@dataclass(frozen=True)
class Viewpoint:
    """The camera's place over the table.

    The table's coordinates are tile widths from the point under the camera, and run as the picture's do.
    """

    to_table: Floats  # a homography, from the picture's pixels
    height: float  # tile widths
    size: tuple[float, float]  # of the picture

    @cached_property
    def to_picture(self) -> Floats:
        return np.linalg.inv(self.to_table)

    def on_table(self, points: Floats) -> Floats:
        """Where points of the picture lie on the table. One near the horizon, or above it, is put far away."""
        return _on_table(points, self.to_table)

    def in_picture(self, points: Floats) -> Floats:
        """Where points of the table show in the picture. One behind the camera is put far outside it."""
        projected = points @ self.to_picture[:, :2].T + self.to_picture[:, 2]
        return np.asarray(projected[..., :2] / np.maximum(projected[..., 2:], 1e-6))

    @cached_property
    def slant(self) -> float:
        """The degrees from straight down at which the middle of the picture is seen."""
        middle = self.on_table(np.array([self.size]) / 2)
        return float(np.degrees(np.arctan2(np.linalg.norm(middle), self.height)))

    def towards_the_camera(self, place: complex) -> complex:
        """The direction on the table, of length 1, from a place to whoever took the picture.

        At a slant it leads to the point under the camera. From above it leads to the picture's foot.
        """
        seated = float(np.interp(self.slant, (_FROM_ABOVE, _FROM_A_SEAT), (0, 1)))
        to_under_the_camera = seated * -place / max(abs(place), 1e-6)
        to_the_foot = (1 - seated) * 1j
        direction = to_under_the_camera + to_the_foot
        return direction / max(abs(direction), 1e-6)

    def tiles_at(self, points: Floats) -> Floats:
        """The outline that a tile would have at each of these points of the picture."""
        return self.in_picture(self.on_table(points)[..., None, :] + UNIT_TILE)

    def lowered(self, outlines: Floats, depth: float) -> Floats:
        """Where these outlines show when they sink by so many tile widths, as a tile's foot lies under its face."""
        return self.in_picture(self.on_table(outlines) * self.height / (self.height + depth))

    def explains(self, outlines: Floats, within: float) -> bool:
        """Whether all but a few outlines have a tile's size and shape on the table, to this share of its width."""
        (errors,) = _errors(outlines, self.to_table[None])
        worst = np.abs(errors).max(1) * _OUTLINE_ERROR
        return bool(np.quantile(worst, _ALL_BUT_A_FEW) < within)

    def without_their_sides(self, outlines: Floats) -> Floats:
        """The outlines cut down to a tile's area from the camera's side, where a far tile's side passes for face."""
        flat = self.on_table(outlines)  # outlines x 4 corners x 2
        centres = flat.mean(1, keepdims=True)
        away = centres / np.linalg.norm(centres, axis=-1, keepdims=True).clip(1e-6)
        depths = (flat * away).sum(-1, keepdims=True)  # outlines x 4 corners x 1
        short_of_the_far_edge = depths.max(1, keepdims=True) - depths
        excess_share = 1 - half_size(flat)[:, None, None] ** -2.0
        return self.in_picture(flat + away * short_of_the_far_edge * excess_share)

    def sizes(self, outlines: Floats) -> Floats:
        """The size of each outline on the table, where a tile's is 1."""
        return half_size(self.on_table(outlines))


@dataclass(frozen=True)
class _CameraFit:
    unknowns: Floats
    cost: float  # minus the logarithm of its likelihood


def viewpoint_of(outlines: Floats, size: tuple[float, float]) -> Viewpoint:
    """The likeliest viewpoint for a picture of that size, from at least one outline of a tile that lies flat.

    A few wrong outlines do no harm.
    """
    fits = []
    for lean in _FIRST_LEANS:
        fit = _fitted(outlines, size, lean)
        fits.append(fit)
        if len(outlines) < _ENOUGH_TILES or fit.cost < _GOOD_FIT * len(outlines):
            break
    best = min(fits, key=lambda fit: fit.cost)
    (to_table,) = _homographies(best.unknowns[None], size)
    return Viewpoint(to_table, float(np.exp(best.unknowns[_LOG_HEIGHT])), size)


def _fitted(outlines: Floats, size: tuple[float, float], lean: tuple[float, float]) -> _CameraFit:
    """The best fit near this lean, by Gauss and Newton's method with Cauchy's weights."""
    unknowns = _first_guess(outlines, size, lean)
    nudges = np.vstack([np.zeros(4), _NUDGE * np.eye(4)])  # none, and then one for each unknown
    for _ in range(_MOST_STEPS):
        tried = _errors(outlines, _homographies(unknowns + nudges, size))  # 5 nudges x tiles x 3 errors
        errors = tried[0]
        slopes = (tried[1:] - errors).reshape(4, -1) / _NUDGE  # unknowns x all errors
        discounts = 1 + (errors**2).sum(1) / _OUTLIER  # by tile
        weighed_slopes = slopes / np.repeat(discounts, 3)
        gradient = weighed_slopes @ errors.ravel() + (unknowns - _USUAL) / _SPREAD**2
        curvature = weighed_slopes @ slopes.T + np.diag(_SPREAD**-2.0)
        step = np.linalg.solve(curvature, gradient)
        largest_change = np.abs(step).max()
        unknowns = unknowns - step / max(1, largest_change / _LONGEST_STEP)
        if largest_change < _CONVERGED:
            break
    cost_of_the_tiles = _OUTLIER / 2 * np.log(discounts).sum()
    cost_of_the_unusual = (((unknowns - _USUAL) / _SPREAD) ** 2).sum() / 2
    return _CameraFit(unknowns, float(cost_of_the_tiles + cost_of_the_unusual))


def _first_guess(outlines: Floats, size: tuple[float, float], lean: tuple[float, float]) -> Floats:
    """The unknowns for this lean, the usual lens, and the height at which the median outline has a tile's size."""
    unknowns = np.array([*lean, _USUAL[_LOG_FOCAL_LENGTH], 0])
    (from_a_height_of_one,) = _homographies(unknowns[None], size)
    sizes = half_size(transformed(outlines, from_a_height_of_one))
    unknowns[_LOG_HEIGHT] = -np.log(np.median(sizes) + 1e-9)
    return unknowns


def _errors(outlines: Floats, homographies: Floats) -> Floats:
    """How far each half is from a unit square, in deviations: homographies x outlines x (length, width, shear)."""
    along, across = axes(_on_table(outlines, homographies[:, None]))
    length = np.linalg.norm(along, axis=-1) + 1e-9
    width = np.linalg.norm(across, axis=-1) + 1e-9
    shear = (along * across).sum(-1) / (length * width)
    return np.asarray(np.stack([np.log(length), np.log(width), shear], -1) / _OUTLINE_ERROR)


def _on_table(points: Floats, homographies: Floats) -> Floats:
    rays = points @ np.swapaxes(homographies[..., :2], -1, -2) + homographies[..., None, :, 2]
    return np.asarray(rays[..., :2] / np.maximum(rays[..., 2:], _NEAR_THE_HORIZON))


def _homographies(unknowns: Floats, size: tuple[float, float]) -> Floats:
    """The homography from the picture to the table, for each row of unknowns: rows x 3 x 3."""
    across, down, log_focal_length, log_height = unknowns.T
    norm = np.sqrt(1 + across**2 + down**2)
    x, y, z = np.array([across, down, np.ones_like(down)]) / norm  # the way down to the table, as the camera has it
    # The shortest turn that brings that direction onto the camera's axis.
    xx, xy, yy = np.array([x * x, x * y, y * y]) / (1 + z)
    turn = [[1 - xx, -xy, -x], [-xy, 1 - yy, -y], [x, y, z]]
    matrices = np.moveaxis(np.array(turn), 2, 0)
    focal_length = np.exp(log_focal_length) * max(size)  # pixels
    middle = np.divide(size, 2)
    matrices[:, :, :2] /= focal_length[:, None, None]
    matrices[:, :, 2] -= matrices[:, :, :2] @ middle
    matrices[:, :2] *= np.exp(log_height)[:, None, None]
    return np.asarray(matrices)
