"""Files that earlier releases wrote. The expected totals are those that each release showed."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.club.planning import Planning
from companion.scorekeeper import Scorekeeper
from companion.storage import Store, database, format_record, parse_record
from tools.headless import Host


def opened(name, folder):
    shutil.copy(Path(__file__).with_name(f"{name}.sqlite3"), folder / database.FILE_NAME)
    return Store(folder)


def test_a_file_of_format_1_opens_whole(tmp_path):
    with opened("format-1", tmp_path) as store:
        book = store.load_match(1, store.people()).book
        assert (book.setup.players[0], book.match.totals, bool(book.to_redo)) == ("María", (66, 20, 66, 20), True)
        assert store.photos.jpeg(book.match.rounds[0].outcome.hands[1].photo) == b"jpeg"
        assert store.house_rules()["Casa"].target == 150


@pytest.mark.parametrize("name", ["format-1-evening", "format-2-evening"])
class TestAnEvening:
    @pytest.mark.parametrize(("match_id", "totals"), [(1, (86, 25, 86, 25)), (2, (0, 40, 9)), (4, (0, 17))])
    def test_each_match_opens_and_exports_with_the_totals_that_it_showed(self, name, tmp_path, match_id, totals):
        with opened(name, tmp_path) as store:
            match = Scorekeeper(store, match_id).match
        again = parse_record(format_record(match)).replay()
        assert (match.totals, again.totals) == (totals, totals)
        assert {fault.kind for fault in again.faults} <= {"hand-size"}

    def test_the_settings_and_the_half_counted_round_are_there(self, name, tmp_path):
        opened(name, tmp_path).close()
        with closing((host := Host(tmp_path)).runtime):
            club, member = host.club, host.club.state.member(host.actor.id)
            assert (host.view.language, member.camera.kind) == ("es", "stream")
            assert (Planning(club.state, member.plan).names, member.plan.rules.target) == (["Ana", "Player 2"], 75)
            assert (member.match, club.table(4).review.total(0)) == (4, 9)
            assert [person.name for person in club.state.people.listed] == ["Ana", "Beto", "Carla", "Dani"]
            evenings = club.read(lambda state: state.history.evenings)
            assert [[match.id for match in evening.matches] for evening in evenings] == [[1, 2, 4]]
