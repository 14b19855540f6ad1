"""Random scenes, as varied as the renderer can make them, for training."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image
from vision.geometry import half_size, on_tile
from vision.pips import MOST_PIPS
from vision.synthetic.laying.spreads import Spread
from vision.synthetic.painting import tabletops as tables
from vision.synthetic.painting.marks import PICTURE
from vision.synthetic.painting.noise import any_colour, hsv, log_uniform, polygon
from vision.synthetic.painting.photographs import Photographs
from vision.synthetic.painting.style import Style, random_numerals, random_style
from vision.synthetic.rendering import clutter
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import draw_hub, draw_rack
from vision.synthetic.rendering.lighting import with_glare, with_shadow
from vision.synthetic.rendering.optics import photograph
from vision.synthetic.rendering.pieces import Pips, frame, full_set
from vision.synthetic.rendering.render import Lamp, Render, paint_table, render
from vision.synthetic.tins import draw_tin

SIDE = 416


def random_scene(
    seed: int,
    fonts: Sequence[str | None] = (None,),
    photographs: Photographs | None = None,
    is_wanted: Callable[[Style], bool] = lambda _style: True,
) -> Render:
    """`fonts` are those in which numeral sets are printed. Sets are drawn until one `is_wanted`."""
    rng = np.random.default_rng(seed)
    style, stock = _random_set(rng, fonts)
    while not is_wanted(style):
        style, stock = _random_set(rng, fonts)
    is_crowded = max(map(max, stock)) > 9 and not style.numerals
    half = log_uniform(rng, 26, 66) if is_crowded or rng.random() < 0.85 else rng.uniform(16, 26)
    is_from_seat = rng.random() < 0.46
    is_wide = is_from_seat and rng.random() < 0.45  # near tiles are then two or three times the size of far ones
    tilt = rng.uniform(28, 56 if is_wide else 66) if is_from_seat else abs(rng.normal(0, 13))
    distance = SIDE / half * (log_uniform(rng, 0.6, 1) if is_wide else log_uniform(rng, 0.95, 3.2))
    camera = Pinhole(SIDE, SIDE, half, tilt, rng.uniform(0, 360), distance, (rng.normal(), rng.normal()))
    lamp = Lamp(
        rng.uniform(0, math.tau),
        log_uniform(rng, 0.1, 2.2),
        rng.uniform(0.05, 0.7),
        log_uniform(rng, 0.02, 0.35),
        rng.uniform(0.35, 1.05),
    )
    spread = Spread(rng, style, camera, stock)
    if rng.random() < 0.96:
        spread.fill(is_from_seat)
    table, printed = _surroundings(rng, spread, photographs)
    picture = replace(render(rng, table, spread.pieces, style, camera, lamp), printed=list(printed))
    _get_in_the_way(rng, picture, spread, photographs)
    image = photograph(rng, picture.image, half * math.cos(math.radians(tilt)) ** 0.5 * (0.7 if is_wide else 1))
    return _under_a_lamp(rng, replace(picture, image=image), half)


def _random_set(rng: Generator, fonts: Sequence[str | None]) -> tuple[Style, list[Pips]]:
    style, kind = random_style(rng), rng.random()
    if style.has_painted_bar and rng.random() < 0.6:
        style = replace(style, fillet=rng.uniform(0.02, 0.09), gloss=rng.uniform(0, 1), bevel=rng.uniform(0.85, 1.15))
        style = replace(style, thickness=rng.uniform(0.25, 0.55))
    is_colourful = len(set(style.pips)) > 1
    highest = 6
    if style.has_painted_bar and kind < 0.22:
        style, highest = replace(style, numerals=random_numerals(rng, fonts)), int(rng.choice([9, 12, 15, 15]))
    elif style.has_painted_bar and kind < 0.27:
        style = replace(style, by_hand=rng.uniform(0.01, 0.04), pip_shine=0.0)
    elif rng.random() < (0.7 if is_colourful else 0.3) and not style.dimples:
        highest = int(rng.choice([9, 12, 12, 15, 15]))
        style = replace(style, invents_layouts=highest > 9 and rng.random() < 0.6)
    tiles = [*full_set(highest), (0, 0), (0, 0), (0, 0), (1, 0)]  # these are the most easily confused with a back
    tiles += [tile for tile in tiles if tile[0] > 12]
    if not style.shows_its_double_blank:
        tiles = [tile for tile in tiles if tile != (0, 0)]
    if style.has_painted_bar and rng.random() < 0.07:
        foreign = [PICTURE] * 6 + list(range(MOST_PIPS + 1, PICTURE)) * (highest == MOST_PIPS)
        tiles = [(rng.choice(foreign), rng.choice([*foreign, low, low, low])) for _, low in tiles] + tiles[::3]
    shuffled = (tiles[index] for index in rng.permutation(len(tiles) * 4) % len(tiles))
    return style, [(int(high), int(low)) if rng.random() < 0.5 else (int(low), int(high)) for high, low in shuffled]


def _surroundings(rng: Generator, spread: Spread, photographs: Photographs | None) -> tuple[Image, Floats]:
    """The table without its tiles, and the outlines of any that are only printed."""
    camera, printed = spread.camera, np.zeros((0, 4, 2))
    span = SIDE / camera.half * log_uniform(rng, 0.8, 2)
    top = photographs.table(rng) if photographs and rng.random() < 0.22 else tables.random_table(rng)
    table = paint_table(top, camera, span, rng.choice([0, rng.uniform(0, math.tau)]))
    for _ in range(rng.choice([0, 1, 2], p=[0.65, 0.25, 0.1])):
        _end_the_table(rng, table, photographs)
    if rng.random() < 0.06:
        clutter.draw_track(rng, table, rng.random(2) * SIDE, camera.half)
    if rng.random() < 0.2:
        places = [camera.table_point(*rng.uniform(0.1, 0.9, 2) * SIDE) for _ in range(6)]
        freest = max(places, key=lambda at: min((math.dist(at, one.centre) for one in spread.pieces), default=0))
        printed = draw_tin(rng, table, camera, spread.style, freest)
    if photographs and rng.random() < 0.4:
        for place in rng.random((rng.integers(1, 6), 2)) * SIDE:
            photographs.draw_thing(rng, table, place, camera.half * log_uniform(rng, 1, 6))
    for _ in range(rng.integers(1, 7) if rng.random() < 0.35 else 0):
        clutter.draw_trinket(rng, table, rng.random(2) * SIDE, camera.half)
    for hand in spread.racks:
        wood = hsv(rng.uniform(0.04, 0.12), rng.uniform(0.3, 0.8), rng.uniform(0.3, 0.9))
        draw_rack(table, camera, hand, wood if rng.random() < 0.7 else any_colour(rng))
    if spread.engine:
        draw_hub(table, camera, spread.engine, any_colour(rng))
    return table, printed


def _end_the_table(rng: Generator, table: Image, photographs: Photographs | None) -> None:
    """Beyond a line, often near the picture's own edge, comes the room or the floor; sometimes a rim lies between."""
    angle = rng.uniform(0, math.tau) if rng.random() < 0.5 else int(rng.integers(4)) * math.pi / 2 + rng.normal(0, 0.1)
    axes, edge = frame(angle), rng.uniform(0.25, 0.5)
    for start in (edge, edge + rng.uniform(0.005, 0.08))[: rng.integers(1, 3)]:
        beyond = np.zeros((SIDE, SIDE), np.uint8)
        polygon(beyond, SIDE * (0.5 + np.array([[start, -1], [2, -1], [2, 1], [start, 1]]) @ axes), (255, 0, 0))
        room = photographs.table if photographs else tables.room
        floor = room(rng) if rng.random() < 0.6 else tables.random_table(rng)
        np.copyto(table, floor[:SIDE, :SIDE], where=beyond[..., None] > 127)


