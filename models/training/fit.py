"""The training loop, with checkpoints, and the export to ONNX."""

import time
import warnings
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.utils.flop_counter import FlopCounterMode

from models.training import counter_task, finder_task, inspector_task, posture_task, reader_task
from models.training.muon import Muon
from models.training.networks import Backbone, Counter, Finder, Inspector, Posture, Reader
from models.training.scenes import SHARD, Scene, load_scenes
from models.training.shipped import load_shipped
from models.training.traced import traced_halves
from vision.arrays import Floats
from vision.detection.networks.tensors import CROP_HEIGHT, CROP_WIDTH, HALF_SIDE, PLACE_SIDE, SURROUNDINGS_SIDE

# Each network, its task, and the shape of an example input.
NETWORKS: dict[str, tuple[Callable[[], torch.nn.Module], ModuleType, tuple[int, int, int]]] = {
    "finder": (Finder, finder_task, (3, 64, 64)),
    "reader": (Reader, reader_task, (3, CROP_HEIGHT, CROP_WIDTH)),
    "counter": (Counter, counter_task, (3, HALF_SIDE, HALF_SIDE)),
    "posture": (Posture, posture_task, (3, SURROUNDINGS_SIDE, SURROUNDINGS_SIDE)),
    "inspector": (Inspector, inspector_task, (4, PLACE_SIDE, PLACE_SIDE)),
}
_CHECKPOINT_EVERY = 1000
_EXAM_BATCHES = 24
_ECHOES, _ECHO_POOL = 2, 150
_RATE_AFRESH, _RATE_FURTHER = 4e-3, 2e-3
_PRETRAINED_SHARE = 0.15  # of the rate, so that what photographs taught is not forgotten
_WEIGHT_DECAY = 0.04
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # where it has to be emulated, it is slower


