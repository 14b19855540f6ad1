"""A person is an id. Ways in which names were once taken for people, and an evening's queue went wrong."""

from collections import Counter
from datetime import timedelta

import pytest

from companion.club import commands as do
from companion.game.matches.pairing import Pairing
from companion.storage import format_record, parse_record
from companion.table.count.commands import ScoreSide
from companion.views import places
from companion.views.blocks import Item, Score
from tests.playing import FOUR, plan, scores, sit, start, type_round


def win(person, table, seat=0):
    person.send((ScoreSide(table.id, table.round, seat, (), 200, is_sure=True),))


def planned(person, game, *names):
    person.send((places.Home(), do.ChooseGame(game)))
    return plan(person, *names)


def id_of(host, name):
    (person,) = host.club.state.people.called(name)
    return person.id


def evening(host, table):
    return host.club.evening_of(table)


def seated(host, table):
    """At each table of that one's evening."""
    night = evening(host, table)
    return {number: night.names(match.summary.seating) for number, match in night.tables.items()}


def start_next(host, table):
    night = evening(host, table)
    host.send((do.StartNext(night.id, night.matches[-1].id),))


def join(person, name):
    person.tap("More", "Players and seats", "Someone joins")
    if any(item.title == "Someone new" for item in person.all(Item)):
        person.tap("Someone new")
    person.enter(name)
    person.tap("With")


def test_a_guest_names_the_places_of_a_plan_and_renames_nobody_across_history(host):
    table, guest = start(host, players=FOUR[:3]), host.guest("phone")
    guest.send((do.RenamePerson(id_of(host, "Beto"), "Bobo"),))
    assert (table.setup.players, "Only the device" in guest.text) == (FOUR[:3], True)
    guest.send((places.KnownPlayers(),))
    guest.tap("Beto")
    assert "Change the name" not in guest.text
    guest.send((places.Home(), do.RenamePlace(0, "Eva"), do.RenamePlace(1, "Luz"), do.StartPlanned()))
    assert host.table_of(guest).setup.players[:2] == ("Eva", "Luz")


