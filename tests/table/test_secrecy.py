"""A hand is shown only to the device that sent it."""

import json
from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.runtime.pictures import pictures_in
from companion.table.count import commands as do
from companion.views.wire import view_to_json
from tests.playing import hand, hands, show, sit, start
from tests.scenes import straight
from tools.headless import Host
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet
from vision.table.masking import BACKDROP, from_jpeg

SECRET = [(6, 3), (5, 5)]


@pytest.fixture
def table(host):
    return start(host)


@pytest.fixture
def ana(host, table):
    ana = sit(table, host, "Ana")
    ana.tap("Count my hand")
    show(ana, hand(*SECRET))
    return ana


@pytest.fixture
def other(host, table, ana):
    """Another phone, on which somebody has picked the same name."""
    other = sit(table, host, "Ana", "another phone")
    other.tap("Finish counting")
    return other


def test_neither_the_host_nor_a_namesake_sees_its_tiles_its_total_or_its_photo(host, ana, other):
    host.tap("Finish counting")
    (photo,) = pictures_in(ana.view)
    assert hands(ana)["Ana"] == (SECRET, "+19") and host.runtime.jpeg(ana.actor, photo.key)
    for person in (host, other):
        assert hands(person)["Ana"] == ([], "") and host.runtime.jpeg(person.actor, photo.key) is None
        assert photo.key not in json.dumps(view_to_json(person.view))


def test_nobody_else_can_change_its_tiles(table, other):
    count, about = table.count, (table.id, table.round)
    tile = count.tiles[0].id
    for command in (
        do.PutTile(*about, tile, count.tiles[0].pips, (0, 0)),
        do.DeleteTiles(*about, (tile,)),
        do.MoveTile(*about, tile, 1),
        do.AddTile(*about, 0, None, (1, 1)),
        do.SwapHands(*about, count.serial, 0, 1),
        do.NameSeat(*about, 1),
        do.PlaceMissing(*about, count.serial, 1),
    ):
        other.send((command,))
        assert table.count == count and other.view.sheet


def test_a_guess_at_one_of_its_tiles_or_at_its_sum_gets_no_answer(table, other):
    other.send((do.AddTile(table.id, table.round, 1, None, (0, 0)),))
    other.tap("Beto", "Photo")
    show(other, hand((6, 3)))
    assert "Still to count: Carla and Dani." in other.text
    other.send((do.TypeTotal(table.id, table.round, 2),), 165)
    assert "at most 159" in other.view.sheet.title  # 168, less only the 9 that this phone has sent


def test_once_every_hand_is_in_all_see_the_totals_and_the_host_the_tiles(host, ana, other):
    host.tap("Keypad", "Went out")
    host.enter(4)
    host.enter(7)
    assert (hands(host)["Ana"], hands(other)["Ana"]) == ((SECRET, "+19"), ([], "+19"))


def test_a_checked_table_shows_the_line_alone(tmp_path, detector):
    stage, held = FilmSet(Pinhole(800, 450, 46, 25)), [Piece((5, 5), -1.5, 3.2, 0), Piece((4, 5), 1.5, 3.2, 0)]
    line = straight((1, 6), (6, 6), (6, 3), (3, 2))
    with closing((host := Host(tmp_path, detector)).runtime):
        start(host)
        host.tap("More", "Check the table")
        host.photograph(cv2.imencode(".jpg", stage.picture(line + held).image)[1].tobytes())
        image = from_jpeg(host.runtime.jpeg(host.actor, next(pictures_in(host.view)).key))
        host.tap("You misread it")
        assert "6-3" in host.text and "5-5" not in host.text
    for face in stage.picture(held).faces:
        x, y = face.corners.mean(0).astype(int)
        assert np.abs(image[y - 3 : y + 3, x - 3 : x + 3].astype(int) - BACKDROP).max() < 8
