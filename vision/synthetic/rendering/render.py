"""Draws tiles as solid boxes on a table, and reports where each face shows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image, Quad
from vision.synthetic.painting import tabletops
from vision.synthetic.painting.faces import paint_back, paint_face, rounded_outline
from vision.synthetic.painting.noise import SUBPIXEL_BITS, WHITE, fixed, hull, polygon, scaled, shade, veiled
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Posture, angle_of, heading

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2  # of a unit square, clockwise
_NEAREST = 2.5  # to the camera, that a tile is drawn
_FULL = (255, 0, 0)  # the colour that fills a mask


@dataclass(frozen=True)
class Lamp:
    """The one light over a table."""

    bearing: float = -2.2  # radians
    slant: float = 0.6  # a shadow's length per unit of height
    shadow: float = 0.4  # the share of the light that a cast shadow takes
    softness: float = 0.12  # of a shadow's edge
    side_light: float = 0.72  # how bright a tile's sides are, against its top

    @property
    def direction(self) -> Floats:
        """The unit vector towards the lamp."""
        toward = np.array([math.cos(self.bearing) * self.slant, math.sin(self.bearing) * self.slant, -1])
        return np.asarray(toward / math.hypot(self.slant, 1))


@dataclass(frozen=True)
class RenderedFace:
    """The face of a tile that is turned towards the camera."""

    piece: Piece
    corners: Quad


@dataclass(frozen=True)
class Render:
    """A picture of tiles, with the truth about it."""

    image: Image
    faces: list[RenderedFace]
    backs: list[Quad]
    owners: Image  # for each pixel, 1 + the index of the face that shows there, or 0
    has_numerals: bool
    wiped: Floats | None = None  # for each pixel, how much of it glare or a shadow has wiped out
    printed: list[Quad] = field(default_factory=list)  # pictures of tiles, as on a lid


class _Box:
    """A tile as a solid. Its cap is whichever of its face and its back is turned towards the camera."""

    def __init__(self, piece: Piece, style: Style, camera: Pinhole) -> None:
        self.piece = piece
        self.axes, height = _pose(piece, style)  # along and across the cap: 2 x 3
        self.centre = np.array([piece.x, piece.y, -height - piece.lift])
        self.normal = np.cross(self.axes[1], self.axes[0])  # out of the cap
        self.shows_face = bool((camera.position - self.centre) @ self.normal > 0)
        if not self.shows_face:
            self.normal = -self.normal
            self.axes[1] = -self.axes[1]
        rim = self.centre + rounded_outline(style.length, 1, style.rounding) @ self.axes  # points x 3
        to_the_cap = self.normal * style.thickness / 2
        self.near_rim = rim + to_the_cap
        self.far_rim = rim - to_the_cap
        to_the_corners = (_CORNERS * (style.length, 1)) @ self.axes
        self.corners = camera.project(self.centre + to_the_cap + to_the_corners)  # of the cap, in pixels
        self.is_raised = piece.posture.is_on_edge or piece.lift > 0

    def sides_in_view(self, camera: Pinhole) -> Iterator[tuple[list[int], Floats]]:
        """For each flat of the rim that faces the camera, its two points' indexes and the way that it faces."""
        following = np.roll(np.arange(len(self.near_rim)), -1)
        edges = (self.near_rim[following] - self.near_rim) @ self.axes.T  # points x 2, on the cap
        normals = edges[:, ::-1] * (1, -1) / np.linalg.norm(edges, axis=1, keepdims=True)
        outward = normals @ self.axes  # points x 3
        faces_the_camera = ((camera.position - self.near_rim) * outward).sum(1) > 0
        for start in np.flatnonzero(faces_the_camera).tolist():
            yield [start, following[start]], outward[start]


def _pose(piece: Piece, style: Style) -> tuple[Floats, float]:
    """The directions along and across the face, and the height of the tile's middle."""
    cos, sin = math.cos(piece.angle), math.sin(piece.angle)
    ahead = np.array([cos, sin, 0])
    facing = np.array([-sin, cos, 0])
    downward = facing * math.sin(piece.lean) + (0, 0, math.cos(piece.lean))
    sloping = ahead * math.cos(piece.lean) + (0, 0, math.sin(piece.lean))
    along, across, height = {
        Posture.UP: (sloping, facing, style.thickness / 2),
        Posture.DOWN: (sloping, -facing, style.thickness / 2),
        Posture.STANDING: (ahead, downward, 0.5 * math.cos(piece.lean)),
        Posture.UPRIGHT: (downward, -ahead, style.length / 2 * math.cos(piece.lean)),
    }[piece.posture]
    return np.array([along, across]), height


