"""python -m models.training.amend: teach the shipped counter to count layouts that it has not met, and no more.

More training on renders lowers the loss on renders, and loses real photos. So only crowded and irregular halves are
learned from the truth. On all others the counter is held to the answers that it gave before.
"""

import argparse
import copy
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from models.training import counter_task
from models.training.counter_task import Half
from models.training.fit import HAS_BFLOAT16, batches_of, learn, optimisers_for, rate_at
from models.training.networks import Counter
from models.training.scenes import SHARD, any_set, load_scenes, render_shard
from models.training.shipped import load_shipped
from models.training.shipping import next_generation, write_models
from models.training.traced import traced_halves
from vision.detection.networks.runtime import models_folder
from vision.synthetic.painting.style import Style

_RATE = 1.2e-3
_FIRMNESS = 6  # what a change of the old answers costs, against the loss on the crowded halves
_REPORT_EVERY = 500


def _invents_layouts(style: Style) -> bool:
    return style.invents_layouts


def _is_painted_by_hand(style: Style) -> bool:
    return style.by_hand > 0


def _is_crowded(half: Half) -> bool:
    return half.value > 9 and half.may_mirror


def _halves(work: Path, scenes: int) -> tuple[list[list[Half]], list[list[Half]]]:
    """By kind: those that are learned, and those on which nothing is to change."""
    shards = max(1, scenes // SHARD // 3)
    for number, (folder, is_wanted) in enumerate(
        (("made", any_set), ("made", _invents_layouts), ("painted", _is_painted_by_hand))
    ):
        (work / folder).mkdir(parents=True, exist_ok=True)
        for index in range(number * shards, (number + 1) * shards):
            render_shard(work / folder, next_generation(), index, is_wanted)
    made = counter_task.prepare(load_scenes(work / "made"), traced_halves(work))
    painted = counter_task.prepare(load_scenes(work / "painted"), [])
    crowded = [[half for half in kind if _is_crowded(half)] for kind in made]
    # So that pips which are merely out of place are not taken for a crowd.
    irregular = [[half for half in kind if 1 < half.value <= 9] for kind in painted]
    kept = [[half for half in kind if not _is_crowded(half)] for kind in made]
    return [one + other for one, other in zip(crowded, irregular, strict=True)], kept


def amend(work: Path, scenes: int, steps: int) -> None:
    """Leaves the counter's weights in `work`, where each report also saves them."""
    rng = np.random.default_rng(1)
    new, old = (batches_of(counter_task, halves, rng) for halves in _halves(work, scenes))
    network = Counter().to(memory_format=torch.channels_last)
    examples = np.concatenate([next(old)[0] for _ in range(4)])
    load_shipped(network, models_folder() / "counter.onnx", torch.from_numpy(examples))
    network.eval()  # the norms keep their statistics, so that the first step starts from the shipped answers
    shipped, optimisers = copy.deepcopy(network).requires_grad_(False), optimisers_for(network)
    history = []
    for step in range(1, steps + 1):
        crowded, values = map(torch.from_numpy, next(new))
        ordinary = torch.from_numpy(next(old)[0])
        with torch.autocast("cpu", torch.bfloat16, HAS_BFLOAT16):
            output = network(torch.cat([crowded, ordinary]).contiguous(memory_format=torch.channels_last)).float()
            before = shipped(ordinary).float().log_softmax(1)
        loss = functional.cross_entropy(output[: len(crowded)], values)
        drift = functional.kl_div(output[len(crowded) :].log_softmax(1), before, reduction="batchmean", log_target=True)
        learn(network, optimisers, [loss + _FIRMNESS * drift], rate_at(step, steps, _RATE))
        history.append((loss.item(), drift.item()))
        if step % _REPORT_EVERY == 0 or step == steps:
            torch.save({"network": network.state_dict()}, work / "counter.pt")
            print(step, "loss and drift:", np.mean(history, axis=0).round(4), flush=True)
            history.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/amending"), help="scenes and weights")
    parser.add_argument("--out", type=Path, default=Path("build/models"), help="where the ONNX files go")
    parser.add_argument("--scenes", type=int, default=6000)
    parser.add_argument("--steps", type=int, default=14_000)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    amend(args.work, args.scenes, args.steps)
    write_models(args.work, args.out, ["counter"])


if __name__ == "__main__":
    main()
