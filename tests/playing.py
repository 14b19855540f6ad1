"""Shortcuts for tests that play through tools/headless.py, with readings that the test chooses."""

import math
from dataclasses import replace

import numpy as np

from companion.game import PRESETS, Setup
from companion.table.actors import HOST
from companion.table.live.commands import NameCameraSeat
from companion.table.seeing import handle_seen, on_sight
from companion.views import places
from companion.views.blocks import Item, Score
from tests.scenes import perfect_reading
from tools.bare_platform import BarePlatform
from vision.capture.photo import LoadedPhoto
from vision.capture.sources import FrameSource
from vision.reading import Doubt, DoubtKind
from vision.synthetic.rendering.pieces import Piece
from vision.tracking.sight import Sight

FOUR = ("Ana", "Beto", "Carla", "Dani")
_GREY = np.full((120, 160, 3), 70, np.uint8)


class ScriptedDetector:
    """Each file that `photo_of` gives is read as the reading that it was made from."""

    def __init__(self):
        self._readings = []

    def photo_of(self, reading):
        self._readings.append(reading)
        return str(len(self._readings) - 1).encode()

    def load_and_read(self, file, *_arguments, **_options):
        reading = self._readings[int(file)]
        return LoadedPhoto(_GREY, reading.size), reading


class NoFrames(FrameSource):
    def read(self):
        return None


class Computer(BarePlatform):
    """A host with a camera, a voice and a disk, which keeps all that it is given."""

    has_permissions = True

    def __init__(self, source=None):
        self.source, self.alarms, self.spoken, self.shared, self.files = source or NoFrames(), 0, [], [], {}

    def camera(self, number):
        return self.source

    def camera_names(self):
        return {0: "Webcam"}

    def alarm(self):
        self.alarms += 1

    def speak(self, text, language):
        self.spoken.append(text)

    def share(self, text, done):
        self.shared.append(text)

    def share_picture(self, name, png, done):
        self.files[name] = png

    def save_file(self, name, mime_type, data, done):
        self.files[name] = data


def start(person, preset="color-dot", players=FOUR, **settings):
    """Leaves that person at the scoreboard of a new match, and returns its table."""
    club = person.host.club
    match = club.start_match(Setup(PRESETS[preset].with_settings(settings), tuple(players)))
    person.send((places.Scoreboard(match),))
    return club.table(match)


def plan(person, *names):
    """Starts a match as a player does, from the first screen."""
    person.tap("New match")
    person.seat(*names)
    person.tap("Start the match")
    return person.host.table_of(person)


def sit(table, host, name, device=None, **options):
    """A guest at that table's scoreboard, who has said who they are."""
    guest = host.guest(device or name, **options)
    guest.send((places.Scoreboard(table.id),))
    guest.tap(name)
    return guest


def hand(*tiles):
    """A close-up of tiles that lie apart."""
    return perfect_reading([Piece(pips, 2.2 * place - 3, 0, math.pi / 2) for place, pips in enumerate(tiles)])


def doubted(reading, index, rival=None):
    tiles = [replace(tile, sure=False, rival=rival) if at == index else tile for at, tile in enumerate(reading.tiles)]
    return replace(reading, tiles=tuple(tiles), doubts=(Doubt(DoubtKind.UNCLEAR, (index,)),))


def show(person, reading):
    """To the camera that is on that person's screen."""
    person.photograph(person.host.runtime.detector.photo_of(reading))


def film(person, pieces, camera, arms=()):
    """One settled sight for the live referee of the table that this person films."""
    host = person.host
    table, image = host.table_of(person), np.full((camera.height, camera.width, 3), 70, np.uint8)
    assert table.filmer == person.actor.id
    sight = replace(Sight.of(perfect_reading(pieces, camera), image), reaches=tuple(arms))
    table.apply(lambda state: on_sight(state, sight, image, True, host.loop.now()))


def say_the_cameras_seat(table, seat=0):
    """So that hands free need not ask."""
    table.apply(lambda state: handle_seen(state, HOST, NameCameraSeat(table.id, seat), 0))


def type_round(person, *pips):
    """From a scoreboard to the review, with each hand in turn; None went out."""
    person.tap("Keypad")
    if person.place == "Scoreboard":
        person.tap("Each hand")
    for total in pips:
        person.tap("Went out") if total is None else person.enter(total)


def scores(person):
    return [score.total for score in person.all(Score)]


def hands(person):
    """In a review: each name, with its tiles and its total as this person sees them."""
    return {
        item.title: ([tile.pips for tile in item.tiles], item.value)
        for item in person.all(Item)
        if item.seat is not None
    }
