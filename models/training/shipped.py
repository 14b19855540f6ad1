"""Turns a shipped ONNX file back into a network that can be trained further."""

from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_KERNEL_SIZE = 0.17  # the root mean square that training leaves; it sets how much one step changes


@torch.no_grad()
def load_shipped(network: nn.Module, path: Path, examples: Tensor) -> None:
    """The export folded each batch norm into its convolution. They are parted again, with the examples' statistics."""
    graph = onnx.load(path).graph
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.BatchNorm2d)]
    places = [place for place, layer in enumerate(layers) if isinstance(layer, nn.Conv2d)]
    hooks = []
    for place, (kernel, bias) in zip(places, folded, strict=True):
        conv = layers[place]
        if conv.bias is not None:
            conv.weight.copy_(kernel)
            conv.bias.copy_(bias)
        else:
            gain = kernel.square().mean((1, 2, 3)).sqrt().clamp(min=1e-12) / _KERNEL_SIZE
            conv.weight.copy_(kernel / gain[:, None, None, None])
            hooks.append(layers[place + 1].register_forward_pre_hook(partial(_calibrate, gain, bias)))
    network.eval()(examples)
    network.train()
    for hook in hooks:
        hook.remove()


def _calibrate(gain: Tensor, bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor, ...]) -> None:
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.copy_(gain * (variance + norm.eps).sqrt())
    norm.bias.copy_(gain * mean + bias)
