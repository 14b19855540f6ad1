"""The demo table: rendered scenes behind the camera's interface, so that the real detector reads them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from vision.arrays import Image
from vision.capture.sources import Frame, FrameSource
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay, train_camera
from vision.synthetic.laying.arrangements import block, scatter
from vision.synthetic.laying.endings import ending_camera, random_ending, shuffled, with_mismatch
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.pieces import heading
from vision.synthetic.rendering.stage import FilmSet

_RATE = 10
_TRAIN_SEATS = np.array([17.5, 11.6])


def demo_picture(scene: str, seed: int, deal: Deal, game: TrainGame | None = None, out: int | None = None) -> Image:
    """`scene` is "hand", "ending" or "dispute". `out` is the place, in the order of turns, that is to have no hand."""
    if scene == "hand":
        rng = np.random.default_rng(seed)
        pieces = scatter(rng, shuffled(rng, game.highest if game else 6)[: 3 + seed % 3], (0, 0), 2.6, clearance=0.2)
        return FilmSet(Pinhole(900, 900, 100, 12, distance=22)).picture(pieces).image
    if game:
        return _train_picture(scene, seed, deal, game, seed % deal.players if out is None else out)
    ending = random_ending(seed, deal.players, is_to_the_left=deal.is_to_the_left, went_out=out)
    if scene == "ending":
        return FilmSet(ending_camera()).picture(ending.pieces).image
    pieces = [*with_mismatch(ending.line), *ending.pieces[len(ending.line) :]]
    return FilmSet(Pinhole(1400, 900, 76, 12, distance=40)).picture(pieces).image


def _train_stage(game: TrainGame, camera: Pinhole) -> FilmSet:
    return FilmSet(camera, hub=None if game.has_feet else HUB_COLOUR)


def _train_picture(scene: str, seed: int, deal: Deal, game: TrainGame, out: int) -> Image:
    play, rng = TrainPlay(seed, game, fouls=0), np.random.default_rng(seed)
    *_, last = play.beats(18)
    if scene == "dispute":
        wrong = next(end.piece for end in play.table.ends if end.before and len(set(end.piece.pips)) == 2)
        pieces = [replace(piece, angle=piece.angle + math.pi) if piece == wrong else piece for piece in last.pieces]
        return _train_stage(game, train_camera()).picture(pieces, last.markers).image
    pieces = list(play.table.pieces)
    for seat in (seat for seat in range(deal.players) if seat != out):
        bearing = math.pi / 2 + (1 if deal.is_to_the_left else -1) * math.tau * seat / deal.players
        x, y = (heading(bearing) * _TRAIN_SEATS).tolist()
        pieces += block(rng, [play.stock.pop() for _ in range(rng.integers(1, 5))], (x, y), bearing, 6, 0.15)
    return _train_stage(game, Pinhole(2200, 1500, 50, 10, distance=60)).picture(pieces).image


class DemoPicture(FrameSource):
    is_live = False

    def __init__(
        self, scene: str, seed: int, deal: Deal, game: TrainGame | None = None, out: int | None = None
    ) -> None:
        self._scene = (scene, seed, deal, game, out)

    def open(self) -> None:
        self._image, self._time = demo_picture(*self._scene), 0.0

    def read(self) -> Frame | None:
        self._time += 0.15
        return Frame(self._image, self._time)


class DemoFilm(FrameSource):
    """One round, with a foul early on. The table holds still for as long as `is_waiting`."""

    is_live = False

    def __init__(self, seed: int, deal: Deal, game: TrainGame | None, is_waiting: Callable[[], bool]) -> None:
        self._seed, self._deal, self._game, self._is_waiting = seed, deal, game, is_waiting
        self._frames: Iterator[Frame] = iter(())
        self._last: Frame | None = None

    def open(self) -> None:
        if self._game:
            beats = list(TrainPlay(self._seed, self._game, fouls=0.2).beats(18))
            stage = _train_stage(self._game, train_camera())
        else:
            beats, stage = filmed_round(self._seed, self._deal, foul_at=3).beats[1:], FilmSet(match_camera())
        self._frames = Film(beats, stage, _RATE, rest=1.6, is_noisy=False).frames()

    def read(self) -> Frame | None:
        frame = self._last if self._last and self._is_waiting() else next(self._frames, None)
        self._last = frame and Frame(frame.image, self._last.time + 1 / _RATE if self._last else 0.0)
        return self._last
