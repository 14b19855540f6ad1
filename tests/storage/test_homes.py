"""Whole homes, each written by the code of one release. The JSON beside it is what that release then showed.

Between them they have renamed, merged and removed players, a player who came back under a new name, unnamed players,
an evening's queue, pardons, photos, half-counted rounds, a demo that was left open, and guests.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.club.planning import Planning
from companion.game import Tile
from companion.game.rules import ANY_SET
from companion.storage import StorageError, Store, format_record, parse_record
from companion.storage.database import FILE_NAME
from companion.storage.formats import format_2
from companion.table.count.count import PILE
from companion.table.dispute.dispute import Dispute
from companion.table.line.fouls import Fouls
from companion.table.sheet.written import WrittenRound
from companion.views import places
from tools.headless import Host

HOMES = Path(__file__).with_name("homes")
RELEASES = ("0956a01", "b428c56", "f692638")


def put_home(release, folder):
    shutil.copy(HOMES / f"home-{release}.sqlite3", folder / FILE_NAME)
    return json.loads((HOMES / f"home-{release}.json").read_text("utf-8"))


@pytest.fixture(params=RELEASES)
def home(request, tmp_path):
    """The app on its second start after the upgrade, and what the release showed."""
    shown = put_home(request.param, tmp_path)
    host = Host(tmp_path)
    host.restart()
    with closing(host.runtime):
        yield host, shown | {"release": request.param}


def rows(standings):
    return [[row.players[0], row.played, row.won] for row in standings]


def test_every_match_has_its_players_totals_photos_pardons_and_count(home):
    host, shown = home
    assert sorted(host.club.store.match_ids()) == sorted(map(int, shown["matches"]))
    for match_id, was in shown["matches"].items():
        table = host.club.table(int(match_id)).state
        match, review = table.match, table.review
        photos = {name for index in range(len(match.rounds)) for name in WrittenRound(table, index).photos}
        count = {
            "totals": {str(seat): review.total(seat) for seat in table.setup.order if review.count.has_hand(seat)},
            "out": review.out,
            "questions": len(review.questions),
        }
        assert {
            "players": list(table.setup.players),
            "totals": list(match.running_totals),
            "winners": list(match.winners),
            "rounds": len(match.rounds),
            "can_redo": table.redo is not None,
            "photos": sorted(name for name in photos if host.club.store.photos.jpeg(name)),
            "standing": Fouls(table.book).pardoned,
            "count": count if review.count.is_begun else None,
        } == was | {
            "photos": sorted(was["photos"]),
            "standing": {frozenset(Tile(*map(int, tile.split("-"))) for tile in fault) for fault in was["standing"]},
        }
        assert parse_record(format_record(match)).replay().running_totals == match.running_totals
        assert host.club.read(lambda club: club.history.everything).count(table.listed) == 1


def test_people_house_rules_and_records_are_as_they_were(home):
    host, shown = home
    club = host.club.state
    assert {name: rules.target for name, rules in club.house_rules.items()} == shown["house_rules"]
    if "people" in shown:
        assert [person.name for person in club.people.listed] == shown["people"]
        assert rows(host.club.read(lambda club: club.history.records(club.people, False))) == shown["records"]


def test_evenings_keep_their_standings_and_their_queue(home):
    host, shown = home
    past = host.club.read(lambda club: club.history.evenings)[::-1]
    assert sorted(match.id for evening in past for match in evening.matches) == sorted(map(int, shown["matches"]))
    for listed, was in zip(past, shown.get("evenings", ()), strict="evenings" in shown):
        evening = host.club.read(lambda club, listed=listed: club.evening(listed.id))
        assert [match.id for match in evening.matches] == was["matches"]
        assert (rows(evening.standings()), evening.pairing) == (was["standings"], was["pairing"])
        assert sorted(evening.names(evening.present)) == was["present"]
        # b428c56 did not order its queue by the wait, and stored no times of arrival.
        in_order = list if shown["release"] == "f692638" else sorted
        assert in_order(evening.names(evening.waiting)) == in_order(was["waiting"])


def test_each_device_keeps_its_settings_its_plan_and_its_photos(home):
    host, shown = home
    club = host.club.state
    assert club.members.keys() == shown["devices"].keys()
    for actor, was in shown["devices"].items():
        member = club.member(actor)
        planning = Planning(club, member.plan)
        names = ["" if name in planning.unnamed else name for name in planning.names]
        now = {
            "language": member.language,
            "theme": member.theme,
            "text_size": member.text_size,
            "speaks": member.speaks,
            "camera": [member.camera.kind, member.camera.value],
            "plan": {"names": names, "target": member.plan.rules.target},
            "name": "" if member.person is None else club.people[member.person].name,
            "match": member.match,
            "just_count": member.tally and member.tally.count.total(PILE, ANY_SET),
            "checked_tiles": len(Dispute(member.check).reading.tiles) if member.check.reading else None,
        }
        assert {key: now[key] for key in now.keys() & was.keys()} == {key: was[key] for key in was.keys() - {"screen"}}
        assert club.photos.issuperset(member.photos)


def test_every_match_and_round_can_be_looked_at(home):
    host, shown = home
    for match_id, was in shown["matches"].items():
        host.send((places.Scoreboard(int(match_id)),))
        for index in range(was["rounds"]):
            host.send((places.RoundDetail(int(match_id), index),))
            assert (host.place, host.view.sheet) == ("RoundDetail", None)


def test_the_half_counted_round_is_on_the_screen_and_can_be_finished(tmp_path):
    shown = put_home("f692638", tmp_path)
    with closing((host := Host(tmp_path)).runtime):
        seated, onlooker = (host.guest(actor) for actor in list(shown["devices"])[1:])
        assert [person.place for person in (host, seated, onlooker)] == ["Review", "EveningBoard", "Home"]
        host.tap("4-6", nth=1)
        host.tap("No falta nada", "Anotar")
        assert host.club.table(7).match.totals == (24, 60, 26, 0)


def altered(folder, statement):
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize(
    "statement",
    ["UPDATE matches SET entries = 1 WHERE id = 2", "UPDATE entries SET body = '\"undo\"' WHERE match = 2"],
)
def test_a_match_that_was_damaged_before_the_upgrade_stays_so_and_the_others_open(tmp_path, statement):
    put_home("f692638", tmp_path)
    altered(tmp_path, statement)
    with Store(tmp_path) as store:
        listed = store.all_matches()
        assert ([match.id for match in listed.matches], listed.damaged) == ([1, 3, 4, 5, 6, 7], 1)
        with pytest.raises(StorageError):
            store.load_match(2, store.people())


def test_one_who_came_back_under_a_new_name_has_one_record_although_another_was_renamed_later(tmp_path):
    """Format 2 listed such a match under the names of the day on which it was last written."""
    put_home("f692638", tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql, sql:
        (person,) = sql.execute("SELECT id FROM people WHERE name = 'Toño'").fetchone()
        format_2.PEOPLE.write(sql, (person, "Antonio", None, 0))
    with closing((host := Host(tmp_path)).runtime):
        records = rows(host.club.read(lambda club: club.history.records(club.people, False)))
        assert ["Antonio", 2, 1] in records and "Toño" not in [name for name, *_ in records]
