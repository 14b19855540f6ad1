"""Pixels to tiles. Knows no rules and no screens. The names below are the public ones."""

from vision import environment  # noqa: F401 - before anything imports OpenCV
from vision.capture.photos import PhotoError
from vision.detection.detector import Detector, read_photo
from vision.detection.runtime import ModelError
from vision.reading import Doubt, Reading, SeenTile

__all__ = ["Detector", "Doubt", "ModelError", "PhotoError", "Reading", "SeenTile", "read_photo"]
