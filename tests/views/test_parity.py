"""The page does all that the app does: it is offered the same commands, and draws the same parts."""

import math
import re
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import get_args

import pytest

from companion.club import commands as club
from companion.game import Play
from companion.game.reasons import because
from companion.table import commands as table_commands
from companion.table.aims import Aim, Subject
from companion.table.count.commands import DiscardCount, NameSeat, ScoreSide, TypeTotal
from companion.table.effects import Delivery
from companion.views import blocks, device, findings, places, wire
from companion.views.navigation import after_tap
from companion.views.seeing import ALL_SCREENS
from tests.players import play_round
from tests.playing import FOUR, Computer, ScriptedDetector, doubted, film, hand, show, start, type_round
from tests.scenes import ROOT, astray, perfect_reading, straight
from tests.watched import arm
from tools.headless import Host
from tools.tour_scenes import FALSE_PASS
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.trains import TrainPlay, train_camera
from vision.synthetic.laying.endings import ending_camera, random_ending, with_mismatch
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece

PAGE = ROOT / "companion" / "fronts" / "web" / "page"
THE_HOSTS_OWN = {
    "DeleteMatch": "it takes a match from everybody",
    "DeletedMatches": "only the host deletes",
    "BringBackMatch": "only the host deletes",
    "WipeMatch": "it cannot be undone",
    "AddFromBackup": "a restore changes everybody's history",
    "OpenedRecord": "a guest's phone may send photos alone",
    "MergePerson": "it cannot be undone",
    "RenamePerson": "the name changes in every past match",
    "SaveBackup": "a backup holds every hand",
    "ReadBackup": "a restore replaces everybody's matches",
    "InstallBackup": "a restore replaces everybody's matches",
    "DiscardBackup": "a restore replaces everybody's matches",
}
THE_COMPUTERS_OWN = {
    "ChooseCamera": "a page has the camera that its browser gives it",
    "AllowCamera": "a page cannot open the system's settings",
    "StartInviting": "a browser cannot be a server",
    "Invite": "a browser cannot be a server",
    "StopInviting": "a browser cannot be a server",
    "CopyLink": "a browser cannot be a server",
}
A_GUESTS_OWN = {"SitAs": "the host keeps the score for everybody"}
A_BROWSERS_OWN = {"PutOffReminder": "only a browser may clear the store"}
FROM_THE_PAGE_ITSELF = {"ReportCameraSize"}
WITH_NO_STORE = {"Reopen"}  # on the one screen that is shown while the store will not open: see tests/runtime
NO_PICKER_ON_THE_PAGE = {blocks.Source.CAMERA_FILE, blocks.Source.CAMERA_FOLDER}  # paths on the computer


class Crawler:
    """Goes wherever a person's views lead without changing anything, and notes all that they offer."""

    def __init__(self, person):
        self.person, self.commands, self.blocks = person, set(), set()

    def look_around(self, *, depth=2):
        club, actor = self.person.host.club, self.person.actor
        self._taps()  # which also makes a guest arrive
        start, seen = club.session(actor), set()
        waiting = [start]
        while waiting:
            club.open.audience.put(actor.id, here := waiting.pop())
            for tap in self._taps():
                self.commands |= {type(command).__name__ for command in tap}
                session = here
                for step in (each for each in tap if isinstance(each, places.Place | places.Open)):
                    step = replace(step, entry=5) if isinstance(step, places.Open) else step
                    session = club.read(partial(after_tap, session=session, command=step))
                # One sheet of each kind is enough, whichever tile or move it is about.
                sheet = re.sub(r"(?<=/)[\da-f]{6,8}\b|(?<!hand/)\d+", "", "/".join(session.opened.path))
                kind = (type(session.place), getattr(session.aim, "subject", None), sheet)
                if kind not in seen and session.depth <= start.depth + depth:
                    seen.add(kind)
                    waiting.append(session)
        club.open.audience.put(actor.id, start)

    def _taps(self):
        parts = self.person.parts
        self.commands.add(self.person.place)
        self.blocks |= {type(part) for part in parts}
        taps = [getattr(part, name, ()) for part in parts for name in ("tap", "drag")]
        return [tap for tap in (*taps, self.person.view.back) if tap]


