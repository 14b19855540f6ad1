"""Draws tiles as solid boxes on a table, and reports where each face shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image, Quad
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.faces import paint_back, paint_face, rounded_outline
from vision.synthetic.painting.noise import SUBPIXEL_BITS, WHITE, fixed, polygon, scaled, shade, veiled
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece, Posture

_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


@dataclass(frozen=True)
class Lamp:
    bearing: float = -2.2  # radians
    slant: float = 0.6  # a shadow's length per unit of height
    shadow: float = 0.4
    softness: float = 0.12
    side_light: float = 0.72

    @property
    def direction(self) -> Floats:
        toward = np.array([math.cos(self.bearing) * self.slant, math.sin(self.bearing) * self.slant, -1])
        return np.asarray(toward / math.hypot(self.slant, 1))


@dataclass(frozen=True)
class RenderedFace:
    """The face of a tile that is turned towards the camera."""

    piece: Piece
    corners: Quad


@dataclass(frozen=True)
class Render:
    image: Image
    faces: list[RenderedFace]
    backs: list[Quad]
    owners: Image  # for each pixel, 1 + the index of the face that shows there, or 0
    has_numerals: bool
    wiped: Floats | None = None  # for each pixel, how much of it glare or a shadow has wiped out
    printed: list[Quad] = field(default_factory=list)  # pictures of tiles, as on a lid


class _Box:
    def __init__(self, piece: Piece, style: Style, camera: Pinhole) -> None:
        self.piece = piece
        self.axes, height = _pose(piece, style)
        self.centre = np.array([piece.x, piece.y, -height - piece.lift])
        self.normal = np.cross(self.axes[1], self.axes[0])
        self.shows_face = bool((camera.position - self.centre) @ self.normal > 0)
        if not self.shows_face:
            self.normal, self.axes[1] = -self.normal, -self.axes[1]
        rim = self.centre + rounded_outline(style.length, 1, style.rounding) @ self.axes
        depth = self.normal * style.thickness / 2
        self.near, self.far = rim + depth, rim - depth
        self.corners = camera.project(self.centre + depth + (_CORNERS * (style.length, 1)) @ self.axes)
        self.is_raised = piece.posture.is_on_edge or piece.lift > 0


def _pose(piece: Piece, style: Style) -> tuple[Floats, float]:
    """The directions along and across the face, and the height of the tile's middle."""
    cos, sin = math.cos(piece.angle), math.sin(piece.angle)
    ahead, facing = np.array([cos, sin, 0]), np.array([-sin, cos, 0])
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
    cos, sin = (span / tables.SIDE * value for value in (math.cos(angle), math.sin(angle)))
    to_table = np.array([[cos, -sin, -span / 2], [sin, cos, -span / 2], [0, 0, 1]])
    size = (camera.width, camera.height)
    return cv2.warpPerspective(top, camera.table_to_image @ to_table, size, borderMode=cv2.BORDER_WRAP)


def render(
    rng: Generator | int, table: Image, pieces: Sequence[Piece], style: Style, camera: Pinhole, lamp: Lamp
) -> Render:
    """Given a seed rather than a generator, each tile keeps its own look from one call to the next."""
    boxes = [box for box in (_Box(piece, style, camera) for piece in pieces) if _is_in_view(box, camera)]
    boxes.sort(key=lambda box: (-box.piece.lift, math.dist(box.centre[:2], camera.position[:2])), reverse=True)
    owners = np.zeros(table.shape[:2], np.uint8)
    picture = Render(_with_shadows(table, boxes, camera, lamp), [], [], owners, style.numerals is not None)
    # Flat tiles are equally tall, so no side of one can hide the top of another.
    flat = [box for box in boxes if not box.is_raised]
    for group in [flat, *([box] for box in boxes if box.is_raised)]:
        for box in group:
            if box.piece.is_piled:
                picture.image[:] = _with_shadows(picture.image, [box], camera, lamp, style.thickness)
            _draw_sides(picture, box, style, camera, lamp)
        for box in group:
            own = np.random.default_rng([rng, *box.piece.pips]) if isinstance(rng, int) else rng
            _draw_cap(own, picture, box, style, camera, lamp)
            if style.fillet:
                _round_off(own, picture.image, box, style, camera, lamp)
    return picture


def _is_in_view(box: _Box, camera: Pinhole) -> bool:
    low, high = box.corners.min(0), box.corners.max(0)
    is_ahead = camera.depth(box.centre) > 2.5
    return bool(is_ahead and (high > -camera.half).all() and (low < (camera.width, camera.height)).all())


def _hull(points: Floats) -> Floats:
    return cv2.convexHull(points.astype(np.float32))[:, 0]


