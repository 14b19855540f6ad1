"""A camera that watches a table for its live referee. Its own screen shows a haze, and never a hand."""

from functools import cached_property, partial

from companion.runtime.cameras.camera import Answer, Camera, Studio
from companion.runtime.cameras.supplies import demo_game
from companion.runtime.cameras.viewfinder import frame_picture
from companion.table.actors import Actor
from companion.table.aims import Aim
from companion.table.pictures import Picture
from companion.table.table import Table
from vision.arrays import Image
from vision.capture.sources import Frame, FrameSource
from vision.table.masking import masked, shrunk
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight

_PICTURE_SIDE, _HAZE_SIDE = 900, 320
_BETWEEN_HAZES = 0.3  # seconds


class Filming(Camera):
    def __init__(self, studio: Studio, actor: Actor, aim: Aim, table: Table) -> None:
        super().__init__(studio, actor, aim)
        self._table, self._live, self._round = table, table.live, table.keeper.round
        self._has_line, self._has_foul, self._hazed_at = bool(self._round.table.placed), False, -_BETWEEN_HAZES
        table.film_with(actor.id)

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self.studio.detector, self._round.rules.highest)

    def demo(self) -> FrameSource:
        from vision.synthetic.demo import DemoFilm

        return DemoFilm(self._round.number, *demo_game(self._round), lambda: self._has_foul)

    def look(self, frame: Frame) -> Answer:
        self._lookout.attention, haze = self._live.attention, None
        if not self._has_line and abs(frame.time - self._hazed_at) >= _BETWEEN_HAZES:
            self._hazed_at, haze = (
                frame.time,
                frame_picture(masked(shrunk(frame.image, _HAZE_SIDE), (), for_aiming=True)),
            )
        return self._answer(self._lookout.feed(frame.image, frame.time), haze)

    def end(self) -> None:
        """The last frame is read if it may show something new."""
        self.studio.turns.work(lambda: self._answer(self._lookout.finish()), lambda answer: answer(), self._fail)

    def stop(self, keeps_supply: bool = False) -> None:
        super().stop(keeps_supply)
        if self._table.filmer == self.actor.id:
            self._table.film_with(None)
        self.end()

    def _answer(self, sight: Sight | None, haze: Picture | None = None) -> Answer:
        return partial(self._pass_on, sight, shrunk(self._lookout.image, _PICTURE_SIDE) if sight else None, haze)

    def _pass_on(self, sight: Sight | None, image: Image | None, haze: Picture | None) -> None:
        """A move reaches the log even if the camera has just been stopped."""
        table, club = self._table, self.studio.club
        if club.store.entry_count(table.id) is None:
            return
        if sight and image is not None:
            is_hands_free = club.members[self.actor.id].hands_free and not self.is_stopped
            club.history.touch(table.id)
            self.studio.carry_out(table.on_sight(sight, image, is_hands_free, self.studio.turns.now()))
        self._has_line = bool(table.keeper.round.table.placed)
        self._has_foul = self.state.is_demo and self._live.foul is not None
        self.update(picture=haze or self.state.picture, trouble=None)
