"""A side's score as an ivory tile: its name on a band of its colour, and under that its total."""

from typing import NamedTuple

from kivy.animation import Animation
from kivy.graphics import Color, PopMatrix, PushMatrix, RoundedRectangle, Scale, Translate
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import Colour, theme
from companion.fronts.kivy.widgets.badges import BadgeDisc
from companion.fronts.kivy.widgets.boxes import Surface
from companion.fronts.kivy.widgets.buttons import IconButton, Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.motion import once_a_frame
from companion.fronts.kivy.widgets.text import LINE_HEIGHT, Figures, WrappedText, width_of
from companion.views.blocks import Score

# The page has the same measures, in styles/scores.css.
_OBLONG = 1.55  # width over height, from which the total stands beside its notes, and not over them
_BAND, _FOOT, _BAR = 0.21, 0.17, 0.035  # of the tile's height
_NOTES_BESIDE = 0.23  # of the tile's width
_NAME, _BADGE, _SIGN = 0.58, 0.76, 0.62  # of the band's height
_NOTE = 0.085  # of the tile's height
_GAIN = 1.25  # of a note's size
# In fingertips.
_HIGHEST_BAND = 1.1
_ROOM_FOR_BADGES, _ROOM_FOR_A_PENCIL = 2.9, 4
_LEAST_HEIGHT_FOR_A_FOOT = 2.2

_ONE_LINE_FILLED, _TWO_LINES_FILLED = 0.96, 1.6  # of a remark's width: words never fill both lines
_LANDING_SIZE = 2.4  # of its own, at which a gain sets out


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def give_to(self, widget: Widget) -> None:
        widget.pos = (self.x, self.y)
        widget.size = (max(1, self.width), max(1, self.height))


class _Band(Surface):
    """The head of a tile: the players' badges, the side's name, and signs such as a crown."""

    def __init__(self, side: Score) -> None:
        super().__init__()
        self.fill = theme.player_on_photo(side.seat)
        with self.canvas.before:
            Color(*self.fill)
            self._shape = RoundedRectangle(radius=[theme.radius, theme.radius, 0, 0])
            Color(*theme.ink)
            self._rings = [RoundedRectangle() for _badge in side.badges]
        self._discs = [BadgeDisc().show(badge) for badge in side.badges]
        self._name = WrappedText(side.name, colour=theme.ink, lines=1, bold=True)
        self._emblem, self._pencil = Icon("", theme.ink), Icon("", theme.ink)
        for part in (*self._discs, self._name, self._emblem, self._pencil):
            self.add_widget(part)

    def arrange(self, box: _Box, side: Score) -> None:
        box.give_to(self)
        self._shape.pos, self._shape.size = self.pos, self.size
        has_room_for_a_pencil = box.width >= _ROOM_FOR_A_PENCIL * theme.touch
        self._emblem.name = side.icon
        self._pencil.name = side.button.icon if side.button and has_room_for_a_pencil else ""
        edge = max(theme.tight, min(theme.margin, box.width / 24))
        left = self._place_badges(box.x + edge)
        right = self._place_signs(box.x + box.width - edge)
        self._name.wanted_size = round(max(theme.small, box.height * _NAME))
        _Box(left, box.y, right - left, box.height).give_to(self._name)

    def _place_badges(self, left: float) -> float:
        """Returns where they end."""
        has_room = self.width >= _ROOM_FOR_BADGES * theme.touch
        side = round(self.height * _BADGE) if has_room else 0
        for disc, ring in zip(self._discs, self._rings, strict=True):
            ring.pos, ring.size, ring.radius = (left, self.center_y - side / 2), (side, side), [side / 2]
            disc.opacity = 1 if has_room else 0
            inner = side - 3 * theme.hair
            _Box(left + (side - inner) / 2, self.center_y - inner / 2, inner, inner).give_to(disc)
            if has_room:
                left += side + theme.tight
        return left

    def _place_signs(self, right: float) -> float:
        """Returns where they begin."""
        side = round(self.height * _SIGN)
        for sign in (self._pencil, self._emblem):
            _Box(right - side, self.center_y - side / 2, side, side).give_to(sign)
            if sign.name:
                right -= side + theme.tight
        return right


