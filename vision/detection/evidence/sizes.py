"""Compares the candidates' sizes, less what perspective explains. All tiles of a set have one size.

Sizes are logarithms. A table of pairs is candidates x others: a row says how one candidate compares with each other.
`votes` is such a table, of how much the other's word counts.
"""

import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, half_size, narrowest, widest
from vision.table.viewpoint import Viewpoint

# How freely size may change across a picture, as the variance of its change over one half.
_ANY_SLOPE = 0.001  # in any direction
_TILTED_SLOPE = 0.3  # in the direction in which the tiles are foreshortened
_SHRINK_PER_SQUASH = 1.5  # at twice the depth a half is half as wide and a quarter as long
NO_OPINION = 0.1  # a vote that the candidate is like the rest, which decides where few others vote


def excess_over(values: Floats) -> Floats:
    """The table of how far each candidate's value exceeds each other's."""
    return np.asarray(values[:, None] - values)


def without_own(votes: Floats) -> Floats:
    """The votes, less each candidate's vote on itself."""
    return np.asarray(votes * (1 - np.eye(len(votes))))


def squash_of(outlines: Floats) -> Floats:
    """How foreshortened each outline is, as a logarithm: 0 from straight on."""
    return np.asarray(np.log(widest(outlines) / narrowest(outlines)))


def larger_than_others(outlines: Floats, votes: Floats, viewpoint: Viewpoint | None) -> Floats:
    """The table of how much larger each candidate is, by the kinder of a steady growth and the table's plane."""
    beyond_growth = _larger_than_growth_explains(outlines, without_own(votes))
    if viewpoint is None:
        return beyond_growth
    on_the_plane = excess_over(np.log(viewpoint.sizes(outlines) + 1e-6))
    return np.where(np.abs(on_the_plane) < np.abs(beyond_growth), on_the_plane, beyond_growth)


def smaller_than_distance_allows(outlines: Floats, votes: Floats) -> Floats:
    """For each candidate, how much smaller than the others it is without being squashed to match.

    Distance squashes a tile as it shrinks it. Prints on a lid only shrink, and may outnumber the tiles.
    """
    smaller = -excess_over(np.log(half_size(outlines)))
    squash = squash_of(outlines)
    allowed = _SHRINK_PER_SQUASH * (squash + squash[:, None])
    unexplained = np.clip(smaller - allowed, 0, 1)
    mean_square = (unexplained**2 * votes).sum(1) / (votes.sum(1) + NO_OPINION)
    return np.asarray(np.sqrt(mean_square))


def _larger_than_growth_explains(outlines: Floats, votes: Floats) -> Floats:
    """The table of how much larger each candidate is, less the growth towards the camera that its voters show."""
    if not len(outlines):
        return np.zeros((0, 0))
    sizes = np.log([half_size(outlines), widest(outlines)]).T  # candidates x (by area, by width)
    places = outlines.mean(1) / np.exp(np.median(sizes))  # candidates x 2, in halves
    slopes = _growth(outlines, sizes, places, votes)
    explained = excess_over(places) @ slopes  # candidates x others x (by area, by width)
    by_area, by_width = np.moveaxis(excess_over(sizes) - explained, 2, 0)
    # A standing tile has less area, and one in the corner of a wide lens more width. Only what both say counts.
    return np.asarray(np.median([by_area, by_width, np.zeros_like(by_area)], axis=0))


def _growth(outlines: Floats, sizes: Floats, places: Floats, votes: Floats) -> Floats:
    """How size changes with place, as each candidate's voters have it: candidates x (x, y) x (by area, by width).

    It is a ridge regression, in which size is free to change only as far as the tiles are foreshortened that way.
    """
    totals = votes.sum(1, keepdims=True) + 1e-6
    voters_middle = votes @ places / totals  # candidates x 2
    offsets = places - voters_middle[:, None]  # candidates x voters x 2
    weighed_offsets = (offsets * votes[..., None]).transpose(0, 2, 1)  # candidates x 2 x voters
    frames = np.stack(axes(outlines), 2) / widest(outlines)[:, None, None]  # voters x 2 x (along, across)
    foreshortening = np.eye(2) - frames @ frames.transpose(0, 2, 1)  # voters x 2 x 2; zero from straight on
    tilts = np.einsum("ij,jkl->ikl", votes / totals, foreshortening)  # candidates x 2 x 2: the voters' mean
    stiffness = np.linalg.inv(_ANY_SLOPE * np.eye(2) + _TILTED_SLOPE * tilts @ tilts)
    return np.asarray(np.linalg.solve(weighed_offsets @ offsets + stiffness, weighed_offsets @ sizes))
