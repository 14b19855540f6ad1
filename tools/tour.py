"""A walk through every screen of the app, by touch: a family with the boxed game, a club, and a table of trains."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2

from companion.club.commands import ChooseCamera, DeleteMatch, UseTables
from companion.club.members import CameraKind
from companion.game import PRESETS, Holds, Penalty, Setup
from companion.i18n.language import listed
from companion.storage import format_record
from companion.table.actors import HOST, Actor
from companion.table.aims import Aim, Subject
from companion.table.command import Command
from companion.table.commands import Join
from companion.table.count.commands import NameSeat, PutTile, ScoreSide
from companion.table.live.status import LiveStatus
from companion.views import places
from companion.views.blocks import Pick, Source
from companion.views.device import RetryCamera
from tools.driver import Driver
from tools.tour_scenes import FALSE_PASS, propping_picture
from tools.trials.dealing import careless_round
from vision.arrays import Image
from vision.synthetic.demo import demo_picture
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay, train_camera
from vision.synthetic.laying.endings import ending_camera, random_ending
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

NAMES = ("María José", "Andrés", "Inés", "Walter", "Luz", "Ernesto", "Guadalupe", "Tomás")
_GUEST = Actor("a-guest", "en")


class Tour:
    def __init__(self, driver: Driver, scratch: Path, shoot: Callable[[str], object]) -> None:
        self._driver, self._scratch, self._shoot = driver, scratch, shoot

    def take(self) -> None:
        evenings = (self._family, self._dispute, self._referee, self._club, self._trains, self._eight_players)
        for part in (self._first_run, *evenings, self._crowd, self._false_pass, self._records):
            part()
            self._driver.send(places.Home())

    def _visit(self, name: str, *labels: str) -> None:
        self._driver.tap_all(*labels)
        self._shoot(name)

    def _glance(self, name: str, *labels: str) -> None:
        self._visit(name, *labels)
        self._driver.back()

    def _aim_at(self, image: Image) -> None:
        cv2.imwrite(str(self._scratch / "view.bmp"), image)
        self._driver.aim_at(self._scratch / "view.bmp")

    def _await_a_picture(self) -> None:
        self._driver.wait(lambda: any(getattr(one, "image", None) is not None for one in self._driver.widgets()))

    def _first_run(self) -> None:
        driver = self._driver
        self._shoot("home-first-run")
        self._visit("invite", "Invite phones")
        self._glance("invite-stopped", "Stop, and end the code")
        self._visit("settings", "Settings")
        self._glance("camera-choice", "Pictures come from")
        driver.back()
        driver.send(ChooseCamera(CameraKind.WEBCAM, 99))
        driver.tap("Just count")
        driver.wait(lambda: driver.shows(driver.said("Try again")))
        self._glance("no-camera")
        self._aim_at(demo_picture("hand", 2, Deal()))
        driver.tap("Just count")
        driver.wait_for("JustCount")
        self._glance("count")
        self._visit("demo-choice", "Try the demo table")
        self._visit("demo", "Color Dot")
        driver.tap(driver.table.setup.players[1], -1)
        self._await_a_picture()
        self._shoot("camera")
        driver.wait_for("Review")
        self._shoot("demo-review")

    def _family(self) -> None:
        driver = self._driver
        self._visit("new-match-first", "New match")
        driver.tap("Add a player")
        for name in NAMES[:4]:
            driver.write(name)
        self._shoot("name")
        self._visit("new-match", "Done")
        self._glance("seat", NAMES[0])
        self._glance("games", "Game")
        self._visit("house-rules", "House rules")
        self._glance("house-rules-all", "More rules")
        self._glance("rules", "More", "How to play")
        self._aim_at(FilmSet(ending_camera()).picture(random_ending(2, 4).pieces).image)
        self._visit("scoreboard-first", "Start the match")
        self._visit("camera-first", "End round")
        self._visit("tips", "More", "Tips for a good photo")
        driver.tap("OK")
        driver.wait_for("Review")
        self._shoot("review-seat")
        driver.send(NameSeat(driver.table.id, 1, 0))
        self._shoot("review")
        self._visit("hand", NAMES[0])
        table, hand = driver.table, driver.table.count.hand
        driver.tap_tile(*hand(0)[0].pips)
        self._glance("tile-picker")
        driver.send(PutTile(table.id, table.round, hand(0)[0].id, hand(0)[0].pips, (hand(1) or hand(2))[0].pips))
        self._shoot("review-doubt")
        self._visit("keypad", "It is right", "Accept", "Keypad")
        driver.tap("Went out")
        driver.key_in(17)
        self._glance("unusual", *"150", "OK")
        self._visit("hand-by-hand")
        driver.tap("Keypad")
        driver.key_in(9)
        driver.key_in(12)
        self._visit("scoreboard", "Accept")
        self._glance("menu", "More")
        self._glance("seats", "More", "Players and seats")
        self._visit("score-sheet", "All rounds")
        self._glance("chart", "Chart")
        self._visit("round-detail", "1")
        self._glance("old-hand", NAMES[1])

    def _dispute(self) -> None:
        driver = self._driver
        self._shoot("home")
        self._aim_at(demo_picture("dispute", 1, Deal()))
        driver.tap_all("Continue", "More", "Check the table")
        driver.wait_for("LineCheck")
        self._shoot("dispute")
        self._glance("misread", "You misread it")
        self._visit("dispute-settled", "Let it stand")
        self._glance("accusation", "You could have played!")

    def _watch(self, stage: FilmSet, pieces: Sequence[Piece], until: Callable[[], object]) -> None:
        self._aim_at(stage.picture(pieces).image)
        self._driver.send(RetryCamera())
        self._driver.wait(until)

    def _referee(self) -> None:
        driver, stage = self._driver, FilmSet(match_camera())
        beats = filmed_round(1, Deal(), foul_at=9).beats
        foul = next(place for place, beat in enumerate(beats) if beat.name == "foul")
        self._aim_at(propping_picture())
        driver.tap_all("Continue", "Referee")
        self._await_a_picture()
        driver.wait(lambda: driver.shows(driver.said("A tile at the far side is large enough.")))
        self._shoot("referee-aiming")
        self._watch(stage, beats[foul - 1].pieces, lambda: driver.table.book.round.table.placed)
        self._visit("referee", "More", "Follow turns too", NAMES[0])
        self._watch(stage, beats[foul].pieces, lambda: driver.stage.sheet)
        self._shoot("foul")
        self._watch(stage, beats[foul + 1].pieces, lambda: not driver.stage.sheet)
        self._glance("moves", "More", "Moves")
        driver.tap_all("More", "Stop following turns")
        self._watch(stage, beats[-1].pieces, lambda: driver.shows(driver.said("From whose seat does the camera look?")))
        self._shoot("camera-seat")
        driver.tap(NAMES[0])
        driver.wait(lambda: LiveStatus(driver.table.state).seconds_left)
        self._shoot("hands-free")
        driver.tap_all("Wait, that is wrong", "Accept")

    def _club(self) -> None:
        driver = self._driver
        driver.tap_all("New match", "Game", "Dominican")
        driver.seat(NAMES[4:6])
        self._shoot("new-match-club")
        self._visit("one-number", "Start the match", "Keypad", *"38", "Capicúa")
        with driver.wording():
            winners = listed([NAMES[0], NAMES[2]])
        self._visit("scoreboard-pairs", winners)
        self._replay()
        self._aim_at(demo_picture("hand", 5, Deal()))
        driver.send(places.Camera(Aim(Subject.PILE, driver.table.id, driver.table.round)))
        driver.wait_for("Review")
        self._shoot("pile")
        driver.send(ScoreSide(driver.table.id, driver.table.round, 0, points=160, is_sure=True))
        self._shoot("result")
        self._glance("share", "Share")
        self._visit("evening", "The evening")
        driver.tap("Start the next match")

    def _replay(self) -> None:
        driver = self._driver
        driver.table.record(*careless_round(driver.table.setup, 4))
        self._shoot("scoreboard-replay")
        driver.tap("Replay")
        driver.wait(lambda: any(analysis.is_done for analysis in driver.app.runtime.facts.analyses.values()))
        self._shoot("replay")
        self._visit("replay-other-ending", "What if…", "Next")
        self._visit("replay-mistake", "As played")
        self._glance("replay-hands", "Show the table larger")
        driver.back()

    def _trains(self) -> None:
        driver, play = self._driver, TrainPlay(3, TrainGame(), fouls=0)
        self._visit("scoreboard-trains", "New match", "Game", "Mexican Train", "Start the match")
        *_earlier, last = play.beats(14)
        self._aim_at(FilmSet(train_camera(), hub=HUB_COLOUR).picture(last.pieces, last.markers).image)
        driver.tap_all("Referee", "More", "Follow turns too")
        driver.wait(lambda: LiveStatus(driver.table.state).trains.unowned)
        self._shoot("whose-train")
        while LiveStatus(driver.table.state).trains.unowned:
            driver.tap(driver.table.setup.players[len({play.train for play in driver.table.book.plays.values()}) - 1])
        self._glance("referee-trains", "More", "Stop following turns")
        hand = [Piece(pips, 0, 1.3 * row - 2) for row, pips in enumerate([(12, 9), (11, 7), (10, 8), (4, 2)])]
        self._aim_at(FilmSet(Pinhole(1280, 960, 110)).picture(hand).image)
        driver.send(places.Camera(Aim(Subject.HAND, driver.table.id, driver.table.round, 0)))
        driver.wait_for("Review")
        self._shoot("review-trains")

    def _eight_players(self) -> None:
        driver, rng = self._driver, random.Random(1)
        driver.tap("New match")
        driver.seat(NAMES[6:])
        for name, tables in (("new-match-eight", 1), ("new-match-tables", 2)):
            driver.send(UseTables(tables))
            self._shoot(name)
        driver.back()
        driver.start_match(Setup(PRESETS["mexican-train"], NAMES))
        for number in range(12):
            if number == 3:
                driver.table.record_in_round(Penalty(1))
            hands = (Holds(seat) if seat == number % 8 else Holds(seat, pips=rng.randint(5, 110)) for seat in range(8))
            driver.table.record_in_round(*hands)
        driver.send(places.Scoreboard(driver.table.id))
        self._shoot("scoreboard-eight")
        self._visit("score-sheet-eight", "All rounds")

    def _crowd(self) -> None:
        driver = self._driver
        matches = [driver.club.start_match(Setup(PRESETS["block"], (name, "Ana"))) for name in NAMES]
        match = matches[-1]
        driver.send(places.Unfinished())
        self._glance("unfinished")
        driver.send(places.Scoreboard(match))
        self._as_a_guest(ScoreSide(match, 1, 0, points=60, is_sure=True))
        self._shoot("news")
        driver.touch(driver.stage.notice)
        driver.tap_all("More", "This match", "House rules", "Target")
        driver.key_in(50)
        self._shoot("lower-target")
        driver.tap("Leave it as it is")
        driver.back()
        driver.send(places.Review(match, 2))
        self._as_a_guest(driver.table.undo)
        self._shoot("undone-by-another")
        driver.tap("OK")
        driver.send(Join(match, driver.table.entries, name="Ana"))
        self._glance("namesake")

    def _as_a_guest(self, command: Command) -> None:
        self._driver.app.runtime.tap(_GUEST, (command,))
        self._driver.settle()

    def _false_pass(self) -> None:
        driver = self._driver
        driver.start_match(Setup(PRESETS["block"].with_setting("deal", "3"), NAMES[:2]))
        driver.table.record(*FALSE_PASS)
        self._shoot("scoreboard-false-pass")
        self._glance("ruling", "Choose what it costs")
        self._visit("referee-ruling", "Referee")
        self._visit("round-ruling", "You misread it", "Round to the other side")

    def _records(self) -> None:
        driver = self._driver
        self._visit("history", "History")
        self._glance("records", "Records")
        self._glance("players", "Known players")
        record = format_record(driver.club.table(driver.club.store.match_ids()[1]).match)
        driver.app.runtime.take_file(HOST, Pick(Source.BACKUP, is_a_record=True), record.encode())
        self._glance("opened-record")
        driver.back()
        driver.club.store.back_up()
        driver.send(DeleteMatch(driver.club.store.match_ids()[0]))
        driver.touch(driver.stage.notice)
        driver.send(ChooseCamera(CameraKind.WEBCAM, 0))
        self._visit("restore", "Settings", "Restore")
        driver.touch(driver.controls()[-1])
        driver.wait(lambda: driver.stage.sheet)
        self._shoot("restore-question")
        self._visit("replace-everything", "Replace everything")
        driver.tap("Cancel", -1)
        self._visit("settings-backups")
        driver.app.runtime.facts = replace(driver.app.runtime.facts, may_be_cleared=True)
        driver.send(places.Home())
        self._shoot("backup-reminder")
        driver.send(places.History(), places.DeletedMatches())
        self._shoot("deleted-matches")
        driver.touch(driver.controls()[1])
        self._shoot("deleted-match")
        self._aim_at(demo_picture("hand", 2, Deal()))
        driver.send(places.Home(), places.Settings())
        driver.tap("Check this computer")
        driver.wait(lambda: driver.shows(" × "))
        self._shoot("checkup")
