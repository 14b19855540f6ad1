"""Rendered ends of rounds, that each front is put through."""

from functools import cache

from tests.playing import FOUR
from vision.synthetic.filming.sweeps import swept_frames, train_ending
from vision.synthetic.laying.endings import random_ending, seat_camera
from vision.synthetic.rendering.stage import FilmSet

SIX = (*FOUR, "Eva", "Fito")


def pips(ending):
    return [sum(sum(piece.pips) for piece in held) for held in ending.hands]


def from_a_seat(place):
    """Carla has gone out."""
    ending = random_ending(1, 4, went_out=2)
    return ending, FilmSet(seat_camera(place, 4)).picture(ending.pieces).image


@cache
def sweep_of_a_train():
    ending = train_ending(0)
    return ending, list(swept_frames(0, ending, frames=30))
