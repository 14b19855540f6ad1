"""A match whose host films it, shown perfect readings and arms that the test chooses."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from companion.table.actors import Actor
from companion.table.effects import Ring, Speak
from companion.table.live.status import LiveStatus
from companion.table.seeing import on_sight
from companion.views import places
from tests.playing import start
from tests.scenes import perfect_reading
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import heading
from vision.synthetic.rendering.stage import FilmSet
from vision.tracking.arms import Reach
from vision.tracking.sight import Sight

CAMERA = Pinhole(480, 320, 16, 15, distance=48)
_STAGE, _NUMBERS = FilmSet(CAMERA), count()


def arm(degrees, to, camera=CAMERA):
    """It came from that bearing of the picture, where 90 is the bottom, to a place on the table, and has left."""
    tip, middle = camera.project(np.array([*to, -0.33])), np.array([camera.width, camera.height]) / 2
    shoulder, number = middle + 23 * camera.half * heading(math.radians(degrees)), next(_NUMBERS)
    return Reach(number, number, np.array([[(shoulder * 3 + tip) / 4, tip]]), number + 0.5, True)


class Watched:
    def __init__(self, host):
        self.host, self._heard = host, []
        host.actor = Actor(host.actor.id, "en")

    def start(self, preset="color-dot", players=("Ana", "Beto"), **settings):
        self._match = start(self.host, preset, players, **settings).id
        self.host.reach("Referee")
        return self

    def restart(self):
        self._listen()
        self.host.restart()
        self.host.send((places.Referee(self._match, films=True),))

    @property
    def table(self):
        return self.host.club.table(self._match)

    @property
    def book(self):
        return self.table.book

    @property
    def live(self):
        return LiveStatus(self.table.state)

    @property
    def line(self):
        return [str(play.tile) for play in self.book.plays.values()]

    @property
    def players(self):
        return [play.player for play in self.book.plays.values()]

    @property
    def alarms(self):
        return sum(isinstance(each, Ring) for each in self._listen())

    @property
    def spoken(self):
        return [each.text for each in self._listen() if isinstance(each, Speak)]

    def menu(self, label):
        self.host.send(self.host.view.screen.tools[-1].tap)
        self.host.tap(label)

    def show(self, pieces, camera=None, spoil=lambda reading: reading, read_as=None, arms=()):
        """With a camera of its own, the table is blank, which is quicker."""
        image = np.full((camera.height, camera.width, 3), 70, np.uint8) if camera else _STAGE.picture(pieces).image
        sight = Sight.of(spoil(perfect_reading(read_as or pieces, camera or CAMERA)), image)
        assert self.table.filmer == self.host.actor.id
        sight = replace(sight, reaches=tuple(arms))
        self.table.apply(lambda state: on_sight(state, sight, image, True, self.host.loop.now()))

    def wait(self, seconds):
        self.host.loop.wait(seconds)

    def _listen(self):
        self._heard += self.host.runtime.deliveries(self.host.actor)
        return self._heard
