"""python -m tools.make_assets: draws the icon and writes the foul's sound."""

import wave
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from companion.platforms.sound import FOUL
from vision.pips import PATTERNS

ASSETS = Path(__file__).parents[1] / "companion/ui/assets"
_RATE = 22050


def draw_icon() -> None:
    side, half = 2048, 700
    tile = Image.new("RGBA", (side, side))
    pen, middle = ImageDraw.Draw(tile), side / 2
    pen.rounded_rectangle((middle - half, middle - half / 2, middle + half, middle + half / 2), 110, "#FAF6EA")
    pen.rounded_rectangle((middle - 18, middle - 270, middle + 18, middle + 270), 18, "#16211D")
    for sign, value, colour in ((-1, 3, "#DC2F36"), (1, 5, "#1F46B4")):
        for along, across in PATTERNS[value][0]:
            pen.circle((middle + sign * half / 2 + along * 180, middle + across * 185), 76, colour)
    icon = Image.new("RGBA", (side, side))
    ImageDraw.Draw(icon).rounded_rectangle((0, 0, side, side), 440, "#1B5544")
    icon.alpha_composite(tile.rotate(35, Image.Resampling.BICUBIC))
    icon.resize((512, 512), Image.Resampling.LANCZOS).save(ASSETS / "icon.png", optimize=True)


def write_sound() -> None:
    time = np.arange(int(_RATE * 0.22)) / _RATE
    envelope = np.minimum(1, time * 200) * np.exp(-time * 12)
    notes = np.concatenate([np.sin(2 * np.pi * pitch * time) * envelope for pitch in (880, 587)])
    with wave.open(str(FOUL), "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes((notes * 26000).astype("<i2").tobytes())


if __name__ == "__main__":
    draw_icon()
    write_sound()
