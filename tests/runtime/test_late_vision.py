"""The app is reopened on a screen that came from a photo, and is tapped before numpy has loaded."""

import subprocess
import sys

from companion.views import places
from tests.playing import FOUR, hand, scores, show, start
from tests.scenes import ROOT, perfect_reading, straight
from vision.synthetic.laying.endings import with_mismatch
from vision.synthetic.rendering.camera import Pinhole

FOULED = perfect_reading(
    with_mismatch(straight((1, 6), (6, 6), (6, 3), (3, 2))), Pinhole(480, 270, 18, 25, distance=40)
)
WITHOUT_NUMPY = """
import sys
from pathlib import Path

sys.modules.update(numpy=None, cv2=None)
from companion.runtime.browser.loop import WorkerLoop
from companion.runtime.runtime import Runtime
from companion.table.actors import HOST

runtime = Runtime(Path(sys.argv[1]), WorkerLoop())
runtime.arrive(HOST)
runtime.tap(HOST, runtime.view(HOST).screen.main.tap)
view = runtime.view(HOST)
print(view.place, view.sheet, [side.total for side in view.screen.hero[0].sides])
"""


def at_a_review(host):
    table = start(host, players=FOUR[:2])
    host.tap("Keypad", "Went out")
    host.back()
    host.tap("Photo")
    show(host, hand((6, 3)))
    return table


def reopen_without_vision(host):
    host.restart()
    host.loop.holds_jobs = True


def test_accept_needs_no_numpy(host, tmp_path):
    at_a_review(host)
    host.runtime.close()
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_NUMPY, tmp_path / "data"], capture_output=True, text=True, cwd=ROOT
    )
    assert (done.stdout.strip(), done.stderr) == ("Scoreboard None [0, 9]", "")


def test_an_early_tap_on_a_verdict_waits_and_is_taken(host):
    table = start(host)
    host.tap("More", "Check the table")
    show(host, FOULED)
    opening = host.control("Penalty").tap
    host.send(opening)
    penalty = host.control("Beto").tap
    reopen_without_vision(host)
    host.send(opening)
    host.send(penalty)
    assert (host.view.sheet, host.view.notice.text, table.entries) == (None, "One moment", 0)
    host.loop.finish()
    assert table.match.running_totals == (0, 20, 0, 0)


def test_an_early_tap_opens_the_sheet_of_a_verdict(host):
    start(host)
    host.tap("More", "Check the table")
    show(host, FOULED)
    opening = host.control("Penalty").tap
    reopen_without_vision(host)
    host.send(opening)
    host.loop.finish()
    assert host.view.sheet.title == "Who made the mistake?"


def test_back_does_not_wait_for_vision(host):
    start(host)
    host.tap("More", "Check the table")
    show(host, FOULED)
    reopen_without_vision(host)
    host.back()
    assert scores(host) == [0, 0, 0, 0]


def test_asking_for_a_view_starts_no_camera_and_writes_nothing(host):
    table = start(host)
    host.send((places.Referee(table.id, films=True),))
    host.restart()
    view, club = host.runtime.view(host.actor), host.club.open
    assert (view.place, club.cameras.of, host.loop.jobs, club.clubhouse.writes) == ("Referee", {}, [], 0)
    host.runtime.arrive(host.actor)
    host.loop.wait()
    assert table.filmer == "host"
