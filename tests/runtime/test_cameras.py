"""The real detector on rendered tables: a computer's camera on real threads, and a page's frames."""

import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from companion.club.commands import ChooseCamera, StartDemo
from companion.club.members import CameraKind
from companion.runtime.runtime import Runtime
from companion.runtime.threads import ThreadLoop
from companion.storage import parse_record
from companion.table.actors import HOST
from companion.table.aims import Aim, Subject
from companion.table.live.status import LiveStatus
from companion.views import places, wire
from companion.views.blocks import Band, Pick, Source
from tests.playing import Computer, hands, plan, scores, start
from tests.scenes import hand_picture, straight, write_video
from tools.headless import Host
from vision.capture import sources
from vision.synthetic.laying.endings import ending_camera, random_ending, with_mismatch
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

STAGE = FilmSet(Pinhole(800, 450, 46, 25))
LINE = straight((1, 6), (6, 6), (6, 3), (3, 2))
JUST_COUNT = places.Camera(Aim(Subject.TILES))


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


@pytest.fixture
def host(tmp_path, detector):
    host = Host(tmp_path / "data", detector, platform=Computer())
    host.send((ChooseCamera(CameraKind.WEBCAM, 0),))
    yield host
    host.runtime.close()


def test_a_whole_match_with_a_foul_and_a_dispute(host, tmp_path):
    table, computer = plan(host, "Ana", "Beto"), host.runtime.platform
    views = [STAGE.picture(pieces).image for pieces in (LINE[:2], LINE[:3], with_mismatch(LINE))]
    film = write_video(tmp_path / "game.avi", [sources.Frame(view, 0) for view in views for _ in range(10)])
    host.tap("Referee")
    host.runtime.take_file(host.actor, Pick(Source.GALLERY, Aim(Subject.GAME, table.id)), film)
    host.wait_for(lambda: LiveStatus(table.state).foul)
    assert (host.all(Band)[0].sentence, computer.alarms) == ("The 3-2 is the wrong way round.", 1)
    host.tap("Penalty", "Beto")
    host.back()

    host.tap("More", "Check the table")
    host.photograph(jpeg(views[2]))
    assert host.all(Band)[0].word == "It was let stand"
    host.back()

    totals = np.array([0, table.setup.penalty])
    for seed in range(20):
        if table.match.winners:
            break
        ending = random_ending(seed, 2)
        if seed == 0:  # the line of this round is in the log, and is not that of the photo
            host.tap("Keypad", "Went out")
            host.enter(9)
            totals[1] += 9
        else:
            host.tap("End round")
            host.photograph(jpeg(FilmSet(ending_camera()).picture(ending.pieces).image))
            host.press(table.setup.players[0 if all(ending.hands) else ending.hands.index([])])
            totals += [sum(sum(piece.pips) for piece in held) for held in ending.hands]
        host.tap("Accept")
    assert (sorted(scores(host)), table.match.winners) == (sorted(totals), (totals.argmin(),))
    host.tap("Share", "Save a file", "Full record")
    (record,) = computer.files.values()
    assert parse_record(record.decode()).replay().totals == tuple(totals)


def test_a_page_is_asked_for_a_sharp_photo_once_its_frames_hold_still(host):
    phone, frame = host.guest("phone"), jpeg(hand_picture())
    phone.send((JUST_COUNT,))
    for _frame in range(30):
        host.runtime.take_frame(phone.actor, frame)
        host.loop.wait(0.2)
        if phone.view.camera.still:
            break
    assert phone.view.camera.still and phone.place == "Camera"
    host.runtime.take_still(phone.actor, frame)
    host.loop.wait()
    assert (phone.place, phone.view.camera, "26" in phone.text) == ("JustCount", None, True)


def test_the_last_frame_stands_in_for_a_sharp_photo_that_never_comes(host):
    phone = host.guest("phone")
    phone.send((JUST_COUNT,))
    host.runtime.take_frame(phone.actor, jpeg(hand_picture()))
    host.loop.wait()
    phone.tap("Take the photo")
    host.loop.wait(10)
    assert (phone.place, "26" in phone.text) == ("JustCount", True)


