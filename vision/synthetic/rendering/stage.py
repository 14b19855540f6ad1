"""One table, one set and one camera, for pictures that must agree with each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Image
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.noise import Colour, flat, hsv, scaled, smooth_noise
from vision.synthetic.painting.style import Style, random_style
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.clutter import draw_marker
from vision.synthetic.rendering.furniture import draw_hub
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.render import Lamp, Render, paint_table, render


def felt() -> Image:
    nap = smooth_noise(np.random.default_rng(0), tables.SIDE, tables.SIDE, 2) * 0.025
    return scaled(flat(hsv(0.43, 0.62, 0.42), tables.SIDE, tables.SIDE), 1 + nap)


@dataclass(frozen=True)
class FilmSet:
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
        style = Style()
        if rng.random() < 0.6:
            while not _is_legible(style := random_style(rng)):
                pass
            style = replace(style, glare=0, sheen=0, wear=0, length=2.0, pip_shine=min(style.pip_shine, 0.5))
        top = (tables.plain, tables.wood)[rng.integers(2)](rng)
        return cls(camera, style, top, Lamp(rng.uniform(0, 6.28), rng.uniform(0.2, 0.9)), seed)

    @cached_property
    def _table(self) -> Image:
        table = paint_table(self.top, self.camera, 24)
        if self.hub:
            draw_hub(table, self.camera, Piece((0, 0), 0, 0), self.hub)
        return table

    def picture(self, pieces: Sequence[Piece], markers: Sequence[tuple[float, float]] = ()) -> Render:
        drawn = render(self.seed, self._table, pieces, self.style, self.camera, self.lamp)
        for x, y in markers:
            rng = np.random.default_rng([self.seed, abs(round(100 * x)), abs(round(100 * y))])
            draw_marker(rng, drawn.image, self.camera.project(np.array([x, y, -0.4])), self.camera.half)
        return replace(drawn, image=cv2.GaussianBlur(drawn.image, (3, 3), 0.55))


def _is_legible(style: Style) -> bool:
    contrast = min(float(np.abs(np.subtract(paint, style.body)).max()) for paint in (*style.pips[1:7], style.bar))
    return style.has_painted_bar and contrast > 90
