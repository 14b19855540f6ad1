"""Where the tiles already found, and the finder's map of faces, say that another may lie."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.detection.candidate import Candidate
from vision.detection.finder import Look, Proposal
from vision.geometry import UNIT_TILE, axes, half_size, homography, on_tile, transformed

ON_A_FACE = 0.6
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
    return float(face_shares(look, outline).min())


def face_shares(look: Look, outline: Floats) -> Floats:
    return _face_shares(look, look.face, on_tile(outline, _PROBES))


def _face_shares(look: Look, face: Floats, probes: Floats) -> Floats:
    cells = np.rint(transformed(probes, np.linalg.inv(look.cell_to_picture))).astype(int)
    inside = np.clip(cells, 0, np.array(face.shape[::-1]) - 1)
    return np.asarray((face[inside[..., 1], inside[..., 0]] * (inside == cells).all(-1)).mean(-1))


def worth_reading(proposals: list[Proposal], look: Look, least_heat: float) -> list[Proposal]:
    return [one for one in proposals if one.heat >= least_heat or face_share(look, one.outline) > ON_A_FACE]


def unexplained(look: Look, chosen: list[Candidate]) -> Floats:
    """The finder's map of faces, without those of these tiles."""
    face, to_cells = look.face.copy(), np.linalg.inv(look.cell_to_picture)
    grown = np.array([candidate.with_margin for candidate in chosen]).reshape(-1, 4, 2)
    for outline in np.rint(transformed(grown, to_cells) * 16).astype(np.int32):
        cv2.fillConvexPoly(face, outline, (0,), shift=4)
    return face


def repairings(candidates: list[Candidate], look: Look) -> list[Proposal]:
    """Without a painted bar, any two neighbouring halves look like a tile, so every pairing gets a hearing."""
    known = [one.centre for one in candidates]
    proposals = []
    for one in candidates:
        if one.is_on_a_face and one.by_reader < 0.97 and not one.has_dark_bar:
            for outline in on_tile(one.outline, _REPAIRINGS):
                is_new = np.linalg.norm(np.array(known) - outline.mean(0), axis=1).min() > 0.3 * half_size(outline)
                if is_new and face_share(look, outline) > ON_A_FACE:
                    known.append(outline.mean(0))
                    proposals.append(Proposal(outline, 0.2, one.standing))
    return proposals[:_MOST_REPAIRINGS]


def fillings(chosen: list[Candidate], look: Look) -> list[Proposal]:
    """Where a face shows and no tile was found, the neighbours say how one would lie."""
    face = unexplained(look, chosen)
    if not chosen or face.max() < ON_A_FACE:
        return []
    outlines = np.vstack([on_tile(one.outline, _NEIGHBOURS) for one in chosen])
    along, across = axes(outlines)
    probes = outlines.mean(1)[:, None, None] + 0.9 * _PROBES @ np.stack([along, across], 1)[:, None]
    shares = _face_shares(look, face, probes).min(-1)
    best = np.argsort(-shares, kind="stable")[:_MOST_FILLINGS]
    return [Proposal(outlines[index], 0.5, 0.0) for index in best if shares[index] > ON_A_FACE]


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
