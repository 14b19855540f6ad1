"""The scoreboard, the result and the records: what they show, and what they fold away."""

import pytest

from companion.club.commands import ChooseGame, ExportRecords, Form, StartPlanned
from companion.game import PRESETS
from companion.table.count.commands import ScoreSide
from companion.views import places
from companion.views.blocks import DrawnTable, Item, Score
from tests.playing import FOUR, plan, sit, start


def names(person):
    return [score.name for score in person.all(Score)]


def score(person, seat, points):
    table = person.table_of()
    person.send((ScoreSide(table.id, table.round, seat, points=points, is_sure=True),))


def on_the_podium(person):
    return [caption.text for caption in person.all(DrawnTable)[0].scene.captions]


@pytest.fixture
def unnamed(host):
    host.send((ChooseGame("dominican"), StartPlanned()))
    return host


@pytest.mark.parametrize("preset", PRESETS)
def test_every_game_shows_three_actions_and_a_short_menu(host, preset):
    start(host, preset)
    assert len(host.view.screen.actions) == 3
    host.tap("More")
    assert len(host.all(Item)) <= 5


def test_unnamed_pairs_are_us_and_them_wherever_they_are_shown(unnamed):
    assert names(unnamed) == ["Us", "Them"]
    unnamed.tap("Bonus", "Them")
    assert "Recorded: 25 for Them." in unnamed.text
    unnamed.restart()
    unnamed.tap("Them")
    unnamed.enter(30)
    said = " ".join(unnamed.heard())
    assert "55 for Them" in said and "Us 0, Them 55" in said
    unnamed.back()
    assert names(unnamed) == ["Us", "Them"]
    unnamed.tap("Continue")
    score(unnamed, 1, 160)
    assert "They win!" in unnamed.text and "A shutout!" in unnamed.text
    unnamed.tap("Play again")
    assert names(unnamed) == ["Us", "Them"]


def test_each_phone_has_us_and_them_in_its_own_language(unnamed):
    guest = unnamed.guest("guest", "es")
    guest.send((places.Scoreboard(unnamed.table_of().id),))
    guest.tap("Player 1")
    assert names(guest) == ["Nosotros", "Ellos"]


def test_a_pair_takes_its_players_names_as_they_are_given(unnamed):
    for seat, name in (("Player 1", "Ana"), ("Player 3", "Luz")):
        unnamed.tap("Change the name", seat)
        unnamed.enter(name)
    assert names(unnamed) == ["Ana and Luz", "Them"]


def test_the_host_changes_a_name_in_two_taps_and_a_guest_cannot(host):
    table = start(host)
    before = host.taps
    host.tap("Change the name: Beto")
    host.enter("Alberto")
    assert (names(host)[1], host.taps - before, host.view.sheet) == ("Alberto", 2, None)
    assert [score.button for score in sit(table, host, "Ana").all(Score)] == [None] * 4


def test_a_gain_is_that_of_the_last_round_that_brought_points(host):
    start(host, "dominican")
    score(host, 0, 38)
    assert [each.gain for each in host.all(Score)] == ["+38", ""]
    host.tap("Bonus", "Beto and Dani")
    assert [each.gain for each in host.all(Score)] == ["", "+25"]


def test_a_scoreboard_names_its_table_where_there_are_two(host):
    plan(host, *FOUR, "Eva", "Félix")
    assert host.view.screen.title == "Table 1 · Round 1"


def test_a_draw_shares_the_top_of_the_podium(host):
    table = start(host, "block", FOUR[:3])
    score(host, 0, 20)
    score(host, 2, 20)
    host.tap("More", "This match", "End the match now")
    assert len(table.match.winners) == 2
    assert on_the_podium(host) == ["20", "Ana", "A", "20", "Carla", "C", "0", "Beto", "B"]


def test_the_records_of_a_period_are_shared_in_each_form(host):
    start(host, "dominican", ("=Ana", *FOUR[1:]))
    score(host, 0, 110)
    score(host, 0, 100)
    host.send((places.Records(),))
    host.runtime.deliveries(host.actor)
    for form in ("Share a message", "Save as CSV", "Share a picture"):
        host.tap("Share", form)
    message, spreadsheet, picture = host.runtime.deliveries(host.actor)
    assert "Pairs\n1. =Ana and Carla: 1 of 1 · +210" in message.text
    assert spreadsheet.data.decode("utf-8-sig").splitlines()[1] == "'=Ana,1,1,210,1,0"
    assert picture.png.startswith(b"\x89PNG")
    host.send((ExportRecords("1999-01-01", "1999-12-31", Form.MESSAGE),))
    assert [each.text for each in host.runtime.deliveries(host.actor)] == ["Records"]


def test_a_game_on_the_first_screen_leads_to_a_new_match_of_it(host):
    host.tap("Mexican Train", "Start the match")
    assert host.table_of().setup.rules.preset == "mexican-train"