def paint_table(top: Image, camera: Pinhole, span: float = 16.0, angle: float = 0.0) -> Image:
    """The bare table, its picture `top` repeated every `span` tile widths."""
    cos, sin = heading(angle) * (span / tabletops.SIDE)
    to_table = np.array([[cos, -sin, -span / 2], [sin, cos, -span / 2], [0, 0, 1]])
    size = (camera.width, camera.height)
    return cv2.warpPerspective(top, camera.table_to_image @ to_table, size, borderMode=cv2.BORDER_WRAP)


def render(
    rng: Generator | int, table: Image, pieces: Sequence[Piece], style: Style, camera: Pinhole, lamp: Lamp
) -> Render:
    """Draws tiles on a picture of the bare table.

    Given a seed rather than a generator, each tile keeps its own look from one call to the next.
    """
    boxes = [_Box(piece, style, camera) for piece in pieces]
    boxes = [box for box in boxes if _is_in_view(box, camera)]
    boxes.sort(key=lambda box: _lowest_and_farthest_first(box, camera))
    image = _with_shadows(table, boxes, camera, lamp)
    owners = np.zeros(table.shape[:2], np.uint8)
    picture = Render(image, faces=[], backs=[], owners=owners, has_numerals=style.numerals is not None)
    # Flat tiles are equally tall, so no side of one can hide the top of another.
    flat = [box for box in boxes if not box.is_raised]
    raised_one_by_one = [[box] for box in boxes if box.is_raised]
    for group in [flat, *raised_one_by_one]:
        for box in group:
            if box.piece.is_piled:
                picture.image[:] = _with_shadows(picture.image, [box], camera, lamp, level=style.thickness)
            _draw_sides(picture, box, style, camera, lamp)
        for box in group:
            own_rng = np.random.default_rng([rng, *box.piece.pips]) if isinstance(rng, int) else rng
            _draw_cap(own_rng, picture, box, style, camera, lamp)
            if style.fillet:
                _round_off(own_rng, picture.image, box, style, camera, lamp)
    return picture


def _lowest_and_farthest_first(box: _Box, camera: Pinhole) -> tuple[float, float]:
    return box.piece.lift, -math.dist(box.centre[:2], camera.position[:2])


def _is_in_view(box: _Box, camera: Pinhole) -> bool:
    is_ahead = camera.depth(box.centre) > _NEAREST
    is_past_the_top_left = (box.corners.max(0) > -camera.half).all()
    is_before_the_bottom_right = (box.corners.min(0) < (camera.width, camera.height)).all()
    return bool(is_ahead and is_past_the_top_left and is_before_the_bottom_right)


