"""Finds known tiles again after the line was slid or the camera bumped."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry import axes, half_size, transformed
from vision.reading import SeenTile

_SAME_PLACE = 0.42  # tile widths
_TURNED = [2, 3, 0, 1]
_MOST_GUESSES = 24
_LIKELY = 0.5  # a fainter likeness, elsewhere, does not show that a hidden line has moved


@dataclass(frozen=True)
class Registration:
    matrix: Floats  # from the earlier picture to this one
    places: dict[int, tuple[int, bool]]  # known tile -> (the seen tile in its place, whether that is turned round)
    worth: float


def register(known: Sequence[SeenTile], seen: Sequence[SeenTile]) -> Registration:
    """Each pair of equal tiles suggests a motion; the one that explains most wins, and no motion wins ties."""
    if not known or not seen:
        return Registration(np.eye(3), {}, 0)
    before, after = (np.array([tile.corners for tile in tiles]) for tiles in (known, seen))

    def scored(matrix: Floats) -> Registration:
        places = _places(transformed(before, matrix), after)
        worth = 0.0
        for old, (new, is_turned) in places.items():
            is_same = known[old].pips == seen[new].pips[:: -1 if is_turned else 1]
            worth += 1 if is_same else -0.3 if seen[new].sure and known[old].key != seen[new].key else 0.3
        return Registration(matrix, places, worth)

    def refined(guess: Registration) -> Registration:
        for _ in range(3):
            if guess.places:
                source = np.vstack([before[old] for old in guess.places])
                target = np.vstack(
                    [after[new][_TURNED] if turned else after[new] for new, turned in guess.places.values()]
                )
                again = scored(_fitted(source, target))
                guess = again if again.worth >= guess.worth else guess
        return guess

    best = refined(scored(np.eye(3)))
    if best.worth > len(known) / 2:
        return best
    # In a line of any length, one equal tile is as likely to be chance, or the next round's.
    least = 1.5 if len(known) > 2 else 0.5
    pairs = [
        (old, after[new][_TURNED] if is_turned else after[new])
        for old, tile in enumerate(known)
        for new, other in enumerate(seen)
        if other.confidence > _LIKELY
        for is_turned in (False, True)
        if tile.pips == other.pips[:: -1 if is_turned else 1] and best.places.get(old, (None,))[0] != new
    ]
    for old, target in pairs[:_MOST_GUESSES]:
        guess = refined(scored(_fitted(before[old], target)))
        best = guess if guess.worth > max(least, best.worth + 0.5) else best
        if best.worth > len(known) - 0.5:
            break
    return best if best.worth > 0.5 else scored(np.eye(3))


def in_their_places(known: Sequence[SeenTile], seen: Sequence[SeenTile]) -> dict[int, tuple[int, bool]]:
    """As `Registration.places`, where nothing has moved."""
    if not known or not seen:
        return {}
    return _places(*(np.array([tile.corners for tile in tiles]) for tiles in (known, seen)))


def _places(expected: Floats, found: Floats) -> dict[int, tuple[int, bool]]:
    distances = np.linalg.norm(expected.mean(1)[:, None] - found.mean(1), axis=-1) / half_size(found)
    directions = [
        along / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-9) for along, _ in map(axes, (expected, found))
    ]
    alignment = directions[0] @ directions[1].T
    places: dict[int, tuple[int, bool]] = {}
    for old, new in np.argwhere((distances < _SAME_PLACE) & (np.abs(alignment) > 0.8)).tolist():
        if all(new != taken for taken, _ in places.values()):
            places.setdefault(old, (new, bool(alignment[old, new] < 0)))
    return places


def _fitted(source: Floats, target: Floats) -> Floats:
    """As free a motion as the tiles can pin down: a straight run says nothing of perspective across it."""
    spread = np.linalg.svd(source - source.mean(0), compute_uv=False) / np.sqrt(len(source)) / half_size(source[:4])
    if spread[1] > 1.5 and (matrix := cv2.findHomography(source, target)[0]) is not None:
        return matrix
    return similarity(source, target)


def similarity(source: Floats, target: Floats, may_scale: bool = True) -> Floats:
    """The turn, the scale and the shift that bring these points nearest to those."""
    old, new = (points @ (1, 1j) for points in (source, target))
    turn = np.vdot(old - old.mean(), new - new.mean()) / np.vdot(old - old.mean(), old - old.mean())
    turn = turn if may_scale else turn / max(1e-9, abs(turn))
    shift = new.mean() - turn * old.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
