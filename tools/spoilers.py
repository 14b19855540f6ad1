"""Ways to spoil a real photo. They are drawn apart from the renderer's, so that the networks have not met them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image, Quad
from vision.geometry import UNIT_TILE, homography, on_tile
from vision.pips import PATTERNS
from vision.synthetic.rendering.pieces import frame

_WHITE, _INK = (240, 243, 245), (25, 25, 25)


@dataclass
class Canvas:
    image: Image
    tiles: list[Quad]
    half: float
    rng: Generator
    moved: Floats = field(default_factory=lambda: np.eye(2, 3))  # where a point of the photo has gone
    unreadable: list[list[float]] = field(default_factory=list)  # places of added tiles that have no value
    has_the_same_line: bool = True

    def on_a_tile(self) -> Floats:
        place = self.rng.integers(-1, 2, 2) * 0.27 + (self.rng.choice([-0.5, 0.5]), 0) + self.rng.normal(0, 0.06, 2)
        return on_tile(self.tiles[self.rng.integers(len(self.tiles))], place)

    def beside_the_tiles(self, room: float) -> Floats:
        """Raises LookupError where the photo has no such place."""
        size, margin = np.array(self.image.shape[1::-1]), room * self.half
        spots = self.rng.random((400, 2)) * (size - 2 * margin) + margin
        apart = np.linalg.norm(spots[:, None] - np.mean(self.tiles, axis=1), axis=-1).min(1) / self.half
        free = np.flatnonzero((apart > room + 1.3) & (size > 2 * margin).all())
        if not len(free):
            raise LookupError("no room")
        return np.asarray(spots[free[apart[free].argmin()]])

    def axes(self) -> Floats:
        angle = self.rng.uniform(0, math.tau)
        return np.asarray(frame(angle) * self.half)

    def lit(self, colour: tuple[int, int, int]) -> list[float]:
        """As bright as the photo's own whites."""
        return [level * max(0.3, float(np.percentile(self.image[::8, ::8], 99.7)) / 255) for level in colour]

    def fill(self, outline: Floats, colour: tuple[int, int, int]) -> None:
        cv2.fillPoly(self.image, [np.rint(outline).astype(np.int32)], self.lit(colour), cv2.LINE_AA)

    def disc(self, at: Floats, radius: float, colour: tuple[int, int, int]) -> None:
        cv2.circle(
            self.image, np.rint(at).astype(int).tolist(), round(radius * self.half), self.lit(colour), -1, cv2.LINE_AA
        )

    def blob(self, radius: float, softness: float, length: float = 1.0) -> Floats:
        mask, at = np.zeros(self.image.shape[:2], np.float32), self.on_a_tile()
        size = (2 * radius * self.half * length, 2 * radius * self.half)
        cv2.ellipse(mask, (at.tolist(), size, self.rng.uniform(0, 180)), (1,), -1)
        return np.asarray(cv2.GaussianBlur(mask, (0, 0), softness * self.half)[..., None])

    def scale(self, gain: Floats, lift: Floats | float = 0) -> None:
        self.image = np.clip(self.image * gain + lift, 0, 255).astype(np.uint8)


def turned(canvas: Canvas) -> None:
    canvas.moved = np.array([[0, -1, len(canvas.image) - 1], [1, 0, 0]])
    canvas.image = cv2.rotate(canvas.image, cv2.ROTATE_90_CLOCKWISE)


