"""Halves for the counter, path-traced with Mitsuba: engraved pips, rounded edges, and glints in an uneven gloss."""

import pickle
from pathlib import Path

import cv2
import drjit
import mitsuba
import numpy as np
from numpy.random import Generator

from models.training.counter_task import KEPT_SIDE, Half
from vision.arrays import Floats, Image
from vision.detection.networks.tensors import HALF_SPAN
from vision.pips import PATTERNS

_HALVES = 1500
_VALUES = (0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 6, 7, 8, 9)  # a glint is most often taken for a pip where there are few
_GRID, _REACH = 56, KEPT_SIDE / 2 / HALF_SPAN  # points a side, and tile widths from the middle to the picture's edge
_X, _Y = np.meshgrid(*[np.linspace(-_REACH, _REACH, _GRID)] * 2)


def traced_halves(folder: Path) -> list[Half]:
    path = folder / "traced.pickle"
    if not path.exists():
        mitsuba.set_variant("scalar_rgb")
        drjit.set_thread_count(1)
        path.write_bytes(pickle.dumps([_half(seed) for seed in range(_HALVES)]))
    return list(pickle.loads(path.read_bytes()))


def _half(seed: int) -> Half:
    rng = np.random.default_rng(seed)
    value, is_dark = int(rng.choice(_VALUES)), rng.random() < 0.3
    light = _traced(rng, *_surface(rng, value, is_dark), seed)
    exposed = np.clip(light * rng.uniform(0.4, 0.85) / np.percentile(light, 93 if is_dark else 70), 0, 1)
    image: Image = (exposed[..., ::-1] ** 0.45 * 255).astype(np.uint8)
    return Half(cv2.bilateralFilter(image, 5, 25, 2), value, may_mirror=True)


def _surface(rng: Generator, value: int, is_dark: bool) -> tuple[Floats, Floats]:
    """The height and the colour of each point. The bar is on the right, and the table lies around the other sides."""
    if is_dark:
        body, ink = rng.uniform(0.01, 0.05, 3) + rng.random(3) * 0.25 * (rng.random() < 0.4), np.full(3, 0.8)
    else:
        body = rng.uniform(0.6, 0.85) * np.array([1, rng.uniform(0.88, 1), rng.uniform(0.65, 1)])
        ink = rng.random(3) ** 2 * rng.choice([0.03, 0.4, 0.6])
    spacing, waves = rng.uniform(0.24, 0.32), int(rng.integers(5, 22))
    radius, spots = rng.uniform(0.075, min(0.135, spacing * 0.46)), np.reshape(PATTERNS[value][0], (-1, 2)) * spacing
    ripples = cv2.resize(rng.normal(0, 1, (waves, waves)), (_GRID, _GRID), interpolation=cv2.INTER_CUBIC)
    heights, colours = ripples * rng.uniform(0, 0.03) / waves, np.ones((_GRID, _GRID, 1)) * body
    for x, y in np.array(PATTERNS[9][0]) * spacing if is_dark and rng.random() < 0.4 else spots:
        heights -= 0.6 * np.sqrt(np.clip(radius**2 - (_X - x) ** 2 - (_Y - y) ** 2, 0, 1))
    for x, y in spots:
        painted = np.clip((radius - np.hypot(_X - x, _Y - y)) * _GRID / 2 / _REACH + 0.4, 0, 1)[..., None]
        colours += (ink - colours) * painted
    is_bar, outwards = (abs(_X - 0.5) < rng.uniform(0.015, 0.04)) & (abs(_Y) < 0.41), np.maximum(-_X, abs(_Y))
    heights -= 0.02 * is_bar + 8 * np.clip(outwards - 0.45, 0, 1) ** 2
    colours[is_bar] = ink * (is_dark or rng.random() < 0.3)
    heights[outwards > 0.5], colours[outwards > 0.5] = -0.3, rng.random(3) ** 2 * 0.6
    return heights, colours


def _traced(rng: Generator, heights: Floats, colours: Floats, seed: int) -> Floats:
    first = np.arange(_GRID**2).reshape(_GRID, _GRID)[:-1, :-1].reshape(-1, 1)
    triangles = (first + (0, 1, _GRID, 1, _GRID + 1, _GRID)).astype(np.uint32).ravel()
    gloss = {"roughness": rng.uniform(0.08, 0.35), "specular": rng.uniform(0.4, 1)}
    properties, paint = mitsuba.Properties(), {"type": "mesh_attribute", "name": "vertex_colour"}
    properties["bsdf"] = mitsuba.load_dict({"type": "principled", "base_color": paint, **gloss})
    mesh = mitsuba.Mesh("half", _GRID**2, len(triangles) // 3, has_vertex_normals=True, props=properties)
    mesh.add_attribute("vertex_colour", 3, colours.astype(np.float32).ravel().clip(0, 1).tolist())
    buffers = mitsuba.traverse(mesh)
    buffers["vertex_positions"], buffers["faces"] = np.dstack([_X, _Y, heights]).astype(np.float32).ravel(), triangles
    buffers.update()
    lamp, size = rng.normal(0, rng.choice([1.2, 4]), 2), rng.uniform(0.3, 1.2)
    facing_it = [mitsuba.ScalarTransform4f().look_at(at, [0, 0, 0], [0, 1, 0]) for at in ([*lamp, 8], [0, 0, 3])]
    film = {"type": "hdrfilm", "width": KEPT_SIDE, "height": KEPT_SIDE, "rfilter": {"type": "tent"}}
    room, bulb = rng.uniform(0.1, 0.7), {"type": "area", "radiance": rng.uniform(10, 45) / size**2}
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 3},
        "half": mesh,
        "room": {"type": "constant", "radiance": room},
        "lamp": {"type": "rectangle", "to_world": facing_it[0].scale(size), "emitter": bulb},
        "camera": {"type": "orthographic", "to_world": facing_it[1].scale([_REACH, _REACH, 1]), "film": film},
    }
    return np.array(mitsuba.render(mitsuba.load_dict(scene), spp=10, seed=seed))
