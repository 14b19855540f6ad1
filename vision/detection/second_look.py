"""Looks again, closer and mirrored, wherever a face seems to show and no tile was read.

A tile that is far or oblique then gets its outline; and a likeness on the floor seldom outlasts both looks.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision.detection.candidate import Candidate
from vision.detection.context import unexplained
from vision.detection.finder import Finder, Look, Proposal, not_among
from vision.detection.pyramid import Pyramid
from vision.geometry import transformed

_SUSPECT = 0.4  # the chance of a face
_MOST_PLACES = 5
_ROOM = 2.2  # halves around a place
_CLOSER = 0.7  # the tiles are taken to be this much smaller than they are


def second_look(
    finder: Finder, pyramid: Pyramid, look: Look, chosen: list[Candidate], half: float, least_area: float
) -> tuple[Look, list[Proposal]]:
    """The look with both opinions of where faces show, and the proposals that no chosen tile has."""
    cell = look.cell_to_picture[0, 0]
    suspect = (unexplained(look, chosen) > _SUSPECT).astype(np.uint8)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(suspect, connectivity=4)
    areas = stats[:, cv2.CC_STAT_AREA] * (cell / half) ** 2
    places = [label for label in np.argsort(-areas[1:], kind="stable")[:_MOST_PLACES] + 1 if areas[label] > least_area]
    face, found = look.face.copy(), list[Proposal]()
    known = [Proposal(one.outline, one.heat, one.standing) for one in chosen]
    for label in places:
        cells = np.argwhere(labels == label)
        spots = transformed(cells[:, ::-1], look.cell_to_picture)
        (left, top), (right, bottom) = np.maximum(0, spots.min(0) - _ROOM * half), spots.max(0) + _ROOM * half
        box = (left, top, min(right, pyramid.width), min(bottom, pyramid.height))
        closer = finder.look_mirrored(pyramid, box, half * _CLOSER)
        theirs = np.rint(transformed(spots, np.linalg.inv(closer.cell_to_picture))).astype(int)
        columns, rows = np.clip(theirs, 0, np.array(closer.face.shape[::-1]) - 1).T
        face[*cells.T] = np.sqrt(face[*cells.T] * closer.face[rows, columns])
        nearby = (one for one in closer.proposals if np.linalg.norm(spots - one.outline.mean(0), axis=1).min() < half)
        found += not_among(list(nearby), known + found)
    return replace(look, face=face), found