def test_a_photo_from_a_gap_is_taken_for_its_own_aim_and_only_while_that_is_on_the_screen(host):
    phone = host.guest("phone")
    phone.send((JUST_COUNT,))
    aim = phone.view.camera.aim
    host.restart()
    for sent_for, place in ((Aim(Subject.LINE), "Camera"), (aim, "JustCount"), (aim, "JustCount")):
        host.runtime.take_still(phone.actor, jpeg(hand_picture()), sent_for)
        host.loop.wait()
        assert (phone.place, phone.view.sheet) == (place, None)


def test_a_camera_screen_that_format_3_stored_still_opens():
    stored = {"type": "Camera", "aim": {"type": "Aim", "subject": "tiles"}, "wants_viewfinder": True}
    assert wire.place_from_json(stored) == JUST_COUNT


def test_a_page_whose_camera_is_refused_is_offered_the_camera_app(host):
    phone = host.guest("phone")
    phone.send((JUST_COUNT,))
    host.runtime.report_camera(phone.actor, failure="denied")
    assert phone.control("Use the camera app").pick.source is Source.CAMERA_APP and phone.view.camera is None
    phone.tap("Try again")
    assert phone.view.camera


def test_a_file_that_is_no_photo_is_named_and_the_camera_goes_on(host):
    phone = host.guest("phone")
    phone.send((JUST_COUNT,))
    phone.photograph(b"no photo")
    assert "picture" in phone.view.sheet.title or "photo" in phone.view.sheet.title
    phone.tap("OK")
    assert (phone.place, bool(phone.view.camera)) == ("Camera", True)


def test_a_photo_that_was_taken_is_kept_when_the_screen_is_left(host):
    table = start(host)
    host.tap("End round", "Hand by hand")
    host.loop.holds_jobs = True
    host.photograph(jpeg(hand_picture()))
    host.back()
    host.restart()
    host.send((places.Review(table.id, 1),))
    assert hands(host)["Ana"][1] == "+26"


def test_a_second_camera_takes_a_table_over_and_the_first_is_told(host):
    table, phone = start(host), host.guest("phone")
    host.tap("Referee")
    phone.send((places.Scoreboard(table.id), places.Referee(table.id, films=True)))
    assert (table.filmer, bool(host.view.notice), set(host.club.open.cameras.of)) == ("phone", True, {"phone"})
    host.runtime.leave(phone.actor)
    assert (table.filmer, host.all(Band)[0].word) == (None, "Not watching")


class Webcam(sources.FrameSource):
    def __init__(self, fails=False):
        self.image, self._fails, self.is_open = hand_picture(), fails, False

    def open(self):
        self.is_open = True

    def read(self):
        if self._fails:
            raise KeyError("the driver broke")
        time.sleep(0.02)
        return sources.Frame(self.image, time.monotonic())

    def close(self):
        self.is_open = False


class TestOnThreads:
    @pytest.fixture
    def run(self, tmp_path, detector):
        def run(webcam, *steps):
            """Each step is a tap, and what to wait for after it."""
            with closing(ThreadLoop()) as loop:
                runtime = loop.call(lambda: Runtime(tmp_path, loop, Computer(webcam), detector=detector)).result()
                for tap, is_reached in steps:
                    loop.call(lambda tap=tap: runtime.tap(HOST, tap)).result()
                    deadline = time.monotonic() + 60
                    while not is_reached(loop.call(lambda: runtime.view(HOST)).result()):
                        assert time.monotonic() < deadline
                        time.sleep(0.02)
                loop.call(runtime.close).result()

        return run

    def test_the_photo_takes_itself_and_the_webcam_is_let_go(self, run):
        webcam = Webcam()
        run(webcam, ((ChooseCamera(CameraKind.WEBCAM, 0), JUST_COUNT), lambda view: view.place == "JustCount"))
        assert not webcam.is_open

    def test_an_unforeseen_error_in_the_camera_is_told_and_the_demo_table_still_works(self, run):
        run(
            Webcam(fails=True),
            ((ChooseCamera(CameraKind.WEBCAM, 0), JUST_COUNT), lambda view: "the driver broke" in repr(view)),
            ((StartDemo("color-dot"), places.Camera(Aim(Subject.HAND, -1, 1, 0))), lambda view: view.place == "Review"),
        )
