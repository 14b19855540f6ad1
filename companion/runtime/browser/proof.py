"""One known output of a network. A browser whose WebAssembly miscalculates gives wrong counts, and no error."""

import json

import numpy as np

from vision.arrays import Floats
from vision.detection.networks.runtime import ModelError, load_network, models_folder

KNOWN_OUTPUT = "known-output.json"  # among the models; the build writes it
_SHAPE = (1, 3, 64, 64)
_TOLERANCE = 0.02


def output_here() -> Floats:
    """What the finder makes of a fixed pattern, on this machine."""
    pattern = np.arange(np.prod(_SHAPE)) * 37 % 256 / 255
    finder = load_network(models_folder(), "finder", runtime=None, threads=1)
    return finder(pattern.astype(np.float32).reshape(_SHAPE)).ravel()


def check_the_arithmetic() -> None:
    """Raises ModelError unless the output here is the one that the build found."""
    known = json.loads((models_folder() / KNOWN_OUTPUT).read_bytes())
    if not np.allclose(output_here(), known, rtol=_TOLERANCE, atol=_TOLERANCE):
        raise ModelError("this browser miscalculates the networks")
