"""Compares one frame with another, whatever the camera and the lamp did in between."""