def crawled(person):
    crawler, line = Crawler(person), straight((1, 6), (6, 6), (6, 3), (3, 2))
    look, camera = crawler.look_around, Pinhole(480, 270, 18, 25, distance=40)

    def begin(preset, players=FOUR, **settings):
        person.send((club.SitAs(None),))
        return start(person, preset, players, **settings)

    person.send((club.ChooseGame("dominican"),))
    person.send((club.ChangePlannedRule("target", 90),))
    person.tap("New match")
    look()
    person.send(tuple(club.AddPlace(name) for name in "ABCDEFGH"))
    look()
    person.tap("Start the match")
    person.send((club.SitAs(None),))
    table = person.host.table_of(person)
    person.send((ScoreSide(table.id, 1, 0, (), 120, is_sure=True),))
    look()
    person.send((places.Home(),))
    person.host.club.store.back_up()
    look(depth=3)
    person.send((findings.StartCheckup(), places.Checkup()))
    look(depth=0)
    person.back()
    person.tap("Just count")
    show(person, hand((6, 3)))
    look(depth=0)
    if person.actor.is_host:
        person.host.club.store.back_up()
        person.send((club.DeleteMatch(table.id), places.History()))
        look(depth=1)
        person.send((device.ReadBackup(person.host.club.store.backups.listed()[0].path.name),))
        look(depth=0)
        person.tap("Cancel")
        person.send((places.History(),))
        record = b"players: A, B\nround\nA holds nothing\nB holds 7"
        person.host.runtime.take_file(person.actor, person.control("Replay a file").pick, record)
        look(depth=0)

    table = begin("dominican", target="150")
    person.send((table_commands.ChangeRule(table.id, table.entries, "target", 160),))
    type_round(person, 9, 4, 7, 8)
    look(depth=0)
    person.tap("Who blocked", "Carla")
    look(depth=0)
    person.tap("Accept")
    look(depth=3)
    person.send((ScoreSide(table.id, 2, 0, (), 20),))
    look()
    person.tap("Undo")
    look(depth=0)
    person.tap("End round", "One pile")
    look(depth=0)
    person.host.club.open.cameras.of[person.actor.id].update(has_torch=True, trouble=because("source-refused"))
    look(depth=0)
    show(person, hand((6, 3)))
    look(depth=0)
    person.send((DiscardCount(table.id, table.round),))
    look(depth=0)
    person.back()
    person.tap("Keypad", "Each hand", "Went out")
    person.back()
    look(depth=1)

    table = begin("block", FOUR[:3], target="500")
    events = play_round(table.setup, 0).events
    table.record(*(replace(event, assumed=True) if isinstance(event, Play) else event for event in events))
    look(depth=3)
    person.tap("End round")
    ending = random_ending(1, 3)
    show(person, doubted(perfect_reading(ending.pieces, ending_camera()), len(ending.line)))
    look(depth=0)
    person.send((NameSeat(table.id, table.round, 0),))
    look(depth=0)
    person.tap("It is right", "Accept")
    person.send((places.RoundDetail(table.id, 1),))
    look(depth=0)

    table = begin("partners")
    ending = random_ending(2, 4, is_to_the_left=False, is_all_dealt=True)
    face_down = max(ending.hands, key=len)[0]
    person.tap("End round")
    show(person, perfect_reading([piece for piece in ending.pieces if piece != face_down], ending_camera()))
    look(depth=0)
    person.send((NameSeat(table.id, 1, 0),))
    look(depth=0)
    person.send((places.Camera(Aim(Subject.HANDS, table.id, 1, out=0)),))
    show(person, perfect_reading(random_ending(2, 4).pieces, ending_camera()))  # a block
    look(depth=0)
    person.send((places.Camera(Aim(Subject.HANDS, table.id, 1)),))
    show(person, perfect_reading([*line, *astray()], ending_camera()))
    person.send((NameSeat(table.id, 1, 0),))
    look(depth=0)

    person.send((places.Home(), places.Camera(Aim(Subject.LINE))))
    show(person, perfect_reading([*line, Piece((6, 5), line[1].x, 2.05, math.pi / 2)], camera))
    look(depth=0)

    table = begin("block", FOUR[:2])
    for pieces in (line, with_mismatch(line)):
        person.tap("More", "Check the table")
        show(person, perfect_reading(pieces, camera))
        look(depth=0)
        person.tap("You misread it", "6-3", "Delete")
        look(depth=0)
        person.back()
    person.tap("Referee", "More", "Follow turns")
    film(person, line[:1], camera)
    look(depth=0)
    person.tap("Ana", "Draws / passes")
    look(depth=0)
    film(person, line[:3], camera)
    film(person, with_mismatch(line), camera)
    look(depth=0)

    begin("all-fives", FOUR[:2], target="5")
    person.reach("Referee")
    film(person, straight((4, 1)), camera, [arm(0, (0, 0), camera)])  # from between the two, and it wins the match
    look(depth=0)

    table = begin("block", FOUR[:2], deal="3")
    table.record(*FALSE_PASS)
    look(depth=1)

    begin("color-dot")
    person.reach("Referee")
    beats = filmed_round(1, Deal()).beats
    for beat in [*(beat for beat in beats if beat.name == "play"), beats[-1]]:
        film(person, beat.pieces, match_camera(300))
    person.host.loop.wait(4)
    look(depth=0)

    begin("mexican-train")
    person.tap("Referee", "More", "Follow turns")
    for beat in list(TrainPlay(3, TrainGame(), fouls=0).beats(4)):
        film(person, beat.pieces, train_camera(360))
        look(depth=0)

    table = begin("block", FOUR[:2])
    person.host.guest("another").send((TypeTotal(table.id, 1, 0, 9),))
    person.send((places.Camera(Aim(Subject.HAND, table.id, 1, 0)),))
    show(person, hand((6, 3)))
    look(depth=0)
    person.send((places.Home(),))
    look(depth=1)
    return crawler


