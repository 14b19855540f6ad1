"""A walk through every screen of the app, by touch."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2

from companion.game import Penalty
from companion.i18n.language import _, listed
from companion.storage.settings import CameraKind
from tools.driver import Driver
from vision.arrays import Image
from vision.synthetic.demo import demo_picture
from vision.synthetic.endings import ending_camera, random_ending
from vision.synthetic.games import Deal, TrainGame
from vision.synthetic.matches import filmed_round, match_camera
from vision.synthetic.pieces import Piece
from vision.synthetic.stage import Stage
from vision.synthetic.trains import HUB_COLOUR, TrainPlay, train_camera

NAMES = ("María José", "Andrés", "Inés", "Walter", "Luz", "Ernesto")


class Tour:
    def __init__(self, driver: Driver, scratch: Path, shoot: Callable[[str], object]) -> None:
        self._driver, self._scratch, self._shoot = driver, scratch, shoot
        self._flows = driver.app.flows

    def take(self) -> None:
        for part in (self._first_run, self._family, self._referee, self._club, self._trains, self._records):
            part()

    def _visit(self, name: str, *labels: str) -> None:
        self._driver.tap_all(*labels)
        self._shoot(name)

    def _glance(self, name: str, *labels: str) -> None:
        self._visit(name, *labels)
        self._driver.back()

    def _aim_at(self, image: Image) -> None:
        cv2.imwrite(str(self._scratch / "view.bmp"), image)
        self._flows.choose_camera(CameraKind.FILE, str(self._scratch / "view.bmp"))

    def _home(self) -> None:
        while self._driver.app.sheet or self._driver.place != "home":
            self._driver.back()

    def _first_run(self) -> None:
        driver = self._driver
        self._shoot("home-first-run")
        driver.app.invitation.host = "127.0.0.1"
        self._visit("invite", "Invite phones")
        self._glance("invite-stopped", "Stop, and end the code")
        self._visit("settings", "Settings")
        self._glance("camera-choice", "Pictures come from")
        driver.back()
        self._flows.choose_camera(CameraKind.WEBCAM, 99)
        driver.tap("Just count")
        driver.wait(lambda: driver.shows(_("Try again")))
        self._shoot("no-camera")
        driver.back()
        self._aim_at(demo_picture("hand", 2, Deal()))
        driver.tap("Just count")
        driver.wait_for("count")
        self._glance("count")
        self._visit("demo-choice", "Try the demo table")
        self._visit("demo", "Color Dot")
        driver.tap("End round")
        driver.wait(lambda: driver.place != "capture" or any(getattr(one, "marks", None) for one in driver.widgets()))
        self._shoot("capture")
        driver.wait_for("review")
        self._shoot("demo-review")
        self._home()

    def _family(self) -> None:
        driver = self._driver
        driver.tap("New match")
        for name in NAMES[:4]:
            driver.tap("Add a player")
            if name == NAMES[0]:
                self._shoot("name")
            driver.write(name)
        self._shoot("new-match")
        self._glance("games", "Game")
        self._glance("house-rules", "House rules")
        self._glance("rules", "More", "How to play")
        self._aim_at(Stage(ending_camera()).picture(random_ending(2, 4).pieces).image)
        driver.tap_all("Start", "End round")
        driver.wait_for("review")
        self._shoot("review")
        self._visit("hand", NAMES[0])
        hand = driver.app.flows.playing().counting.draft.hand
        driver.tap_tile(*hand(0)[0].pips)
        self._shoot("pip-picker")
        driver.back()
        hand(0)[0].pips = hand(next(seat for seat in (1, 2) if hand(seat)))[0].pips
        self._flows.changed()
        self._visit("review-doubt")
        driver.tap_all("Both are right", "Accept")
        self._visit("keypad", "Keypad")
        driver.tap("Went out")
        driver.key_in(17)
        self._glance("unusual", *"150", "OK")
        self._shoot("hand-by-hand")
        driver.tap("Keypad")
        driver.key_in(9)
        driver.key_in(22)
        self._visit("scoreboard", "Accept")
        self._glance("menu", "More")
        self._glance("seats", "More", "Players and seats")
        driver.keeper.record_in_round(Penalty(1))
        driver.settle()
        self._visit("score-sheet", "All rounds")
        self._visit("round-detail", _("Round {number}").format(number=1))
        driver.back()
        driver.back()
        self._aim_at(demo_picture("dispute", 1, Deal()))
        driver.tap("Check the table")
        driver.wait_for("dispute")
        self._shoot("dispute")
        self._visit("dispute-settled", "Let it stand")
        self._glance("accusation", "You could have played!")
        driver.back()
        self._glance("scoreboard-later")
        self._shoot("home")
        driver.tap("Continue")

    def _watch(self, stage: Stage, pieces: Sequence[Piece], until: Callable[[], object]) -> None:
        self._aim_at(stage.picture(pieces).image)
        self._driver.app.flows.playing().watching.start()
        self._driver.wait(until)

    def _referee(self) -> None:
        driver, stage, watching = self._driver, Stage(match_camera()), self._flows.playing().watching
        beats = filmed_round(1, Deal(), foul_at=9).beats
        foul = next(place for place, beat in enumerate(beats) if beat.name == "foul")
        self._aim_at(stage.picture(beats[1].pieces).image)
        driver.tap("Referee")
        driver.wait(lambda: watching.picture)
        self._shoot("referee-aiming")
        self._watch(stage, beats[foul - 1].pieces, lambda: watching.table.placed)
        self._visit("referee", "More", "Follow turns too", NAMES[0])
        self._watch(stage, beats[foul].pieces, lambda: driver.app.sheet)
        self._shoot("foul")
        self._watch(stage, beats[foul + 1].pieces, lambda: not driver.app.sheet)
        self._visit("timeline", "More", "Moves")
        driver.tap_all("Done", "More", "Stop following turns")
        self._watch(stage, beats[-1].pieces, lambda: watching.hands_free.seconds_left)
        self._shoot("hands-free")
        driver.tap_all("Wait, that is wrong", "Accept")
        self._home()

    def _club(self) -> None:
        driver = self._driver
        driver.tap_all("New match", "Game", "Dominican")
        for name in NAMES[4:]:
            driver.tap("Add a player")
            driver.write(name)
        self._shoot("new-match-club")
        driver.tap_all("Start", "Keypad", *"45")
        self._shoot("one-number")
        driver.tap(listed([NAMES[0], NAMES[2]]))
        self._shoot("scoreboard-pairs")
        self._aim_at(demo_picture("hand", 5, Deal()))
        driver.tap_all("Keypad", "Each hand")
        driver.back()
        driver.app.go("capture", mode="pile", in_match=True)
        driver.wait_for("review")
        self._shoot("pile")
        self._flows.playing().counting.score_side(0, 160)
        driver.settle()
        self._shoot("result")
        self._visit("evening", "Next match")
        driver.tap("Start the next match")
        self._home()

    def _trains(self) -> None:
        driver, play = self._driver, TrainPlay(3, TrainGame(), fouls=0)
        driver.tap_all("New match", "Game", "Mexican Train", "Start")
        self._shoot("scoreboard-trains")
        *_earlier, last = play.beats(14)
        self._aim_at(Stage(train_camera(), hub=HUB_COLOUR).picture(last.pieces, last.markers).image)
        driver.tap("Referee")
        driver.wait(lambda: self._flows.playing().watching.trains.unowned)
        self._shoot("whose-train")
        while self._flows.playing().watching.trains.unowned:
            driver.tap(driver.keeper.setup.players[len({play.train for play in driver.keeper.plays.values()}) - 1])
        self._shoot("referee-trains")
        self._home()

    def _records(self) -> None:
        driver = self._driver
        self._visit("history", "History")
        self._glance("records", "Records")
        self._glance("players", "Known players")
        driver.back()
        self._flows.store.back_up()
        self._visit("restore", "Settings", "Restore")
        driver.touch(driver.controls()[-1])
        driver.wait(lambda: driver.shows(_("Restore this backup?")))
        self._glance("restore-question")
        self._shoot("settings-backups")
