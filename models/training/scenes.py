"""Renders the training scenes once, and keeps them on disk as JPEG with their labels."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from models.training.covering import PROBES, WIPED_OUT
from models.training.fonts import FOR_TRAINING
from models.training.photographs import load_photographs
from vision.arrays import Floats, Image
from vision.geometry import on_tile
from vision.synthetic.painting.style import Style
from vision.synthetic.rendering.render import Render, RenderedFace
from vision.synthetic.scenes import random_scene

SHARD = 500
_SEEDS_PER_GENERATION = 1_000_000


@dataclass(frozen=True)
class Scene:
    jpeg: Image
    owners_png: Image
    wiped_png: Image
    corners: Floats  # tiles x 4 x 2
    backs: Floats
    printed: Floats
    pips: Floats  # tiles x 2
    is_standing: Floats
    covered: Floats  # tiles x 2: the share of each half that something hides
    outside: Floats  # tiles x 2: the share of each half beyond the picture's edge
    wiped: Floats  # tiles x 2: how far glare or shadow has wiped out the worst place of each half
    has_numerals: bool
    decoys: Floats = field(default_factory=lambda: np.zeros((0, 4, 2)))  # what a half-trained finder took for tiles
    # The outlines that it gave to real tiles, by tile, each with its corners in the order of the true ones.
    found: dict[int, Floats] = field(default_factory=dict)
    mined: int = 0  # before which course of the training

    def image(self) -> Image:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))

    def owners(self) -> Image:
        """For each pixel, 1 + the index of the tile whose face shows there, or 0."""
        return np.asarray(cv2.imdecode(self.owners_png, cv2.IMREAD_GRAYSCALE))

    def wiped_out(self) -> Image:
        """Not 0 where glare or a shadow has left nothing to see."""
        return np.asarray(cv2.imdecode(self.wiped_png, cv2.IMREAD_GRAYSCALE))


def any_set(_style: Style) -> bool:
    return True


def labelled_scene(seed: int, is_wanted: Callable[[Style], bool] = any_set) -> Scene:
    picture = random_scene(seed, FOR_TRAINING, load_photographs(), is_wanted)
    quality = int(np.random.default_rng(seed).integers(45, 96))
    hidden = np.array([_hidden(face, index + 1, picture) for index, face in enumerate(picture.faces)])
    hidden = hidden.reshape(-1, 3, 2)
    wiped = np.zeros_like(picture.owners) if picture.wiped is None else (picture.wiped > WIPED_OUT).astype(np.uint8)
    return Scene(
        jpeg=cv2.imencode(".jpg", picture.image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1],
        owners_png=cv2.imencode(".png", picture.owners)[1],
        wiped_png=cv2.imencode(".png", wiped)[1],
        corners=np.array([face.corners for face in picture.faces], np.float32).reshape(-1, 4, 2),
        backs=np.array(picture.backs, np.float32).reshape(-1, 4, 2),
        printed=np.array(picture.printed, np.float32).reshape(-1, 4, 2),
        pips=np.array([face.piece.pips for face in picture.faces], np.int64).reshape(-1, 2),
        is_standing=np.array([face.piece.posture.is_on_edge for face in picture.faces]),
        covered=hidden[:, 0],
        outside=hidden[:, 1],
        wiped=hidden[:, 2],
        has_numerals=picture.has_numerals,
    )


def _hidden(face: RenderedFace, owner: int, picture: Render) -> Floats:
    owners = picture.owners
    probes = np.rint(on_tile(face.corners, PROBES)).astype(int)
    inside = np.clip(probes, 0, len(owners) - 1)
    is_outside = (inside != probes).any(-1)
    is_covered = (owners[inside[..., 1], inside[..., 0]] != owner) & ~is_outside
    wiped = (0, 0) if picture.wiped is None else picture.wiped[inside[..., 1], inside[..., 0]].max(1)
    return np.array([is_covered.mean(1), is_outside.mean(1), wiped])


def render_shard(folder: Path, generation: int, index: int, is_wanted: Callable[[Style], bool] = any_set) -> None:
    """Each generation of the models gets scenes that none before it has seen."""
    if not shard_path(folder, index).exists():
        cv2.setNumThreads(1)
        first = generation * _SEEDS_PER_GENERATION + index * SHARD
        save_shard(shard_path(folder, index), [labelled_scene(first + offset, is_wanted) for offset in range(SHARD)])


def shard_path(folder: Path, index: int) -> Path:
    return folder / f"scenes-{index:04}.pickle"


def save_shard(path: Path, scenes: list[Scene]) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(scenes))
    partial.replace(path)


def load_shard(path: Path) -> list[Scene]:
    return list(pickle.loads(path.read_bytes()))


def load_scenes(folder: Path) -> list[Scene]:
    return [scene for path in sorted(folder.glob("scenes-*.pickle")) for scene in load_shard(path)]
