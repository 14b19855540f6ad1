"""Shows films to the live referee of a real match, frame by frame, as a phone's page would send them."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2

from companion.game import Setup
from companion.referee.live.findings import Call
from companion.table.actors import HOST, Actor
from companion.table.live.status import watch_of
from companion.views import places
from tools.headless import Host
from vision import Detector
from vision.synthetic.filming.films import Film

_QUALITY = 85


def jpegs(film: Film) -> Iterable[bytes]:
    return (
        cv2.imencode(".jpg", each.image, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes() for each in film.frames()
    )


class Spectator:
    def __init__(self, host: Host, setup: Setup) -> None:
        self.host, host.actor = host, Actor(HOST.id, "en")
        host.send((places.Scoreboard(host.club.start_match(setup)),))
        host.reach("Referee")
        self.table = host.table_of()

    def watch(self, film: Film) -> Iterator[tuple[float, Call]]:
        """Each call as it is made, with its time in the film."""
        host = self.host
        for number, jpeg in enumerate(jpegs(film)):
            if self.table.match.winners:
                return
            before = watch_of(self.table.state).calls
            host.runtime.take_frame(host.actor, jpeg)
            host.loop.wait(1 / film.rate)
            if trouble := host.club.open.cameras.of[HOST.id].state.trouble if self.table.filmer else None:
                raise RuntimeError(trouble)
            calls = watch_of(self.table.state).calls
            yield from ((number / film.rate, call) for call in calls if calls is not before)


@contextmanager
def spectator(detector: Detector, setup: Setup) -> Iterator[Spectator]:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder), detector)
        with closing(host.runtime):
            yield Spectator(host, setup)
