"""Random scenes, as varied as the renderer can make them, for training."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Image
from vision.synthetic import clutter, tables
from vision.synthetic.arrangements import block, scatter, standing_row
from vision.synthetic.camera import Camera
from vision.synthetic.lines import Habits, random_line
from vision.synthetic.noise import log_uniform, polygon
from vision.synthetic.optics import photograph
from vision.synthetic.pieces import Piece, Pips, full_set, heading
from vision.synthetic.render import Lamp, Picture, paint_table, render
from vision.synthetic.style import Style, random_style

SIDE = 416


def random_scene(seed: int) -> Picture:
    rng = np.random.default_rng(seed)
    style = random_style(rng)
    half = log_uniform(rng, 24, 60)
    is_from_seat = rng.random() < 0.36
    tilt = rng.uniform(28, 63) if is_from_seat else abs(rng.normal(0, 13))
    distance = SIDE / half * log_uniform(rng, 1.1, 3.2)
    camera = Camera(SIDE, SIDE, half, tilt, rng.uniform(0, 360), distance, (rng.normal(), rng.normal()))
    lamp = Lamp(
        rng.uniform(0, math.tau),
        log_uniform(rng, 0.1, 2.2),
        rng.uniform(0.05, 0.7),
        log_uniform(rng, 0.02, 0.35),
        rng.uniform(0.35, 0.95),
    )
    pieces = _arrange(rng, style, camera, is_from_seat) if rng.random() < 0.96 else []
    picture = render(rng, _surroundings(rng, camera), pieces, style, camera, lamp)
    if rng.random() < 0.13:
        tip = rng.uniform(0.1, 0.9, 2) * SIDE
        away = math.atan2(tip[1] - SIDE / 2, tip[0] - SIDE / 2) + rng.normal(0, 0.6)
        clutter.draw_arm(picture.image, picture.owners, tip, away, half, clutter.skin(rng))
    if rng.random() < 0.05:
        before = picture.image.copy()
        clutter.draw_trinket(rng, picture.image, rng.uniform(0.25, 0.75, 2) * SIDE, half)
        picture.owners[(before != picture.image).any(2)] = 0
    return replace(picture, image=photograph(rng, picture.image, half * math.cos(math.radians(tilt)) ** 0.5))


def _surroundings(rng: Generator, camera: Camera) -> Image:
    span = SIDE / camera.half * log_uniform(rng, 0.8, 2)
    table = paint_table(tables.random_table(rng), camera, span, rng.choice([0, rng.uniform(0, math.tau)]))
    if rng.random() < 0.22:
        beyond = np.zeros((SIDE, SIDE), np.uint8)
        angle = rng.uniform(0, math.tau)
        axes = np.array([heading(angle), heading(angle + math.pi / 2)])
        edge = rng.uniform(0.25, 0.5)
        polygon(beyond, SIDE * (0.5 + np.array([[edge, -1], [2, -1], [2, 1], [edge, 1]]) @ axes), (255, 0, 0))
        floor = tables.room(rng) if rng.random() < 0.5 else tables.random_table(rng)
        np.copyto(table, floor[:SIDE, :SIDE], where=beyond[..., None] > 127)
    for _ in range(rng.integers(1, 7) if rng.random() < 0.3 else 0):
        clutter.draw_trinket(rng, table, rng.random(2) * SIDE, camera.half)
    return table


def _stock(rng: Generator, style: Style) -> list[Pips]:
    has_many_pips = rng.random() < (0.6 if len(set(style.pips)) > 1 else 0.2) and not style.dimples
    tiles = full_set(int(rng.choice([9, 12, 12, 12])) if has_many_pips else 6)
    tiles += [(0, 0), (1, 0)]  # the tiles most easily confused with a back
    if not style.has_painted_bar and not style.dimples:
        tiles = [tile for tile in tiles if tile != (0, 0)]
    return [tiles[index][:: rng.choice([-1, 1])] for index in rng.permutation(len(tiles) * 3) % len(tiles)]


def _arrange(rng: Generator, style: Style, camera: Camera, is_from_seat: bool) -> list[Piece]:
    stock = _stock(rng, style)
    reach = SIDE / camera.half / 2

    def take(low: int, high: int) -> list[Pips]:
        return [stock.pop() for _ in range(rng.integers(low, high + 1))]

    def add(group: list[Piece], clearance: float = 0.0) -> None:
        pieces.extend([piece for piece in group if piece.is_clear_of(pieces, clearance, style.length)])

    pieces: list[Piece] = []
    kind = rng.random()
    if kind < (0.5 if style.has_painted_bar else 0.8):
        is_tidy = rng.random() < (0.5 if style.has_painted_bar else 0.85)
        habits = Habits(
            gap=0.03 if is_tidy else 0.25,
            wobble=0.7 if is_tidy else 4,
            bends=0 if is_tidy else 0.1,
            turns=rng.uniform(0.05, 0.5),
            crosswise=rng.choice([0.2, 1]),
            clearance=0,
            reach=(reach + 1, reach + 1),
            length=style.length,
        )
        add(random_line(rng, stock, int(rng.integers(3, 17)), habits).pieces, -0.02)
        if rng.random() < 0.4 and style.has_painted_bar:
            arms = block(rng, take(3, 7), (0, 0), math.pi / 2, 1, 0.02, style.length)
            add([piece.moved(0, 0.5 * (len(arms) % 2)) for piece in arms], -0.06)
    elif kind < 0.75:
        gap = 0.005 if rng.random() < 0.6 else log_uniform(rng, 0.03, 0.8)
        pieces += block(rng, take(2, 18), (0, 0), 0, int(rng.integers(2, 9)), gap, style.length)
    else:
        add(scatter(rng, take(1, 16), (0, 0), reach * rng.uniform(0.5, 1.1), clearance=0.02))
    if rng.random() < (0.7 if is_from_seat else 0.08):
        for seat in [0, *rng.integers(4, size=rng.integers(3))]:
            facing = math.radians(camera.yaw) + seat * math.pi / 2 + rng.normal(0, 0.25)
            x, y = camera.target + heading(facing + math.pi / 2) * reach * rng.uniform(0.1, 0.9)
            add(standing_row(rng, take(2, 6), (x, y), facing, log_uniform(rng, 0.02, 0.6)), 0.4)
    if rng.random() < 0.4:
        add(scatter(rng, take(1, 5), (0, 0), reach * 1.2, pieces))
    if rng.random() < 0.35:
        add(scatter(rng, take(1, 8), (0, 0), reach * 1.1, pieces, "down"))
    elif rng.random() < 0.12:
        x, y = rng.normal(0, reach / 2, 2)
        add([replace(piece, posture="down") for piece in block(rng, take(2, 8), (x, y), rng.random(), 4, 0.02)])
    if pieces and pieces[0].posture == "up" and rng.random() < 0.06:
        x, y = pieces[0].centre + rng.normal(0, 0.6, 2)
        pieces.append(Piece(stock.pop(), x, y, rng.uniform(0, math.tau), lift=style.thickness))
    return pieces
