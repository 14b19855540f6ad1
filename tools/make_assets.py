"""python -m tools.make_assets: draws the icon, the games and how to aim, and writes the foul's sound."""

import wave

import numpy as np
from PIL import Image, ImageDraw

from companion.look import PICTURES, palettes
from companion.look.icons import rastered
from companion.runtime.platforms.sound import FOUL
from tools.game_pictures import draw_games
from vision.pips import PATTERNS
from vision.synthetic.laying.arrangements import scatter
from vision.synthetic.laying.endings import random_ending
from vision.synthetic.rendering.camera import Pinhole
from vision.synthetic.rendering.lighting import with_glare
from vision.synthetic.rendering.stage import FilmSet

_RATE = 22050
_PICTURE = (600, 400)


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
    icon.resize((512, 512), Image.Resampling.LANCZOS).save(PICTURES / "icon.png", optimize=True)


def draw_aiming() -> None:
    ending = random_ending(3, 3)
    hand = scatter(np.random.default_rng(1), [(6, 3), (5, 5), (4, 1)], (0, 0), 1.6, clearance=0.2)
    close, whole = FilmSet(Pinhole(*_PICTURE, 80, 15)), FilmSet(Pinhole(*_PICTURE, 17, 10, distance=45))
    shine = close.picture(hand).image
    shine = with_glare(np.random.default_rng(0), shine, np.array([190.0, 150.0]), 70)[0]
    for number, pixels in enumerate((close.picture(hand).image, whole.picture(ending.pieces).image, shine), 1):
        picture = Image.fromarray(pixels[..., ::-1]).convert("RGBA")
        if number == 2:
            ImageDraw.Draw(picture).rounded_rectangle((22, 18, 578, 382), 44, outline=palettes.AMBER, width=16)
        if number == 3:
            ImageDraw.Draw(picture).circle((470, 270), 115, palettes.INK)
            picture.alpha_composite(rastered("tilt", 170), (385, 185))
        corners = Image.new("L", _PICTURE)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *_PICTURE), 60, 255)
        picture.putalpha(corners)
        picture.reduce(2).quantize(128, Image.Quantize.FASTOCTREE).save(PICTURES / f"aim-{number}.png", optimize=True)


def write_sound() -> None:
    time = np.arange(int(_RATE * 0.22)) / _RATE
    envelope = np.minimum(1, time * 200) * np.exp(-time * 12)
    notes = np.concatenate([np.sin(2 * np.pi * pitch * time) * envelope for pitch in (880, 587)])
    with wave.open(str(FOUL), "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes((notes * 26000).astype("<i2").tobytes())


if __name__ == "__main__":
    draw_icon()
    draw_aiming()
    draw_games()
    write_sound()
