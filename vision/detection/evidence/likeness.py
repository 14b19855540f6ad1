"""How like each candidate is to the set, for which the picture's plain tiles vote.

A table of pairs is candidates x others: a row says how one candidate compares with each other. A candidate can differ
in five ways, each from 0 to 1: larger, smaller, in hue, in light, and by paler marks.
"""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.detection.candidates import Candidates
from vision.detection.evidence.sizes import (
    NO_OPINION,
    excess_over,
    larger_than_others,
    smaller_than_distance_allows,
    squash_of,
    without_own,
)
from vision.detection.networks.tensors import BODY, MARKS
from vision.geometry import distances, half_size
from vision.known_set import hue

_CLEAR_VOTE = 0.1  # from which a voter is a clear tile
_ALIKE = 0.17  # the difference, as a logarithm of size, at which two tiles cease to be of one group
_HUE_WEIGHT = 5  # makes a difference in hue comparable with one in size
_DARKEST_BODY, _FAINTEST_MARKS = 45, 10  # levels added before a logarithm, so that noise in the dark counts for little
_HIGHER_UP = 1  # halves up the picture, from which a squashed tile may be farther away
_FAR_UP = 4  # halves up the picture, from which any tile may be
_SMALLER_FAR_UP = 0.1  # the logarithm by which it may then be smaller, for each further half


@dataclass(frozen=True)
class Likeness:
    """Each array has a last axis of candidates."""

    votes: Floats  # the weight of all the others that have a say on it
    mean_differences: Floats  # 5 ways: from its voters, by their votes
    least_differences: Floats  # 5 ways: from the clear tile that is most like it in that way
    misfit: Floats  # how far its size is from the set's, as a logarithm


def likeness_of(candidates: Candidates, colours: Floats, has_pips: Floats, votes: Floats) -> Likeness:
    """Compares each candidate with the others. `votes` is the table of how much each other's word counts."""
    outlines = candidates.outlines
    larger = larger_than_others(outlines, votes, candidates.viewpoint)
    in_hue, in_light, paler = _colour_differences(colours, has_pips)
    higher = -excess_over(outlines.mean(1)[:, 1]) / half_size(outlines)  # in the other's halves
    too_large, too_small = _size_differences(outlines, larger, higher)
    # One that is far higher may be a tile whatever its size. That alone cannot make it sure, so the misfit stays.
    far_up = np.clip(higher - _FAR_UP, 0, None) * _SMALLER_FAR_UP
    differences = np.clip([too_large - far_up.T, too_small - far_up, in_hue, in_light, paler], 0, 1)  # ways x table

    set_votes = _votes_of_the_largest_group(votes, larger, in_hue, in_light)
    totals = set_votes.sum(1)
    shares = set_votes / (totals[:, None] + NO_OPINION)
    is_clear = set_votes > _CLEAR_VOTE
    from_the_most_alike = differences.min(2, where=is_clear, initial=1)
    misfit = ((too_large + too_small) * shares).sum(1)
    if candidates.viewpoint is None:
        misfit = np.maximum(misfit, smaller_than_distance_allows(outlines, votes))
    return Likeness(
        votes=totals,
        mean_differences=(differences * shares).sum(2),
        least_differences=np.where(is_clear.any(1), from_the_most_alike, 0),
        misfit=misfit,
    )


def _colour_differences(colours: Floats, has_pips: Floats) -> tuple[Floats, Floats, Floats]:
    """Three tables: the difference in hue, that in light, and how much paler the candidate's marks are."""
    bodies = colours[:, :, BODY].mean(1)  # candidates x BGR
    hues = hue(bodies)
    light = np.log(bodies.sum(1) + _DARKEST_BODY)
    starkest_marks = np.abs(colours[:, :, MARKS] - colours[:, :, BODY]).max((1, 2))
    contrast = np.log(starkest_marks + _FAINTEST_MARKS) - light
    paler = np.where(has_pips[:, None], -excess_over(contrast), 0)
    return _HUE_WEIGHT * distances(hues, hues), np.abs(excess_over(light)), paler


def _size_differences(outlines: Floats, larger: Floats, higher: Floats) -> tuple[Floats, Floats]:
    """Two tables: how much too large the candidate is, and how much too small.

    One that is squashed, and higher in the picture than another, is farther away and may be smaller.
    """
    may_be_smaller = np.where(higher > _HIGHER_UP, squash_of(outlines)[:, None], 0)
    may_be_larger = may_be_smaller.T
    return np.clip(larger - may_be_larger, 0, 1), np.clip(-larger - may_be_smaller, 0, 1)


def _votes_of_the_largest_group(votes: Floats, larger: Floats, in_hue: Floats, in_light: Floats) -> Floats:
    """The others' votes, each weighed by the support that its voter has from tiles like it.

    So the largest group of like tiles speaks for the set. Otherwise two prints on a lid would vouch for each other.
    """
    of_others = without_own(votes)
    squared_difference = larger**2 + in_hue**2 + in_light**2 / 4
    alikeness = np.exp(-squared_difference / _ALIKE**2)
    support = votes.diagonal() + (of_others * alikeness).sum(1)
    return np.asarray(of_others * (support / support.max(initial=1e-6)) ** 2)
