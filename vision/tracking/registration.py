"""Finds known tiles again after the line was slid or the camera bumped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, half_size, transformed
from vision.reading import SeenTile

_SAME_PLACE = 0.42  # tile widths
_SAME_DIRECTION = 0.8  # a cosine
_TURNED = [2, 3, 0, 1]  # the corners of a tile that is named from its other half
_MOST_GUESSES = 24
_REFINEMENTS = 3
_LIKELY = 0.5  # a fainter likeness, elsewhere, does not show that a hidden line has moved
_WIDE_ENOUGH = 1.5  # tile widths of deviation across a group of tiles, from which it shows a perspective

# What a motion is worth for each known tile that it brings onto a seen one.
_SAME_TILE = 1.0
_MAYBE_THE_SAME = 0.3
_ANOTHER_TILE = -0.3
_MARGIN = 0.5  # by which one motion must be worth more than another

_Places = dict[int, tuple[int, bool]]  # known tile -> (the seen tile in its place, whether that is turned round)


@dataclass(frozen=True)
class Registration:
    """A motion, and the known tiles that it finds again."""

    matrix: Floats  # from the earlier picture to this one
    places: _Places
    worth: float  # about the number of tiles that bear it out


def register(known: Sequence[SeenTile], seen: Sequence[SeenTile]) -> Registration:
    """Each pair of equal tiles suggests a motion; the one that explains most wins, and no motion wins ties."""
    if not known or not seen:
        return Registration(np.eye(3), {}, 0)
    trial = _Trial(known, seen)
    unmoved = trial.scored(np.eye(3))
    best = trial.refined(unmoved)
    if best.worth > len(known) / 2:
        return best
    # In a line of any length, one equal tile is as likely to be chance, or the next round's.
    least_worth = _SAME_TILE + _MARGIN if len(known) > 2 else _MARGIN
    for matrix in islice(trial.suggested_motions(tried=best.places), _MOST_GUESSES):
        guess = trial.refined(trial.scored(matrix))
        if guess.worth > max(least_worth, best.worth + _MARGIN):
            best = guess
        explains_every_tile = best.worth > len(known) - _MARGIN
        if explains_every_tile:
            break
    return best if best.worth > _MARGIN else unmoved


class _Trial:
    """Tries motions from the known tiles to the seen ones."""

    def __init__(self, known: Sequence[SeenTile], seen: Sequence[SeenTile]) -> None:
        self._known, self._seen = known, seen
        self._known_corners = _corners(known)
        self._seen_corners = _corners(seen)

    def scored(self, matrix: Floats) -> Registration:
        places = _places(transformed(self._known_corners, matrix), self._seen_corners)
        worth = 0.0
        for old, (new, is_turned) in places.items():
            worth += _worth_of_a_pair(self._known[old], self._seen[new], is_turned)
        return Registration(matrix, places, worth)

    def refined(self, guess: Registration) -> Registration:
        """The motion that is fitted to all the tiles which the guess finds, unless that is worth less."""
        for _ in range(_REFINEMENTS):
            if not guess.places:
                break
            source = np.vstack([self._known_corners[old] for old in guess.places])
            target = np.vstack([self._corners_of(new, is_turned) for new, is_turned in guess.places.values()])
            fitted = self.scored(_fitted(source, target))
            if fitted.worth >= guess.worth:
                guess = fitted
        return guess

    def suggested_motions(self, tried: _Places) -> Iterator[Floats]:
        """For each known tile and each seen one that reads the same, the motion from the one to the other."""
        already_paired = {(old, new) for old, (new, _) in tried.items()}
        for (old, known), (new, seen) in product(enumerate(self._known), enumerate(self._seen)):
            if seen.confidence <= _LIKELY or (old, new) in already_paired:
                continue
            for is_turned in (False, True):
                if _reads_the_same(known, seen, is_turned):
                    yield _fitted(self._known_corners[old], self._corners_of(new, is_turned))

    def _corners_of(self, new: int, is_turned: bool) -> Floats:
        corners: Floats = self._seen_corners[new]
        return corners[_TURNED] if is_turned else corners


def _reads_the_same(known: SeenTile, seen: SeenTile, is_turned: bool) -> bool:
    return known.pips == (seen.pips[::-1] if is_turned else seen.pips)


def _worth_of_a_pair(known: SeenTile, seen: SeenTile, is_turned: bool) -> float:
    if _reads_the_same(known, seen, is_turned):
        return _SAME_TILE
    if seen.sure and known.key != seen.key:
        return _ANOTHER_TILE
    return _MAYBE_THE_SAME


def in_their_places(known: Sequence[SeenTile], seen: Sequence[SeenTile]) -> _Places:
    """The seen tile in the place of each known one, and whether it is turned round, where nothing has moved."""
    if not known or not seen:
        return {}
    return _places(_corners(known), _corners(seen))


def _corners(tiles: Sequence[SeenTile]) -> Floats:
    """The outlines of these tiles: tiles x 4 x 2."""
    return np.array([tile.corners for tile in tiles])


def _directions(outlines: Floats) -> Floats:
    """The unit vector along each tile: tiles x 2."""
    along, _across = axes(outlines)
    return np.asarray(along / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-9))


def _places(expected: Floats, found: Floats) -> _Places:
    """Pairs the outlines that coincide, each with one other at most."""
    offsets = expected.mean(1)[:, None] - found.mean(1)  # expected x found x 2
    distances = np.linalg.norm(offsets, axis=-1) / half_size(found)
    cosines = _directions(expected) @ _directions(found).T  # expected x found
    coincide = (distances < _SAME_PLACE) & (np.abs(cosines) > _SAME_DIRECTION)
    places: _Places = {}
    taken = set()
    for old, new in np.argwhere(coincide).tolist():
        if old not in places and new not in taken:
            places[old] = (new, bool(cosines[old, new] < 0))
            taken.add(new)
    return places


def _fitted(source: Floats, target: Floats) -> Floats:
    """As free a motion as the tiles' corners can pin down: a straight run says nothing of perspective across it."""
    singular_values = np.linalg.svd(source - source.mean(0), compute_uv=False)
    tile_width = half_size(source[:4])
    _along, across = singular_values / np.sqrt(len(source)) / tile_width
    if across > _WIDE_ENOUGH:
        matrix, _ = cv2.findHomography(source, target)
        if matrix is not None:
            return matrix
    return similarity(source, target)


def similarity(source: Floats, target: Floats, may_scale: bool = True) -> Floats:
    """The turn, the scale and the shift that bring these points nearest to those."""
    # Among complex numbers, a turn with a scale is one factor.
    old = source @ (1, 1j)
    new = target @ (1, 1j)
    old_offsets = old - old.mean()
    turn = np.vdot(old_offsets, new - new.mean()) / np.vdot(old_offsets, old_offsets)
    if not may_scale:
        turn /= max(1e-9, abs(turn))
    shift = new.mean() - turn * old.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