class TestNamesakes:
    def test_another_beto_does_not_take_over_the_column_of_one_who_left_and_was_renamed(self, host):
        table = start(host, players=FOUR[:3])
        type_round(host, None, 30, 4)
        host.tap("Accept", "More", "Players and seats", "Beto", "Leaves", "Done")
        host.send((do.RenamePerson(id_of(host, "Beto"), "Roberto"),))
        join(host, "Beto")
        host.restart()
        assert (table.setup.players, table.match.totals) == (("Ana", "Roberto", "Carla", "Beto"), (0, 30, 4, 4))

    def test_one_who_left_and_was_renamed_comes_back_to_their_own_column(self, host):
        table = start(host, players=FOUR[:3])
        type_round(host, None, 30, 4)
        host.tap("Accept", "More", "Players and seats", "Beto", "Leaves", "Done")
        host.send((do.RenamePerson(id_of(host, "Beto"), "Roberto"),))
        join(host, "roberto")
        assert (table.setup.players, table.match.totals) == (("Ana", "Roberto", "Carla"), (0, 30, 4))

    def test_two_of_one_name_sit_at_one_table_and_each_keeps_their_own_record(self, host):
        host.send((do.ChooseGame("block"),))
        host.tap("New match", "Add a player")
        for _each in range(2):
            host.enter("José")
        assert host.view.sheet.title == "Two players are called José."
        host.tap("It is another José", "Done", "Start the match")
        table = host.table_of()
        assert [score.name for score in host.all(Score)] == ["José", "José (2)"]
        win(host, table, seat=1)
        host.restart()
        assert [(row.players, row.won) for row in evening(host, table).standings()] == [
            (("José (2)",), 1),
            (("José",), 0),
        ]
        assert parse_record(format_record(table.match)).replay().totals == (0, 200)

    def test_a_typed_name_that_two_known_players_have_is_asked_about(self, host):
        host.send((do.AddPerson("José"), do.AddPerson("José", is_new=True)))
        host.tap("New match", "Add a player")
        host.enter("josé")
        assert [item.title for item in host.all(Item)][:3] == ["It is José", "It is José (2)", "It is another José"]
        host.tap("It is José (2)", "Done", "Start the match")
        assert host.table_of().book.persons[0] == host.club.state.people.called("José")[1].id

    @pytest.mark.parametrize("is_the_first_over", [False, True])
    def test_a_second_group_with_its_own_jose_takes_over_no_evening_and_no_table(self, host, is_the_first_over):
        first = planned(host, "dominican", "José", *FOUR[1:])
        if is_the_first_over:
            win(host, first)
        phone = host.guest("phone")
        planned(phone, "dominican", "Eva", "José", "Gil", "Hugo")
        assert "José is already playing today with Beto, Carla and Dani" in phone.view.sheet.title
        phone.tap("It is another José")
        second = host.table_of(phone)
        assert second.evening != first.evening and set(first.book.persons).isdisjoint(second.book.persons)
        assert seated(host, first) == {1: ["José", *FOUR[1:]]}
        assert second.setup.players == ("Eva", "José", "Gil", "Hugo")
        assert is_the_first_over or second.number == 2

    def test_the_same_jose_takes_his_new_company_into_his_evening(self, host):
        first = planned(host, "block", "José", "Ana")
        win(host, first)
        phone = host.guest("phone")
        planned(phone, "block", "José", "Eva")
        phone.tap("Yes, the same José")
        assert host.table_of(phone).evening == first.evening

    def test_the_same_group_is_asked_nothing(self, host):
        first = planned(host, "dominican", *FOUR)
        win(host, first)
        host.send((places.Home(), do.RenamePlace(3, "Eva")))
        second = plan(host)
        assert (second.id, second.evening, evening(host, first).waiting) == (2, first.evening, [])

    def test_two_unnamed_groups_do_not_share_their_wins(self, host):
        first = planned(host, "block")
        win(host, first)
        host.tap("Play again")
        win(host, host.table_of())
        second = planned(host.guest("phone"), "block")
        win(host, second)
        assert [row.won for row in evening(host, first).standings()] == [2, 0]
        assert [row.won for row in evening(host, second).standings()] == [1, 0]
        assert host.club.read(lambda club: club.history.records(club.people, of_pairs=False)) == []
        assert host.club.state.people.listed == []

    def test_a_typed_substitute_does_not_sit_at_two_tables(self, host):
        table = planned(host, "dominican", *FOUR, "Eva", "Fito", "Gil", "Hugo")
        host.tap("More", "Players and seats", "Ana", "Someone takes this seat")
        host.enter("eva")
        assert (host.view.sheet.title, table.entries) == ("Eva is playing at table 2.", 0)
        host.tap("It is another Eva")
        everyone = [person for match in evening(host, table).playing for person in match.summary.seating]
        assert len(set(everyone)) == 8 and table.setup.names(table.setup.order)[0] == "Eva"

    def test_renaming_someone_who_went_home_does_not_seat_them_again(self, host):
        table = planned(host, "dominican", *FOUR, "Eva")
        win(host, table)
        host.tap("The evening", "Someone goes home", "Beto")
        host.send((do.RenamePerson(id_of(host, "Beto"), "Roberto"),))
        start_next(host, table)
        assert sorted(seated(host, table)[1]) == ["Ana", "Carla", "Dani", "Eva"]


