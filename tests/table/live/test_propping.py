"""Help with propping the phone, before the first tile."""

import cv2
import numpy as np
import pytest

from companion.views.blocks import Text
from tests.playing import FOUR
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.rendering.camera import Pinhole
from vision.table.edge import table_edge

HANDFUL = scatter(np.random.default_rng(0), [(6, 3), (5, 5), (1, 0), (4, 2), (2, 2)], (0, 0), 3, clearance=0.7)
CORNERS = np.array([(110, 50), (370, 50), (430, 280), (50, 280)])


def ticks(host):
    return {text.text: text.icon for text in host.all(Text) if text.text in FOUR}


def table_on_a_floor():
    image = np.full((320, 480, 3), (70, 110, 160), np.uint8)
    return cv2.fillConvexPoly(image, CORNERS, (70, 105, 45))


@pytest.mark.parametrize(
    ("camera", "in_view", "words"),
    [
        (Pinhole(1350, 900, 36, 20, distance=28), "Ana Beto Carla Dani", "is large enough"),
        (Pinhole(1600, 900, 62, 20, distance=20), "Beto Dani", "A seat is out of view"),
        (Pinhole(900, 1600, 56, 20, distance=22), "Ana Carla", "A seat is out of view"),
        (Pinhole(720, 480, 17, 20, distance=32), "Ana Beto Carla Dani", "is too small"),
    ],
)
def test_a_handful_of_tiles_shows_which_seats_are_in_view_and_the_size_of_a_far_tile(watched, camera, in_view, words):
    watched.start(players=FOUR).show(HANDFUL, camera)
    assert ticks(watched.host) == {name: "check" if name in in_view else "close" for name in FOUR}
    assert words in watched.host.text and not watched.line


def test_with_no_tile_and_no_edge_nothing_is_promised(watched):
    watched.start(players=FOUR).show([], Pinhole(480, 320, 16))
    assert set(ticks(watched.host).values()) == {"question"} and "leave a handful" in watched.host.text


def test_the_edge_of_a_table_is_found_with_tiles_on_it_and_a_pattern_has_none():
    image = cv2.rectangle(table_on_a_floor(), (220, 150), (250, 165), (240, 240, 240), -1)
    edge = table_edge(image) * (480, 320)
    assert np.linalg.norm(edge[:, None] - CORNERS, axis=2).min(0).max() < 25
    patches = np.random.default_rng(0).integers(0, 255, (8, 12, 3), np.uint8)
    assert table_edge(cv2.resize(patches, (480, 320), interpolation=cv2.INTER_NEAREST)) is None
