"""The foul's sound, which Kivy plays alike on every system."""

from functools import cache
from pathlib import Path
from typing import Any

FOUL = Path(__file__).with_name("foul.wav")


@cache
def _loaded() -> Any:
    """The sound; None on a device that can play none."""
    from kivy.core.audio import SoundLoader  # importing it starts the audio, for which the first screen must not wait

    return SoundLoader.load(str(FOUL))


def play_foul() -> None:
    if sound := _loaded():
        sound.play()
