"""Stage three: one learned score says how likely each candidate is a real tile, and how likely it is rightly read.

Its evidence is what the networks said, and the candidate's likeness to the clear tiles of the same picture.
"""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.detection.candidates import Candidates
from vision.detection.evidence.backs import are_backs
from vision.detection.evidence.blemishes import Burns, blur_of, burns_of
from vision.detection.evidence.likeness import Likeness, likeness_of
from vision.detection.finder import FACES, HIDDEN_TILES, FinderPass
from vision.detection.networks import tensors
from vision.detection.networks.runtime import Network
from vision.detection.networks.tensors import log_odds
from vision.geometry import distances, half_size, narrowest, overlap

_USUAL_HIGHEST = 12  # pips on a half, when no set is named
_UNUSUAL_PRIOR = 0.2  # the odds factor of a larger half then, which must be clear
_OUTSIDE_SET_PRIOR = 0.02  # that of a half beyond the named set: it settles a doubtful half, and overrules no clear one
# Shares of the smaller of two outlines.
_CONFLICT = 0.25  # more than two tiles in full view can have in common
SAME_PLACE = 0.72  # enough to make them outlines of one thing
_HINT_OF_GLARE = 0.02  # the reader's chance of a wiped half; below it, a burnt-out tile is only overexposed
_SHARP = 0.035  # tile widths of blur, below which less is no better
_TINY_HALF, _AMPLE_HALF = 6, 28  # pixels, beyond which size tells no more


@dataclass(frozen=True)
class Scored:
    """The candidates with their scores. Each array has one row for each candidate."""

    candidates: Candidates
    chances: Floats  # 2 halves x each value in the set
    colours: Floats  # 2 halves x (BODY, MARKS) x BGR
    wiped: Floats  # by half, from 0 to 1: how far glare or a shadow may be hiding a pip
    blur: Floats  # the spread of its sharpest edges, in tile widths
    misfit: Floats  # how far its size is from the other tiles', as a logarithm
    overlaps: Floats  # with each other candidate, as a share of the smaller
    conflicts: Floats  # with each other candidate, whether they cannot both be tiles
    evidence: Floats  # the score's input
    real: Floats  # the chance that it is a tile
    right: Floats  # the chance that it is rightly read, if it is real
    is_backs: Floats  # what seems a 0-0 is the halves of two face-down tiles


def score(network: Network, candidates: Candidates, finder_pass: FinderPass, highest: int | None) -> Scored:
    """Gathers the evidence on each candidate, and has the network weigh it. `highest` is the set's largest half."""
    chances = _chances_in_the_set(candidates.counted, highest)
    pips = chances.argmax(2)  # candidates x 2 halves
    has_pips = pips.any(1)
    legibility = _legibility_in_the_set(chances, candidates.counted)
    plainness = candidates.tile_chance * candidates.heat * legibility.min(1)

    overlaps = _overlaps(candidates.outlines)
    either_is_covered = np.maximum.outer(candidates.covered_chance, candidates.covered_chance)
    conflicts = overlaps > _CONFLICT * (1 + either_is_covered)

    faces = tensors.faces_of(candidates.crops)
    colours = tensors.colours_of(faces)
    blur = np.array([blur_of(crop) for crop in candidates.crops])
    burns = burns_of(faces, colours, plainness)

    # A blank slab could be anything, and has no vote. Nor has a candidate one on its own rivals.
    weights = np.where(has_pips, plainness, 0) ** 3
    votes = np.where(conflicts, 0, weights)  # candidates x voters
    likeness = likeness_of(candidates, colours, has_pips, votes)

    # The network was fitted on these columns in this order. Each is the higher, the better: the network can only rise
    # with it, which holds far from its training too.
    columns = [
        *_evidence_of_the_networks(candidates, finder_pass, legibility),
        *_evidence_of_the_face(candidates.outlines, pips, blur, burns),
        *_evidence_of_rivals(plainness, pips, overlaps, conflicts),
        *_evidence_of_likeness(likeness),
    ]
    evidence = np.column_stack(columns).astype(np.float32)
    real, right = judged(network, evidence).reshape(-1, 2).T

    # Renders are full of harmless glints, but where a pip's worth of a face is burnt out, to be right is only luck.
    burnt = np.where(candidates.wiped_chance > _HINT_OF_GLARE, burns.of_the_worst_spot**4, 0)  # candidates x 2 halves
    is_backs = are_backs(candidates, ~has_pips)
    return Scored(
        candidates=candidates,
        chances=chances,
        colours=colours,
        wiped=np.maximum(candidates.wiped_chance, burnt),
        blur=blur,
        misfit=likeness.misfit,
        overlaps=overlaps,
        conflicts=conflicts,
        evidence=evidence,
        real=np.where(is_backs, 0, real),
        right=np.minimum(right, 1 - burnt.max(1) / 2),
        is_backs=is_backs,
    )


