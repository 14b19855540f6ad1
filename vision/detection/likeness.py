"""A set has one colour and one size, so a likeness on a cloth or a lid is unlike the clear tiles around it."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Image
from vision.detection.candidate import Candidate, presence
from vision.detection.context import ON_A_FACE, face_shares
from vision.detection.finder import Look

_BEYOND_DOUBT = 0.995
_ANCHORS = 3
_STRANGER, _IMPOSTOR = 0.02, 1e-6  # odds factors for a candidate unlike the clear tiles in one way, and in two
_OFF_THE_FACES = 0.2  # the share of its better half that the finder took for a face
_VOUCHED = 6  # the odds factor for clear pips where nothing else was proposed
_BLACK = 15  # levels added to a colour, so that the noise in a dark one has no hue
_SAME_HUE, _OTHER_HUE = 0.035, 0.055
_DIMMEST, _BRIGHTEST = 0.5, 1.7
_OTHER_SIZE, _OTHER_SHADE, _FAR_OTHER_SHADE = np.log([1.33, 1.3, 1.8])
_FLAT_ASLANT = 1.2  # a flat tile's width against its mean size, seen from 45 degrees
_SHEENS = np.array([0, 30, 70])  # levels of white that a mirrored window adds to a face


@dataclass(frozen=True)
class _Unlikeness:
    """The ways in which a candidate differs from every clear tile; in size, from the nearest few."""

    is_larger: bool
    in_size: bool
    in_hue: bool
    in_shade: float  # a logarithm


class _Anchors:
    """The clear tiles."""

    def __init__(self, tiles: list[Candidate]) -> None:
        self._tiles = tiles
        self._centres = np.array([tile.centre for tile in tiles]).reshape(-1, 2)
        # They may be a standing hand, whose faces are foreshortened more than a flat tile beside them.
        self._size_ranges = np.log([(tile.half, max(tile.half, tile.width / _FLAT_ASLANT)) for tile in tiles])
        bodies = np.array([tile.body for tile in tiles]).reshape(-1, 3) + _BLACK
        self._hues, self._shades = _hue(bodies + _SHEENS[:, None, None]), np.log(bodies.sum(1))

    def compare(self, one: Candidate) -> _Unlikeness | None:
        """None where too few tiles are clear, or where it is itself one and no larger than the rest."""
        is_anchor, apart = one in self._tiles, np.hypot(*(self._centres - one.centre).T)
        others = apart.argsort()[np.count_nonzero(apart <= one.half / 2) if is_anchor else 0 :]
        if len(others) < _ANCHORS:
            return None
        size = np.log(one.half)
        growth = (size - np.clip(size, *self._size_ranges[others[:_ANCHORS]].T)).tolist()
        if is_anchor and min(growth) <= _OTHER_SIZE:
            return None
        body = one.body + _BLACK
        return _Unlikeness(
            is_larger=min(growth) > _OTHER_SIZE,
            in_size=min(map(abs, growth)) > _OTHER_SIZE,
            in_hue=np.linalg.norm(self._hues[:, others] - _hue(body), axis=-1).min() > _OTHER_HUE,
            in_shade=np.abs(self._shades[others] - np.log(body.sum())).min(),
        )


def weigh_by_likeness(candidates: list[Candidate], look: Look) -> None:
    anchors = _Anchors([one for one in candidates if _is_clear(one) and one.has_marks])
    has_tiles = any(one.by_reader > 0.9 and one.legibility > 0.9 for one in candidates)
    for one in candidates:
        unlike = anchors.compare(one)
        one.prior = _odds(one, unlike) if unlike else 1.0
        one.is_on_a_face = False
        if one.prior == 1 and not _is_clear(one):
            shares = face_shares(look, one.outline)
            one.is_on_a_face = has_tiles and bool(shares.min() > ON_A_FACE)
            if shares.max() < _OFF_THE_FACES and (one.is_illegible or not one.has_marks):
                one.prior = _STRANGER  # such as the weave or the quilting of a cloth


def _odds(one: Candidate, unlike: _Unlikeness) -> float:
    """One sign alone may be a real tile: one that is held up, far away, or in a shadow."""
    is_too_large = unlike.is_larger and (unlike.in_hue or unlike.in_shade > _OTHER_SHADE)
    is_cloth = unlike.in_hue and not one.has_marks  # any two squares of it make a blank
    if is_too_large or is_cloth:
        return _IMPOSTOR
    is_odd = unlike.in_size or unlike.in_hue or unlike.in_shade > _FAR_OTHER_SHADE
    return _STRANGER if is_odd and not (_is_clear(one) or _shows_clear_pips(one)) else 1.0


def vouch_for(chosen: list[Candidate], rivals: list[list[Candidate]]) -> None:
    """The reader alone is shy of tiles that are far, or have no bar. Two clear counts are evidence too."""
    for one, others in zip(chosen, rivals, strict=True):
        if _shows_clear_pips(one) and all(other.presence < 0.5 for other in others):
            one.prior *= _VOUCHED


def share_like_tiles(pixels: Image, tiles: list[Candidate]) -> float:
    """How many of these pixels could be of the tiles' own material, in more light or less."""
    colours, bodies = pixels[:, None] + float(_BLACK), np.array([tile.body for tile in tiles]) + _BLACK
    hue_apart = np.linalg.norm(_hue(colours) - _hue(bodies), axis=-1)
    light = colours.sum(-1) / bodies.sum(1)
    return float(((hue_apart < _SAME_HUE) & (light > _DIMMEST) & (light < _BRIGHTEST)).any(1).mean())


def _is_clear(one: Candidate) -> bool:
    return presence(one.by_reader, one.heat) > _BEYOND_DOUBT and one.legibility > 0.9


def _shows_clear_pips(one: Candidate) -> bool:
    return one.legibility > 0.97 and one.has_marks and one.heat > 0.35


def _hue(colours: Floats) -> Floats:
    return np.asarray(colours / colours.sum(-1, keepdims=True))
