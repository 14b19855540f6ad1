"""Random scenes, as varied as the renderer can make them, for training."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Image, Quad
from vision.geometry import half_size, on_tile
from vision.pips import MOST_PIPS
from vision.synthetic.laying.spreads import Spread
from vision.synthetic.painting import tabletops
from vision.synthetic.painting.marks import PICTURE
from vision.synthetic.painting.noise import any_colour, hsv, log_uniform, one_of, polygon
from vision.synthetic.painting.photographs import Photographs
from vision.synthetic.painting.style import Style, random_numerals, random_style
from vision.synthetic.rendering import clutter
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.furniture import draw_hub, draw_rack
from vision.synthetic.rendering.lighting import with_glare, with_shadow
from vision.synthetic.rendering.optics import photograph
from vision.synthetic.rendering.pieces import Pips, angle_of, frame, full_set
from vision.synthetic.rendering.render import Lamp, Render, paint_table, render
from vision.synthetic.tins import draw_tin

SIDE = 416  # pixels of every scene

_LIKE_A_BACK = [(0, 0), (0, 0), (0, 0), (1, 0)]  # extra copies of the tiles that are most easily confused with one
_COPIES = 4  # of the set in a scene's stock, so that it never runs out


def random_scene(
    seed: int,
    fonts: Sequence[str | None] = (None,),
    photographs: Photographs | None = None,
    is_wanted: Callable[[Style], bool] = lambda _style: True,
) -> Render:
    """A photo of some set on some table, with its truth.

    `fonts` are those in which numeral sets are printed. Sets are drawn until one `is_wanted`.
    """
    rng = np.random.default_rng(seed)
    style, stock = _random_set(rng, fonts)
    while not is_wanted(style):
        style, stock = _random_set(rng, fonts)
    has_crowded_pips = max(map(max, stock)) > 9 and not style.numerals
    half = log_uniform(rng, 26, 66) if has_crowded_pips or rng.random() < 0.85 else rng.uniform(16, 26)
    is_from_seat = rng.random() < 0.46
    is_wide = is_from_seat and rng.random() < 0.45  # near tiles are then two or three times the size of far ones
    camera = _random_camera(rng, half, is_from_seat, is_wide)
    lamp = _random_lamp(rng)
    spread = Spread(rng, style, camera, stock)
    if rng.random() < 0.96:
        spread.fill(is_from_seat)
    table, printed = _surroundings(rng, spread, photographs)
    picture = replace(render(rng, table, spread.pieces, style, camera, lamp), printed=list(printed))
    _get_in_the_way(rng, picture, spread, photographs)

    smallest_half = half * math.cos(math.radians(camera.tilt)) ** 0.5
    if is_wide:
        smallest_half *= 0.7
    image = photograph(rng, picture.image, smallest_half)
    return _under_a_lamp(rng, replace(picture, image=image), half)


def _random_camera(rng: Generator, half: float, is_from_seat: bool, is_wide: bool) -> Pinhole:
    if is_wide:
        tilt = rng.uniform(28, 56)
    elif is_from_seat:
        tilt = rng.uniform(28, 66)
    else:
        tilt = abs(rng.normal(0, 13))
    focal_length = log_uniform(rng, 0.6, 1) if is_wide else log_uniform(rng, 0.95, 3.2)  # in sides of the picture
    yaw = rng.uniform(0, 360)
    target = (rng.normal(), rng.normal())
    return Pinhole(SIDE, SIDE, half, tilt, yaw, SIDE / half * focal_length, target)


def _random_lamp(rng: Generator) -> Lamp:
    return Lamp(
        bearing=rng.uniform(0, math.tau),
        slant=log_uniform(rng, 0.1, 2.2),
        shadow=rng.uniform(0.05, 0.7),
        softness=log_uniform(rng, 0.02, 0.35),
        side_light=rng.uniform(0.35, 1.05),
    )


def _random_set(rng: Generator, fonts: Sequence[str | None]) -> tuple[Style, list[Pips]]:
    """A style, and a shuffled stock of tiles to take from."""
    style = random_style(rng)
    kind = rng.random()
    is_moulded_round = style.has_painted_bar and rng.random() < 0.6
    if is_moulded_round:
        style = replace(style, fillet=rng.uniform(0.02, 0.09), gloss=rng.uniform(0, 1), bevel=rng.uniform(0.85, 1.15))
        style = replace(style, thickness=rng.uniform(0.25, 0.55))
    is_colourful = len(set(style.pips)) > 1
    chance_of_a_large_set = 0.7 if is_colourful else 0.3
    highest = 6
    if style.has_painted_bar and kind < 0.22:
        style = replace(style, numerals=random_numerals(rng, fonts))
        highest = int(rng.choice([9, 12, 15, 15]))
    elif style.has_painted_bar and kind < 0.27:
        style = replace(style, by_hand=rng.uniform(0.01, 0.04), pip_shine=0.0)
    elif rng.random() < chance_of_a_large_set and not style.dimples:
        highest = int(rng.choice([9, 12, 12, 15, 15]))
        style = replace(style, invents_layouts=highest > 9 and rng.random() < 0.6)
    return style, _random_stock(rng, style, highest)


def _random_stock(rng: Generator, style: Style, highest: int) -> list[Pips]:
    """Several shuffled copies of a set, each tile either way round, with more of the tiles that are hard to read."""
    tiles = [*full_set(highest), *_LIKE_A_BACK]
    tiles += [(high, low) for high, low in tiles if high > 12]
    if not style.shows_its_double_blank:
        tiles = [tile for tile in tiles if tile != (0, 0)]
    if style.has_painted_bar and rng.random() < 0.07:
        tiles = _from_a_foreign_set(rng, tiles, highest) + tiles[::3]
    stock = []
    for index in rng.permutation(len(tiles) * _COPIES) % len(tiles):
        high, low = map(int, tiles[index])
        stock.append((high, low) if rng.random() < 0.5 else (low, high))
    return stock


def _from_a_foreign_set(rng: Generator, tiles: list[Pips], highest: int) -> list[Pips]:
    """These tiles, each with a half or two that no set of ours has: a picture, or too many pips."""
    foreign = [PICTURE] * 6
    if highest == MOST_PIPS:
        foreign += range(MOST_PIPS + 1, PICTURE)
    return [(rng.choice(foreign), rng.choice([*foreign, low, low, low])) for _, low in tiles]


def _surroundings(rng: Generator, spread: Spread, photographs: Photographs | None) -> tuple[Image, Floats]:
    """The table without its tiles, and the outlines of any that are only printed."""
    camera = spread.camera
    span = SIDE / camera.half * log_uniform(rng, 0.8, 2)
    top = photographs.table(rng) if photographs and rng.random() < 0.22 else tabletops.random_table(rng)
    table = paint_table(top, camera, span, angle=rng.choice([0, rng.uniform(0, math.tau)]))
    edges_in_view = rng.choice([0, 1, 2], p=[0.65, 0.25, 0.1])
    for _ in range(edges_in_view):
        _end_the_table(rng, table, photographs)
    if rng.random() < 0.06:
        clutter.draw_track(rng, table, _anywhere(rng), camera.half)
    printed = np.zeros((0, 4, 2))
    if rng.random() < 0.2:
        printed = draw_tin(rng, table, camera, spread.style, _clear_of_the_tiles(rng, spread))
    if photographs and rng.random() < 0.4:
        for place in rng.random((rng.integers(1, 6), 2)) * SIDE:
            photographs.draw_thing(rng, table, place, camera.half * log_uniform(rng, 1, 6))
    if rng.random() < 0.35:
        for _ in range(rng.integers(1, 7)):
            clutter.draw_trinket(rng, table, _anywhere(rng), camera.half)
    for hand in spread.racks:
        wood = hsv(rng.uniform(0.04, 0.12), rng.uniform(0.3, 0.8), rng.uniform(0.3, 0.9))
        draw_rack(table, camera, hand, wood if rng.random() < 0.7 else any_colour(rng))
    if spread.engine:
        draw_hub(table, camera, spread.engine, any_colour(rng))
    return table, printed


def _clear_of_the_tiles(rng: Generator, spread: Spread) -> Floats:
    """Of a few points of the table that are in view, the one that is farthest from any tile."""

    def room_at(point: Floats) -> float:
        return min((math.dist(point, piece.centre) for piece in spread.pieces), default=0)

    pixels = [rng.uniform(0.1, 0.9, 2) * SIDE for _ in range(6)]
    points: list[Floats] = [spread.camera.table_point(x, y) for x, y in pixels]
    return max(points, key=room_at)


def _end_the_table(rng: Generator, table: Image, photographs: Photographs | None) -> None:
    """Beyond a line, often near the picture's own edge, comes the room or the floor; sometimes a rim lies between."""
    is_askew = rng.random() < 0.5
    angle = rng.uniform(0, math.tau) if is_askew else int(rng.integers(4)) * math.pi / 2 + rng.normal(0, 0.1)
    edge = rng.uniform(0.25, 0.5)  # from the picture's middle, in its sides
    past_the_rim = edge + rng.uniform(0.005, 0.08)
    paint_room = photographs.table if photographs else tabletops.room
    for start in one_of(rng, [[edge], [edge, past_the_rim]]):
        outline = np.array([[start, -1], [2, -1], [2, 1], [start, 1]]) @ frame(angle)
        beyond = np.zeros((SIDE, SIDE), np.uint8)
        polygon(beyond, SIDE * (0.5 + outline), (255, 0, 0))
        backdrop = paint_room(rng) if rng.random() < 0.6 else tabletops.random_table(rng)
        np.copyto(table, backdrop[:SIDE, :SIDE], where=beyond[..., None] > 127)


