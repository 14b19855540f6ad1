"""Lifts a light shadow off a light tile, so that the tile can be read again.

Where a shadow's edge crosses a tile, the reader takes the lit part for glare, and the counter takes the edge for a
mark. But glare is brighter than the set, and a deep shadow leaves nothing to see. So a tile hides nothing if it is
nowhere very dark, and if pips still show, on it or on another tile, in light as bright as its brightest.
"""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.candidates import PROVEN, Candidates
from vision.detection.networks import tensors
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.geometry import half_size, transformed

_SCALE = 1.5  # of the reader's crop, so that the counter loses nothing when it cuts its halves from this one
_SIZE = (round(_SCALE * tensors.CROP_WIDTH), round(_SCALE * tensors.CROP_HEIGHT))
_HALF = _SCALE * tensors.CROP_HALF
LIFTED_OUTLINE = transformed(tensors.CROP_TILE, enlargement(_SCALE))  # where the tile lies in a lifted picture
_RIM = 0.08  # tile widths along the outline, where the bevel and the table say nothing of the light
_LEFT, _TOP = np.rint(LIFTED_OUTLINE[0] + _RIM * _HALF).astype(int).tolist()
_REACH = 10  # pixels: more than a pip's radius
_WIDER_THAN_A_PIP = np.ones((2 * _REACH + 1, 2 * _REACH + 1), np.uint8)

_LIT, _SHADED = 0.98, 0.02  # quantiles of a face's light: its brightest and darkest parts that could hold a pip
# The light in a shadow, as a share of the light beside it.
_FAINTEST_SHADOW = 0.8  # above which the networks take no notice of it
_DEEPEST_SHADOW = 0.25  # below which a pip may be lost in it
_AS_BRIGHT = 1.08  # a ratio within which the light differs from tile to tile
_STARK_MARK = 0.5  # its darkest channel, as a share of the light on it
_PART_OF_A_PIP = 0.015  # an area in halves: about a third of a pip
_UNWIPED = 0.1  # the reader's chance of a wiped half, below which the half is evenly lit


def brightest_legible(candidates: Candidates) -> Floats:
    """For each candidate, the brightest body on which its pips plainly show, in grey levels. 0 if there is none."""
    colours = tensors.colours_of(tensors.faces_of(candidates.crops))
    bodies = colours[:, :, tensors.BODY].mean(2)  # candidates x 2 halves
    marks = colours[:, :, tensors.MARKS].mean(2)
    has_plain_pips = candidates.counted[..., 1 : tensors.FOREIGN].max(2) > PROVEN
    is_evenly_lit = candidates.wiped_chance < _UNWIPED
    is_a_tile = candidates.tile_chance[:, None] > PROVEN
    is_legible = is_a_tile & has_plain_pips & is_evenly_lit & (marks < bodies)
    return np.asarray(np.where(is_legible, bodies, 0).max(1))


def without_its_shadow(pyramid: Pyramid, outline: Quad, brightest_of_the_set: float) -> Image | None:
    """The tile, straightened to LIFTED_OUTLINE and evenly lit. None unless a light shadow explains how it is lit."""
    to_picture = tensors.crop_to_image(outline) @ enlargement(1 / _SCALE)
    level, to_level = pyramid.seen_through(to_picture, float(half_size(outline)) / _HALF)
    image = tensors.straightened(level, to_level, _SIZE)
    face = image[_TOP:-_TOP, _LEFT:-_LEFT]
    light = _light_on(face)
    shaded, lit = np.quantile(light, (_SHADED, _LIT))
    has_a_light_shadow = _DEEPEST_SHADOW * lit < light.min() and shaded < _FAINTEST_SHADOW * lit
    if not has_a_light_shadow:
        return None
    is_brighter_than_the_set = lit > _AS_BRIGHT * brightest_of_the_set
    if is_brighter_than_the_set and not _shows_marks_where_brightest(face, light, lit):
        return None
    gain = np.pad(lit / light, ((_TOP, _TOP), (_LEFT, _LEFT)), "edge").clip(1)
    return np.asarray(np.clip(image * gain[..., None], 0, 255).astype(np.uint8))


def _shows_marks_where_brightest(face: Image, light: Floats, lit: float) -> bool:
    """Whether a pip or the bar is stark in the face's brightest light, which under glare it would not be."""
    is_brightest = light > lit / _AS_BRIGHT
    is_stark = face.min(2) < _STARK_MARK * light
    return bool((is_brightest & is_stark).sum() > _PART_OF_A_PIP * _HALF**2)


def _light_on(face: Image) -> Floats:
    """The grey level that a light tile's face would have at each pixel, without its pips and its bar."""
    grey = cv2.GaussianBlur(face.mean(2).astype(np.uint8), (3, 3), 0)
    # Without a margin, a bright spot would spread to the face's edge, and the pips on its way would seem to lie in it.
    with_a_margin = np.pad(grey, _REACH, "edge")
    without_marks = cv2.erode(cv2.dilate(with_a_margin, _WIDER_THAN_A_PIP), _WIDER_THAN_A_PIP)
    return without_marks[_REACH:-_REACH, _REACH:-_REACH]
