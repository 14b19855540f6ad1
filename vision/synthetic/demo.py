"""The demo table: rendered scenes behind the camera's interface, so that the real detector reads them."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from vision.arrays import Image
from vision.capture.sources import Frame, FrameSource
from vision.synthetic.filming.films import Film
from vision.synthetic.filming.matches import filmed_round, match_camera
from vision.synthetic.filming.train_rounds import train_round_camera
from vision.synthetic.filming.trains import HUB_COLOUR, TrainPlay, train_camera
from vision.synthetic.laying.arrangements import bearing_of_seat, block, on_an_oval, scatter
from vision.synthetic.laying.endings import ending_camera, random_ending, shuffled, with_mismatch
from vision.synthetic.laying.games import Deal, TrainGame
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.stage import FilmSet

_RATE = 10  # frames a second, of a film
_BETWEEN_STILLS = 0.15  # seconds
_TRAIN_MOVES = 18
_TRAIN_SEATS = (17.5, 11.6)  # the radii of the oval on which the hands of a train game lie


def demo_picture(scene: str, seed: int, deal: Deal, game: TrainGame | None = None, out: int | None = None) -> Image:
    """A picture of the `scene`, which is "hand", "ending" or "dispute".

    `out` is the place, in the order of turns, that is to have no hand.
    """
    if scene == "hand":
        return _hand_picture(seed, highest=game.highest if game else 6)
    if game and scene == "dispute":
        return _train_dispute(seed, game)
    if game:
        return _train_ending(seed, deal, game, out=seed % deal.players if out is None else out)
    ending = random_ending(seed, deal.players, is_to_the_left=deal.is_to_the_left, went_out=out)
    if scene == "ending":
        return FilmSet(ending_camera()).picture(ending.pieces).image
    disputed = replace(ending, line=with_mismatch(ending.line))
    return FilmSet(Pinhole(1400, 900, 76, tilt=12, distance=40)).picture(disputed.pieces).image


def _hand_picture(seed: int, highest: int) -> Image:
    rng = np.random.default_rng(seed)
    three_to_five_tiles = shuffled(rng, highest)[: 3 + seed % 3]
    pieces = scatter(rng, three_to_five_tiles, (0, 0), radius=2.6, clearance=0.2)
    return FilmSet(Pinhole(900, 900, 100, tilt=12, distance=22)).picture(pieces).image


def _train_film_set(game: TrainGame, camera: Pinhole) -> FilmSet:
    return FilmSet(camera, hub=None if game.has_feet else HUB_COLOUR)


def _train_dispute(seed: int, game: TrainGame) -> Image:
    """Trains of which one has its last tile the wrong way round."""
    play = TrainPlay(seed, game, fouls=0)
    *_, last = play.beats(_TRAIN_MOVES)
    wrong = next(end.piece for end in play.table.ends if end.before and not end.piece.is_double)
    pieces = [piece.turned_round() if piece == wrong else piece for piece in last.pieces]
    return _train_film_set(game, train_camera()).picture(pieces, last.markers).image


def _train_ending(seed: int, deal: Deal, game: TrainGame, out: int) -> Image:
    """Trains, and a hand before every seat but one."""
    play = TrainPlay(seed, game, fouls=0)
    for _beat in play.beats(_TRAIN_MOVES):  # only the table that they leave is wanted
        pass
    rng = np.random.default_rng(seed)
    pieces = list(play.table.pieces)
    for seat in range(deal.players):
        if seat != out:
            bearing = bearing_of_seat(seat, deal.players, deal.is_to_the_left)
            tiles = [play.stock.pop() for _ in range(rng.integers(1, 5))]
            pieces += block(rng, tiles, on_an_oval(bearing, _TRAIN_SEATS), bearing, per_row=6, gap=0.15)
    return _train_film_set(game, Pinhole(2200, 1500, 50, tilt=10, distance=60)).picture(pieces).image


class DemoPicture(FrameSource):
    """One `demo_picture`, shown again and again as a camera that is held still would."""

    is_live = False

    def __init__(
        self, scene: str, seed: int, deal: Deal, game: TrainGame | None = None, out: int | None = None
    ) -> None:
        self._scene = (scene, seed, deal, game, out)

    def open(self) -> None:
        self._image = demo_picture(*self._scene)
        self._time = 0.0

    def read(self) -> Frame | None:
        self._time += _BETWEEN_STILLS
        return Frame(self._image, self._time)


class DemoFilm(FrameSource):
    """One whole round, with a foul early on. It holds still for as long as `is_waiting`, and ends once `is_scored`."""

    is_live = False

    def __init__(self, seed: int, deal: Deal, is_waiting: Callable[[], bool], is_scored: Callable[[], bool]) -> None:
        self._seed, self._deal, self._is_waiting, self._is_scored = seed, deal, is_waiting, is_scored
        self._frames: Iterator[Frame] = iter(())
        self._last: Frame | None = None

    def open(self) -> None:
        _shuffle, *beats = filmed_round(self._seed, self._deal, foul_at=3).beats
        trains = self._deal.trains
        film_set = _train_film_set(trains, train_round_camera()) if trains else FilmSet(match_camera())
        self._frames = Film(beats, film_set, _RATE, rest=1.6, is_noisy=False).frames()

    def read(self) -> Frame | None:
        if self._is_scored():
            return None
        last = self._last
        frame = last if last and self._is_waiting() else next(self._frames, None)
        # Time runs on while the table holds still, so the film's own times will not do.
        time = last.time + 1 / _RATE if last else 0.0
        self._last = Frame(frame.image, time) if frame else None
        return self._last