def _anywhere(rng: Generator) -> Floats:
    return rng.random(2) * SIDE


def _somewhere_on_a_face(rng: Generator, picture: Render) -> Floats:
    if not picture.faces:
        return _anywhere(rng)
    face = one_of(rng, picture.faces)
    return on_tile(face.corners, rng.uniform(-1, 1, 2) * (0.9, 0.4))


def _get_in_the_way(rng: Generator, picture: Render, spread: Spread, photographs: Photographs | None) -> None:
    """Draws what may cover the tiles: fingers, an arm, a trinket or a photographed thing."""
    half = spread.camera.half
    for face in picture.faces:
        if face.piece is spread.held:
            _draw_holding_hand(rng, picture, face.corners)
    if rng.random() < 0.13:
        tip = rng.uniform(0.1, 0.9, 2) * SIDE
        outwards = angle_of(tip - SIDE / 2) + rng.normal(0, 0.6)
        clutter.draw_arm(picture.image, picture.owners, tip, outwards, half, clutter.skin(rng))
    if rng.random() < 0.1:
        before = picture.image.copy()
        draw = one_of(rng, [clutter.draw_coin, clutter.draw_marker, clutter.draw_trinket])
        draw(rng, picture.image, _somewhere_on_a_face(rng, picture), half)
        is_covered = (before != picture.image).any(2)
        picture.owners[is_covered] = 0
    if photographs and rng.random() < 0.08:
        at = _somewhere_on_a_face(rng, picture)
        cover = photographs.draw_thing(rng, picture.image, at, size=half * log_uniform(rng, 1, 3.5))
        picture.owners[cover > 0.5] = 0


