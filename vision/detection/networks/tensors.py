"""What goes into the networks and what comes out. Training and reading share it, so they cannot drift."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.geometry import UNIT_TILE, homography, transformed
from vision.pips import MOST_PIPS

FINDER_STRIDE = 4
FINDER_MULTIPLE = 32
CELL_TO_INPUT = enlargement(FINDER_STRIDE)
# The finder's output channels.
HEAT, FACE, STANDING = 0, 1, 2
SHAPE = slice(3, 10)  # offset x and y, cosine and sine of twice the angle, log size, shear, log aspect
HIDDEN = 10  # a tile lies here that is covered, cut off by the frame, or lost in glare or shadow
FINDER_CHANNELS = 11
NOMINAL_HALF = 20.0

CROP_WIDTH, CROP_HEIGHT, CROP_HALF = 112, 64, 40
CROP_TILE = UNIT_TILE * CROP_HALF + ((CROP_WIDTH - 1) / 2, (CROP_HEIGHT - 1) / 2)
# The reader's output. WIPED says, of each half, that glare or a shadow could hide a pip on it.
WIPED, IS_TILE, IS_COVERED, CORNER_SHIFTS = slice(0, 2), 2, 3, slice(4, 12)
SHIFT_UNIT = 4.0  # crop pixels

HALF_SIDE, HALF_SPAN = 48, 44  # pixels of the counter's input, and of the half in it
FOREIGN = MOST_PIPS + 1  # the counter's last class, after the values: a face of no known set

SURROUNDINGS_SIDE, SURROUNDINGS_HALF = 48, 14
PLACE_SIDE, PLACE_HALF, PLACE_CELLS = 64, 20, 8  # pixels of the inspector's input, and of a half; cells of its output


def faces_of(crops: Image) -> Image:
    """A sample of the pixels of each half: crops x 2 halves x 256 x 3."""
    return np.stack([crops[:, 16:48:2, left : left + 32 : 2] for left in (20, 60)], 1).reshape(-1, 2, 256, 3)


def colours_of(faces: Image) -> Floats:
    """For each half, the colour of its face and that of its marks."""
    bodies = np.sort(faces, 2, kind="stable")[:, :, faces.shape[2] // 2, None].astype(np.float32)
    # On a light tile, what is lighter still is a glint.
    apart = np.where(bodies.min(3, keepdims=True) > 110, bodies - faces, np.abs(bodies - faces)).sum(3).clip(0)
    is_mark = (apart >= 0.6 * np.sort(apart, 2)[..., -3, None])[..., None]
    return np.stack([bodies[:, :, 0], (faces * is_mark).sum(2) / is_mark.sum(2)], 2)


def snapped(pixels: Floats) -> Floats:
    """Runtimes differ in their last digits, which each further look would magnify."""
    return np.asarray(np.rint(pixels * 16) / 16)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def normalised(image: Image, judged_by: Image | None = None, least_spread: float = 6) -> Floats:
    """Channels first, with the exposure and the colour cast taken out."""
    means, deviations = cv2.meanStdDev(image if judged_by is None else judged_by)
    spread = math.sqrt(float((deviations**2).sum()) / 3) + least_spread
    planes = np.array(cv2.split(image), np.float32)
    planes -= means.astype(np.float32)[:, None]
    planes *= np.float32(1 / spread)
    return planes


def normalised_half(image: Image) -> Floats:
    """By the face alone, so that pale pips stand out on any table; but not so far that a blank's stains do."""
    return normalised(image, image[6:-6, 6:-6], 20)


def crop_to_image(corners: Quad) -> Floats:
    return homography(CROP_TILE, corners)


def half_to_image(corners: Quad, half: int, side: int = HALF_SIDE) -> Floats:
    return homography((UNIT_TILE + (0.5 - half, 0)) * HALF_SPAN + (side - 1) / 2, corners)


def straightened(image: Image, to_image: Floats, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)) -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def surroundings(image: Image, centre: Floats, half: float, roll: float = 0.0) -> Image:
    """A tile as it shows, not straightened: whether its thickness lies above or below its face tells how it stands."""
    to_crop = cv2.getRotationMatrix2D(centre.tolist(), roll, 2 * SURROUNDINGS_HALF / half)
    to_crop[:, 2] += SURROUNDINGS_SIDE - centre
    double = cv2.warpAffine(image, to_crop, (2 * SURROUNDINGS_SIDE,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(double, (SURROUNDINGS_SIDE,) * 2, interpolation=cv2.INTER_AREA)


def place_to_image(centre: Floats, half: float) -> Floats:
    step = half / PLACE_HALF
    left, top = centre - step * (PLACE_SIDE - 1) / 2
    return np.array([[step, 0, left], [0, step, top], [0, 0, 1]])


def place_view(pyramid: Pyramid, to_image: Floats, read: Floats, body: Floats) -> Floats:
    """Colours against that of the set's `body`, and a plane that is 1 on the tiles `read`, and -1 off the picture."""
    crop = straightened(*pyramid.seen_through(to_image, 1.2 * to_image[0, 0]), (PLACE_SIDE, PLACE_SIDE))
    planes = np.clip((crop - body) / (cv2.meanStdDev(crop)[1].mean() + body.mean() / 10 + 8), -4, 4)
    known, picture = np.full(crop.shape[:2], -1.0), (UNIT_TILE * (0.5, 1) + 0.5) * pyramid.whole[2:] - 0.5
    for index, outline in enumerate(transformed(np.array([picture, *read]), np.linalg.inv(to_image))):
        cv2.fillConvexPoly(known, np.rint(outline.clip(-1e4, 1e4)).astype(np.int32), (min(index, 1),))
    return np.array([*np.moveaxis(planes, 2, 0), known], np.float32)


def encode_shape(along: Floats, across: Floats) -> list[float]:
    """The last five SHAPE channels. They do not change when the tile is turned end for end."""
    length = float(np.hypot(*along))
    cos, sin = along / length
    height, shear = cos * across[1] - sin * across[0], cos * across[0] + sin * across[1]
    size = np.sqrt(length * height) / NOMINAL_HALF
    return [
        cos * cos - sin * sin,
        2 * sin * cos,
        np.log(size),
        shear / np.sqrt(length * height),
        np.log(height / length),
    ]


def decode_outlines(cells: Floats, shapes: Floats) -> Floats:
    """Outlines in the finder's input pixels, from rows of (column, row) and rows of SHAPE channels."""
    centres = (cells + shapes[:, :2] + 0.5) * FINDER_STRIDE - 0.5
    angle = np.arctan2(shapes[:, 3], shapes[:, 2]) / 2
    forward = np.stack([np.cos(angle), np.sin(angle)], 1)
    size = NOMINAL_HALF * np.exp(np.clip(shapes[:, 4:5], -2, 2))
    stretch = np.exp(np.clip(shapes[:, 6:7], -2, 2) / 2)
    along = forward * size / stretch
    across = (forward[:, ::-1] * (-1, 1) * stretch + forward * shapes[:, 5:6]) * size
    outlines: Floats = centres[:, None] + UNIT_TILE[:, :1] * along[:, None] + UNIT_TILE[:, 1:] * across[:, None]
    return outlines