class _NameButton(IconButton):
    """A fingertip's room in a tile's corner. It also takes the touches on the band, which may be lower than that."""

    def __init__(self, band: _Band) -> None:
        super().__init__()
        self._band = band

    def collide_point(self, x: float, y: float) -> bool:
        return bool(super().collide_point(x, y) or self._band.collide_point(x, y))


class Gain(Surface):
    """The points of the last round, on a chip that can fly in from over the total."""

    way_to_go = NumericProperty(0)  # from 1 as it sets out to 0 when it is there

    def __init__(self, colour: Colour, total: Widget) -> None:
        super().__init__()
        self._total = total
        with self.canvas.before:
            PushMatrix()
            self._shift, self._growth = Translate(), Scale()
        with self.canvas.after:
            PopMatrix()
        self.paint(colour, theme.gap)
        self.points = WrappedText("", colour=theme.ink, lines=1, bold=True, halign="center")
        self.add_widget(self.points)

    def size_for(self, font_size: float, most_width: float) -> tuple[float, float]:
        """Takes that size of letters. Returns the size that it then needs, which is none without points."""
        self.points.wanted_size = font_size
        self.opacity = 1 if self.points.text else 0
        if not self.points.text:
            return (0, 0)
        return (min(most_width, self.points.natural_width + font_size / 2), font_size * LINE_HEIGHT)

    def place(self, box: _Box) -> None:
        box.give_to(self)
        box.give_to(self.points)

    def land(self) -> None:
        Animation.cancel_all(self)
        self.way_to_go = 1
        Animation(way_to_go=0, duration=theme.count_up, transition="in_out_cubic").start(self)

    def on_way_to_go(self, _chip: Widget, way_to_go: float) -> None:
        self._shift.x = (self._total.center_x - self.center_x) * way_to_go
        self._shift.y = (self._total.center_y - self.center_y) * way_to_go
        self._growth.origin = self.center
        self._growth.x = self._growth.y = 1 + (_LANDING_SIZE - 1) * way_to_go


