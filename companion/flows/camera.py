"""What the flows with a camera share: its session, its troubles and its torch."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.flows.pictures import Picture
from companion.flows.services import Services
from companion.flows.session import Session
from companion.flows.signals import Signal
from companion.game.choices import Direction, Stuck
from companion.game.reasons import Reason
from companion.game.round import Round
from companion.game.tiles import full_set
from vision.capture.sources import Frame, Source
from vision.synthetic.games import Deal, TrainGame

SHOWN_SIDE = 1280


def demo_game(state: Round | None) -> tuple[Deal, TrainGame | None]:
    """What the demo table needs to know. Its plain line is always of a double-six set."""
    if state is None:
        return Deal(), None
    rules, players, engine = state.rules, len(state.setup.order), state.opening_tile
    size = min(state.setup.hand_size, len(full_set(6)) // players)
    deal = Deal(players, size, rules.stuck != Stuck.PASS, rules.direction == Direction.LEFT)
    return deal, TrainGame(
        rules.highest, engine.high, not rules.shape.has_owners
    ) if engine and rules.shape.has_engine else None


class CameraFlow:
    def __init__(self, services: Services, is_demo: bool) -> None:
        self.services = services
        self.picture: Picture | None = None
        self.picture_changed: Signal[[]] = Signal()
        self.trouble: Reason | None = None
        self.has_torch = self.is_torch_on = False
        self._wants_demo = is_demo
        self._session: Session | None = None

    @property
    def is_demo(self) -> bool:
        return self._wants_demo or self.services.chosen_camera() is None

    @property
    def is_running(self) -> bool:
        return self._session is not None

    @property
    def needs_permission(self) -> bool:
        is_refused = self.trouble is not None and self.trouble.code == "source-refused"
        return is_refused and self.services.platform.has_permissions

    def start(self, source: Callable[[], Source] | None = None) -> None:
        self.stop_camera()
        source = source or (None if self._wants_demo else self.services.chosen_camera()) or self._demo()
        step, ended = self._begin()
        open_feed = partial(self.services.open_feed, source)
        self._session = Session(self.services.worker, open_feed, partial(self._step, step), ended, self._set_trouble)
        self._set_trouble(None)

    def stop(self) -> None:
        """Its screen is left."""
        self.stop_camera()

    def stop_camera(self) -> None:
        if self._session:
            self._session.stop()
        self._session, self.is_torch_on = None, False
        self._show(None)

    def retry(self) -> None:
        self.services.platform.allow_asking_again()
        self.start()

    def use_demo(self) -> None:
        self._wants_demo = True
        self.start()

    def pick_file(self) -> None:
        self.services.platform.pick_photo(partial(self.take_file, is_picked=True))

    def take_file(self, path: Path, is_picked: bool = False) -> None:
        """Use this file in place of the camera."""
        raise NotImplementedError

    def switch_torch(self) -> None:
        if self._session and (feed := self._session.feed):
            self.is_torch_on = not self.is_torch_on
            feed.ask(partial(feed.source.set_torch, self.is_torch_on))
            self.services.changed()

    def _demo(self) -> Callable[[], Source]:
        raise NotImplementedError

    def _begin(self) -> tuple[Callable[[Session, Frame], object], Callable[[Session], object]]:
        """What a new session does with each frame, and after the last. Both run on the worker's thread."""
        raise NotImplementedError

    def _step(self, step: Callable[[Session, Frame], object], session: Session, frame: Frame) -> None:
        if session.source and session.source.has_torch != self.has_torch:
            self.has_torch = session.source.has_torch
            self.services.worker.post(self.services.changed)
        step(session, frame)

    def _set_trouble(self, reason: Reason | None) -> None:
        self.trouble = reason
        self._show(None)
        self.services.changed()

    def _show(self, picture: Picture | None) -> None:
        self.picture = picture
        self.picture_changed()
