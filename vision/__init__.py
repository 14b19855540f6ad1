"""Pixels to tiles. Knows no rules and no screens. The names below are the public ones."""

from vision.detector import Detector, read_photo
from vision.photos import PhotoError
from vision.reading import Doubt, Reading, SeenTile
from vision.runtime import ModelError

__all__ = ["Detector", "Doubt", "ModelError", "PhotoError", "Reading", "SeenTile", "read_photo"]
