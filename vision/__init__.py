"""Pixels to tiles. Knows no rules and no screens. The names below are the public ones.

Each is imported when it is first used, so that a score can be kept before NumPy and OpenCV have loaded.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from vision import environment  # noqa: F401 - before anything imports OpenCV

__all__ = ["Detector", "Doubt", "ModelError", "PhotoError", "Reading", "SeenTile", "read_photo"]

if TYPE_CHECKING:
    from vision.capture.photo import PhotoError
    from vision.detection.detector import Detector, read_photo
    from vision.detection.networks.runtime import ModelError
    from vision.reading import Doubt, Reading, SeenTile
else:
    _HOMES = {
        "Detector": "detection.detector",
        "Doubt": "reading",
        "ModelError": "detection.networks.runtime",
        "PhotoError": "capture.photo",
        "Reading": "reading",
        "SeenTile": "reading",
        "read_photo": "detection.detector",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'vision' has no attribute {name!r}")
        return getattr(import_module(f"vision.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
