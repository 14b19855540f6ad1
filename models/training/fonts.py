"""The fonts in which numeral sets are printed. Those kept for measuring share no family with those for training."""

import sys
from collections.abc import Sequence

from PIL import ImageFont

DEBIAN_PACKAGES = (
    "fonts-b612 fonts-cabin fonts-cantarell fonts-comfortaa fonts-comic-neue fonts-crosextra-caladea fonts-dejavu "
    "fonts-freefont-ttf fonts-inter fonts-lato fonts-league-spartan fonts-liberation2 fonts-open-sans fonts-oxygen "
    "fonts-paratype fonts-play fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-sil-charis "
    "fonts-urw-base35"
)
FOR_TRAINING = (
    "B612-Bold.otf", "C059-Bold.otf", "C059-Roman.otf", "Cantarell-ExtraBold.otf", "Comfortaa-Bold.ttf",
    "ComicNeue-Bold.otf", "DejaVuSans-Bold.ttf", "DejaVuSans.ttf", "DejaVuSansMono-Bold.ttf", "DejaVuSerif-Bold.ttf",
    "FreeMonoBold.ttf", "FreeSansBold.ttf", "Inter-Black.otf", "Inter-Medium.otf", "LeagueSpartan-Bold.otf",
    "LiberationMono-Bold.ttf", "LiberationSans-Bold.ttf", "LiberationSans-BoldItalic.ttf", "LiberationSans-Regular.ttf",
    "LiberationSerif-Bold.ttf", "NimbusSansNarrow-Bold.otf", "OpenSans-CondBold.ttf", "OpenSans-Semibold.ttf",
    "P052-Bold.otf", "Play-Bold.ttf", "Quicksand-Bold.ttf", "Roboto-Black.ttf", "Roboto-Medium.ttf",
    "RobotoSlab-Bold.otf", "URWBookman-Demi.otf", "URWGothic-Demi.otf",
)  # fmt: skip
FOR_MEASURING = (
    "Cabin-Bold.otf", "Caladea-Bold.ttf", "CharisSIL-Bold.ttf", "Lato-Black.ttf", "Lato-Regular.ttf",
    "Oxygen-Sans-Bold.ttf", "PTF75F.ttf", "PTS75F.ttf",
)  # fmt: skip


def require(fonts: Sequence[str]) -> None:
    for name in fonts:
        try:
            ImageFont.truetype(name)
        except OSError:
            sys.exit(f"The font {name} is missing. On Debian: apt-get install {DEBIAN_PACKAGES}")