def _draw_holding_hand(rng: Generator, picture: Render, corners: Quad) -> None:
    """Draws a finger on each long edge of a tile, and their hand beyond one of its ends."""
    finger_width = float(half_size(corners)) * rng.uniform(0.55, 0.8)
    end = rng.choice([-1, 1])
    grips = [(end * rng.uniform(0, 0.9), edge * rng.uniform(0.72, 0.9)) for edge in (-1, 1)]
    tips = on_tile(corners, np.array(grips))
    knuckles = on_tile(corners, np.array([(end * 2.6, -1.3), (end * 2.6, 1.3)]))
    palm, wrist = on_tile(corners, np.array([(end * 3.2, 0), (end * 5.0, 0)]))
    fingers = [(tip, knuckle, finger_width) for tip, knuckle in zip(tips, knuckles, strict=True)]
    hand = (palm, wrist, 4 * finger_width)
    clutter.draw_limbs(picture.image, picture.owners, [hand, *fingers], clutter.skin(rng))


def _under_a_lamp(rng: Generator, picture: Render, half: float) -> Render:
    """The picture, at times with a lamp's glare or a hard shadow."""
    kind = rng.random()
    if kind < 0.14:
        place = _somewhere_on_a_face(rng, picture) if rng.random() < 0.8 else _anywhere(rng)
        image, wiped = with_glare(rng, picture.image, place, radius=half * log_uniform(rng, 0.2, 1.3))
    elif kind < 0.24:
        darkest = log_uniform(rng, 0.04, 0.65)
        place = _somewhere_on_a_face(rng, picture)
        image, wiped = with_shadow(rng, picture.image, place, half * rng.uniform(0.3, 2), darkest)
    else:
        return picture
    return replace(picture, image=image, wiped=wiped)
