"""Stage three: one learned score says how likely each candidate is a real tile, and how likely it is rightly read.

Its evidence is what the networks said, and the candidate's likeness to the clear tiles of the same picture.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Image
from vision.detection.backs import are_backs
from vision.detection.finder import FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.runtime import Network
from vision.detection.read import Candidates
from vision.geometry import axes, half_size, narrowest, overlap, widest
from vision.known_set import hue
from vision.table.viewpoint import Viewpoint

_USUAL_HIGHEST, _UNUSUAL_PRIOR = 12, 0.2  # with no set named, a larger half must be clear
_OUTSIDE_SET_PRIOR = 0.02  # settles a doubtful half, and cannot overrule a clear one
# Shares of an outline: what two tiles in full view cannot have in common, and what makes two outlines one.
_CONFLICT, SAME_PLACE = 0.25, 0.72
_ANY_SLOPE, _TILTED_SLOPE = 0.001, 0.3  # how freely size may change across a picture: any way, and along its tilt
_FAR_UP, _SMALLER_FAR_UP = 4, 0.1  # halves; and for each one more, a logarithm
_SHRINK_PER_SQUASH = 1.5  # at twice the depth a half is half as wide and a quarter as long
_CLEAR_VOTE = 0.1
_ALIKE = 0.17  # a logarithm
_HINT_OF_GLARE = 0.02  # from the reader; without it, the tile is only overexposed
BURNT_OUT, _ABOVE_THE_FACE = 246, 15  # levels of the darkest channel


@dataclass(frozen=True)
class Scored:
    candidates: Candidates
    chances: Floats  # by half, of each value in the set
    colours: Floats  # by half, of its face and of its marks
    wiped: Floats  # by half, from 0 to 1: how far glare or a shadow may be hiding a pip
    blur: Floats  # the spread of its sharpest edges, in tile widths
    misfit: Floats  # how far its size is from the other tiles', as a logarithm
    overlaps: Floats  # between each two
    conflicts: Floats  # whether they cannot both be tiles
    evidence: Floats
    real: Floats
    right: Floats  # if it is real
    is_backs: Floats  # what seems a 0-0 is the halves of two face-down tiles


def score(network: Network, candidates: Candidates, look: FinderPass, highest: int | None) -> Scored:
    counted, outlines = candidates.counted, candidates.outlines
    # What is no known face may be any value.
    chances = counted[..., : tensors.FOREIGN] + counted[..., tensors.FOREIGN :] / tensors.FOREIGN + 1e-9
    chances[..., (highest or _USUAL_HIGHEST) + 1 :] *= _OUTSIDE_SET_PRIOR if highest else _UNUSUAL_PRIOR
    chances /= chances.sum(2, keepdims=True)
    pips = chances.argmax(2)
    # A half that looked more like a value outside the set is settled, but never sure.
    legible = np.minimum(chances.max(2), 2 * np.take_along_axis(counted, pips[..., None], 2)[..., 0])
    faces = tensors.faces_of(candidates.crops)
    colours, overlaps = tensors.colours_of(faces), _overlaps(outlines)
    blur = np.array([_blur(crop) for crop in candidates.crops])
    is_tile, covered = candidates.answers[:, tensors.IS_TILE], candidates.answers[:, tensors.IS_COVERED]
    wiped, shares = candidates.answers[:, tensors.WIPED], look.shares(outlines)
    plainness = is_tile * candidates.heat * legible.min(1)
    conflicts = overlaps > _CONFLICT * (1 + np.maximum.outer(covered, covered))
    is_elsewhere = conflicts & (overlaps < SAME_PLACE)
    keys = np.sort(pips, 1) @ (tensors.FOREIGN, 1)
    is_twin = (keys[:, None] == keys) & ~conflicts & ~np.eye(len(keys), dtype=bool)  # a set has each tile once
    burnt_share, burnt_spot = _burnt_out(faces, colours, plainness)
    votes = (plainness * (pips > 0).any(1)) ** 3 * ~conflicts
    larger = _larger(outlines, votes, candidates.view)
    voters, on_average, at_least, misfit = _unlikeness(outlines, larger, colours, pips > 0, votes)
    if candidates.view is None:
        misfit = np.maximum(misfit, _smaller_than_distance_allows(outlines, votes))
    # Each column is the higher, the better: the network can only rise with it, which holds far from its training too.
    evidence = np.column_stack([
        *map(log_odds, (is_tile, candidates.heat, legible.min(1), legible.max(1))),
        *map(log_odds, (shares[..., 0].min(1), shares[..., 0].max(1), 1 - shares[..., 1].max(1))),
        *map(log_odds, (1 - covered, 1 - wiped.max(1), 1 - counted[..., tensors.FOREIGN].max(1))),
        (pips > 0).any(1), (pips > 0).all(1), -np.maximum(blur, 0.035),
        -np.sqrt(burnt_share.max(1)), -burnt_spot.max(1) ** 2,
        np.log(narrowest(outlines).clip(6, 28)), plainness - (is_elsewhere * plainness).max(1, initial=0),
        -(is_twin * plainness).max(1, initial=0),
        np.minimum(voters, 1), *-on_average, *-at_least,
    ]).astype(np.float32)  # fmt: skip
    real, right = judged(network, evidence).reshape(-1, 2).T
    # Renders are full of harmless glints, but where a pip's worth of a face is burnt out, to be right is only luck.
    burnt = burnt_spot**4 * (wiped > _HINT_OF_GLARE)
    wiped, right = np.maximum(wiped, burnt), np.minimum(right, 1 - burnt.max(1) / 2)
    is_backs = are_backs(candidates, ~pips.any(1))
    real = np.where(is_backs, 0, real)
    return Scored(
        candidates, chances, colours, wiped, blur, misfit, overlaps, conflicts, evidence, real, right, is_backs
    )


def judged(network: Network, evidence: Floats) -> Floats:
    return tensors.sigmoid(network(evidence[..., None, None]).astype(float)) if len(evidence) else np.zeros(0)


def log_odds(chances: Floats) -> Floats:
    return np.asarray(np.log((chances + 1e-3) / (1 + 1e-3 - chances)))


def _burnt_out(faces: Image, colours: Floats, plainness: Floats) -> tuple[Floats, Floats]:
    """The share of each half, and that of its worst spot of a pip's size."""
    levels = colours[:, :, 0].min((1, 2))
    # A set that is overexposed all over has lost nothing, even where a shadow shows how bright the rest is.
    usual = np.quantile(levels[plainness >= plainness.max() / 2], 0.75) if len(levels) else 0
    is_burnt = faces.min(3) >= np.maximum(BURNT_OUT, np.maximum(levels, usual) + _ABOVE_THE_FACE)[:, None, None]
    spots = sliding_window_view(is_burnt.reshape(-1, 2, 16, 16), (5, 5), (2, 3)).mean((4, 5))
    return is_burnt.mean(2), spots.max((2, 3))