def judged(network: Network, evidence: Floats) -> Floats:
    """The chances that a score's network gives to each row of evidence."""
    if not len(evidence):
        return np.zeros(0)
    return tensors.sigmoid(network(evidence[..., None, None]).astype(float))


def _chances_in_the_set(counted: Floats, highest: int | None) -> Floats:
    """The chance of each value, given the set: candidates x 2 halves x values."""
    of_values = counted[..., : tensors.FOREIGN]
    of_no_known_face = counted[..., tensors.FOREIGN :]  # which may be any value
    chances = of_values + of_no_known_face / tensors.FOREIGN + 1e-9
    if highest:
        chances[..., highest + 1 :] *= _OUTSIDE_SET_PRIOR
    else:
        chances[..., _USUAL_HIGHEST + 1 :] *= _UNUSUAL_PRIOR
    return np.asarray(chances / chances.sum(2, keepdims=True))


def _legibility_in_the_set(chances: Floats, counted: Floats) -> Floats:
    """The chance of each half's likeliest value: candidates x 2 halves.

    The set can at most double it, so a half that looked more like a value outside the set is settled, but never sure.
    """
    likeliest = chances.argmax(2)[..., None]
    as_counted = np.take_along_axis(counted, likeliest, 2)[..., 0]
    return np.asarray(np.minimum(chances.max(2), 2 * as_counted))


def _evidence_of_the_networks(candidates: Candidates, finder_pass: FinderPass, legibility: Floats) -> list[Floats]:
    maps = finder_pass.maps_under(candidates.outlines)  # candidates x 2 halves x 2 maps
    good_signs = [
        candidates.tile_chance,
        candidates.heat,
        legibility.min(1),
        legibility.max(1),
        maps[..., FACES].min(1),
        maps[..., FACES].max(1),
    ]
    bad_signs = [
        maps[..., HIDDEN_TILES].max(1),
        candidates.covered_chance,
        candidates.wiped_chance.max(1),
        candidates.foreign_chance,
    ]
    return [log_odds(chance) for chance in good_signs] + [log_odds(1 - chance) for chance in bad_signs]


def _evidence_of_the_face(outlines: Floats, pips: Floats, blur: Floats, burns: Burns) -> list[Floats]:
    halves_with_pips = np.count_nonzero(pips, axis=1)
    return [
        halves_with_pips >= 1,
        halves_with_pips == 2,
        -np.maximum(blur, _SHARP),
        -np.sqrt(burns.of_the_half.max(1)),
        -(burns.of_the_worst_spot.max(1) ** 2),
        np.log(narrowest(outlines).clip(_TINY_HALF, _AMPLE_HALF)),
    ]


def _evidence_of_rivals(plainness: Floats, pips: Floats, overlaps: Floats, conflicts: Floats) -> list[Floats]:
    """A candidate's lead over those that lie across it, and the lack of a twin elsewhere: a set has each tile once."""
    lies_across = conflicts & (overlaps < SAME_PLACE)  # candidates x others
    plainest_across = np.where(lies_across, plainness, 0).max(1, initial=0)
    in_order = np.sort(pips, 1)
    has_the_same_pips = (in_order[:, None] == in_order).all(2)
    is_itself = np.eye(len(pips), dtype=bool)
    is_twin = has_the_same_pips & ~conflicts & ~is_itself
    plainest_twin = np.where(is_twin, plainness, 0).max(1, initial=0)
    return [plainness - plainest_across, -plainest_twin]


def _evidence_of_likeness(likeness: Likeness) -> list[Floats]:
    return [np.minimum(likeness.votes, 1), *-likeness.mean_differences, *-likeness.least_differences]


def _overlaps(outlines: Floats) -> Floats:
    """The area that each two outlines share, as a share of the smaller: outlines x outlines, with a zero diagonal."""
    centres = outlines.mean(1)
    sizes = half_size(outlines)
    are_near = distances(centres, centres) < sizes[:, None] + sizes
    overlaps = np.zeros(are_near.shape)
    for first, second in np.argwhere(np.triu(are_near, 1)).tolist():
        overlaps[first, second] = overlaps[second, first] = overlap(outlines[first], outlines[second])
    return overlaps