class TestWinnersStay:
    def test_the_first_in_the_queue_keeps_her_seat_when_a_loser_goes_home(self, host):
        host.send((do.ChooseGame("block"),))
        table = start(host, "block", ("Ana", "Beto"))
        for name in ("Carla", "Dani"):
            host.send((do.Arrive(table.evening, name),))
        win(host, table)
        host.send((do.GoHome(table.evening, id_of(host, "Beto")),))
        start_next(host, table)
        night = evening(host, table)
        assert (seated(host, table), night.names(night.waiting)) == ({1: ["Ana", "Carla"]}, ["Dani"])

    def test_the_first_pair_in_the_queue_stays_together_when_one_loser_goes_home(self, host):
        table = start(host, "dominican")
        for name in ("Eva", "Fito", "Gil"):
            host.send((do.Arrive(table.evening, name),))
        win(host, table)
        host.send((do.GoHome(table.evening, id_of(host, "Beto")),))
        start_next(host, table)
        assert seated(host, table) == {1: ["Ana", "Eva", "Carla", "Fito"]}

    def test_the_first_in_the_queue_takes_the_seat_of_a_winner_who_goes_home(self, host):
        table = start(host, "dominican")
        host.send((do.Arrive(table.evening, "Eva"),))
        win(host, table)
        host.send((do.GoHome(table.evening, id_of(host, "Ana")),))
        start_next(host, table)
        assert sorted(seated(host, table)[1]) == ["Beto", "Carla", "Dani", "Eva"]

    def test_the_losers_of_both_tables_sit_out_in_turn(self, host):
        table = planned(host, "dominican", *(f"P{number}" for number in range(10)))
        sat_out = Counter([frozenset(evening(host, table).waiting)])
        for _match in range(5):
            for match in evening(host, table).playing:
                win(host, host.club.table(match.id))
            start_next(host, table)
            sat_out[frozenset(evening(host, table).waiting)] += 1
        assert sorted(sat_out.values()) == [2, 2, 2]

    def test_new_match_leaves_the_queue_as_it_is(self, host):
        table = planned(host, "dominican", *FOUR)
        for name in ("Eva", "Fito"):
            host.send((do.Arrive(table.evening, name),))
        win(host, table)
        host.send((places.Home(),))
        plan(host)
        night = evening(host, table)
        assert (len(night.matches), night.names(night.waiting), night.pairing) == (
            2,
            ["Eva", "Fito"],
            Pairing.WINNERS_STAY,
        )

    def test_a_phone_keeps_its_owner_while_they_sit_out(self, host):
        table = planned(host, "dominican", *FOUR, "Eva", "Fito")
        phone = sit(table, host, "Beto")
        win(host, table)
        start_next(host, table)
        assert (host.table_of(phone).id, phone.view.sheet) == (2, None)
        win(host, host.table_of(phone))
        start_next(host, table)
        host.restart()
        phone.tap("Count my hand")
        assert (host.table_of(phone).id, phone.view.screen.title) == (3, "Beto")

    def test_one_who_waits_can_say_who_they_are(self, host):
        table = planned(host, "dominican", *FOUR, "Eva", "Fito")
        phone = sit(table, host, "Eva")
        win(host, table)
        start_next(host, table)
        assert phone.control("Count my hand").tap


def test_an_unfinished_match_stays_in_the_lobby_however_many_come_after_it(host):
    old = start(host, "block", ("Ana", "Beto"))
    host.send((ScoreSide(old.id, 1, 0, (), 12),))
    for _newer in range(30):
        win(host, start(host, "block", ("Carla", "Dani")))
    host.send((places.Home(),))
    host.restart()
    guest = host.guest("guest")
    guest.tap("Table 1")
    guest.tap("The scorekeeper")
    assert scores(guest) == [12, 0]


def test_a_link_leads_to_the_unfinished_matches_that_the_first_screen_has_no_room_for(host):
    matches = {start(host).id for _each in range(10)}
    later = host.club.open.calendar() + timedelta(days=400)
    host.send((places.Home(),))
    host.restart()
    host.club.open.calendar = lambda: later
    host.tap("3 more matches under way")
    assert {item.tap[0].match for item in host.all(Item)} == matches
