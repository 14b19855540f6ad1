"""The views of three evenings, with every screen among them: a family, a Dominican club, and a table of trains."""

import random
from dataclasses import dataclass, replace

from companion.club.commands import DeleteMatch
from companion.game import PRESETS, Holds, Penalty, Setup
from companion.runtime.pictures import pictures_in
from companion.storage import format_record
from companion.table.actors import Actor
from companion.table.aims import Aim, Subject
from companion.table.count.commands import PutTile, ScoreSide
from companion.table.live.status import LiveStatus
from companion.views import places
from companion.views.blocks import Pick, Source, View
from companion.views.device import Address, Invitation
from tests.web.tables import jpeg
from tools.headless import Host
from tools.tour_scenes import FALSE_PASS, propping_picture
from tools.trials.dealing import careless_round
from vision.synthetic.demo import demo_picture
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay, train_camera
from vision.synthetic.laying.endings import ending_camera, random_ending
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import Piece
from vision.synthetic.rendering.stage import FilmSet

NAMES = ("María José", "Andrés", "Inés", "Walter", "Luz", "Ernesto", "Guadalupe", "Tomás")
GUEST = Actor("a-guest", "en")


@dataclass(frozen=True)
class Stop:
    name: str
    views: dict[str, View]  # by language
    picture: bytes | None


