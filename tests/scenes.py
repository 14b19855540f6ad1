"""Rendered pictures, and readings made straight from the truth."""

import math
from pathlib import Path

import cv2
import numpy as np

from vision.reading import Reading, SeenTile, points
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

ROOT = Path(__file__).resolve().parents[1]
HAND = [(6, 3), (5, 5), (1, 0), (4, 2)]
CLOSE = Pinhole(800, 600, 70, 10)
ACROSS = math.pi / 2


def turned_camera(x):
    """Held at the nearest seat, and aimed so far to the right of the table's middle."""
    away, height = math.hypot(x, 16), 28
    distance, tilt = math.hypot(away, height), math.degrees(math.atan2(away, height))
    return Pinhole(1200, 1600, 1400 / distance, tilt, math.degrees(math.atan2(x, 16)), distance, (x, 0))


def hand_picture(tiles=HAND, camera=CLOSE, seed=0, **stage):
    pieces = scatter(np.random.default_rng(seed), tiles, (0, 0), 2.6, clearance=0.2)
    assert len(pieces) == len(tiles)
    return FilmSet(camera, **stage).picture(pieces).image


def straight(*tiles, gap=0.05, y=0.0):
    """A line from left to right, doubles crosswise, centred."""
    pieces, x = [], 0.0
    for pips in tiles:
        length = 1 if pips[0] == pips[1] else 2
        pieces.append(Piece(pips, x + length / 2, y, ACROSS if length == 1 else 0))
        x += length + gap
    return [piece.moved(-x / 2, 0) for piece in pieces]


def perfect_reading(pieces, camera=None):
    camera = camera or Pinhole(1600, 1200, 50, 30, distance=35)
    tiles = []
    for piece in pieces:
        cos, sin = math.cos(piece.angle), math.sin(piece.angle)
        frame = np.array([[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]]) @ [[cos, sin, 0], [-sin, cos, 0]]
        corners = points(camera.project(frame + (piece.x, piece.y, -0.33)))
        if piece.posture != "down":
            tiles.append(SeenTile(piece.pips, corners, standing=float(piece.posture.is_on_edge)))
    return Reading((camera.width, camera.height), tuple(tiles))


def keys(tiles):
    return sorted(tuple(sorted(getattr(tile, "pips", tile))) for tile in tiles)


def save(path, image):
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())
    return path


def write_video(path, frames, rate=15):
    writer = None
    for frame in frames:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, frame.image.shape[1::-1])
        writer.write(frame.image)
    writer.release()
    return path


def astray():
    """Four hands, each at a corner of the table, and so halfway between two players."""
    corners = [(-9, 9), (-9, -9), (9, -9), (9, 9)]
    return [
        Piece((at, pips), x + 1.2 * (pips - 4.5), y, ACROSS) for at, (x, y) in enumerate(corners) for pips in (4, 5)
    ]
