"""What goes into the networks and what comes out. Training and reading share it, so they cannot drift."""

import math

import cv2
import numpy as np

from vision.arrays import Floats, Image, Quad
from vision.detection.networks.pyramid import Pyramid, enlargement
from vision.geometry import UNIT_TILE, homography, transformed
from vision.pips import MOST_PIPS

FINDER_STRIDE = 4  # pixels of the finder's input to a cell of its output
FINDER_MULTIPLE = 32  # the sides of its input must be multiples of this
CELL_TO_INPUT = enlargement(FINDER_STRIDE)
# The finder's output channels.
HEAT = 0  # the middle of a tile's face is here
FACE = 1  # some face shows here
STANDING = 2  # the tile stands on its edge
SHAPE = slice(3, 10)  # offset x and y, cosine and sine of twice the angle, log size, shear, log aspect
HIDDEN = 10  # a tile lies here that is covered, cut off by the frame, or lost in glare or shadow
FINDER_CHANNELS = 11
NOMINAL_HALF = 20.0  # pixels, at which the log size is 0

# The reader's input is a crop: one straightened tile, with its first half on the left. In pixels:
CROP_WIDTH, CROP_HEIGHT, CROP_HALF = 112, 64, 40
CROP_TILE = UNIT_TILE * CROP_HALF + ((CROP_WIDTH - 1) / 2, (CROP_HEIGHT - 1) / 2)
# The reader's output: four answers, and then how to move the corners.
WIPED = slice(0, 2)  # of each half, that glare or a shadow could hide a pip on it
IS_TILE = 2
IS_COVERED = 3
ANSWERS = 4
CORNER_SHIFTS = slice(ANSWERS, 12)
SHIFT_UNIT = 4.0  # crop pixels

HALF_SIDE, HALF_SPAN = 48, 44  # pixels of the counter's input, and of the half in it
FOREIGN = MOST_PIPS + 1  # the counter's last class, after the values: a face of no known set

SURROUNDINGS_SIDE, SURROUNDINGS_HALF = 48, 14  # pixels of the posture network's input, and of a half in it
PLACE_SIDE, PLACE_HALF = 64, 20  # pixels of the inspector's input, and of a half in it
PLACE_CELLS = 8  # to a side of its output
READ_PLANE = 3  # of its input, after the colours: 1 on the tiles that were read, and -1 off the picture

FACE_SAMPLES = 16  # to a side of a half
_FACE_ROWS = slice(16, 48, 2)  # of a crop
_RIM_ROWS = [14, 49]
_FIRST_HALF = slice(20, 52, 2)  # its columns
_SECOND_HALF = slice(60, 92, 2)
BODY, MARKS = 0, 1  # a half's two colours
_LIGHT_BODY = 110  # levels of the darkest channel, above which a tile's marks are darker than it is
_OF_THE_STARKEST = 0.6  # the share of the starkest marks' contrast that makes a pixel a mark
_FAR_OUTSIDE = 1e4  # pixels; a corner beyond this would overflow OpenCV's fixed-point drawing


def faces_of(crops: Image) -> Image:
    """A square sample of the pixels of each half: crops x 2 halves x samples x BGR."""
    first_halves = crops[:, _FACE_ROWS, _FIRST_HALF]
    second_halves = crops[:, _FACE_ROWS, _SECOND_HALF]
    return np.stack([first_halves, second_halves], 1).reshape(-1, 2, FACE_SAMPLES**2, 3)


def colours_of(faces: Image) -> Floats:
    """The colour of each half's body and that of its marks: crops x 2 halves x (BODY, MARKS) x BGR."""
    middle = faces.shape[2] // 2
    bodies = np.sort(faces, 2, kind="stable")[:, :, middle, None].astype(np.float32)  # crops x 2 halves x 1 x BGR
    is_light = bodies.min(3, keepdims=True) > _LIGHT_BODY
    darker = bodies - faces
    # On a light tile, what is lighter still is a glint.
    contrasts = np.where(is_light, darker, np.abs(darker)).sum(3).clip(0)  # crops x 2 halves x samples
    third_starkest = np.sort(contrasts, 2)[..., -3, None]
    is_mark = (contrasts >= _OF_THE_STARKEST * third_starkest)[..., None]
    marks = np.where(is_mark, faces, 0).sum(2) / is_mark.sum(2)
    return np.stack([bodies[:, :, 0], marks], 2)


def rim_colours_of(crops: Image) -> Floats:
    """The colour of each half along the tile's two long edges, where no pip reaches: crops x 2 halves x BGR."""
    rims = crops[:, _RIM_ROWS]
    by_half = np.stack([rims[:, :, _FIRST_HALF], rims[:, :, _SECOND_HALF]], 1)  # crops x halves x rows x columns x BGR
    return np.asarray(np.median(by_half, axis=(2, 3)))


def snapped(pixels: Floats) -> Floats:
    """Rounds to a sixteenth of a pixel. Runtimes differ in their last digits, which each further step would magnify."""
    return np.asarray(np.rint(pixels * 16) / 16)