class ScoreTile(Tappable, Surface):
    """A side's name and total; perhaps with its last points, a remark, and a bar that shows how far it has come."""

    def __init__(self, side: Score, setting: Setting) -> None:
        super().__init__()
        self._setting = setting
        self.label = side.name
        self.fill = theme.ivory
        with self.canvas.before:
            Color(*theme.tile_edge)
            self._edge = RoundedRectangle(radius=[theme.radius])
            Color(*theme.ivory)
            self._face = RoundedRectangle(radius=[theme.radius])
            Color(*theme.groove)
            self._track = RoundedRectangle(radius=[theme.tight / 2])
            Color(*theme.player_on_ivory(side.seat))
            self._bar = RoundedRectangle(radius=[theme.tight / 2])
        self._band = _Band(side)
        self._remark = WrappedText("", colour=theme.muted_on_ivory, lines=2)
        self.total = Figures(setting.totals.get(side.name, side.total), theme.ink)
        self.gain = Gain(theme.player_on_photo(side.seat), self.total)
        self._name_button = _NameButton(self._band)
        for part in (self._band, self._remark, self.total, self.gain):
            self.add_widget(part)
        self._arrange_soon = once_a_frame(self._arrange)
        self.bind(pos=self._arrange_soon, size=self._arrange_soon)

    def show(self, side: Score, figures: int) -> None:
        """Shows a side, with its total in the size that suits so many `figures`, which all the tiles share."""
        self._side, self._figures = side, figures
        self.action = self._setting.action(side.tap)
        self.remove_widget(self._name_button)
        if side.button:
            self.add_widget(self._name_button.offer(side.button.label, self._setting.action(side.button.tap), ""))
        self._remark.text = side.remark
        self.gain.points.text = side.gain
        is_news = self._setting.totals.get(side.name, side.total) != side.total
        if is_news and side.gain and theme.count_up:
            self.gain.land()
        self.total.count_to(side.total)
        self._setting.totals[side.name] = side.total
        self._arrange_soon()

    def on_touch_down(self, touch: object) -> object:
        is_on_the_name = self._name_button.parent and self._name_button.on_touch_down(touch)
        return is_on_the_name or super().on_touch_down(touch)

    def _arrange(self, *_args: object) -> None:
        thickness = 3 * theme.hair
        self._edge.pos, self._edge.size = self.pos, self.size
        self._face.pos, self._face.size = (self.x, self.y + thickness), (self.width, self.height - thickness)
        least_band = theme.small * LINE_HEIGHT + theme.tight
        band = round(max(least_band, min(self.height * _BAND, _HIGHEST_BAND * theme.touch)))
        self._band.arrange(_Box(self.x, self.top - band, self.width, band), self._side)
        self._name_button.pos = (self.right - theme.touch, self.top - theme.touch)

        edge = max(theme.tight, min(theme.margin, self.width / 24))
        bottom = self._draw_bar(self.x + edge, self.y + thickness, self.width - 2 * edge)
        room = _Box(self.x + edge, bottom, self.width - 2 * edge, self._band.y - bottom)
        self._remark.wanted_size = round(max(theme.small, self.height * _NOTE))
        is_oblong = self.width >= _OBLONG * self.height or self.height < _LEAST_HEIGHT_FOR_A_FOOT * theme.touch
        if self._side.remark or self._side.gain:
            room = self._notes_beside(room) if is_oblong else self._notes_under(room)
        else:
            self.gain.size_for(theme.small, 0)
        room.give_to(self.total)
        self.total.fit(self._figures)
        self._remark.opacity = 1 if self._remark_fits() else 0  # the name and the figures come first

    def _draw_bar(self, left: float, bottom: float, length: float) -> float:
        """Returns the level above it."""
        if self._side.progress is None:
            self._track.size = self._bar.size = (0, 0)
            return bottom
        thickness = max(theme.tight, self.height * _BAR)
        done = length * min(1, self._side.progress)
        self._track.pos = self._bar.pos = (left, bottom + thickness)
        self._track.size = (length, thickness)
        self._bar.size = (max(thickness, done), thickness) if done else (0, 0)
        return bottom + 2 * thickness

    def _notes_beside(self, room: _Box) -> _Box:
        """Puts the gain over the remark, at the left. Returns what is left for the total."""
        width = max(theme.touch, self.width * _NOTES_BESIDE)
        gain_size = min(self._remark.wanted_size * _GAIN, (room.height - theme.tight) / LINE_HEIGHT)
        gain_width, gain_height = self.gain.size_for(round(gain_size), width)
        remark_height = min(room.height - gain_height - theme.tight, 2 * self._remark.wanted_size * LINE_HEIGHT + 2)
        _Box(room.x, room.y, width, remark_height).give_to(self._remark)
        above = room.y + remark_height if self._remark_fits() and self._remark.text else room.y
        middle = (above + room.y + room.height) / 2
        self.gain.place(_Box(room.x, middle - gain_height / 2, gain_width, gain_height))
        return _Box(room.x + width, room.y, room.width - width, room.height)

    def _notes_under(self, room: _Box) -> _Box:
        """Puts the remark and the gain on a line at the foot. Returns what is left for the total."""
        height = max(2 * theme.smallest * LINE_HEIGHT + 2, self.height * _FOOT)
        gain_size = min(self._remark.wanted_size * _GAIN, (height - theme.tight) / LINE_HEIGHT)
        gain_width, gain_height = self.gain.size_for(round(gain_size), room.width / 2)
        gain_left = room.x + room.width - gain_width
        self.gain.place(_Box(gain_left, room.y + (height - gain_height) / 2, gain_width, gain_height))
        _Box(room.x, room.y, gain_left - room.x - theme.tight, height).give_to(self._remark)
        return _Box(room.x, room.y + height, room.width, room.height - height)

    def _remark_fits(self) -> bool:
        """Whether the remark can be read whole, in the smallest letters."""
        remark = self._remark
        lines = min(2, int(remark.height / (theme.smallest * LINE_HEIGHT)))
        filled = (0, _ONE_LINE_FILLED, _TWO_LINES_FILLED)[lines]
        length = width_of(remark.text, theme.smallest, False)
        widest_word = max((width_of(word, theme.smallest, False) for word in remark.text.split()), default=0)
        return bool(length < remark.width * filled and widest_word < remark.width)
