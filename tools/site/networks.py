"""The networks as worker/networks.js runs them: a list of layers for each, and one file with all their weights.

ONNX has a picture's channels first, and TensorFlow.js has them last. So each network turns its input and its output.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from tools.site.packages import BuildError
from vision.arrays import Floats

_CHANNELS_LAST, _CHANNELS_FIRST = [0, 2, 3, 1], [0, 3, 1, 2]
_FILTER_AXES = (2, 3, 1, 0)  # rows x columns x channels in x channels out
_PLAIN = {"Add": "add", "Sub": "sub", "Div": "div", "MatMul": "matMul", "Relu": "relu", "Tanh": "tanh"}
_DOUBLING = [1, 1, 2, 2]


@dataclass
class Layer:
    op: str  # one of LAYERS in worker/networks.js, or a function of TensorFlow.js
    inputs: list[str]
    output: str
    options: dict[str, Any] = field(default_factory=dict)
    frees: list[str] = field(default_factory=list)  # the values that no later layer needs


def files(models: list[Path]) -> dict[str, bytes]:
    listing, packed = {}, []
    for path in models:
        layers, weights = _converted(onnx.load(path).graph)
        listing[path.stem] = {
            "layers": list(map(asdict, layers)),
            "weights": [_described(name, weight) for name, weight in weights.items()],
            "bytes": sum(weight.nbytes for weight in weights.values()),
        }
        packed += [weight.tobytes() for weight in weights.values()]
    return {"networks.json": json.dumps(listing).encode(), "networks.weights": b"".join(packed)}


def _described(name: str, weight: Floats) -> dict[str, Any]:
    """As `tf.io.decodeWeights` takes it."""
    described: dict[str, Any] = {"name": name, "shape": weight.shape, "dtype": "float32"}
    if weight.dtype == np.float16:
        described["quantization"] = {"dtype": "float16"}
    return described


def _converted(graph: onnx.GraphProto) -> tuple[list[Layer], dict[str, Floats]]:
    """The filters, which are nearly all of the weights, travel in 16 bits. The sums are still made in 32."""
    weights = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "Conv":
            filters = node.input[1]
            weights[filters] = weights[filters].transpose(_FILTER_AXES).astype(np.float16)
    layers = _with_activations_fused(list(_layers(graph)))
    last_readers = {name: layer for layer in layers for name in layer.inputs if name not in weights}
    for name, layer in last_readers.items():
        layer.frees.append(name)
    return layers, weights


def _layers(graph: onnx.GraphProto) -> Iterator[Layer]:
    (source,), (result,) = graph.input, graph.output
    constants = {node.output[0]: _attributes(node)["value"] for node in graph.node if node.op_type == "Constant"}
    yield Layer("transpose", ["given"], source.name, {"axes": _CHANNELS_LAST})
    for node in graph.node:
        given, inputs, (output,) = _attributes(node), list(node.input), node.output
        match node.op_type, given:
            case "Constant", _:
                pass
            case "Conv", {"group": 1, "dilations": [1, 1]}:
                yield Layer("conv", inputs, output, {"strides": given["strides"], "pad": _padding(given)})
            case "MaxPool", {"ceil_mode": 0, "dilations": [1, 1]}:
                window = {"size": given["kernel_shape"], "strides": given["strides"], "pad": _padding(given)}
                yield Layer("maxPool", inputs, output, window)
            case "Resize", {"mode": b"nearest"} if numpy_helper.to_array(constants[inputs[2]]).tolist() == _DOUBLING:
                yield Layer("double", inputs[:1], output)
            case "Flatten", {"axis": 1}:
                yield Layer("flatten", inputs, output, {"axes": _CHANNELS_FIRST})
            case "Concat", {"axis": 1}:  # of flattened values
                yield Layer("concat", inputs, output)
            case "Gemm", {"alpha": 1, "beta": 1, "transB": 1}:
                yield Layer("dense", inputs, output)
            case plain, _ if plain in _PLAIN:
                yield Layer(_PLAIN[plain], inputs, output)
            case unknown, _:
                raise BuildError(f"The site cannot run {unknown} with {given}; see tools/site/networks.py.")
    is_a_picture = len(result.type.tensor_type.shape.dim) == len(_CHANNELS_FIRST)
    if is_a_picture:
        yield Layer("transpose", [result.name], "turned back", {"axes": _CHANNELS_FIRST})


def _attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {each.name: helper.get_attribute_value(each) for each in node.attribute}


def _padding(given: dict[str, Any]) -> list[list[int]]:
    top, left, bottom, right = given["pads"]
    return [[0, 0], [top, bottom], [left, right], [0, 0]]


def _with_activations_fused(layers: list[Layer]) -> list[Layer]:
    """A convolution does its own ReLU at no cost, where nothing else reads its result."""
    reads = [name for layer in layers for name in layer.inputs]
    fused: list[Layer] = []
    for layer in layers:
        follows_its_conv = layer.op == "relu" and fused[-1].op == "conv" and layer.inputs == [fused[-1].output]
        if follows_its_conv and reads.count(fused[-1].output) == 1:
            fused[-1].output = layer.output
            fused[-1].options["activation"] = "relu"
        else:
            fused.append(layer)
    return fused
