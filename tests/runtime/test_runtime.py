import subprocess
import sys
from contextlib import closing

import pytest

from companion.game import Refusal
from companion.storage import database
from companion.views import device, places, wire
from companion.views.blocks import Pick, Source
from tests.playing import FOUR, scores, sit, start, type_round
from tests.scenes import ROOT
from tools.headless import Host

TYPES_A_SCORE = """
import sys
from pathlib import Path
from companion.runtime.runtime import Runtime
from companion.runtime.threads import ThreadLoop
from companion.table.actors import HOST
from companion.table.count.commands import MarkOut, TypeTotal
from companion.views import places

runtime = Runtime(Path(sys.argv[1]), ThreadLoop(post=lambda call: None))
for _screen in ("Home", "NewMatch"):
    runtime.tap(HOST, runtime.view(HOST).screen.main.tap)
runtime.tap(HOST, (places.Review(1, 1), MarkOut(1, 1, 0), TypeTotal(1, 1, 1)), 9)
runtime.tap(HOST, runtime.view(HOST).screen.main.tap)
print([side.total for side in runtime.view(HOST).screen.hero[0].sides], {"numpy", "cv2"} & {*sys.modules})
"""


def score_a_round(host):
    start(host, players=FOUR[:2])
    type_round(host, None, 9)
    host.tap("Accept")


def test_typing_a_score_waits_for_neither_numpy_nor_opencv(tmp_path):
    command = [sys.executable, "-c", TYPES_A_SCORE, tmp_path]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout == "[0, 9] set()\n"


def test_everyone_comes_back_to_their_own_screen_after_a_restart(host):
    guest = sit(start(host), host, "Ana")
    guest.tap("More", "This match", "House rules")
    host.restart()
    assert (host.place, guest.place) == ("Scoreboard", "HouseRules")
    guest.back()
    assert guest.place == "Scoreboard"


def test_a_backup_that_a_page_has_saved_opens_on_another_device(host, tmp_path):
    score_a_round(host)
    host.send((device.SaveBackup(),))
    backup = host.runtime.deliveries(host.actor)[-1]
    with closing((other := Host(tmp_path / "other")).runtime):
        guest = other.guest("guest")
        other.runtime.take_file(guest.actor, Pick(Source.BACKUP), backup.data)
        assert other.view.sheet is None
        other.runtime.take_file(other.actor, Pick(Source.BACKUP), backup.data)
        assert "It holds 1 match." in other.text
        other.tap("Restore", "OK", "Continue")
        assert scores(other) == [0, 9]


def test_a_file_that_is_no_backup_changes_nothing(host):
    score_a_round(host)
    host.runtime.take_file(host.actor, Pick(Source.BACKUP), b"a letter")
    assert "backup" in host.view.sheet.title
    host.tap("OK")
    host.send((places.Scoreboard(1),))
    assert scores(host) == [0, 9]


def test_a_damaged_store_is_rescued_from_its_newest_backup_by_the_host_alone(host):
    score_a_round(host)
    host.runtime.close()
    (host.runtime.folder / database.FILE_NAME).write_bytes(b"\0" * 4096)
    host.restart()
    guest = host.guest("guest")
    guest.send((device.ReadBackup(None), device.InstallBackup()))
    assert (host.place, guest.view.screen.main) == ("Rescue", None)
    host.send((device.Reopen(),))
    host.tap("Restore it", "Restore", "OK", "Continue")
    assert scores(host) == [0, 9]


def test_a_screen_about_nothing_leads_home(host):
    for place in (places.Scoreboard(7), places.Review(7, 1), places.EveningBoard(7), places.RoundDetail(7, 3)):
        host.send((place,))
        assert host.place == "Home"


@pytest.mark.parametrize(
    "sent",
    [
        {"type": "Home"},
        [{"type": "Store"}],
        [{"type": "Undo", "match": "one", "step": 1}],
        [{"type": "Undo", "match": 2**40, "step": 1}],
        [{"type": "AddPlace", "name": "x" * 3000}],
        [{"type": "Home"}] * 9,
    ],
)
def test_what_is_no_tap_is_refused(sent):
    with pytest.raises(Refusal):
        wire.tap_from_json(sent)