def _with_shadows(table: Image, boxes: list[_Box], camera: Pinhole, lamp: Lamp, level: float = 0.0) -> Image:
    """The picture with the shadows that the tiles cast, and the dark line at their feet.

    `level` is the height of what the shadows fall on. They are soft, so they are drawn at half the size.
    """
    cast, contact = np.zeros((2, camera.height // 2, camera.width // 2), np.uint8)
    for box in boxes:
        solid = np.vstack([box.near_rim, box.far_rim])  # points x 3
        along_the_light = (solid[:, 2:] + level) / lamp.direction[2]
        fallen = solid - lamp.direction * along_the_light
        straight_down = solid * (1, 1, 0) - (0, 0, level)
        polygon(cast, hull(camera.project(fallen)) / 2, _FULL)
        polygon(contact, hull(camera.project(straight_down)) / 2, _FULL)
    soft_cast = cv2.GaussianBlur(cast, (0, 0), max(0.4, lamp.softness * camera.half / 2))
    soft_contact = cv2.GaussianBlur(contact, (0, 0), max(0.4, camera.half / 30))
    contact_shadow = (1 - lamp.shadow) * 0.7
    darkness = cv2.addWeighted(soft_cast, lamp.shadow / 255, soft_contact, contact_shadow / 255, 0, dtype=cv2.CV_32F)
    return scaled(table, cv2.resize(1 - darkness, (camera.width, camera.height)))


def _draw_sides(picture: Render, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    """Draws the rim. Where the back has a colour of its own, that runs halfway up."""
    near = camera.project(box.near_rim)
    far = camera.project(box.far_rim)
    halfway = (near + far) / 2
    near_colour, far_colour = (style.body, style.back) if box.shows_face else (style.back, style.body)
    silhouette = hull(np.vstack([near, far]))
    polygon(picture.image, silhouette, shade(near_colour, lamp.side_light * 0.75))
    cv2.fillConvexPoly(picture.owners, fixed(silhouette), (0,), shift=SUBPIXEL_BITS)
    towards_the_lamp = lamp.direction
    for edge, outward in box.sides_in_view(camera):
        gain = lamp.side_light + float(0.28 * outward @ towards_the_lamp)
        far_edge = far[edge[::-1]]
        polygon(picture.image, np.vstack([near[edge], far_edge]), shade(near_colour, gain))
        if near_colour != far_colour:
            polygon(picture.image, np.vstack([halfway[edge], far_edge]), shade(far_colour, gain))


def _draw_cap(rng: Generator, picture: Render, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    """Draws the face or the back, and notes in the picture's truth where it shows."""
    left, top = np.maximum(box.corners.min(0) - 1, 0).astype(int).tolist()
    right, bottom = np.minimum(box.corners.max(0) + 2, (camera.width, camera.height)).astype(int).tolist()
    width, height = right - left, bottom - top
    if width < 2 or height < 2 or cv2.contourArea(box.corners.astype(np.float32)) < 4:
        return
    cap = _lit_cap(rng, box, style, camera, lamp)
    source = (_CORNERS + 0.5) * cap.shape[1::-1] - 0.5
    target = box.corners - (left, top)
    warp = cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
    warped = cv2.warpPerspective(cap, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)

    # An antialiased polygon comes out a little too large, so its outline is drawn in.
    outline = camera.project(box.near_rim)
    inward = outline.mean(0) - outline
    drawn_in = outline + inward / np.abs(inward).max(1, keepdims=True) * 0.7
    cover = np.zeros((height, width), np.uint8)
    polygon(cover, drawn_in - (left, top), _FULL)
    weight = cover.astype(np.float32) / 255
    region = picture.image[top:bottom, left:right]
    region[:] = cv2.blendLinear(warped, region, weight, 1 - weight)

    if box.shows_face:
        picture.faces.append(RenderedFace(box.piece, box.corners))
        owner = len(picture.faces)
    else:
        picture.backs.append(box.corners)
        owner = 0
    picture.owners[top:bottom, left:right][cover > 64] = owner


def _lit_cap(rng: Generator, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> Image:
    """The flat picture of the face or the back, as bright as it shows, and half as large again."""
    side = int(np.clip(1.5 * camera.half * camera.distance / camera.depth(box.centre), 36, 400))
    light = angle_of(box.axes @ lamp.direction)
    cap = paint_face(rng, style, box.piece.pips, side, light) if box.shows_face else paint_back(rng, style, side, light)
    gain = rng.uniform(0.95, 1.02)
    if box.piece.posture.is_on_edge:
        faces_the_lamp = float(box.normal @ lamp.direction)
        gain *= min(1, lamp.side_light + 0.1 + 0.3 * faces_the_lamp)
    mirrored = 0.0  # the share of it that shows the room
    if not box.is_raised:
        to_the_camera = camera.position - box.centre
        faces_the_camera = float(box.normal @ (to_the_camera / np.linalg.norm(to_the_camera)))
        mirrored = min(0.6, style.gloss * (1 - faces_the_camera) ** 2 * 1.5)
    lit = cv2.convertScaleAbs(cap, alpha=gain * (1 - mirrored), beta=235 * mirrored)
    return cv2.GaussianBlur(lit, (3, 3), 0.65)


def _round_off(rng: Generator, image: Image, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    """Where a face meets a side that shows, a moulded tile has no line, but a blend and often a streak of light."""
    near = camera.project(box.near_rim)
    radius = style.fillet * camera.half * camera.distance / camera.depth(box.centre)  # pixels
    left, top = np.maximum(near.min(0) - 2 * radius - 2, 0).astype(int).tolist()
    right, bottom = np.maximum(near.max(0) + 2 * radius + 3, 0).astype(int).tolist()
    region = image[top:bottom, left:right]
    if min(region.shape[:2]) < 3:
        return
    blend, streak = np.zeros((2, *region.shape[:2]), np.uint8)
    blend_width = max(1, round(2 * radius))
    streak_width = max(1, round(radius / 2))
    for edge, outward in box.sides_in_view(camera):
        start, end = fixed(near[edge] - (left, top)).tolist()
        faces_the_lamp = float(outward @ lamp.direction)
        light = min(1.0, max(0.0, 0.3 + faces_the_lamp)) * rng.uniform(0.2, 1.6)
        cv2.line(blend, start, end, (255,), blend_width, cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.line(streak, start, end, (200 * light,), streak_width, cv2.LINE_AA, SUBPIXEL_BITS)
    weight, glint = (cv2.GaussianBlur(layer, (0, 0), 0.4 + radius / 4) / np.float32(255) for layer in (blend, streak))
    blurred = cv2.GaussianBlur(region, (0, 0), 0.3 + radius * 0.6)
    blended = cv2.blendLinear(blurred, region, weight, 1 - weight)
    region[:] = veiled(blended, WHITE, glint * style.gloss)
