"""A camera that watches a table for its live referee. Its own screen shows a haze, and never a hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial

from companion.runtime.cameras.camera import Answer, OpenCamera, Studio
from companion.runtime.cameras.supplies import demo_game
from companion.runtime.cameras.viewfinder import frame_picture
from companion.table.actors import Actor
from companion.table.aims import Aim
from companion.table.live.commands import NameCameraSeat
from companion.table.live.status import LiveStatus
from companion.table.pictures import Picture
from companion.table.seeing import handle_seen, on_camera, on_sight
from companion.table.state import TableState
from vision import Detector
from vision.arrays import Image
from vision.capture.sources import Frame, FrameSource
from vision.synthetic.demo import DemoFilm
from vision.table.masking import masked, shrunk
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight

_PICTURE_SIDE, _HAZE_SIDE = 900, 320  # pixels
_BETWEEN_HAZES = 0.3  # seconds


class Filming(OpenCamera):
    def __init__(self, studio: Studio, actor: Actor, aim: Aim, detector: Callable[[], Detector]) -> None:
        super().__init__(studio, actor, aim)
        assert aim.match is not None, "only a match has a referee"
        self._match, self._detector = aim.match, detector
        self._first = studio.table(aim.match)
        self._hazed_at = -_BETWEEN_HAZES
        studio.apply_at(aim.match, partial(on_camera, filmer=actor.id))
        if self._first.is_demo:  # nobody can be asked where a pretend camera stands
            at_the_first_seat = NameCameraSeat(aim.match, self._first.setup.order[0])
            studio.apply_at(aim.match, lambda table: handle_seen(table, actor, at_the_first_seat, studio.turns.now()))

    @property
    def _table(self) -> TableState:
        """A state never changes, so the jobs may read the newest. A deleted match leaves only the first."""
        return self.studio.state.tables.get(self._match, self._first)

    @cached_property
    def _lookout(self) -> Lookout:
        return Lookout(self._detector(), self._first.setup.rules.highest)

    def demo(self) -> FrameSource:
        state = self._first.book.round
        deal, game = demo_game(state)
        return DemoFilm(
            state.number,
            replace(deal, trains=game and replace(game, has_feet=False)),
            is_waiting=lambda: LiveStatus(self._table).foul is not None,
            is_scored=lambda: self._table.round != self._first.round,
        )

    def look(self, frame: Frame) -> Answer:
        table, haze = self._table, None
        if table.watch:
            self._lookout.attention = table.watch.attention
        if not table.book.plays and abs(frame.time - self._hazed_at) >= _BETWEEN_HAZES:
            self._hazed_at = frame.time
            haze = frame_picture(masked(shrunk(frame.image, _HAZE_SIDE), (), for_aiming=True))
        return self._answer(self._lookout.feed(frame.image, frame.time), haze)

    def end(self) -> None:
        """The last frame is read if it may show something new."""
        self.studio.turns.work(lambda: self._answer(self._lookout.finish()), lambda answer: answer(), self._fail)

    def stop(self, keeps_supply: bool = False) -> None:
        super().stop(keeps_supply)
        if self._table.filmer == self.actor.id:
            self.studio.apply_at(self._match, partial(on_camera, filmer=None))
        self.end()

    def _answer(self, sight: Sight | None, haze: Picture | None = None) -> Answer:
        return partial(self._pass_on, sight, shrunk(self._lookout.image, _PICTURE_SIDE) if sight else None, haze)

    def _pass_on(self, sight: Sight | None, image: Image | None, haze: Picture | None) -> None:
        """A move reaches the log even if the camera has just been stopped."""
        studio = self.studio
        if sight and image is not None:
            is_hands_free = studio.state.member(self.actor.id).hands_free and not self.is_stopped
            studio.apply_at(self._match, lambda table: on_sight(table, sight, image, is_hands_free, studio.turns.now()))
        self.update(picture=haze or self.state.picture, trouble=None)