def _somewhere_on_a_face(rng: Generator, picture: Render) -> Floats:
    if not picture.faces:
        return rng.random(2) * SIDE
    return on_tile(picture.faces[rng.integers(len(picture.faces))].corners, rng.uniform(-1, 1, 2) * (0.9, 0.4))


def _get_in_the_way(rng: Generator, picture: Render, spread: Spread, photographs: Photographs | None) -> None:
    half = spread.camera.half
    for face in (face for face in picture.faces if face.piece is spread.held):
        width, side = float(half_size(face.corners)) * rng.uniform(0.55, 0.8), rng.choice([-1, 1])
        grips = [(side * rng.uniform(0, 0.9), edge * rng.uniform(0.72, 0.9)) for edge in (-1, 1)]
        tips, knuckles = on_tile(face.corners, np.array([grips, [(side * 2.6, -1.3), (side * 2.6, 1.3)]]))
        palm, elbow = on_tile(face.corners, np.array([(side * 3.2, 0), (side * 5.0, 0)]))
        limbs = [
            (palm, elbow, 4 * width),
            *((tip, knuckle, width) for tip, knuckle in zip(tips, knuckles, strict=True)),
        ]
        clutter.draw_limbs(picture.image, picture.owners, limbs, clutter.skin(rng))
    if rng.random() < 0.13:
        tip = rng.uniform(0.1, 0.9, 2) * SIDE
        away = math.atan2(tip[1] - SIDE / 2, tip[0] - SIDE / 2) + rng.normal(0, 0.6)
        clutter.draw_arm(picture.image, picture.owners, tip, away, half, clutter.skin(rng))
    if rng.random() < 0.1:
        before = picture.image.copy()
        draw = (clutter.draw_coin, clutter.draw_marker, clutter.draw_trinket)[rng.integers(3)]
        draw(rng, picture.image, _somewhere_on_a_face(rng, picture), half)
        picture.owners[(before != picture.image).any(2)] = 0
    if photographs and rng.random() < 0.08:
        at, size = _somewhere_on_a_face(rng, picture), half * log_uniform(rng, 1, 3.5)
        picture.owners[photographs.draw_thing(rng, picture.image, at, size) > 0.5] = 0


def _under_a_lamp(rng: Generator, picture: Render, half: float) -> Render:
    kind, image, wiped = rng.random(), picture.image, None
    if kind < 0.14:
        place = _somewhere_on_a_face(rng, picture) if rng.random() < 0.8 else rng.random(2) * SIDE
        image, wiped = with_glare(rng, image, place, half * log_uniform(rng, 0.2, 1.3))
    elif kind < 0.24:
        darkest = log_uniform(rng, 0.04, 0.65)
        image, wiped = with_shadow(rng, image, _somewhere_on_a_face(rng, picture), half * rng.uniform(0.3, 2), darkest)
    return replace(picture, image=image, wiped=wiped)
