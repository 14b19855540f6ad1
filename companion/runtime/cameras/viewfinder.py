"""Reads a viewfinder's frames and its photo, and says what of them may leave it. It runs among the loop's jobs."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from companion.game import Tile
from companion.game.rules import ANY_SET
from companion.referee.secrecy import line_only
from companion.referee.verdict import check
from companion.runtime.cameras import previews
from companion.runtime.cameras.previews import Overlay
from companion.runtime.cameras.supplies import demo_game
from companion.table.actors import Actor
from companion.table.aims import Aim, Shot, Subject
from companion.table.count.secrecy import VisibleCount
from companion.table.line.coaching import masked_to_line
from companion.table.pictures import Outline, Picture
from companion.table.state import TableState
from vision import Detector
from vision.arrays import Image
from vision.capture.photo import PhotoFile
from vision.capture.sources import Frame, FrameSource
from vision.known_set import KnownSet
from vision.reading import Reading
from vision.synthetic.demo import DemoPicture
from vision.table.masking import masked, shrunk, small_jpeg
from vision.tracking.composite import Composite
from vision.tracking.sweeping.sweep import Sweep
from vision.tracking.votes import Shutter

_PREVIEW_SIDE, _SHOWN_SIDE = 800, 1280
_DEMO_SCENES = {Subject.HANDS: "ending", Subject.LINE: "dispute"}
_OF_A_TABLE = (Subject.HANDS, Subject.LINE)
_frame_numbers = count()


@dataclass(frozen=True)
class Preview:
    picture: Picture
    overlay: Overlay
    is_due: bool  # the photo should now take itself


def frame_picture(image: Image, size: tuple[int, int] | None = None, outlines: list[Outline] | None = None) -> Picture:
    return Picture(f"frame-{next(_frame_numbers)}", size, tuple(outlines or ()), image)


def _in_other_hands(table: TableState, actor: Actor, aim: Aim) -> set[Tile]:
    """The tiles that are already counted for someone else, as far as this actor may know them."""
    return {tile.tile for tile in VisibleCount(table.review, actor).count.tiles if tile.owner != aim.seat}


class Viewfinder:
    """A table is swept: what its frames show is gathered. A hand is near enough for each frame to be read alone."""

    def __init__(self, detector: Detector, aim: Aim, table: TableState | None, actor: Actor, seat: int | None) -> None:
        """`seat` is where that actor sits."""
        self._detector, self._aim = detector, aim
        self._state = table.book.round if table else None
        self._facts = table.facts(aim.out, seat) if table else None
        self._rules = table.setup.rules if table else ANY_SET
        self._highest = self._rules.highest if table else None
        self._known = KnownSet(table.notes.known_set if table else ())
        self._counted = _in_other_hands(table, actor, aim) if table and aim.subject is Subject.HAND else set()
        self._shutter = Shutter()
        self._composite = Composite()
        self._sweep = Sweep(self._read) if aim.subject in _OF_A_TABLE else None
        self._swept: Overlay | None = None
        self.latest: Frame | None = None

    def demo(self) -> FrameSource:
        aim, state = self._aim, self._state
        number = state.number if state else 1
        seed = number if aim.seat is None else number * 10 + aim.seat
        out = state.setup.order.index(aim.out) if state and aim.out is not None else None
        return DemoPicture(_DEMO_SCENES.get(aim.subject, "hand"), seed, *demo_game(state), out)

    def look(self, frame: Frame) -> Preview:
        self.latest = frame
        height, width = frame.image.shape[:2]
        if self._sweep:
            if self._sweep.look(frame.image, frame.time) or self._swept is None:
                self._swept = self._overlay(self._sweep.swept.reading)
            overlay = self._swept.in_frame(self._sweep.to_frame, (width, height))
        else:
            reading = self._detector.read_image(frame.image, self._highest, preview=True)
            overlay = self._overlay(self._known.settle(self._composite.add(reading, frame.time)))
        picture = frame_picture(self._shown(frame.image, overlay), (width, height), list(overlay.outlines))
        return Preview(picture, overlay, self._shutter.is_due(overlay.subject, frame.time) and overlay.is_complete)

    def shoot(self, sharp_still: Image | None = None) -> Shot:
        """Takes the photo: the camera's sharp still if it has one, and else the latest frame."""
        assert self.latest, "a photo is asked for only once a frame has been seen"
        image = self.latest.image if sharp_still is None else sharp_still
        reading = self._read(image)
        return self._shot(image, reading if self._sweep else self._composite.add(reading, self.latest.time))

    def read_file(self, file: PhotoFile) -> Shot:
        is_of_a_table = self._aim.subject is Subject.HANDS
        photo, reading = self._detector.load_and_read(file, self._highest, is_of_a_table=is_of_a_table)
        return self._shot(photo.image, self._known.settle(reading))

    def _read(self, image: Image) -> Reading:
        return self._known.settle(self._detector.read_image(image, self._highest))

    def _shot(self, image: Image, reading: Reading) -> Shot:
        if self._aim.subject is Subject.ACCUSED:
            return Shot(self._aim, reading)
        if self._sweep:
            image, reading = self._sweep.finish(image, reading)
        image = shrunk(image, _SHOWN_SIDE)
        if self._aim.subject is not Subject.LINE:
            return Shot(self._aim, reading, small_jpeg(image))
        verdict = check(reading, self._rules)
        line = masked_to_line(image, reading, (*verdict.chain, *verdict.beyond_gaps))
        return Shot(self._aim, line_only(reading, self._rules), small_jpeg(line))

    def _overlay(self, reading: Reading) -> Overlay:
        if self._aim.subject is Subject.LINE:
            return previews.of_the_line(reading, self._rules)
        if self._aim.subject is Subject.ACCUSED:
            return previews.of_a_secret_hand(reading)
        if self._aim.subject is Subject.HANDS and self._facts:
            return previews.of_all_hands(reading, self._facts)
        return previews.of_tiles(reading, self._counted)

    def _shown(self, frame: Image, overlay: Overlay) -> Image:
        """Of a line, nothing but the line; of an accused's hand, nothing."""
        image = shrunk(frame, _PREVIEW_SIDE)
        if self._aim.subject is Subject.ACCUSED:
            return masked(image, ())
        if self._aim.subject is not Subject.LINE:
            return image
        zoom = image.shape[1] / frame.shape[1]
        line = [np.array(outline.points) * zoom for outline in overlay.outlines]
        return masked(image, line, [np.array(corners) * zoom for corners in overlay.secret], for_aiming=True)
