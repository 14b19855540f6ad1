"""Every colour and size of the app. They follow the settings and the window."""

from kivy.metrics import Metrics, dp
from kivy.utils import get_color_from_hex

from companion.look import palettes
from companion.runtime.platforms import IS_ANDROID
from companion.table.pictures import Tone

Colour = tuple[float, ...]

_TEXT_SCALES = {"normal": 1.0, "large": 1.3, "largest": 1.6}
_SIGNALS = {Tone.GOOD: palettes.GREEN, Tone.DOUBT: palettes.AMBER, Tone.FAULT: palettes.RED, Tone.PLAIN: palettes.GREY}
_LARGEST_SCALE = 1.6  # with the system's own setting; beyond it a phone has no room for a word
_TABLET_SCALE = 1.3  # everything is so much larger on a tablet
_TABLET_SHORT_SIDE, _TABLET_LONG_SIDE = 600, 920  # the least dp in which two enlarged panes fit
_SHORT = 480  # dp of height under which a foot of two rows leaves too little
_FEW_LINES = 480  # dp of height, over the scale of the text, under which a foot is not pinned
_TALL = 700  # dp of height from which four hands of full-sized tiles fit
_NARROW = 350  # dp of width under which a verdict in large letters leaves too little


def _colour(code: str) -> Colour:
    return tuple(get_color_from_hex(code))


class _Theme:
    """The colours, the sizes in pixels, and the shape of the window. There is one, `theme`."""

    clear: Colour = (0, 0, 0, 0)
    scrim: Colour = (0, 0, 0, 0.62)
    pressed: Colour = (0.5, 0.5, 0.5, 0.35)
    white: Colour = (1, 1, 1, 1)
    ivory = _colour(palettes.IVORY)
    ink = _colour(palettes.INK)
    tile_edge = _colour(palettes.TILE_EDGE)
    groove = _colour(palettes.GROOVE)
    muted_on_ivory = _colour(palettes.LIGHT.muted)
    wood = _colour(palettes.WOOD)
    felt = _colour(palettes.FELT)
    pips = tuple(map(_colour, palettes.PIPS))
    # How long things move, in seconds.
    transition = 0.16
    count_up = 0.7
    celebration = 2.6

    def __init__(self) -> None:
        self.key: tuple[object, ...] = ()  # widgets that were built under another key are out of date
        self.follow("dark", "normal", (dp(360), dp(640)))

    def follow(self, kind: str, text_size: str, window: tuple[float, float]) -> None:
        """Takes the values that suit a theme, a size of text and a window."""
        point = dp(1)
        if IS_ANDROID:  # there, Kivy's dp has the system's text size in it already
            point /= Metrics.fontscale
        self._take_shape(*window, point)
        self._take_colours(palettes.LIGHT if kind == "light" else palettes.DARK)
        unit = point * _TABLET_SCALE if self.is_tablet else point
        text_scale = min(_LARGEST_SCALE, _TEXT_SCALES[text_size] * Metrics.fontscale)
        self._take_sizes(unit)
        self._take_text_sizes(unit, text_scale)
        _width, height = window
        self.has_few_lines = height < _FEW_LINES * unit * text_scale
        shape = (self.is_wide, self.is_short, self.is_cramped, self.is_tablet, self._is_roomy, self.has_few_lines)
        self.key = (kind, text_size, shape, Metrics.fontscale, Metrics.density)

    def let_move(self, may_move: bool) -> None:
        """Without motion, everything is at once as it will be."""
        for motion in ("transition", "count_up", "celebration"):
            setattr(self, motion, getattr(_Theme, motion) if may_move else 0)

    def _take_shape(self, width: float, height: float, point: float) -> None:
        short_side, long_side = sorted((width, height))
        self.short_side = short_side
        self.is_wide = width > height
        self.is_short = height < point * _SHORT
        self.is_tablet = short_side >= point * _TABLET_SHORT_SIDE and long_side >= point * _TABLET_LONG_SIDE
        self.is_narrow = width < point * _NARROW
        self.is_cramped = self.is_short or self.is_narrow
        self._is_roomy = self.is_tablet or height >= point * _TALL

    def _take_colours(self, palette: palettes.Palette) -> None:
        self.background = _colour(palette.background)
        self.card = _colour(palette.card)
        self.raised = _colour(palette.raised)
        self.line = _colour(palette.line)
        self.text = _colour(palette.text)
        self.muted = _colour(palette.muted)
        self.highlight = _colour(palette.highlight)
        self.good = _colour(palette.good)
        self.doubt = _colour(palette.doubt)
        self.fault = _colour(palette.fault)
        self.accent = _colour(palette.accent)
        self.on_accent = _colour(palette.on_accent)
        self._players = tuple(map(_colour, palette.players))

    def _take_sizes(self, unit: float) -> None:
        # Lines and spaces.
        self.hair = unit
        self.tight = unit * 4
        self.gap = unit * 8
        self.margin = unit * 12
        self.radius = unit * 14
        self.spacing = self.tight if self.is_cramped else self.gap  # between the parts of a screen
        self.wide_spacing = self.gap if self.is_cramped else self.margin
        # The heights of what is tapped.
        self.touch = unit * 48  # a fingertip
        self.main_button = unit * 58
        self.list_row = unit * 56
        # The sides of icons.
        self.mark = unit * 16
        self.icon = unit * 24
        self.big_icon = unit * 36
        self.emblem = unit * 56
        # The sides of a tile's halves.
        self.tile = unit * 34
        self.tile_large = unit * 50
        self.tile_small = self.tile if self._is_roomy else unit * 27
        # The sides of pictures.
        self.close_up = unit * 110
        self.least_filler = unit * 150
        self.illustration = unit * 104
        self.code = unit * 230
        # The greatest widths.
        self.sheet_width = unit * 440
        self.column = unit * 560

    def _take_text_sizes(self, unit: float, scale: float) -> None:
        self.smallest = unit * 12
        self.small = unit * scale * 14
        self.body = unit * scale * 17
        self.title = unit * (scale * 15 + 7)
        gentle_scale = scale**0.5  # what is large already grows less
        self.large = unit * gentle_scale * 32
        self.huge = unit * gentle_scale * 56

    def signal(self, tone: Tone) -> Colour:
        """The colour of a verdict or an outline, which is the same in both themes."""
        return _colour(_SIGNALS[tone])

    def player(self, seat: int) -> Colour:
        """The colour of a seat's name."""
        return self._players[seat % len(self._players)]

    def player_on_photo(self, seat: int) -> Colour:
        """A seat's bright colour, which is the same in both themes."""
        return _colour(palettes.DARK.players[seat % len(self._players)])

    def player_on_ivory(self, seat: int) -> Colour:
        """A seat's dark colour, which is the same in both themes."""
        return _colour(palettes.LIGHT.players[seat % len(self._players)])


theme = _Theme()
