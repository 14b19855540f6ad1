"""Every colour and size of the app."""

from pathlib import Path

from kivy.metrics import dp, sp
from kivy.utils import get_color_from_hex

ASSETS = Path(__file__).parent / "assets"
Colour = tuple[float, ...]


def _colour(code: str) -> Colour:
    return tuple(get_color_from_hex(code))


FELT = _colour("#0E2620")
CARD = _colour("#183A31")
RAISED = _colour("#28574A")
IVORY = _colour("#FAF6EA")
MUTED = _colour("#AFC8BD")
INK = _colour("#16211D")
GOLD = _colour("#F6C453")
GOOD = _colour("#74DDA0")
BAD = _colour("#FF9585")
CLEAR = (0.0, 0.0, 0.0, 0.0)
SCRIM = (0.0, 0.0, 0.0, 0.62)
PLAYERS = tuple(map(_colour, ("#7CC8FF", "#FFB066", "#C9A8FF", "#8BE39B", "#FF9CC2", "#F3E56B", "#6FE0D8", "#D8D8D8")))
PIPS = tuple(map(_colour, (
    "#000000", "#1E96D2", "#2E9440", "#DC2F36", "#96532B", "#1F46B4", "#EBA000",
    "#CE3C9B", "#129C8B", "#6B35A5", "#F0621D", "#7E2338", "#6E7479",
)))  # fmt: skip

TOUCH = dp(48)
GAP = dp(8)
MARGIN = dp(12)
RADIUS = dp(14)
COLUMN = dp(620)

SMALL = sp(13)
BODY = sp(15.5)
TITLE = sp(20)
LARGE = sp(30)
HUGE = sp(54)