class Tour(Host):
    def take(self):
        self.stops = []
        evenings = (self._family, self._dispute, self._referee, self._club, self._trains, self._eight, self._crowd)
        for evening in (*evenings, self._false_pass, self._rest):
            evening()
            self.send((places.Home(),))
        self.runtime.close()
        return self.stops

    def _visit(self, name, *labels):
        self.tap(*labels)
        views = {language: self.runtime.view(replace(self.actor, language=language)) for language in ("es", "en")}
        picture = next((self.runtime.jpeg(self.actor, each.key) for each in pictures_in(self.view)), None)
        self.stops.append(Stop(f"{len(self.stops):02}-{name}", views, picture))

    def _glance(self, name, *labels):
        self._visit(name, *labels)
        self.back()

    def _film(self, image, until):
        frame = jpeg(image)
        self.wait_for(lambda: self.runtime.take_frame(self.actor, frame) or until(), 10)

    def _family(self):
        self._visit("first-run")
        self._visit("settings", "Settings")
        self._glance("checkup", "Check this phone")
        self.back()
        self.tap("Just count")
        self.runtime.report_camera(self.actor, failure="denied")
        self._visit("no-camera")
        self.photograph(jpeg(demo_picture("hand", 2, Deal())))
        self._glance("just-count")
        self._visit("demo-choice", "Try the demo table")
        self._visit("demo", "Color Dot")
        self.back()
        self._visit("new-match-first", "New match")
        self._glance("name", "Add a player")
        self.seat(*NAMES[:4])
        self._visit("new-match")
        self._glance("seat", NAMES[0])
        self._glance("games", "Game")
        self._visit("house-rules", "House rules")
        self._glance("house-rules-all", "More rules")
        self._glance("how-to-play", "More", "How to play")
        self._visit("first-round", "Start the match")
        self._visit("tips", "End round", "More", "Tips for a good photo")
        self.tap("OK")
        ending = FilmSet(ending_camera()).picture(random_ending(2, 4).pieces).image
        self._film(ending, lambda: any(pictures_in(self.view)))
        self._visit("camera")
        self.photograph(jpeg(ending))
        self._visit("review-seat")
        self.press(NAMES[0])
        self._visit("review")
        self._visit("hand", NAMES[0])
        table = self.table_of()
        hand = table.count.hand
        self._glance("tile-picker", "-".join(map(str, hand(0)[0].pips)))
        self.send((PutTile(table.id, table.round, hand(0)[0].id, hand(0)[0].pips, (hand(1) or hand(2))[0].pips),))
        self._visit("doubt")
        self._visit("keypad", "It is right", "Accept", "Keypad")
        self.tap("Went out")
        self.enter(17)
        self._glance("hand-by-hand")
        self.tap("Keypad")
        self.enter(9)
        self.enter(12)
        self._visit("scoreboard", "Accept")
        self._visit("undone", "Undo")
        self._glance("menu", "Redo", "More")
        self._glance("seats", "More", "Players and seats")
        self._visit("sheet", "All rounds")
        self._glance("chart", "Chart")
        self._visit("round", "1")
        self._glance("old-hand", NAMES[1])

    def _dispute(self):
        self._visit("home")
        self.tap("Continue", "More", "Check the table")
        self.photograph(jpeg(demo_picture("dispute", 1, Deal())))
        self._visit("dispute")
        self._glance("misread", "You misread it")
        self._visit("settled", "Let it stand")
        self._glance("accusation", "You could have played!")

    def _referee(self):
        stage, beats = FilmSet(match_camera()), filmed_round(1, Deal(), foul_at=9).beats
        foul = next(place for place, beat in enumerate(beats) if beat.name == "foul")
        self.tap("Continue", "Referee")
        table = self.table_of()
        self._film(propping_picture(), lambda: "large enough" in self.text)
        self._visit("referee-aiming")
        self._film(stage.picture(beats[foul - 1].pieces).image, lambda: table.book.plays)
        self._visit("referee", "More", "Follow turns too", NAMES[0])
        self._film(stage.picture(beats[foul].pieces).image, lambda: self.view.sheet)
        self._visit("foul")
        self._glance("moves", "Take it back", "More", "Moves")

    def _club(self):
        self.tap("New match", "Game", "Dominican")
        self.seat(*NAMES[4:6])
        self._visit("new-match-club")
        self._visit("one-number", "Start the match", "Keypad", "Capicúa")
        self.enter(38, NAMES[0])
        self._visit("scoreboard-pairs")
        table = self.table_of()
        table.record(*careless_round(table.setup, 4))
        self._visit("scoreboard-replay")
        self._visit("replay", "Replay")
        self._visit("replay-other-ending", "What if…", "Next")
        self._visit("replay-mistake", "As played")
        self.send(self.view.screen.hero[0].tap)
        self._glance("replay-hands")
        self.back()
        self.send((places.Camera(Aim(Subject.PILE, table.id, table.round)),))
        self.photograph(jpeg(demo_picture("hand", 5, Deal())))
        self._glance("pile")
        self.send((ScoreSide(table.id, table.round, 0, points=160, is_sure=True),))
        self._visit("result")
        self._visit("evening", "The evening")

    def _trains(self):
        self._visit("scoreboard-six", "New match", "Game", "Mexican Train", "Start the match")
        table, (*_earlier, last) = self.table_of(), TrainPlay(3, TrainGame(), fouls=0).beats(14)
        self.tap("Referee", "More", "Follow turns too")
        image = FilmSet(train_camera(), hub=HUB_COLOUR).picture(last.pieces, last.markers).image
        self._film(image, lambda: LiveStatus(table.state).trains.unowned)
        self._visit("whose-train")
        for name in table.setup.players:
            self.tap(name) if LiveStatus(table.state).trains.unowned else None
        self._glance("referee-six", "More", "Stop following turns")
        hand = [Piece(pips, 0, 1.3 * row - 2) for row, pips in enumerate([(12, 9), (11, 7), (10, 8), (4, 2)])]
        self.send((places.Camera(Aim(Subject.HAND, table.id, table.round, 0)),))
        self.photograph(jpeg(FilmSet(Pinhole(1280, 960, 110)).picture(hand).image))
        self._visit("review-trains")
        self._visit("tile-picker-trains", NAMES[0], "-".join(map(str, table.count.hand(0)[0].pips)))

    def _eight(self):
        self.tap("New match")
        self.seat(*NAMES[6:])
        self._visit("new-match-tables", "2 tables")
        self._visit("new-match-eight", "1 table")
        self.tap("Start the match")
        table, rng = self.table_of(), random.Random(1)
        for number in range(12):
            if number == 3:
                table.record_in_round(Penalty(1))
            hands = (Holds(seat) if seat == number % 8 else Holds(seat, pips=rng.randint(5, 110)) for seat in range(8))
            table.record_in_round(*hands)
        self._visit("scoreboard-eight")
        self._visit("sheet-eight", "All rounds")

    def _crowd(self):
        for name in NAMES:
            match = self.club.start_match(Setup(PRESETS["block"], (name, "Ana")))
        self.send((places.Unfinished(),))
        self._glance("unfinished")
        self.send((places.Scoreboard(match),))
        self.runtime.tap(GUEST, (ScoreSide(match, 1, 0, points=60, is_sure=True),))
        self._visit("news")
        self.tap("More", "This match", "House rules", "Target")
        self.enter(50)
        self._visit("lower-target")
        self.tap("Leave it as it is")
        self.back()
        self.send((places.Review(match, 2),))
        self.runtime.tap(GUEST, (self.table_of().undo,))
        self._visit("undone-by-another")
        self.tap("OK", "More", "Players and seats", "Someone joins", "Someone new")
        self.enter("Ana")
        self._glance("namesake", "With 0")

    def _false_pass(self):
        match = self.club.start_match(Setup(PRESETS["block"].with_setting("deal", "3"), NAMES[:2]))
        self.club.table(match).record(*FALSE_PASS)
        self.send((places.Scoreboard(match),))
        self._visit("scoreboard-false-pass")
        self._glance("ruling", "Choose what it costs")
        self._visit("referee-ruling", "Referee")
        self._visit("round-ruling", "You misread it", "Penalty")

    def _rest(self):
        self._visit("history", "History")
        self._glance("records", "Records")
        self._visit("players", "Known players")
        record = format_record(self.club.table(self.club.store.match_ids()[1]).match)
        self.runtime.take_file(self.actor, Pick(Source.BACKUP, is_a_record=True), record.encode())
        self._glance("opened-record")
        backup = self.club.store.as_bytes()
        self.send((DeleteMatch(self.club.store.match_ids()[0]), places.DeletedMatches()))
        self._visit("deleted-matches")
        self.runtime.take_file(self.actor, Pick(Source.BACKUP), backup)
        self.wait_for(lambda: self.view.sheet, 10)
        self._visit("restore-question")
        self.tap("Cancel")
        self.runtime.invitation = Invitation((Address("192.0.2.7:8642", "", ("101", "010", "101")),))
        self.send((places.Invite(),))
        self._visit("invite")
