"""Fits the two scores, on renders that the networks were not trained on.

Each is a small network that can only rise with its evidence. On a photo unlike any render it may be too shy or too
bold, but it cannot take a bad sign for a good one.
"""

import warnings
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training.covering import PROBES
from models.training.reader_task import ORDERS
from models.training.scenes import SHARD, Scene, load_shard, shard_path
from models.training.staging import Staged, staged
from vision import Detector
from vision.arrays import Floats
from vision.capture.photo import LoadedPhoto
from vision.detection.detector import SETS, Examined
from vision.detection.networks.runtime import Network
from vision.detection.score import Scored, judged, score
from vision.detection.select import select
from vision.geometry import half_size, on_tile

UNKNOWN = -1
# In halves, the mean distance between corners within which an outline is that tile's, and beyond which it is not.
_THE_SAME, _ANOTHER = 0.33, 0.5
_PROBES_OF_A_PIP = 3
_HIDDEN_UNITS, _STEPS, _RATE, _PENALTY = 32, 2000, 0.03, 3e-6


@dataclass(frozen=True)
class Example:
    """One picture, with its truth and with what the networks saw in it."""

    truth: Staged
    is_wiped: Floats  # by tile, whether glare or a shadow could hide a pip
    seen: Examined

    @property
    def highest(self) -> int:
        return next((highest for highest in SETS if highest >= self.truth.pips.max(initial=0)), SETS[-1])


def example(detector: Detector, scene: Scene, seed: int) -> Example:
    truth = staged(np.random.default_rng(seed), scene)
    corners, wiped = truth.corners, truth.wiped
    probes = np.rint([on_tile(outline, PROBES) for outline in corners]).reshape(-1, PROBES.size // 2, 2).astype(int)
    is_wiped = wiped[*probes.clip(0, np.array(wiped.shape[::-1]) - 1).T[::-1]].sum(0) >= _PROBES_OF_A_PIP
    return Example(truth, is_wiped, detector.examine(LoadedPhoto.from_image(truth.image)))


def examples_of(folder: Path, models: Path, index: int) -> list[Example]:
    cv2.setNumThreads(1)
    detector, scenes = Detector(models=models), load_shard(shard_path(folder, index))
    return [example(detector, scene, seed) for seed, scene in enumerate(scenes, index * SHARD)]


def _matches(one: Example) -> tuple[Floats, Floats, Floats]:
    """For each candidate: the nearest true tile, how far off it is, and that tile's pips in the candidate's order."""
    outlines, corners, pips = one.seen.candidates.outlines, one.truth.corners, one.truth.pips
    if not len(corners):
        return np.zeros(len(outlines), int), np.full(len(outlines), np.inf), np.zeros((len(outlines), 2))
    errors = np.linalg.norm(corners[:, ORDERS] - outlines[:, None, None], axis=-1).mean(-1)
    errors = (errors / half_size(corners)[:, None]).reshape(len(outlines), len(ORDERS) * len(corners))
    tile, order = np.divmod(errors.argmin(1), len(ORDERS))
    return tile, errors.min(1), np.where(order[:, None] < 2, pips[tile], pips[tile, ::-1])


def tile_lessons(one: Example, scored: Scored) -> tuple[Floats, Floats]:
    tile, error, pips = _matches(one)
    is_right = (scored.chances.argmax(2) == pips).all(1)
    # A rough outline that is read rightly does no harm.
    real = np.select([(error < _THE_SAME) | (error < _ANOTHER) & is_right, error > _ANOTHER], [1, 0], UNKNOWN)
    # To be right about a half that cannot be seen is only luck.
    is_right &= ~one.is_wiped[tile] if len(one.truth.corners) else False
    return scored.evidence, np.column_stack([real, np.where(error < _ANOTHER, is_right, UNKNOWN)])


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
    scored = [score(_unscored(2), one.seen.candidates, one.seen.finder_pass, one.highest) for one in examples]
    of_tiles = [tile_lessons(*pair) for pair in zip(examples, scored, strict=True)]
    tiles = _fit_one("tile_score", of_tiles, target)
    chances = (judged(tiles.run, each.evidence).reshape(-1, 2).T for each in scored)
    scored = [replace(each, real=real, right=right) for each, (real, right) in zip(scored, chances, strict=True)]
    choices = [select(_unscored(1), each) for each in scored]
    of_choices = [(one.evidence, answers[one.indexes, :1]) for one, (_, answers) in zip(choices, of_tiles, strict=True)]
    _fit_one("choice_score", of_choices, target)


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
