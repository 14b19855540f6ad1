"""What the other tiles in a picture say about a doubtful one."""

import cv2
import numpy as np

from vision.arrays import Floats, Image
from vision.detection.finder import Look, Proposal
from vision.detection.reader import Candidate
from vision.geometry import UNIT_TILE, axes, half_size, homography, on_tile, transformed

_BEYOND_DOUBT = 0.995
_ANCHORS = 3
_STRANGER, _IMPOSTOR = 0.02, 1e-6  # odds factors for a candidate unlike the clear tiles in one way, and in two
_BLACK = 15  # levels added to a colour, so that the noise in a dark one has no hue
_SAME_HUE, _OTHER_HUE = 0.035, 0.055
_DIMMEST, _BRIGHTEST = 0.5, 1.7
_OTHER_SIZE, _OTHER_SHADE, _FAR_OTHER_SHADE = 1.33, 1.3, 1.8
_SHEENS = np.array([0, 30, 70])  # levels of white that a mirrored window adds to a face
_VOUCHED = 6  # the odds factor for clear pips where nothing else was proposed
_ON_A_FACE = 0.6
_MOST_REPAIRINGS = 60
_MOST_FILLINGS = 16
_SHORTEST_TRIMMED = 1.35  # in halves
_PROBES = np.array([[(side + x, y) for x in (-0.25, 0.25) for y in (-0.25, 0.25)] for side in (-0.5, 0.5)])
_TURNED = UNIT_TILE[:, ::-1] * (-1, 1)
# The six tiles that share one half with a given tile.
_REPAIRINGS = np.array(
    [UNIT_TILE + (step, 0) for step in (-1, 1)] + [_TURNED + (x, y) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
)
# The tiles that could lie against a given one, and share no half with it.
_NEIGHBOURS = np.array(
    [UNIT_TILE + (x, 0) for x in (-2, 2)]
    + [UNIT_TILE + (x, y) for x in (-1, 0, 1) for y in (-1, 1)]
    + [_TURNED + (x, y) for x in (-1.5, 1.5) for y in (-0.5, 0, 0.5)]
    + [_TURNED + (x, y) for x in (-0.5, 0, 0.5) for y in (-1.5, 1.5)]
)


def face_share(look: Look, outline: Floats) -> float:
    """How much of the barer half the finder took for a tile's face."""
    return float(_face_shares(look, look.face, on_tile(outline, _PROBES)))


def _face_shares(look: Look, face: Floats, probes: Floats) -> Floats:
    cells = np.rint(transformed(probes, np.linalg.inv(look.cell_to_picture))).astype(int)
    inside = np.clip(cells, 0, np.array(face.shape[::-1]) - 1)
    return np.asarray((face[inside[..., 1], inside[..., 0]] * (inside == cells).all(-1)).mean(-1).min(-1))


def unexplained(look: Look, chosen: list[Candidate]) -> Floats:
    """The finder's map of faces, without those of these tiles."""
    face, to_cells = look.face.copy(), np.linalg.inv(look.cell_to_picture)
    for candidate in chosen:
        grown = transformed(on_tile(candidate.outline, UNIT_TILE * (1.14, 1.3)), to_cells)
        cv2.fillConvexPoly(face, np.rint(grown * 16).astype(np.int32), (0,), shift=4)
    return face


def weigh_by_likeness(candidates: list[Candidate], look: Look) -> None:
    """A set has one colour and one size, so a likeness on a cloth or a lid is unlike the clear tiles around it."""
    for one in candidates:
        one.prior = 1.0
    anchors = [one for one in candidates if _is_clear(one) and one.has_marks]
    has_tiles = any(one.by_reader > 0.9 and one.legibility > 0.9 for one in candidates)
    bodies = np.array([_body(anchor) for anchor in anchors])
    outlines = np.array([anchor.outline for anchor in anchors]).reshape(-1, 4, 2)
    centres, sizes = outlines.mean(1), half_size(outlines)
    for one in candidates:
        is_anchor, size = any(one is anchor for anchor in anchors), half_size(one.outline)
        is_clear = _is_clear(one)
        one.is_on_a_face = not is_clear and has_tiles and face_share(look, one.outline) > _ON_A_FACE
        apart = np.linalg.norm(centres - one.outline.mean(0), axis=1)
        others = [index for index in np.argsort(apart) if not is_anchor or apart[index] > size / 2]
        if len(others) < _ANCHORS:
            continue
        growth = np.log(size / sizes[others[:_ANCHORS]])
        is_other_size, is_larger = np.abs(growth).min() > np.log(_OTHER_SIZE), growth.min() > np.log(_OTHER_SIZE)
        if is_anchor and not is_larger:
            continue
        body, veiled = _body(one), bodies[others] + _SHEENS[:, None, None]
        is_other_hue = np.linalg.norm(_hue(veiled) - _hue(body), axis=-1).min() > _OTHER_HUE
        shade = np.abs(np.log(bodies[others].sum(1) / body.sum())).min()
        # One sign alone may be a real tile: one that is held up, far away, or in a shadow.
        is_too_large = is_larger and (is_other_hue or shade > np.log(_OTHER_SHADE))
        is_odd = is_other_size or is_other_hue or shade > np.log(_FAR_OTHER_SHADE)
        # But any two squares of a cloth make a blank.
        if is_too_large or (is_other_hue and not one.has_marks):
            one.prior, one.is_on_a_face = _IMPOSTOR, False
        elif is_odd and not (is_clear or shows_clear_pips(one)):
            one.prior, one.is_on_a_face = _STRANGER, False


def _is_clear(candidate: Candidate) -> bool:
    return candidate.presence > _BEYOND_DOUBT and candidate.legibility > 0.9


def shows_clear_pips(candidate: Candidate) -> bool:
    return candidate.legibility > 0.97 and candidate.has_marks and candidate.heat > 0.35


def _body(candidate: Candidate) -> Floats:
    return np.asarray(np.median(candidate.crop[16:-16:2, 20:-20:2].reshape(-1, 3), axis=0) + _BLACK)


def _hue(colours: Floats) -> Floats:
    return np.asarray(colours / colours.sum(-1, keepdims=True))


def share_like_tiles(pixels: Image, tiles: list[Candidate]) -> float:
    """How many of these pixels could be of the tiles' own material, in more light or less."""
    colours, bodies = pixels[:, None] + float(_BLACK), np.array([_body(tile) for tile in tiles])
    hue_apart = np.linalg.norm(_hue(colours) - _hue(bodies), axis=-1)
    light = colours.sum(-1) / bodies.sum(1)
    return float(((hue_apart < _SAME_HUE) & (light > _DIMMEST) & (light < _BRIGHTEST)).any(1).mean())


def repairings(candidates: list[Candidate], look: Look) -> list[Proposal]:
    """Without a painted bar, any two neighbouring halves look like a tile, so every pairing gets a hearing."""
    known = [one.outline.mean(0) for one in candidates]
    proposals = []
    for one in candidates:
        if one.is_on_a_face and one.by_reader < 0.97 and not one.has_dark_bar:
            for outline in on_tile(one.outline, _REPAIRINGS):
                is_new = np.linalg.norm(np.array(known) - outline.mean(0), axis=1).min() > 0.3 * half_size(outline)
                if is_new and face_share(look, outline) > _ON_A_FACE:
                    known.append(outline.mean(0))
                    proposals.append(Proposal(outline, 0.2, one.standing))
    return proposals[:_MOST_REPAIRINGS]


def fillings(chosen: list[Candidate], look: Look) -> list[Proposal]:
    """Where a face shows and no tile was found, the neighbours say how one would lie."""
    face = unexplained(look, chosen)
    if not chosen or face.max() < _ON_A_FACE:
        return []
    outlines = np.vstack([on_tile(one.outline, _NEIGHBOURS) for one in chosen])
    along, across = axes(outlines)
    probes = outlines.mean(1)[:, None, None] + 0.9 * _PROBES @ np.stack([along, across], 1)[:, None]
    shares = _face_shares(look, face, probes)
    best = np.argsort(-shares, kind="stable")[:_MOST_FILLINGS]
    return [Proposal(outlines[index], 0.5, 0.0) for index in best if shares[index] > _ON_A_FACE]


def trimmings(chosen: list[Candidate], rivals: list[list[Candidate]]) -> list[Proposal]:
    """In a view from the side, an outline can reach over the next tile. Each of two clear ones is tried cut back."""
    pairs = [
        (one, rival)
        for one, others in zip(chosen, rivals, strict=True)
        for rival in others
        if min(one.by_reader, rival.by_reader) > 0.95 and rival.legibility > 0.9
    ]
    proposals = []
    for one, other in pairs + [pair[::-1] for pair in pairs]:
        to_tile = homography(one.outline, UNIT_TILE)
        along = transformed(other.outline, to_tile)[:, 0]
        ends = (-1, np.sort(along)[:2].mean()) if along.mean() > 0 else (np.sort(along)[2:].mean(), 1)
        if _SHORTEST_TRIMMED < ends[1] - ends[0] < 2:
            trimmed = np.column_stack([np.where(UNIT_TILE[:, 0] < 0, *ends), UNIT_TILE[:, 1]])
            proposals.append(Proposal(on_tile(one.outline, trimmed), one.heat, one.standing))
    return proposals


def vouch_for(chosen: list[Candidate], rivals: list[list[Candidate]]) -> None:
    """The reader alone is shy of tiles that are far, or have no bar. Two clear counts are evidence too."""
    for one, others in zip(chosen, rivals, strict=True):
        if shows_clear_pips(one) and all(other.presence < 0.3 for other in others):
            one.prior *= _VOUCHED
