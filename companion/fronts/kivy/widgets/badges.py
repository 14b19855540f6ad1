"""A player's badge."""

from typing import Any

from kivy.graphics import Color, Rectangle, RoundedRectangle
from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import lettered
from companion.look.badges import Badge

_LETTER_SIZES = {1: 0.58, 2: 0.46}  # as shares of the disc's side, by the number of letters
_SMALLEST_LETTERS = 0.36


class BadgeDisc(Widget):
    """A disc in a player's colour with their initial on it, as large as the widget."""

    def __init__(self, side: float = 0, **more: Any) -> None:
        side = side or theme.big_icon
        super().__init__(**{"size": (side, side), "size_hint": (None, None), "pos_hint": {"center_y": 0.5}} | more)
        self.badge = Badge("", 0)
        self._draw_soon = once_a_frame(self._draw)
        self.bind(pos=self._draw_soon, size=self._draw_soon)

    def show(self, badge: Badge) -> "BadgeDisc":
        """Returns the disc."""
        self.badge = badge
        self._draw_soon()
        return self

    def _draw(self, *_: object) -> None:
        side, initial = min(self.size), self.badge.initial
        x, y = self.x + self.width / 2, self.y + self.height / 2
        share = _LETTER_SIZES.get(len(initial), _SMALLEST_LETTERS)
        self.canvas.clear()
        with self.canvas:
            Color(*theme.player_on_photo(self.badge.seat))
            RoundedRectangle(pos=(x - side / 2, y - side / 2), size=(side, side), radius=[side / 2])
            if initial:
                texture = lettered(initial, max(1, round(share * side))).texture
                Color(*theme.ink)
                corner = (round(x - texture.width / 2), round(y - texture.height / 2))
                Rectangle(texture=texture, pos=corner, size=texture.size)