def shrunk(canvas: Canvas) -> None:
    scale = max(0.3, min(0.8, 30 / canvas.half))
    canvas.image = cv2.resize(canvas.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    canvas.moved = canvas.moved * scale


def dimmed(canvas: Canvas) -> None:
    canvas.scale(
        np.array([0.24, 0.3, 0.36], np.float32), canvas.rng.standard_normal(canvas.image.shape, np.float32) * 3
    )


def blurred(canvas: Canvas) -> None:
    canvas.image = cv2.GaussianBlur(canvas.image, (0, 0), canvas.half * 0.03)


def recompressed(canvas: Canvas) -> None:
    jpeg = cv2.imencode(".jpg", canvas.image, [cv2.IMWRITE_JPEG_QUALITY, 20])[1]
    canvas.image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def shadow(canvas: Canvas) -> None:
    canvas.scale(1 - canvas.rng.uniform(0.4, 0.65) * canvas.blob(canvas.rng.uniform(0.6, 1.5), 0.02, 6))


def sheen(canvas: Canvas) -> None:
    """Glare through which every pip still shows."""
    radius = canvas.rng.uniform(0.3, 1.2)
    strength = canvas.rng.uniform(0.3, 0.6) * canvas.blob(radius, radius * canvas.rng.uniform(0.15, 0.5), 1.4)
    canvas.scale(1 - strength, 255 * strength)


def dice(canvas: Canvas) -> None:
    at, axes, side = canvas.beside_the_tiles(1.2), canvas.axes(), canvas.rng.uniform(0.7, 1)
    gap, rim = (
        canvas.rng.uniform(0.03, 0.25),
        np.array([(-3, -4), (3, -4), (4, -3), (4, 3), (3, 4), (-3, 4), (-4, 3), (-4, -3)]),
    )
    for middle in at + np.outer((-0.5, 0.5), axes[0]) * (side + gap):
        canvas.fill(middle + rim / 8 * side @ axes, _WHITE)
        for spot in np.array(PATTERNS[int(canvas.rng.integers(1, 7))][0]) * 0.26 * side:
            canvas.disc(middle + spot @ axes, 0.09 * side, _INK)


def card(canvas: Canvas) -> None:
    at, axes = canvas.beside_the_tiles(1.9), canvas.axes()
    canvas.fill(at + UNIT_TILE * (1.55, 2.2) @ axes, _WHITE)
    diamond, ink = (
        np.array([(0.26, 0), (0, 0.19), (-0.26, 0), (0, -0.19)]),
        ((35, 35, 200), _INK)[canvas.rng.integers(2)],
    )
    for spot in np.array(PATTERNS[int(canvas.rng.integers(2, 9))][0]) * (1.0, 0.55):
        canvas.fill(at + (spot + diamond) @ axes, ink)


def glare(canvas: Canvas) -> None:
    """From a spot that hides one pip to one that hides a whole tile."""
    radius = 0.16 * 7 ** canvas.rng.random()
    strength = np.minimum(
        1, 1.4 * canvas.blob(radius, radius * canvas.rng.uniform(0.15, 0.5), canvas.rng.choice([1, 1.8]))
    )
    canvas.scale(1 - strength, 255 * strength)


def deep_shadow(canvas: Canvas) -> None:
    canvas.scale(
        1 - canvas.rng.uniform(0.88, 0.98) * canvas.blob(canvas.rng.uniform(0.25, 0.6), 0.03, canvas.rng.uniform(1, 5))
    )


def finger(canvas: Canvas) -> None:
    tip, (away, across), tone = canvas.on_a_tile(), canvas.axes(), canvas.rng.uniform(0.45, 1)
    skin, width = (int(140 * tone), int(170 * tone), int(225 * tone)), canvas.rng.uniform(0.28, 0.42)
    canvas.fill(tip + np.array([(0, -1), (8, -1.3), (8, 1.3), (0, 1)]) * (1, width) @ np.array([away, across]), skin)
    canvas.disc(tip, width, skin)
    canvas.disc(tip + away * 0.05, width * 0.6, (skin[0] + 25, skin[1] + 15, skin[2] + 15))


def coin(canvas: Canvas) -> None:
    at, radius = canvas.on_a_tile(), canvas.rng.uniform(0.3, 0.5)
    blue, green, red = ((70, 170, 205), (175, 175, 170), (70, 110, 175))[canvas.rng.integers(3)]
    canvas.disc(at, radius, (blue - 50, green - 50, red - 50))
    canvas.disc(at, radius * 0.88, (blue, green, red))
    canvas.disc(at + canvas.axes()[0] * 0.04, radius * 0.45, (blue - 20, green - 20, red - 20))


def unknown_tile(canvas: Canvas) -> None:
    """A children's tile, with a heart, a moon or a house on each half."""
    at, axes, turn = canvas.beside_the_tiles(1.3), canvas.axes(), np.linspace(0, math.tau, 40)
    heart = np.stack([np.sin(turn) ** 3, 0.3 * np.cos(2 * turn) + 0.12 * np.cos(3 * turn) - 0.8 * np.cos(turn)], 1)
    arc = np.stack([np.sin(turn / 2), np.cos(turn / 2)], 1)
    shapes = (
        heart,
        np.vstack([arc, arc[::-1] * (0.35, 1)]) - (0.5, 0),
        np.array([(0, -1), (1, 0), (0.7, 0), (0.7, 1), (-0.7, 1), (-0.7, 0), (-1, 0)]),
    )
    canvas.fill(at + UNIT_TILE @ axes, _WHITE)
    canvas.fill(at + UNIT_TILE * (0.025, 0.8) @ axes, _INK)
    for side in (-0.5, 0.5):
        blue, green, red = canvas.rng.integers(20, 190, 3).tolist()
        canvas.fill(at + (shapes[canvas.rng.integers(3)] * 0.32 + (side, 0)) @ axes, (blue, green, red))
    canvas.unreadable.append(at.tolist())


def cut_off(canvas: Canvas) -> None:
    """The frame leaves between a third and a whole width of the outermost tile."""
    axis, way = int(canvas.rng.integers(2)), int(canvas.rng.choice([-1, 1]))
    innermost = (np.array(canvas.tiles)[..., axis] * way).min(1).max()
    edge = max(1, round(way * (innermost + canvas.rng.uniform(0.33, 1) * canvas.half)))
    canvas.image = np.split(canvas.image, [edge], 1 - axis)[way < 0]
    canvas.moved[axis, 2] = -edge * (way < 0)
    if min(canvas.image.shape[:2]) < 2 * canvas.half:
        raise LookupError("too little is left")


def piled(canvas: Canvas) -> None:
    """One more tile, made of the halves of two others, lies on top of one."""
    under, shift = canvas.tiles[canvas.rng.integers(len(canvas.tiles))], canvas.rng.uniform(-1, 1, 2) * (0.7, 0.4)
    top, photo = on_tile(under, shift) + UNIT_TILE * 1.06 @ canvas.axes(), canvas.image.copy()
    shade = cv2.fillPoly(np.zeros(photo.shape[:2], np.float32), [(top + canvas.half * 0.06).astype(np.int32)], (0.6,))
    canvas.scale(1 - cv2.GaussianBlur(shade, (0, 0), canvas.half * 0.06)[..., None])
    for side in (-0.5, 0.5):
        half, lender = UNIT_TILE * (0.5, 1) + (side, 0), canvas.tiles[canvas.rng.integers(len(canvas.tiles))]
        warp = homography(on_tile(lender, half), on_tile(top, half))
        mask = cv2.fillPoly(np.zeros_like(photo), [np.rint(on_tile(top, half)).astype(np.int32)], (1, 1, 1))
        np.copyto(canvas.image, cv2.warpPerspective(photo, warp, photo.shape[1::-1]), where=mask > 0)
    canvas.unreadable.append(top.mean(0).tolist())
    canvas.has_the_same_line = False


Spoiler = Callable[[Canvas], None]
# These hide nothing.
HARMLESS: tuple[Spoiler, ...] = (turned, shrunk, blurred, dimmed, recompressed, shadow, sheen, dice, card)
HIDING: tuple[Spoiler, ...] = (glare, deep_shadow, finger, coin, unknown_tile, cut_off, piled)
