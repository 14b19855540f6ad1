"""`handle` and the views are functions of a frozen state. Nothing here has a store, a runtime or a clock."""

import sqlite3
from datetime import UTC, datetime

import pytest

from companion.club import commands as do
from companion.club.handling import handle
from companion.club.loading import TableNotLoaded
from companion.club.seeing import on_shot
from companion.club.state import ClubState, Moment
from companion.game import Refusal
from companion.table import commands as at_table
from companion.table.actors import HOST, Actor
from companion.table.aims import Aim, Shot, Subject
from companion.table.count.commands import Accept, MarkOut, TypeTotal
from companion.table.effects import Announce, ShowMatch
from companion.table.seeing import on_sight
from companion.views import places
from companion.views.device import Facts
from companion.views.screens import Snapshot, view_for
from companion.views.sessions import Session
from tests.playing import hand
from tests.scenes import perfect_reading, straight
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.sight import Sight

NOW = Moment(0, datetime(2026, 3, 1, 20, tzinfo=UTC))
PHONE = Actor("phone", "es")


@pytest.fixture(autouse=True)
def _no_database(monkeypatch):
    monkeypatch.delattr(sqlite3, "connect")


def after(state, *commands, actor=HOST):
    for command in commands:
        state = handle(state, actor, command, NOW).state
    return state


def view(state, *stack, actor=HOST):
    return view_for(Snapshot(state, Facts(), NOW.date), actor, Session((places.Home(), *stack))).view


@pytest.fixture
def begun():
    return after(ClubState(), do.AddPlace("Ana"), do.AddPlace("Beto"), do.StartPlanned())


def test_a_change_holds_the_next_state_and_its_effects_and_leaves_the_last_state_alone(begun):
    counted = after(begun, MarkOut(1, 1, 0), TypeTotal(1, 1, 1, 9))
    change = handle(counted, PHONE, Accept(1, 1, (0, 9)), NOW)
    assert [type(effect) for effect in change.effects] == [Announce]
    assert (change.state.table(1).match.totals, change.state.table(1).book.to_undo.author) == ((0, 9), "phone")
    assert (counted.table(1).match.totals, counted.table(1).review.total(1), begun.table(1).count.is_begun) == (
        (0, 0),
        9,
        False,
    )


def test_a_command_that_is_refused_half_way_leaves_nothing_behind():
    state = after(
        ClubState(), do.ChooseGame("dominican"), do.StartPlanned(), at_table.GiveBonus(1, 0, 0, "pase_de_salida")
    )
    with pytest.raises(Refusal, match="only-between-rounds"):
        handle(state, HOST, at_table.TakeOverSeat(1, 1, 0, "Eva"), NOW)
    assert (state.table(1).entries, state.people.called("Eva")) == (1, [])


def test_a_view_shows_each_person_what_they_may_see_in_their_language(begun):
    change = on_shot(begun, PHONE, Shot(Aim(Subject.HAND, 1, 1, seat=1), hand((6, 3)), b"jpeg"))
    stack = (places.Scoreboard(1), places.Review(1, 1))
    own, hosts = (view(change.state, *stack, actor=actor).screen for actor in (PHONE, HOST))
    assert [photo.jpeg for photo in change.new_photos.values()] == [b"jpeg"]
    assert (own.title, [face.pips for face in own.body[0].items[1].tiles]) == ("Ronda 1", [(6, 3)])
    hidden = hosts.body[0].items[1]
    assert (hidden.tiles, hidden.detail) == ((), "Counted on another phone")


def test_a_screen_whose_subject_has_gone_gives_way(begun):
    scored = after(begun, MarkOut(1, 1, 0), TypeTotal(1, 1, 1, 9), Accept(1, 1, (0, 9)))
    assert view(scored, places.Scoreboard(1), places.Review(1, 1)).place == "Scoreboard"
    assert view(after(scored, do.DeleteMatch(1)), places.Scoreboard(1)).place == "Home"


def test_two_who_start_one_plan_are_shown_one_match(begun):
    planned = after(begun, do.AddPlace("Ana"), do.AddPlace("Beto"), actor=PHONE)
    change = handle(planned, PHONE, do.StartPlanned(), NOW)
    assert (change.state is planned, change.effects) == (True, [ShowMatch("phone", 1)])


def test_a_sight_that_is_not_committed_leaves_the_referee_as_it_was(begun):
    camera, line = Pinhole(480, 270, 18, 25, distance=40), straight((6, 6), (6, 3))

    def seeing(table, pieces):
        image = FilmSet(camera).picture(pieces).image
        return on_sight(table, Sight.of(perfect_reading(pieces, camera), image), image, True, 0).state

    first = seeing(begun.table(1), line[:1])
    assert [len(seeing(first, line).book.plays) for _twice in range(2)] == [2, 2]
    assert (len(first.book.plays), len(first.watch.follower.memory.places)) == (1, 1)


def test_a_part_that_is_still_on_the_disk_is_asked_for():
    with pytest.raises(TableNotLoaded):
        handle(ClubState(unloaded_matches=frozenset({7})), HOST, MarkOut(7, 1, 0), NOW)
