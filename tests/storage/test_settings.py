"""Typed values go to JSON and back unchanged, and what has another type is never taken for them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import pytest

from companion.game import Rules, Tile
from companion.game.reasons import Reason, because
from companion.i18n import say
from companion.storage import Store
from companion.storage.formats.codec import UNDECODABLE, converter
from companion.storage.settings import CameraChoice, CameraKind, Plan, Preferences, Settings, Stored, Theme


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


class Notes(Preferences):
    shot = Stored("shot", Shot, Shot())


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


def test_each_prefix_keeps_its_own_values(tmp_path):
    with Store(tmp_path) as store:
        Notes(store, "a/").shot = SHOT
        Settings(store, prefix="a/").camera = CameraChoice(CameraKind.FILE, "7")
    with Store(tmp_path) as store:
        assert (Notes(store, "a/").shot, Notes(store).shot) == (SHOT, Shot())
        assert Settings(store, prefix="a/").camera == CameraChoice(CameraKind.FILE, "7")


def test_what_does_not_decode_gives_the_default(tmp_path):
    with Store(tmp_path) as store:
        for stored in ("text", 7, [1], {"tiles": 3, "names": 3, "kind": "pinhole"}):
            for name in ("shot", "plan", "camera", "theme"):
                store.set_preference(name, stored)
            settings = Settings(store)
            found = (Notes(store).shot, settings.plan, settings.camera, settings.theme)
            assert found == (Shot(), Plan(), CameraChoice(), Theme.DARK)


def test_a_plan_of_format_1_loses_only_its_empty_seats(tmp_path):
    with Store(tmp_path) as store:
        stored = {"rules": {"target": 75}, "count": 2, "names": ["Ana", "Luis", "Old"], "starts": [5, 0, 0]}
        store.set_preference("plan", stored)
        assert Settings(store).plan == Plan(Rules(target=75), ("Ana", "Luis"), (5, 0))


def test_a_reason_may_stand_inside_another():
    inner = [because("step-round", number=3), because("step-pass")]
    assert say(because("round-scored", players=inner), "en") == "The round goes to round 3 and the pass."
