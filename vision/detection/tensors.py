"""What goes into the networks and what comes out. Training and reading share it, so they cannot drift."""

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, homography

FINDER_STRIDE = 4
FINDER_MULTIPLE = 32
# The finder's output channels.
HEAT, FACE, STANDING = 0, 1, 2
SHAPE = slice(3, 10)  # offset x and y, cosine and sine of twice the angle, log size, shear, log aspect
FINDER_CHANNELS = 10
NOMINAL_HALF = 20.0

CROP_WIDTH, CROP_HEIGHT, CROP_HALF = 112, 64, 40
CROP_TILE = UNIT_TILE * CROP_HALF + ((CROP_WIDTH - 1) / 2, (CROP_HEIGHT - 1) / 2)
# The reader's output channels, after the logits of the two halves.
VALUES = 13
IS_TILE, IS_COVERED = 2 * VALUES, 2 * VALUES + 1
CORNER_SHIFTS = slice(2 * VALUES + 2, 2 * VALUES + 10)
SHIFT_UNIT = 4.0  # crop pixels

SURROUNDINGS_SIDE, SURROUNDINGS_HALF = 48, 14


def normalised(image: Image) -> Floats:
    """Channels first, with the exposure and the colour cast taken out."""
    means, deviations = cv2.meanStdDev(image)
    spread = float(np.sqrt(np.mean(deviations**2))) + 6
    planes = image.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= means.astype(np.float32)[:, None]
    planes *= np.float32(1 / spread)
    return planes


def crop_to_image(corners: Quad) -> Floats:
    return homography(CROP_TILE, corners)


def straightened(image: Image, to_image: Floats) -> Image:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (CROP_WIDTH, CROP_HEIGHT)
    return cv2.warpPerspective(image, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def surroundings(image: Image, centre: Floats, half: float, roll: float = 0.0) -> Image:
    """A tile as it shows, not straightened: whether its thickness lies above or below its face tells how it stands."""
    to_crop = cv2.getRotationMatrix2D(centre.tolist(), roll, 2 * SURROUNDINGS_HALF / half)
    to_crop[:, 2] += SURROUNDINGS_SIDE - centre
    double = cv2.warpAffine(image, to_crop, (2 * SURROUNDINGS_SIDE,) * 2, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(double, (SURROUNDINGS_SIDE,) * 2, interpolation=cv2.INTER_AREA)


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
