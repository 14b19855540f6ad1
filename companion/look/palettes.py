"""Every colour, by its role. Text keeps a contrast of 4.5 to 1 on each surface that it can stand on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Palette:
    """The colours of one theme, written as in CSS."""

    # Surfaces.
    background: str
    card: str
    raised: str
    line: str
    # Text on any of them.
    text: str
    muted: str
    highlight: str
    good: str
    doubt: str
    fault: str
    players: tuple[str, ...]
    # The main action.
    accent: str
    on_accent: str


DARK = Palette(
    background="#0C211C", card="#16362E", raised="#214A3F", line="#3B6B5D",
    text="#FAF6EA", muted="#B4CCC1", highlight="#F6C453", good="#7FE3A9", doubt="#F6C453", fault="#FFA699",
    players=("#8CCFFF", "#FFB873", "#D2B6FF", "#8BE39B", "#FFA9CB", "#F3E56B", "#6FE0D8", "#D8D8D8"),
    accent="#F6C453", on_accent="#16211D",
)  # fmt: skip
LIGHT = Palette(
    background="#F4EFE2", card="#FFFFFF", raised="#E6DFCC", line="#C4BBA2",
    text="#16211D", muted="#4A5A53", highlight="#0F5C44", good="#11663A", doubt="#7A5200", fault="#A8241A",
    players=("#0B5A9C", "#94440A", "#6636B0", "#1B6628", "#A3215C", "#665A00", "#06625C", "#4D4D4D"),
    accent="#0F5C44", on_accent="#FFFFFF",
)  # fmt: skip

# These look the same in both themes: tiles, signals, and whatever is drawn on a photo.
IVORY, INK = "#FDFAF0", "#16211D"
TILE_EDGE, GROOVE = "#C9BFA3", "#E6DFCC"  # the side of a tile that shows a score, and the track of its bar
GREEN, AMBER, RED, GREY = "#6FDC9C", "#FFC940", "#FF8673", "#C5CFCA"
# A drawn table. An ending that never happened is played on another felt.
WOOD, FELT, IMAGINED_FELT, TILE_BACK, SLATE = "#7A4E2D", "#1C6247", "#2B4775", "#B9B29C", "#8D99A6"
# A pip's colour, by the value of its half.
PIPS = (
    "#000000", "#1E96D2", "#2E9440", "#DC2F36", "#96532B", "#1F46B4", "#EBA000", "#CE3C9B",
    "#129C8B", "#6B35A5", "#F0621D", "#7E2338", "#6E7479", "#6F8F12", "#0B4F6C", "#B8507A",
)  # fmt: skip
