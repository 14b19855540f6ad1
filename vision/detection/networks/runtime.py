"""Finds the shipped networks, checks them, and runs them under onnxruntime or cv2.dnn, or in a browser."""

import hashlib
import json
import os
import sys
from collections import OrderedDict
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, cast

import cv2
import numpy as np

from vision.arrays import Floats

RUNTIMES = ("onnxruntime", "opencv")


class ModelError(RuntimeError):
    """The shipped networks are missing or damaged, or their runtime is."""


class Network(Protocol):
    """Gives one output for each input of a batch, whichever runtime it runs under."""

    def __call__(self, batch: Floats) -> Floats: ...


def models_folder() -> Path:
    """Where the shipped networks are: inside the package when installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    installed = package / "models"
    return installed if (installed / "manifest.json").exists() else package.parent / "models"


def read_manifest(folder: Path) -> dict[str, Any]:
    """The checksums and thresholds that come with the networks."""
    try:
        manifest: dict[str, Any] = json.loads((folder / "manifest.json").read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot read the models' manifest ({error}); install the app again") from error
    return manifest


def load_network(folder: Path, name: str, runtime: str | None, threads: int) -> Network:
    """A shipped network, under the `runtime` that is named, else that of DOMINO_RUNTIME, else the platform's own.

    A browser has only its own. A runtime that will not load is an error, and no other takes its place.
    """
    if sys.platform == "emscripten":
        return _WebNetwork(name)
    model = _checked_model(folder, f"{name}.onnx")
    runtime = runtime or os.environ.get("DOMINO_RUNTIME") or platform_runtime()
    if runtime == "onnxruntime":
        return _OnnxRuntimeNetwork(model, threads)
    if runtime == "opencv":
        return _OpenCvNetwork(model)
    raise ModelError(f"unknown runtime {runtime!r}; choose {' or '.join(RUNTIMES)}")


def platform_runtime(system: str = sys.platform, python: tuple[int, int] = sys.version_info[:2]) -> str:
    """The runtime that is installed with the app. It must agree with the marker on onnxruntime in pyproject.toml."""
    is_android = "ANDROID_PRIVATE" in os.environ  # before Python 3.13, its sys.platform is "linux"
    has_no_wheel = system == "darwin" and python >= (3, 14)
    if is_android or has_no_wheel:
        return "opencv"
    return "onnxruntime"


def _checked_model(folder: Path, file_name: str) -> bytes:
    """The bytes of a model's file, if they have the checksum that the manifest gives."""
    path = folder / file_name
    try:
        model = path.read_bytes()
    except OSError as error:
        raise ModelError(f"cannot read {path} ({error.strerror}); install the app again") from error
    if hashlib.sha256(model).hexdigest() != read_manifest(folder)["sha256"][file_name]:
        raise ModelError(f"{path} is damaged; install the app again")
    return model


def _load_onnxruntime() -> ModuleType:
    """Imports onnxruntime, which only some platforms have, with its telemetry off."""
    # Its telemetry is on by default, and only this variable, set before the import, comes early enough.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except (ImportError, OSError) as error:
        way_out = "install the app again"
        if sys.platform == "win32":  # where it needs a library that Windows does not come with
            way_out = "install Microsoft's Visual C++ Redistributable"
        raise ModelError(
            f"onnxruntime cannot be loaded ({error}); {way_out}, or set DOMINO_RUNTIME=opencv to do without it"
        ) from error
    onnxruntime.disable_telemetry_events()
    return cast(ModuleType, onnxruntime)


class _OnnxRuntimeNetwork:
    def __init__(self, model: bytes, threads: int) -> None:
        onnxruntime = _load_onnxruntime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3  # errors only
        options.enable_mem_pattern = False  # it would keep a plan for every input size
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def __call__(self, batch: Floats) -> Floats:
        output: Floats = self._session.run(None, {"input": batch})[0]
        return output


class _WebNetwork:
    """A network in a browser. The site's worker/networks.js takes arrays by their addresses in Python's memory."""

    def __init__(self, name: str) -> None:
        import worker_networks  # exists only in the site's worker

        self._name, self._worker = name, worker_networks

    def __call__(self, batch: Floats) -> Floats:
        batch = np.ascontiguousarray(batch, np.float32)
        shape = self._worker.run(self._name, _address_of(batch), *batch.shape)
        output = np.empty(tuple(shape), np.float32)
        self._worker.collect(_address_of(output))
        return output


def _address_of(array: Floats) -> int:
    address, _is_read_only = array.__array_interface__["data"]
    return int(address)


class _OpenCvNetwork:
    """A network under cv2.dnn, which plans afresh when the input's shape changes. So the last few shapes keep a net."""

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
