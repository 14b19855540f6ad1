"""One table, one set and one camera, for pictures that must agree with each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Image
from vision.synthetic.painting import tabletops
from vision.synthetic.painting.noise import Colour, flat, hsv, one_of, scaled, smooth_noise
from vision.synthetic.painting.style import Style, random_style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import draw_marker
from vision.synthetic.rendering.furniture import draw_hub
from vision.synthetic.rendering.pieces import Piece, Point
from vision.synthetic.rendering.render import Lamp, Render, paint_table, render

_LEAST_CONTRAST = 90  # levels, in some channel, between a legible set's body and each of its paints


def felt() -> Image:
    """A table top of green felt, always the same."""
    nap = smooth_noise(np.random.default_rng(0), tabletops.SIDE, tabletops.SIDE, 2) * 0.025
    return scaled(flat(hsv(0.43, 0.62, 0.42), tabletops.SIDE, tabletops.SIDE), 1 + nap)


@dataclass(frozen=True)
class FilmSet:
    """All that stays the same from one picture to the next: the camera, the set, the table and the lamp."""

    camera: Pinhole
    style: Style = field(default_factory=Style)
    top: Image = field(default_factory=felt)
    lamp: Lamp = field(default_factory=Lamp)
    seed: int = 0
    hub: Colour | None = None  # of a train game's station, in the middle of the table

    @classmethod
    def random(cls, seed: int, camera: Pinhole) -> "FilmSet":
        """A set in good repair on an everyday table: for testing what comes after the detector."""
        rng = np.random.default_rng([seed, 1])
        style = _style_in_good_repair(rng) if rng.random() < 0.6 else Style()
        paint_top = one_of(rng, [tabletops.plain, tabletops.wood])
        top = paint_top(rng)
        lamp = Lamp(bearing=rng.uniform(0, 6.28), slant=rng.uniform(0.2, 0.9))
        return cls(camera, style, top, lamp, seed)

    @cached_property
    def _table(self) -> Image:
        table = paint_table(self.top, self.camera, span=24)
        if self.hub:
            draw_hub(table, self.camera, Piece((0, 0), 0, 0), self.hub)
        return table

    def picture(self, pieces: Sequence[Piece], markers: Sequence[Point] = ()) -> Render:
        """These tiles on the table, with a plastic train at each of the `markers`."""
        drawn = render(self.seed, self._table, pieces, self.style, self.camera, self.lamp)
        for x, y in markers:
            # Seeded by its place, a marker looks the same in every picture.
            rng = np.random.default_rng([self.seed, abs(round(100 * x)), abs(round(100 * y))])
            draw_marker(rng, drawn.image, self.camera.project(np.array([x, y, -0.4])), self.camera.half)
        return replace(drawn, image=cv2.GaussianBlur(drawn.image, (3, 3), 0.55))


def _style_in_good_repair(rng: np.random.Generator) -> Style:
    style = random_style(rng)
    while not _is_legible(style):
        style = random_style(rng)
    return replace(style, glare=0, sheen=0, wear=0, length=2.0, pip_shine=min(style.pip_shine, 0.5))


def _is_legible(style: Style) -> bool:
    paints = np.array([*style.pips[1:7], style.bar])  # paints x 3
    contrasts = np.abs(paints - style.body).max(1)
    return style.has_painted_bar and bool(contrasts.min() > _LEAST_CONTRAST)