def drawable(points: Floats, steps_per_pixel: int = 1) -> Floats:
    """The points as the whole numbers that OpenCV draws with."""
    return np.asarray(np.rint(points.clip(-_FAR_OUTSIDE, _FAR_OUTSIDE) * steps_per_pixel).astype(np.int32))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def log_odds(chances: Floats) -> Floats:
    """The inverse of `sigmoid`, kept within about 7 either way so that no one certainty outweighs all else."""
    return np.asarray(np.log((chances + 1e-3) / (1 + 1e-3 - chances)))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def normalised(image: Image, judged_by: Image | None = None, least_spread: float = 6) -> Floats:
    """The image with its channels first, and with the exposure and the colour cast of `judged_by` taken out."""
    means, deviations = cv2.meanStdDev(image if judged_by is None else judged_by)
    spread = math.sqrt(float((deviations**2).sum()) / 3) + least_spread
    planes = np.array(cv2.split(image), np.float32)
    planes -= means.astype(np.float32)[:, None]
    planes *= np.float32(1 / spread)
    return planes


def normalised_half(image: Image) -> Floats:
    """A half normalised by its face alone: pale pips then stand out on any table, but a blank's stains do not."""
    return normalised(image, judged_by=image[6:-6, 6:-6], least_spread=20)


def crop_to_image(corners: Quad) -> Floats:
    """The homography from the reader's input to the picture."""
    return homography(CROP_TILE, corners)


def half_to_image(corners: Quad, half: int, side: int = HALF_SIDE) -> Floats:
    """The homography from the counter's input to the picture, for the tile's first half (0) or its second (1)."""
    about_that_half = UNIT_TILE + (0.5 - half, 0)
    return homography(about_that_half * HALF_SPAN + (side - 1) / 2, corners)


def straightened(image: Image, to_image: Floats, size: tuple[int, int] = (CROP_WIDTH, CROP_HEIGHT)) -> Image:
    """A picture of that size, each of whose pixels is taken from where `to_image` leads."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def surroundings(image: Image, centre: Floats, half: float, roll: float = 0.0) -> Image:
    """A tile as it shows, not straightened: whether its thickness lies above or below its face tells how it stands."""
    side = SURROUNDINGS_SIDE
    to_double_size = cv2.getRotationMatrix2D(centre.tolist(), roll, 2 * SURROUNDINGS_HALF / half)
    to_double_size[:, 2] += side - centre
    double_size = cv2.warpAffine(image, to_double_size, (2 * side, 2 * side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(double_size, (side, side), interpolation=cv2.INTER_AREA)


def place_to_image(centre: Floats, half: float) -> Floats:
    """The homography from the inspector's input to the picture, for a place where a half has that size."""
    step = half / PLACE_HALF
    left, top = centre - step * (PLACE_SIDE - 1) / 2
    return np.array([[step, 0, left], [0, step, top], [0, 0, 1]])


def place_view(pyramid: Pyramid, to_image: Floats, read: Floats, body: Floats) -> Floats:
    """The inspector's input: three planes of colour against the set's `body`, and the READ_PLANE of outlines `read`."""
    level, to_level = pyramid.seen_through(to_image, 1.2 * to_image[0, 0])
    crop = straightened(level, to_level, (PLACE_SIDE, PLACE_SIDE))
    _, deviations = cv2.meanStdDev(crop)
    spread = deviations.mean() + body.mean() / 10 + 8
    colours = np.clip((crop - body) / spread, -4, 4)
    picture = (UNIT_TILE * (0.5, 1) + 0.5) * pyramid.size - 0.5
    picture_here, *read_here = drawable(transformed(np.array([picture, *read]), np.linalg.inv(to_image)))
    read_plane = np.full((PLACE_SIDE, PLACE_SIDE), -1.0)
    cv2.fillConvexPoly(read_plane, picture_here, (0,))
    for outline in read_here:
        cv2.fillConvexPoly(read_plane, outline, (1,))
    return np.array([*np.moveaxis(colours, 2, 0), read_plane], np.float32)


def encode_shape(along: Floats, across: Floats) -> list[float]:
    """The last five SHAPE channels of a tile with these axes. They do not change when it is turned end for end."""
    length = float(np.hypot(*along))
    cos, sin = along / length
    height = cos * across[1] - sin * across[0]
    shear = cos * across[0] + sin * across[1]
    size = np.sqrt(length * height)
    cos_twice = cos * cos - sin * sin
    sin_twice = 2 * sin * cos
    return [cos_twice, sin_twice, np.log(size / NOMINAL_HALF), shear / size, np.log(height / length)]


def decode_outlines(cells: Floats, shapes: Floats) -> Floats:
    """Outlines in the finder's input pixels, from rows of (column, row) and rows of SHAPE channels."""
    offsets = shapes[:, :2]
    cos_twice, sin_twice, log_size, shear, log_aspect = shapes[:, 2:].T
    centres = (cells + offsets + 0.5) * FINDER_STRIDE - 0.5
    angle = np.arctan2(sin_twice, cos_twice) / 2
    forward = np.stack([np.cos(angle), np.sin(angle)], 1)  # outlines x 2
    sideways = forward[:, ::-1] * (-1, 1)
    size = NOMINAL_HALF * np.exp(np.clip(log_size, -2, 2))[:, None]
    stretch = np.exp(np.clip(log_aspect, -2, 2) / 2)[:, None]
    along = forward * size / stretch
    across = (sideways * stretch + forward * shear[:, None]) * size
    outlines: Floats = centres[:, None] + UNIT_TILE[:, :1] * along[:, None] + UNIT_TILE[:, 1:] * across[:, None]
    return outlines