def _unlikeness(
    outlines: Floats, larger: Floats, colours: Floats, has_marks: Floats, votes: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """The others' votes in all; how each differs from them on average, and from the clear one most like it; its misfit.

    The ways to differ are: larger, smaller, in hue, in light, and in paler marks.
    """
    own_votes, votes = votes.diagonal(), votes * (1 - np.eye(len(votes)))
    bodies = colours[:, :, 0].mean(1)
    light = np.log(bodies.sum(1) + 45)
    contrast = np.log(np.abs(colours[:, :, 1] - colours[:, :, 0]).max((1, 2)) + 10) - light
    in_hue, in_light = 5 * np.linalg.norm(hue(bodies)[:, None] - hue(bodies), axis=-1), np.abs(light[:, None] - light)
    paler = (contrast - contrast[:, None]) * has_marks.max(1)[:, None]
    # One that is squashed, and higher in the picture than another, is farther away and may be smaller.
    rows, squash = outlines.mean(1)[:, 1], np.log(widest(outlines) / narrowest(outlines))
    higher = (rows - rows[:, None]) / half_size(outlines)
    by_distance = np.where(higher > 1, squash[:, None], 0)
    in_size = np.clip([larger - by_distance.T, -larger - by_distance], 0, 1)
    # One that is far higher may be a tile whatever its size. That alone cannot make it sure.
    far_up = np.clip(higher - _FAR_UP, 0, None) * _SMALLER_FAR_UP
    differences = np.clip([in_size[0] - far_up.T, in_size[1] - far_up, in_hue, in_light, paler], 0, 1)
    # The largest group of like tiles speaks for the set, or two on a lid would vouch for each other.
    support = own_votes + (votes * np.exp(-(larger**2 + in_hue**2 + in_light**2 / 4) / _ALIKE**2)).sum(1)
    votes = votes * (support / support.max(initial=1e-6)) ** 2
    totals, is_clear = votes.sum(1), votes > _CLEAR_VOTE
    at_least = differences.min(2, where=is_clear, initial=1) * is_clear.any(1)
    shares = votes / (totals[:, None] + 0.1)
    return totals, (differences * shares).sum(2), at_least, (in_size.sum(0) * shares).sum(1)


def _smaller_than_distance_allows(outlines: Floats, votes: Floats) -> Floats:
    """As a logarithm. Distance squashes a tile as it shrinks it; prints on a lid only shrink, and may be the most."""
    sizes, squash = np.log([half_size(outlines), widest(outlines) / narrowest(outlines)])
    unexplained = np.clip(sizes - sizes[:, None] - _SHRINK_PER_SQUASH * (squash + squash[:, None]), 0, 1)
    return np.asarray(np.sqrt((unexplained**2 * votes).sum(1) / (votes.sum(1) + 0.1)))


def _larger(outlines: Floats, votes: Floats, view: Viewpoint | None) -> Floats:
    """Each against each, as a logarithm, less what perspective explains: a steady growth, or the table's plane."""
    larger = _larger_than_the_others(outlines, votes * (1 - np.eye(len(votes))))
    if view is None:
        return larger
    sizes = np.log(view.sizes(outlines) + 1e-6)
    on_the_plane = sizes[:, None] - sizes
    return np.where(np.abs(on_the_plane) < np.abs(larger), on_the_plane, larger)


def _larger_than_the_others(outlines: Floats, votes: Floats) -> Floats:
    """Each against each, as a logarithm, less the steady growth towards the camera that the others alone show."""
    sizes, totals = np.log([half_size(outlines), widest(outlines)]).T, votes.sum(1, keepdims=True) + 1e-6
    places = outlines.mean(1) / np.exp(np.median(sizes) if len(sizes) else 0)
    centred = places - (votes @ places / totals)[:, None]
    weighed = (centred * votes[..., None]).transpose(0, 2, 1)
    # Size changes only in the direction in which the tiles are foreshortened, and only as far as they are.
    frames = np.stack(axes(outlines), 2) / widest(outlines)[:, None, None]
    tilts = np.einsum("ij,jkl->ikl", votes / totals, np.eye(2) - frames @ frames.transpose(0, 2, 1))
    stiffness = np.linalg.inv(_ANY_SLOPE * np.eye(2) + _TILTED_SLOPE * tilts @ tilts)
    slopes = np.linalg.solve(weighed @ centred + stiffness, weighed @ sizes)
    by_area, by_width = np.moveaxis(sizes[:, None] - sizes - (places[:, None] - places) @ slopes, 2, 0)
    # A standing tile has less area, and one in the corner of a wide lens more width. Only what both say counts.
    return np.asarray(np.median([by_area, by_width, np.zeros_like(by_area)], axis=0))


def _blur(crop: Image) -> float:
    """A blurred step's height over its steepest slope gives the blur's width. The worse direction counts."""
    grey = cv2.GaussianBlur(cv2.cvtColor(crop[6:-6, 10:-10], cv2.COLOR_BGR2GRAY), (3, 3), 0.8).astype(np.float32)
    widths = []
    for lines in (grey, grey.T):
        steepest = np.abs(lines[:, 2:] - lines[:, :-2]).max(1) / 2
        tallest = np.abs(lines[:, 10:] - lines[:, :-10]).max(1)
        widths.append(float((tallest**2).sum() / max(1e-6, float((steepest * tallest).sum()))))
    return max(widths) / 2.5 / tensors.CROP_HALF


def _overlaps(outlines: Floats) -> Floats:
    centres, sizes, overlaps = outlines.mean(1), half_size(outlines), np.zeros((len(outlines),) * 2)
    is_near = np.linalg.norm(centres[:, None] - centres, axis=-1) < sizes[:, None] + sizes
    for first, second in np.argwhere(np.triu(is_near, 1)).tolist():
        overlaps[first, second] = overlaps[second, first] = overlap(outlines[first], outlines[second])
    return overlaps
