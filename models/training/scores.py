"""Fits the three scores, on renders that the networks were not trained on.

Each is a small network that can only rise with its evidence. On a photo unlike any render it may be too shy or too
bold, but it cannot take a bad sign for a good one.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.covering import PROBES, pile_up, spoil_scene
from models.training.look_alikes import lay_a_picture_of_a_tile, lay_clutter, lay_dice, lay_two_squares
from models.training.reader_task import ORDERS
from models.training.scenes import SHARD, Scene, load_shard, shard_path
from vision import Detector
from vision.arrays import Floats, Image
from vision.capture.photos import Photo
from vision.detection.detector import SETS
from vision.detection.doubts import places_left_over
from vision.detection.look import Look
from vision.detection.read import Candidates
from vision.detection.runtime import Network
from vision.detection.score import Scored, judged, score
from vision.detection.select import select
from vision.geometry import half_size, on_tile

UNKNOWN = -1
# In halves, the mean distance between corners within which an outline is that tile's, and beyond which it is not.
_THE_SAME, _ANOTHER = 0.33, 0.5
_PROBES_OF_A_PIP = 3
_HIDDEN_UNITS, _STEPS, _RATE, _PENALTY = 16, 700, 0.03, 1e-5


@dataclass(frozen=True)
class Example:
    """One picture, with its truth and with what the networks saw in it."""

    image: Image
    owners: Image
    wiped: Image
    corners: Floats
    pips: Floats
    is_wiped: Floats  # by tile, whether glare or a shadow could hide a pip
    look: Look
    candidates: Candidates

    @property
    def highest(self) -> int:
        return next((highest for highest in SETS if highest >= self.pips.max(initial=0)), SETS[-1])


def example(detector: Detector, scene: Scene, seed: int) -> Example:
    """The scene framed afresh, so that other tiles are cut off, and often with something more in the way."""
    rng, image = np.random.default_rng(seed), scene.image()
    left, top, right, bottom = rng.integers(len(image) // 6, size=4)
    frame = np.s_[top : len(image) - bottom, left : len(image) - right]
    image, owners, wiped = (layer[frame].copy() for layer in (image, scene.owners(), scene.wiped_out()))
    corners, pips = scene.corners - (left, top), scene.pips
    for lay in (lay_clutter, lay_dice, lay_two_squares, lay_a_picture_of_a_tile):
        if len(corners) > 1 and rng.random() < 0.14:
            lay(rng, image, owners, corners)
    if rng.random() < 0.15:
        corners, originals = pile_up(rng, image, owners, corners, scene.is_standing)
        pips = pips[originals]
    for _ in range(rng.choice(3, p=[0.35, 0.4, 0.25])):
        spoil_scene(rng, image, owners, wiped, corners)
    probes = np.rint([on_tile(outline, PROBES) for outline in corners]).reshape(-1, PROBES.size // 2, 2).astype(int)
    is_wiped = wiped[*probes.clip(0, np.array(wiped.shape[::-1]) - 1).T[::-1]].sum(0) >= _PROBES_OF_A_PIP
    _, look, candidates = detector.examine(Photo.from_image(image))
    return Example(image, owners, wiped, corners, pips, is_wiped, look, candidates)


def examples_of(folder: Path, models: Path, index: int) -> list[Example]:
    cv2.setNumThreads(1)
    detector, scenes = Detector(models=models), load_shard(shard_path(folder, index))
    return [example(detector, scene, seed) for seed, scene in enumerate(scenes, index * SHARD)]


def _matches(one: Example) -> tuple[Floats, Floats, Floats]:
    """For each candidate: the nearest true tile, how far off it is, and that tile's pips in the candidate's order."""
    outlines = one.candidates.outlines
    if not len(one.corners):
        return np.zeros(len(outlines), int), np.full(len(outlines), np.inf), np.zeros((len(outlines), 2))
    errors = np.linalg.norm(one.corners[:, ORDERS] - outlines[:, None, None], axis=-1).mean(-1)
    errors = (errors / half_size(one.corners)[:, None]).reshape(len(outlines), len(ORDERS) * len(one.corners))
    tile, order = np.divmod(errors.argmin(1), len(ORDERS))
    return tile, errors.min(1), np.where(order[:, None] < 2, one.pips[tile], one.pips[tile, ::-1])


def tile_lessons(one: Example, scored: Scored) -> tuple[Floats, Floats]:
    tile, error, pips = _matches(one)
    is_right = (scored.chances.argmax(2) == pips).all(1)
    # A rough outline that is read rightly does no harm.
    real = np.select([(error < _THE_SAME) | (error < _ANOTHER) & is_right, error > _ANOTHER], [1, 0], UNKNOWN)
    # To be right about a half that cannot be seen is only luck.
    is_right &= ~one.is_wiped[tile] if len(one.corners) else False
    return scored.evidence, np.column_stack([real, np.where(error < _ANOTHER, is_right, UNKNOWN)])


def place_lessons(one: Example, scored: Scored, chosen: list[int]) -> Iterator[tuple[list[float], list[int]]]:
    """A place is right if it lies on a tile that was not chosen, and of which more than a sliver shows."""
    tile, error, _ = _matches(one)
    unread = np.where(one.wiped, UNKNOWN, 0).astype(np.int8)  # nobody can tell what lies under glare
    shown = np.bincount(one.owners.ravel(), minlength=len(one.corners) + 1)[1:] / half_size(one.corners) ** 2
    found = {tile[index] for index in chosen if error[index] < _ANOTHER}
    for index in np.argsort(shown):
        mark = 0 if index in found else 1 if shown[index] > 0.12 else UNKNOWN
        cv2.fillConvexPoly(unread, np.rint(one.corners[index]).astype(np.int32), (mark,))
    half = float(np.median(half_size(one.candidates.outlines[chosen]))) if chosen else one.look.best_half
    cell, last = one.look.cell_to_picture[1, 1], np.array(unread.shape[::-1]) - 1
    for place in places_left_over(scored, chosen, one.look, one.image, half):
        marks = unread[*np.clip(np.rint(place.spots).astype(int), 0, last).T[::-1]]
        is_on_one = (marks == 1).mean() > 0.4 or (marks == 1).sum() * (cell / half) ** 2 > 0.2
        yield place.evidence, [1 if is_on_one else UNKNOWN if marks.any() else 0]


class Rising(nn.Module):
    """Log-odds, as a weighted sum of the evidence and of steps in it. No weight is negative."""

    def __init__(self, evidence: Tensor, answers: int) -> None:
        super().__init__()
        self.register_buffer("mean", evidence.mean(0))
        self.register_buffer("spread", evidence.std(0) + 1e-3)
        self.inner = nn.Linear(evidence.shape[1], _HIDDEN_UNITS)
        self.outer = nn.Linear(_HIDDEN_UNITS, answers)
        self.direct = nn.Linear(evidence.shape[1], answers, bias=False)
        nn.init.normal_(self.inner.bias)

    def forward(self, evidence: Tensor) -> Tensor:
        evidence = (evidence.flatten(1) - self.get_buffer("mean")) / self.get_buffer("spread")
        logits: Tensor = self.outer(torch.tanh(self.inner(evidence))) + self.direct(evidence)
        return logits

    def run(self, batch: Floats) -> Floats:
        return np.asarray(self(torch.from_numpy(batch)).detach().numpy())


def fitted(evidence: Floats, answers: Floats) -> Rising:
    torch.manual_seed(0)
    inputs, targets = torch.tensor(evidence, dtype=torch.float32), torch.tensor(answers, dtype=torch.float32)
    network = Rising(inputs, targets.shape[1])
    weights = [layer.weight for layer in (network.inner, network.outer, network.direct)]
    optimiser = torch.optim.Adam(network.parameters())
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * min(1, 2 - 2 * step / _STEPS)
        optimiser.zero_grad()
        is_known = (targets != UNKNOWN).float()
        loss = functional.binary_cross_entropy_with_logits(network(inputs), targets.clamp(min=0), is_known)
        torch.autograd.backward(loss + _PENALTY * sum(weight.square().sum() for weight in weights))
        optimiser.step()
        for weight in weights:
            weight.data.clamp_(min=0)
    return network


def _unscored(answers: int) -> Network:
    return lambda batch: np.zeros((len(batch), answers))


def fit_scores(examples: list[Example], target: Path) -> None:
    """Writes the networks, and prints how true their chances are on a fifth of the pictures that is held out."""
    scored = [score(_unscored(2), one.candidates, one.look, one.highest) for one in examples]
    of_tiles = [tile_lessons(*pair) for pair in zip(examples, scored, strict=True)]
    tiles = _fit_one("tile_score", of_tiles, target)
    chances = (judged(tiles.run, each.evidence).reshape(-1, 2).T for each in scored)
    scored = [replace(each, real=real, right=right) for each, (real, right) in zip(scored, chances, strict=True)]
    choices = [select(_unscored(1), each) for each in scored]
    of_choices = [(one.evidence, answers[one.indexes, :1]) for one, (_, answers) in zip(choices, of_tiles, strict=True)]
    choosing, of_places = _fit_one("choice_score", of_choices, target), []
    for one, each in zip(examples, scored, strict=True):
        if places := list(place_lessons(one, each, list(select(choosing.run, each).above(0.4)))):
            of_places.append((np.array([place[0] for place in places]), np.array([place[1] for place in places])))
    _fit_one("place_score", of_places, target)


def _fit_one(name: str, lessons: list[tuple[Floats, Floats]], target: Path) -> Rising:
    held_out = len(lessons) // 5
    network = fitted(*map(np.concatenate, zip(*lessons[held_out:], strict=True)))
    evidence, answers = map(np.concatenate, zip(*lessons[:held_out], strict=True))
    chances = 1 / (1 + np.exp(-network.run(evidence.astype(np.float32))))
    for said, truth in zip(chances.T, answers.T, strict=True):
        bins = np.where(truth == UNKNOWN, -1, np.digitize(said, (0.1, 0.5, 0.9, 0.97, 0.995)))
        rows = [(said[bins == at], truth[bins == at]) for at in np.unique(bins[bins >= 0])]
        print(name, *(f"said {ours.mean():.3f} was {true.mean():.3f} ({len(true)})" for ours, true in rows), sep=" | ")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (torch.zeros((1, evidence.shape[1], 1, 1)),), target / f"{name}.onnx", input_names=["input"],
            output_names=["output"], dynamic_axes={"input": {0: "rows"}}, opset_version=17, dynamo=False,
        )  # fmt: skip
    return network