def _with_shadows(table: Image, boxes: list[_Box], camera: Pinhole, lamp: Lamp, level: float = 0.0) -> Image:
    """`level` is the height of what the shadows fall on."""
    cast, contact = np.zeros((2, camera.height // 2, camera.width // 2), np.uint8)
    for box in boxes:
        solid = np.vstack([box.near, box.far])
        fallen = solid - lamp.direction * ((solid[:, 2:] + level) / lamp.direction[2])
        polygon(cast, _hull(camera.project(fallen)) / 2, (255, 0, 0))
        polygon(contact, _hull(camera.project(solid * (1, 1, 0) - (0, 0, level))) / 2, (255, 0, 0))
    darkness = cv2.addWeighted(
        cv2.GaussianBlur(cast, (0, 0), max(0.4, lamp.softness * camera.half / 2)), lamp.shadow / 255,
        cv2.GaussianBlur(contact, (0, 0), max(0.4, camera.half / 30)), (1 - lamp.shadow) * 0.7 / 255,
        0, dtype=cv2.CV_32F,
    )  # fmt: skip
    return scaled(table, cv2.resize(1 - darkness, (camera.width, camera.height)))


def _outward(box: _Box) -> tuple[Floats, Floats]:
    """For each point of the rim, the index of the next, and the direction that the side between them faces."""
    following = np.roll(np.arange(len(box.near)), -1)
    edges = (box.near[following] - box.near) @ box.axes.T
    return following, (edges[:, ::-1] * (1, -1) / np.linalg.norm(edges, axis=1, keepdims=True)) @ box.axes


def _draw_sides(picture: Render, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    near, far = camera.project(box.near), camera.project(box.far)
    near_colour, far_colour = (style.body, style.back) if box.shows_face else (style.back, style.body)
    silhouette = _hull(np.vstack([near, far]))
    polygon(picture.image, silhouette, shade(near_colour, lamp.side_light * 0.75))
    cv2.fillConvexPoly(picture.owners, fixed(silhouette), (0,), shift=SUBPIXEL_BITS)
    following, outward = _outward(box)
    gains = lamp.side_light + 0.28 * outward @ lamp.direction
    middle = (near + far) / 2
    for start in np.flatnonzero(((camera.position - box.near) * outward).sum(1) > 0):
        edge, gain = [start, following[start]], float(gains[start])
        polygon(picture.image, np.vstack([near[edge], far[edge[::-1]]]), shade(near_colour, gain))
        if near_colour != far_colour:
            polygon(picture.image, np.vstack([middle[edge], far[edge[::-1]]]), shade(far_colour, gain))


def _draw_cap(rng: Generator, picture: Render, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    left, top = np.maximum(box.corners.min(0) - 1, 0).astype(int).tolist()
    right, bottom = np.minimum(box.corners.max(0) + 2, (camera.width, camera.height)).astype(int).tolist()
    if right - left < 2 or bottom - top < 2 or cv2.contourArea(box.corners.astype(np.float32)) < 4:
        return
    side = int(np.clip(1.5 * camera.half * camera.distance / camera.depth(box.centre), 36, 400))
    along, across = box.axes @ lamp.direction
    light = math.atan2(across, along)
    cap = paint_face(rng, style, box.piece.pips, side, light) if box.shows_face else paint_back(rng, style, side, light)
    gain = rng.uniform(0.95, 1.02)
    if box.piece.posture.is_on_edge:
        gain *= min(1, lamp.side_light + 0.1 + 0.3 * float(box.normal @ lamp.direction))
    toward_camera = (camera.position - box.centre) / np.linalg.norm(camera.position - box.centre)
    mirrored = 0.0 if box.is_raised else min(0.6, style.gloss * (1 - float(box.normal @ toward_camera)) ** 2 * 1.5)
    cap = cv2.GaussianBlur(cv2.convertScaleAbs(cap, alpha=gain * (1 - mirrored), beta=235 * mirrored), (3, 3), 0.65)
    source = (_CORNERS + 0.5) * cap.shape[1::-1] - 0.5
    warp = cv2.getPerspectiveTransform(source.astype(np.float32), (box.corners - (left, top)).astype(np.float32))
    warped = cv2.warpPerspective(cap, warp, (right - left, bottom - top), borderMode=cv2.BORDER_REPLICATE)
    outline = camera.project(box.near)
    inward = outline.mean(0) - outline
    cover = np.zeros(warped.shape[:2], np.uint8)
    polygon(cover, outline + inward / np.abs(inward).max(1, keepdims=True) * 0.7 - (left, top), (255, 0, 0))
    weight = cover.astype(np.float32) / 255
    region = picture.image[top:bottom, left:right]
    region[:] = cv2.blendLinear(warped, region, weight, 1 - weight)
    if box.shows_face:
        picture.faces.append(RenderedFace(box.piece, box.corners))
    else:
        picture.backs.append(box.corners)
    picture.owners[top:bottom, left:right][cover > 64] = len(picture.faces) if box.shows_face else 0


def _round_off(rng: Generator, image: Image, box: _Box, style: Style, camera: Pinhole, lamp: Lamp) -> None:
    """Where a face meets a side that shows, a moulded tile has no line, but a blend and often a streak of light."""
    near = camera.project(box.near)
    radius = style.fillet * camera.half * camera.distance / camera.depth(box.centre)
    corner = np.maximum(near.min(0) - 2 * radius - 2, 0).astype(int)
    right, bottom = np.maximum(near.max(0) + 2 * radius + 3, 0).astype(int).tolist()
    region = image[corner[1] : bottom, corner[0] : right]
    if min(region.shape[:2]) < 3:
        return
    following, outward = _outward(box)
    blend, streak = np.zeros((2, *region.shape[:2]), np.uint8)
    for start in np.flatnonzero(((camera.position - box.near) * outward).sum(1) > 0):
        ends = fixed(near[[start, following[start]]] - corner).tolist()
        light = min(1.0, max(0.0, 0.3 + float(outward[start] @ lamp.direction))) * rng.uniform(0.2, 1.6)
        cv2.line(blend, ends[0], ends[1], (255,), max(1, round(2 * radius)), cv2.LINE_AA, SUBPIXEL_BITS)
        cv2.line(streak, ends[0], ends[1], (200 * light,), max(1, round(radius / 2)), cv2.LINE_AA, SUBPIXEL_BITS)
    weight, glint = (cv2.GaussianBlur(layer, (0, 0), 0.4 + radius / 4) / np.float32(255) for layer in (blend, streak))
    soft = cv2.blendLinear(cv2.GaussianBlur(region, (0, 0), 0.3 + radius * 0.6), region, weight, 1 - weight)
    region[:] = veiled(soft, WHITE, glint * style.gloss)