def fit(name: str, folder: Path, steps: int, until: int, start: Path | None) -> None:
    """Train one network on one core, up to step `until` of `steps`.

    It goes on from the folder's checkpoint; or else from the ONNX file in `start`; or else from random weights.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    kind, task, _ = NETWORKS[name]
    network = kind().to(memory_format=torch.channels_last)
    optimisers = optimisers_for(network)
    checkpoint, done = folder / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    if done >= until:
        return
    scenes = load_scenes(folder)
    prepare: Callable[[list[Scene]], object] = list
    if task is counter_task:
        prepare = partial(counter_task.prepare, traced=traced_halves(folder))
    held_out, material = prepare(scenes[:SHARD]), prepare(scenes[SHARD:] or scenes)
    # The gap between these two says whether scenes are short; their slope, whether steps are.
    exams = {"seen": _exam(task, material), "held_out": _exam(task, held_out)}
    if start and not done:
        examples = np.concatenate([task.batch(np.random.default_rng(seed), material)[0] for seed in range(4)])
        load_shipped(network, start / f"{name}.onnx", torch.from_numpy(examples))
    elif isinstance(network, Inspector) and not done:
        network.backbone.load_pretrained()
    peak_rate = _RATE_FURTHER if start else _RATE_AFRESH
    history: dict[str, list[float]] = defaultdict(list)
    batches = batches_of(task, material, np.random.default_rng([1, done]))
    started = time.process_time()
    for step in range(done + 1, until + 1):
        inputs, targets = map(torch.from_numpy, next(batches))
        with torch.autocast("cpu", torch.bfloat16, HAS_BFLOAT16):
            output = network(inputs.contiguous(memory_format=torch.channels_last))
        losses = task.losses(output.float(), targets)
        learn(network, optimisers, list(losses.values()), rate_at(step, steps, peak_rate))
        for key, loss in losses.items():
            history[key].append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == until:
            unfinished = checkpoint.with_suffix(".partial")
            states = [optimiser.state_dict() for optimiser in optimisers]
            torch.save({"network": network.state_dict(), "optimisers": states, "step": step}, unfinished)
            unfinished.replace(checkpoint)
            means = " ".join(f"{key}={np.mean(values):.4f}" for key, values in history.items())
            marks = " ".join(f"{key}={_loss_on(exam, network, task):.4f}" for key, exam in exams.items())
            print(f"{name} {step}/{steps} {time.process_time() - started:.0f}s {means} {marks}", flush=True)
            history.clear()


def rate_at(step: int, steps: int, peak_rate: float) -> float:
    return peak_rate * min(step / 100, 1, (steps - step + 1) / (0.7 * steps))


def learn(
    network: torch.nn.Module, optimisers: list[torch.optim.Optimizer], losses: list[torch.Tensor], rate: float
) -> None:
    network.zero_grad()
    torch.autograd.backward(losses)
    torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = rate * group.get("share", 1)
        optimiser.step()


def batches_of(task: ModuleType, material: object, rng: Generator) -> Iterator[tuple[Floats, Floats]]:
    """To make a batch costs as much as to learn from it, so each lesson comes a few times, in other company."""
    recent: deque[tuple[Floats, Floats]] = deque(maxlen=_ECHO_POOL)
    while True:
        recent.append(task.batch(rng, material))
        for _ in range(1 + _ECHOES * len(recent) // _ECHO_POOL):
            picks = list(enumerate(rng.integers(len(recent), size=task.BATCH).tolist()))
            inputs, targets = (np.stack([recent[batch][part][row] for row, batch in picks]) for part in (0, 1))
            if hasattr(task, "mirrored") and rng.random() < 0.6:
                inputs, targets = task.mirrored(inputs, targets)
            yield inputs[:, [*rng.permutation(3), *range(3, inputs.shape[1])]], np.ascontiguousarray(targets)


def _exam(task: ModuleType, material: object) -> list[tuple[Floats, Floats]]:
    return [task.batch(np.random.default_rng([0, seed]), material) for seed in range(_EXAM_BATCHES)]


@torch.no_grad()
def _loss_on(exam: list[tuple[Floats, Floats]], network: torch.nn.Module, task: ModuleType) -> float:
    network.eval()
    losses = [task.losses(network(torch.from_numpy(inputs)), torch.from_numpy(targets)) for inputs, targets in exam]
    network.train()
    return float(np.mean([sum(each.values()) for each in losses]))


def optimisers_for(network: torch.nn.Module) -> list[torch.optim.Optimizer]:
    """Muon for the hidden layers, whose convolutions have no bias; Adam for the heads, the norms and a backbone."""
    pretrained = [weight for part in network.children() if isinstance(part, Backbone) for weight in part.parameters()]
    hidden = (layer for layer in network.modules() if isinstance(layer, torch.nn.Conv2d) and layer.bias is None)
    kernels = [layer.weight for layer in hidden if layer.weight not in set(pretrained)]
    others = [weight for weight in network.parameters() if weight not in {*kernels, *pretrained}]
    groups = [{"params": others}, {"params": pretrained, "share": _PRETRAINED_SHARE}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True)
    return [Muon(kernels, _WEIGHT_DECAY, torch.bfloat16 if HAS_BFLOAT16 else torch.float32), adam]


def multiply_adds_per_pixel(name: str) -> int:
    kind, _, (planes, height, width) = NETWORKS[name]
    with FlopCounterMode(display=False) as counter:
        kind().eval()(torch.zeros((1, planes, height, width)))
    return round(int(counter.get_total_flops()) / 2 / height / width)


def export(name: str, folder: Path, target: Path) -> None:
    kind, _, size = NETWORKS[name]
    network = kind()
    network.load_state_dict(torch.load(folder / f"{name}.pt")["network"])
    example = torch.zeros((1, *size))
    free = {2: "height", 3: "width"} if name == "finder" else {0: "tiles"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (example,),
            target / f"{name}.onnx",
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": free, "output": {axis: f"output_{label}" for axis, label in free.items()}},
            opset_version=17,
            dynamo=False,
        )
