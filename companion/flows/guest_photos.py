"""What becomes of a photo that a guest sends. Each is read on the worker's thread, and kept on the front's."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.flows.camera import SHOWN_SIDE
from companion.flows.dispute import Dispute
from companion.flows.guests import Guest, Guests
from companion.flows.playing import Playing
from companion.flows.shots import Accused, TableCheck
from companion.game import Reason
from vision import Detector
from vision.arrays import Image
from vision.reading import Reading
from vision.table.masking import shrunk, small_jpeg

Keep = Callable[[], list[Reason]]  # returns what to tell that guest alone


@dataclass(frozen=True)
class Errand:
    highest: int | None
    develop: Callable[[Image, Reading], Keep]

    def read(self, detector: Detector, picture: bytes) -> Keep:
        photo, reading = detector.load_and_read(picture, self.highest)
        return self.develop(shrunk(photo.image, SHOWN_SIDE), reading)


def of_hands(guests: Guests, guest: Guest, playing: Playing, seat: int | None) -> Errand:
    """Of one hand, or of them all."""

    def keep(reading: Reading, jpeg: bytes) -> list[Reason]:
        nearest = guest.seat if guest.seat in playing.keeper.setup.order else None
        guests.hands(guest, playing).add_shot(reading, jpeg, seat, nearest)
        return []

    return Errand(playing.keeper.round.rules.highest, lambda image, reading: partial(keep, reading, small_jpeg(image)))


def of_the_line(guests: Guests, guest: Guest, playing: Playing | None) -> Errand:
    keeper = playing.keeper if playing else None
    shot = TableCheck(guests.flows, keeper)

    def keep(line: tuple[Reading, bytes]) -> list[Reason]:
        guests.show_dispute(guest, Dispute(guests.flows, keeper, line))
        return []

    return Errand(shot.highest, lambda image, reading: partial(keep, shot.line_in(image, reading)))


def of_the_accused(guests: Guests, playing: Playing | None, ends: list[int], drawn: int) -> Errand:
    shot = Accused(guests.flows, playing.keeper if playing else None, ends, drawn)

    def develop(image: Image, reading: Reading) -> Keep:
        shot.develop(image, reading)()
        return lambda: list(shot.answer or ())

    return Errand(shot.highest, develop)
