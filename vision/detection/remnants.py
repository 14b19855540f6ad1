"""The finder passes over a tile whose bar a finger or a shadow hides. What is left of it still has the set's colour."""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.candidate import Candidate, usual_half
from vision.detection.finder import Proposal
from vision.detection.pyramid import Pyramid
from vision.geometry import transformed

_HALF = 20  # pixels, in the picture that is searched
_SHADES = (0.72, 1.25)  # of the set's colour, in each channel
_LEAST_AREA, _MOST_AREA = 0.12, 1.55  # in halves; more is a whole back, a card or the table
_AMONG_THE_TILES = 7  # halves from the nearest
_SHORTEST_EDGE = 0.35  # in halves
_MOST_REMNANTS, _EDGES_TRIED = 3, 3
_HEAT = 0.02  # so little that such a proposal can become a doubt, and never a tile
_SPECK, _PIP = np.ones((3, 3), np.uint8), np.ones((7, 7), np.uint8)


def find_remnants(pyramid: Pyramid, chosen: list[Candidate]) -> list[Floats]:
    """The corners of each patch of the set's colour where no tile was read, largest first."""
    if not chosen:
        return []
    half = usual_half(chosen)
    image, to_picture = pyramid.region((0, 0, pyramid.width, pyramid.height), min(1, _HALF / half))
    contours, _ = cv2.findContours(_unexplained(image, to_picture, chosen), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    size, remnants = half / to_picture[0, 0], []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        if _LEAST_AREA < cv2.contourArea(contour) / size**2 < _MOST_AREA:
            hull = cv2.approxPolyDP(cv2.convexHull(contour), 0.08 * size, True)
            remnants.append(transformed(hull[:, 0].astype(float), to_picture))
    return remnants


def around_remnants(remnants: list[Floats], chosen: list[Candidate]) -> list[Proposal]:
    """The tiles that could have left these remnants."""
    if not remnants:
        return []
    half, centres = usual_half(chosen), np.array([one.centre for one in chosen])
    near = [one for one in remnants if np.linalg.norm(centres - one.mean(0), axis=1).min() < _AMONG_THE_TILES * half]
    return [Proposal(tile, _HEAT, 0) for one in near[:_MOST_REMNANTS] for tile in _tiles_along(one, half)]


def _unexplained(image: Image, to_picture: Floats, chosen: list[Candidate]) -> Image:
    body = min(chosen, key=lambda one: one.chances.argmax(1).sum()).body  # many pips would tint it
    alike = cv2.inRange(image, body * _SHADES[0], body * _SHADES[1])
    outlines = transformed(np.array([one.with_margin for one in chosen]), np.linalg.inv(to_picture))
    for outline in np.rint(outlines).astype(np.int32):
        cv2.fillConvexPoly(alike, outline, (0,))
    return np.asarray(cv2.morphologyEx(cv2.morphologyEx(alike, cv2.MORPH_CLOSE, _PIP), cv2.MORPH_OPEN, _SPECK))


def _tiles_along(corners: Floats, half: float) -> list[Quad]:
    """Each long edge is tried as a tile's side and as its end, with either of its corners as the tile's."""
    ends = np.roll(corners, -1, 0)
    lengths = np.linalg.norm(ends - corners, axis=1)
    tiles = []
    for index in (index for index in np.argsort(-lengths)[:_EDGES_TRIED] if lengths[index] > _SHORTEST_EDGE * half):
        for start, end in ((corners[index], ends[index]), (ends[index], corners[index])):
            along = (end - start) / lengths[index] * half
            across = along[::-1] * (1, -1)
            inwards = across * np.sign(across @ (corners.mean(0) - start))
            for long, short in ((2 * along, inwards), (2 * inwards, along)):
                tiles.append(start + np.array([0 * long, long, long + short, short]))
    return tiles