class Invited:
    invitation = device.Invitation((device.Address("here", "http://127.0.0.1/", ("1",)),))

    def stop(self): ...

    def end(self): ...


@pytest.fixture(scope="module")
def fronts(tmp_path_factory):
    computer = Host(tmp_path_factory.mktemp("app"), ScriptedDetector(), platform=Computer(), invite=lambda _: Invited())
    phone, served = (Host(tmp_path_factory.mktemp(name), ScriptedDetector()) for name in ("phone", "served"))
    with closing(computer.runtime), closing(phone.runtime), closing(served.runtime):
        phone.runtime.facts = replace(phone.runtime.facts, may_be_cleared=True)
        computer.send((club.ChooseCamera("webcam", 0), device.StartInviting()))
        return {"app": crawled(computer), "phone alone": crawled(phone), "guest": crawled(served.guest("guest"))}


@pytest.mark.parametrize(
    ("front", "lacks"),
    [
        ("app", A_GUESTS_OWN | A_BROWSERS_OWN),
        ("phone alone", A_GUESTS_OWN | THE_COMPUTERS_OWN),
        ("guest", THE_HOSTS_OWN | THE_COMPUTERS_OWN | A_BROWSERS_OWN),
    ],
)
def test_every_command_and_every_screen_is_offered(fronts, front, lacks):
    missing = wire.command_kinds().keys() - fronts[front].commands - WITH_NO_STORE - FROM_THE_PAGE_ITSELF
    assert missing ^ lacks.keys() == set()


def test_every_place_has_a_screen():
    assert {kind for kind in wire.command_kinds().values() if issubclass(kind, places.Place)} == ALL_SCREENS.keys()


def test_what_a_guest_is_not_offered_is_refused_by_the_core():
    kinds = wire.command_kinds()
    assert all(kinds[name].is_for_the_host for name in THE_HOSTS_OWN | THE_COMPUTERS_OWN)


def keys_of(table, file):
    (body,) = re.findall(rf"^export const {table} = \{{\n(.*?)^\}};", (PAGE / file).read_text("utf-8"), re.M | re.S)
    return set(re.findall(r'^  "?([\w-]+)"?:', body, re.M))


def test_the_page_draws_picks_and_delivers_everything():
    assert keys_of("DRAWERS", "blocks.js") == {kind.__name__ for kind in get_args(blocks.Block)}
    assert keys_of("PICKERS", "device/picks.js") == set(blocks.Source) - NO_PICKER_ON_THE_PAGE
    assert keys_of("DELIVERERS", "device/deliveries.js") == {kind.__name__ for kind in get_args(Delivery)}


def test_the_app_draws_everything():
    # Read as text, since importing Kivy's widgets opens a window.
    source = (ROOT / "companion/fronts/kivy/drawing/__init__.py").read_text("utf-8")
    assert set(re.findall(r"^    blocks\.(\w+):", source, re.M)) == {kind.__name__ for kind in get_args(blocks.Block)}


def test_every_kind_of_block_is_used(fronts):
    assert set(get_args(blocks.Block)) <= fronts["app"].blocks
