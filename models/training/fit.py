"""The training loop, with checkpoints, and the export to ONNX."""

import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

import cv2
import numpy as np
import torch

from models.training import finder_task, posture_task, reader_task
from models.training.networks import Finder, Posture, Reader
from models.training.scenes import load_scenes
from vision.detection.tensors import CROP_HEIGHT, CROP_WIDTH, SURROUNDINGS_SIDE

# Each network, its task, and the height and width of an example input.
NETWORKS: dict[str, tuple[Callable[[], torch.nn.Module], ModuleType, tuple[int, int]]] = {
    "finder": (Finder, finder_task, (64, 64)),
    "reader": (Reader, reader_task, (CROP_HEIGHT, CROP_WIDTH)),
    "posture": (Posture, posture_task, (SURROUNDINGS_SIDE, SURROUNDINGS_SIDE)),
}
_CHECKPOINT_EVERY = 500
_PEAK_RATE = 4e-3
_FINISHING_RATE = 0.2
_FINISHING_COVER = {"finder": 0.5, "reader": 0.25}


def fit(name: str, folder: Path, steps: int, until: int) -> None:
    """Train one network on one core, from the folder's checkpoint up to step `until` of `steps`.

    Steps beyond `steps` are a finishing course, at a lower rate and with covered tiles.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    kind, task, _ = NETWORKS[name]
    network = kind().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.04, fused=True)
    checkpoint, done = folder / f"{name}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    scenes = load_scenes(folder)
    history: dict[str, list[float]] = defaultdict(list)
    started = time.monotonic()
    for step in range(done + 1, until + 1):
        rng = np.random.default_rng(step)
        if step <= steps:
            rate, batch = min(step / 200, 1, (steps - step + 1) / (0.7 * steps)), task.batch(rng, scenes)
        else:
            rate = _FINISHING_RATE * min((step - steps) / 100, (until - step + 1) / (until - steps))
            batch = task.batch(rng, scenes, _FINISHING_COVER[name])
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * rate
        inputs, targets = map(torch.from_numpy, batch)
        losses = task.losses(network(inputs.contiguous(memory_format=torch.channels_last)), targets)
        optimiser.zero_grad()
        torch.autograd.backward(list(losses.values()))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        optimiser.step()
        for key, loss in losses.items():
            history[key].append(loss.item())
        if step % _CHECKPOINT_EVERY == 0 or step == until:
            partial = checkpoint.with_suffix(".partial")
            torch.save({"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step}, partial)
            partial.replace(checkpoint)
            means = " ".join(f"{key}={np.mean(values):.4f}" for key, values in history.items())
            print(f"{name} {step}/{steps} {time.monotonic() - started:.0f}s {means}", flush=True)
            history.clear()


def export(name: str, folder: Path, target: Path) -> None:
    kind, _, size = NETWORKS[name]
    network = kind()
    network.load_state_dict(torch.load(folder / f"{name}.pt")["network"])
    example = torch.zeros((1, 3, *size))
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
