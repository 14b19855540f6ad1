import csv
import io
from datetime import date, timedelta

import pytest
from PIL import Image

from companion.club import commands as do
from companion.game.matches.pairing import Pairing
from companion.table import commands as at_table
from companion.table.count.commands import ScoreSide
from companion.table.effects import SaveFile, SharePicture
from companion.views import places
from tests.playing import plan, scores, sit, start


def win(person, table, seat=0, points=200):
    person.send((ScoreSide(table.id, table.round, seat, (), points, is_sure=True),))


def club_night(person, people):
    person.send((do.ChooseGame("dominican"),))
    return person.host.club.evening_of(plan(person, *(f"P{number:02}" for number in range(people))))


def test_a_capicua_tapped_just_after_accept_lands_in_the_round_that_was_scored(host):
    table = start(host, "dominican")
    win(host, table, points=30)
    host.tap("Bonus", "Capicúa in round 1", "Bonus")
    assert (table.match.totals, len(table.match.rounds), "Capicúa" in host.text) == ((55, 0, 55, 0), 1, False)


def test_the_demo_leaves_the_match_in_hand_and_history_alone(host):
    real = plan(host, "Ana", "Beto")
    host.back()
    host.tap("Try the demo table")
    host.send((do.StartDemo("color-dot"),))
    host.tap("Keypad")
    host.enter(5)
    host.restart()
    assert [
        match.id for evening in host.club.read(lambda club: club.history.evenings) for match in evening.matches
    ] == [real.id]
    host.send((places.Home(),))
    host.tap("Continue")
    store = host.club.store
    assert (host.table_of().id, store.match_ids(), len(store.people().listed)) == (real.id, [real.id], 2)


def test_changes_between_rounds_are_undone_like_any_event(host):
    table = start(host, players="ABC")
    for kind, *values in (
        (at_table.Join, "D", 12),
        (at_table.TakeOverSeat, 0, "E"),
        (at_table.MoveSeat, 3, 0),
        (at_table.ChangeRule, "target", 80),
        (at_table.EndMatch,),
    ):
        host.send((kind(table.id, table.entries, *values),))
    setup = table.setup
    assert (setup.names(setup.order), setup.limit, bool(table.match.winners)) == (["D", "E", "B", "C"], 80, True)
    host.tap(*["Undo"] * 5)
    assert (table.setup.players, table.match.winners) == (("A", "B", "C"), ())


def test_players_are_renamed_and_merged_in_past_matches(host):
    for name in ("Pepe", "José"):
        win(host, start(host, "block", (name, "Luz")), points=120)
    jose, luz, pepe = (person.id for person in host.club.store.people().listed)
    host.send((do.MergePerson(pepe, luz),))
    assert "Pepe and Luz" in host.view.sheet.title
    host.send((do.MergePerson(pepe, jose), do.RenamePerson(jose, "José Luis"), do.RemovePerson(luz)))
    host.restart()
    records = host.club.read(lambda club: club.history.records(club.people, of_pairs=False))
    assert [(row.players, row.won) for row in records] == [(("José Luis",), 2), (("Luz",), 0)]
    tomorrow = date.today() + timedelta(days=1)
    assert host.club.read(lambda club: club.history.records(club.people, of_pairs=False, since=tomorrow)) == []
    assert [person.name for person in host.club.store.people().listed] == ["José Luis"]


@pytest.mark.parametrize("people", [4, 7, 12])
def test_rotation_gives_new_partners_and_everyone_a_turn(host, people):
    evening = club_night(host, people)
    host.send((do.ChoosePairing(evening.id, Pairing.ROTATE),))
    for _match in range(3):
        for match in evening.playing:
            win(host, host.club.table(match.id))
        host.send((do.StartNext(evening.id, evening.matches[-1].id),))
        evening = host.club.state.evening(evening.id)
    played = [row.played for row in evening.standings()]
    assert len(evening.tables) == people // 4
    assert len(played) == people and max(played) - min(played) <= 1
    assert {row.played for row in evening.standings(of_pairs=True)} == {1}


def test_two_who_start_the_next_match_start_one_and_phones_follow_their_names(host):
    club_night(host, 6)
    table = host.table_of()
    winner, loser = sit(table, host, "P00"), sit(table, host, "P01")
    win(host, table)
    for person, tap in [(person, person.view.screen.main.tap) for person in (loser, host)]:
        person.send(tap)
    assert host.club.store.match_ids() == [2, 1]
    assert (host.table_of(winner).id, winner.view.sheet, scores(winner)) == (2, None, [0, 0])


def test_only_the_host_deletes_a_match_and_its_phones_go_home(host):
    table = start(host)
    guest = sit(table, host, "Ana")
    guest.tap("More")
    assert "Delete" not in guest.text
    guest.send((do.DeleteMatch(table.id),))
    assert host.club.store.match_ids() == [table.id]
    host.tap("More", "This match", "Delete this match", "Delete")
    assert (host.club.store.match_ids(), host.place, guest.place) == ([], "Home", "Home")


def test_each_device_has_its_own_language_and_settings(host):
    table = start(host)
    guest = host.guest("guest", "es")
    guest.send((places.Scoreboard(table.id), do.SitAs(table.book.persons[0]), do.ChooseTheme("light")))
    host.restart()
    assert [(person.view.language, person.view.theme) for person in (host, guest)] == [("en", "dark"), ("es", "light")]
    assert "Deshacer" in guest.text and "Undo" in host.text


def test_an_evening_leaves_as_a_picture_and_a_sheet_in_which_names_stay_text(host):
    table = start(host, "block", ("=SUM(A1)", "李娜"))
    win(host, table, 1, 110)
    evening = host.club.evening_of(table).id
    host.send((do.ExportEvening(evening, do.Form.SPREADSHEET), do.ExportEvening(evening, do.Form.PICTURE)))
    sent = {type(each): each for each in host.runtime.deliveries(host.actor)}
    cells = [cell for row in csv.reader(io.StringIO(sent[SaveFile].data.decode("utf-8-sig"))) for cell in row]
    assert "李娜" in cells and "110" in cells and not any(cell.startswith("=") for cell in cells)
    assert Image.open(io.BytesIO(sent[SharePicture].png)).width >= 800
