"""Finds the shipped networks, checks them, and runs them under onnxruntime, onnxruntime-web or cv2.dnn."""

import hashlib
import json
import os
import sys
from collections import OrderedDict
from pathlib import Path
from typing import Any, Protocol

import cv2
import numpy as np

from vision.arrays import Floats

RUNTIMES = ("onnxruntime", "opencv")


class ModelError(RuntimeError):
    """The shipped networks are missing or damaged, or their runtime is."""


class Network(Protocol):
    def __call__(self, batch: Floats) -> Floats: ...


def models_folder() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "models"
    return installed if (installed / "manifest.json").exists() else package.parent / "models"


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot read the models' manifest ({error}); install the app again") from error
    return manifest


def load_network(folder: Path, name: str, runtime: str | None, threads: int) -> Network:
    path = folder / f"{name}.onnx"
    try:
        model = path.read_bytes()
    except OSError as error:
        raise ModelError(f"cannot read {path} ({error.strerror}); install the app again") from error
    if hashlib.sha256(model).hexdigest() != read_manifest(folder)["sha256"][path.name]:
        raise ModelError(f"{path} is damaged; install the app again")
    if sys.platform == "emscripten":
        return _WebNetwork(model)
    runtime = runtime or os.environ.get("DOMINO_RUNTIME")
    if runtime and runtime not in RUNTIMES:
        raise ModelError(f"unknown runtime {runtime!r}; choose {' or '.join(RUNTIMES)}")
    if runtime != "opencv":
        try:
            return _OnnxRuntimeNetwork(model, threads)
        except ImportError as error:  # It is absent; or Windows lacks the C++ library that it needs.
            if runtime:
                raise ModelError(f"onnxruntime cannot be loaded ({error}); choose the opencv runtime") from error
    return _OpenCvNetwork(model)


class _OnnxRuntimeNetwork:
    def __init__(self, model: bytes, threads: int) -> None:
        # Its telemetry is on by default, and only this variable, set before the import, comes early enough.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.enable_mem_pattern = False  # it would keep a plan for every input size
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def __call__(self, batch: Floats) -> Floats:
        output: Floats = self._session.run(None, {"input": batch})[0]
        return output


class _WebNetwork:
    """In a browser, where the site's worker/networks.js takes arrays by their places in Python's memory."""

    def __init__(self, model: bytes) -> None:
        import worker_networks

        self._session = worker_networks.open(np.frombuffer(model, np.uint8).__array_interface__["data"][0], len(model))

    def __call__(self, batch: Floats) -> Floats:
        batch = np.ascontiguousarray(batch, np.float32)
        shape = self._session.run(batch.__array_interface__["data"][0], batch.nbytes, *batch.shape)
        output = np.empty(tuple(shape), np.float32)
        self._session.collect(output.__array_interface__["data"][0], output.nbytes)
        return output


class _OpenCvNetwork:
    """cv2.dnn plans afresh whenever the input's shape changes, so the last few shapes keep a net each."""

    _SHAPES_KEPT = 4

    def __init__(self, model: bytes) -> None:
        self._model = np.frombuffer(model, np.uint8)
        self._nets: OrderedDict[tuple[int, ...], cv2.dnn.Net] = OrderedDict()

    def __call__(self, batch: Floats) -> Floats:
        shape = batch.shape[1:]
        net = self._nets.pop(shape, None) or cv2.dnn.readNetFromONNX(self._model)
        self._nets[shape] = net
        if len(self._nets) > self._SHAPES_KEPT:
            self._nets.popitem(last=False)
        outputs = []
        for item in batch:
            net.setInput(item[None])
            outputs.append(net.forward().copy())
        return np.concatenate(outputs)
