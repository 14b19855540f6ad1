"""Typed values go to JSON and back unchanged, and what has another type is never taken for them."""

import json
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass

import pytest

from companion.club.members import CameraChoice, CameraKind, Member, Theme
from companion.converter import UNDECODABLE, converter
from companion.game import Tile
from companion.game.reasons import Reason, because
from companion.i18n import say
from companion.storage import Store
from companion.views import places
from tests.playing import start
from tools.headless import Host


@dataclass(frozen=True)
class Shot:
    tiles: tuple[Tile, ...] = ()
    groups: frozenset[frozenset[Tile]] = frozenset()
    theme: Theme | None = None
    why: Reason | None = None
    at: tuple[float, float] = (0.0, 0.0)
    sizes: Mapping[str, tuple[int, int]] | None = None
    by_seat: Mapping[int, tuple[Tile, ...]] | None = None


SHOT = Shot(
    (Tile(3, 6),),
    frozenset({frozenset({Tile(1, 1), Tile(1, 2)})}),
    Theme.LIGHT,
    because("x", tile=Tile(2, 5), tiles=[Tile(0, 0)], names=("Ana",), inner=because("y", count=2)),
    (1.5, 2.0),
    {"photo": (4, 3)},
    {2: (Tile(4, 4),)},
)


def test_a_value_comes_back_from_its_json():
    plain = converter.unstructure(SHOT)
    assert json.loads(json.dumps(plain)) == plain
    assert converter.structure(plain, Shot) == SHOT


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("3", int), (True, int), (2.5, int), (3, str), (None, str), ("no", bool), ("1.5", float), ("3", int | None),
        ("Ana", tuple[str, ...]), ([1, 2, 3], tuple[int, int]), ([1, -2], Tile), (["1", "2"], Tile), ("blue", Theme),
    ],
)  # fmt: skip
def test_another_type_is_refused(value, kind):
    with pytest.raises(UNDECODABLE):
        converter.structure(value, kind)


def test_each_device_keeps_its_own_values(tmp_path):
    devices = {"a": Member(CameraChoice(CameraKind.FILE, "7")), "b": Member(theme=Theme.LIGHT)}
    with Store(tmp_path) as store:
        for actor, member in devices.items():
            store.put_device(actor, member)
    with Store(tmp_path) as store:
        assert store.devices(Member) == devices


@pytest.mark.parametrize("stored", ["text", [1], {"theme": "blue"}, {"camera": {"kind": "pinhole"}}, {"plan": 3}])
def test_settings_that_do_not_decode_are_reported_as_damage(tmp_path, stored):
    with Store(tmp_path) as store:
        store.put_device("host", stored)
    with closing((host := Host(tmp_path)).runtime):
        assert (host.place, host.runtime.trouble.reason.code) == ("Rescue", "damaged-file")
        host.tap("Start anew", "Restore")
        assert host.place == "Home"


def test_notes_that_do_not_decode_are_reported_and_the_other_matches_open(host):
    sound, spoiled = start(host), start(host, players="AB")
    host.club.store.put_notes(spoiled.id, {"counts": [[1, {"tiles": "none"}]]})
    host.restart()
    assert host.place == "Home" and "is damaged" in host.view.sheet.title
    host.send((places.Scoreboard(spoiled.id),))
    assert host.place == "Home" and "is damaged" in host.view.sheet.title
    host.send((places.Scoreboard(sound.id),))
    assert (host.place, host.view.sheet) == ("Scoreboard", None)


def test_a_stored_screen_that_does_not_decode_is_reported(tmp_path):
    with Store(tmp_path) as store:
        store.put_device("host", Member(screens=({"type": "Scoreboard", "match": "one"},)))
    with closing((host := Host(tmp_path)).runtime):
        assert host.place == "Home" and "could not be read" in host.view.sheet.title


def test_a_reason_may_stand_inside_another():
    inner = [because("step-round", number=3), because("step-pass")]
    assert say(because("round-scored", players=inner), "en") == "The round goes to round 3 and the pass."
