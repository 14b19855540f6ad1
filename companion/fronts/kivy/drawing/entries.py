"""The blocks that take a number, a name or a tile. Each keeps what has been entered until it is sent."""

from functools import partial

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Grid, Row, Surface
from companion.fronts.kivy.widgets.buttons import IconButton, Tappable, WordButton
from companion.fronts.kivy.widgets.text import WrappedText
from companion.fronts.kivy.widgets.tiles import TileView
from companion.i18n.language import _
from companion.look.fonts import fallback_for
from companion.table.pictures import Tone
from companion.views.blocks import Keypad, Look, TextEntry, TilePicker

ERASE, MINUS = "erase", "-"
_SHORT_LABEL = 7  # letters, which fit on a key
_MOST_PIPS = 6  # that are told at a glance


class Entering(Column):
    aside: Widget | None = None  # its keys, which a sheet puts beside the rest on a phone that lies sideways

    def finish(self) -> Tappable | None:
        """Enter was pressed. Returns the first of the controls to choose from, if there is a choice."""
        raise NotImplementedError

    def type_key(self, key: str) -> None:
        """A digit, ERASE or MINUS."""

    def _set_out(self, above: Widget | None, keys: Widget, below: Widget | None) -> None:
        self.aside = keys if theme.is_short else None
        self.hold([above, None if theme.is_short else keys, below])


class KeypadBlock(Entering):
    def __init__(self, block: Keypad, setting: Setting) -> None:
        super().__init__(spacing=theme.tight)
        self._setting, self._digits, self._is_negative = setting, "", False
        size = theme.large if theme.is_cramped or len(block.takers) > 4 else theme.huge * 0.85
        self._shown = WrappedText("", size, theme.highlight, 1, bold=True, halign="center")
        self._takers = [WordButton() for _taker in block.takers]
        keys = [WordButton(theme.title).offer(digit, partial(self.type_key, digit)) for digit in "1234567890"]
        erase = IconButton().offer(_("Erase"), partial(self.type_key, ERASE), "erase")
        erase.size_hint_x, erase.size_hint_min_y = 1, erase.height
        below = self._takers
        if block.may_be_negative:
            keys.append(WordButton(theme.title).offer("+/−", partial(self.type_key, MINUS)))
        elif len(below) == 1 and len(block.takers[0].label) <= _SHORT_LABEL:
            keys, below = keys + below, []
        takers = Grid(min(len(below), 2 if len(below) <= 4 else 3), *below, spacing=theme.tight) if below else None
        self._set_out(self._shown, Grid(3, *keys[:9], erase, *keys[9:], spacing=theme.tight), takers)

    def show(self, block: Keypad) -> None:
        self._block = block
        self._shown.text = ("−" * self._is_negative + self._digits) or "_"
        number = int(MINUS * self._is_negative + self._digits) if self._digits else None
        for button, taker in zip(self._takers, block.takers, strict=True):
            take = partial(self._setting.send, taker.tap, number) if taker.tap and number is not None else None
            button.offer(taker.label, take, Look.MAIN if taker.look is Look.PLAIN else taker.look, taker.icon)

    def type_key(self, key: str) -> None:
        if key == MINUS:
            self._is_negative = self._block.may_be_negative and not self._is_negative
        elif key == ERASE:
            self._digits, self._is_negative = self._digits[:-1], self._is_negative and bool(self._digits)
        else:
            self._digits = str(int(self._digits + key))[: self._block.digits]
        self.show(self._block)

    def finish(self) -> Tappable | None:
        first, *others = self._takers
        if first.action and not others:
            first.action()
        return first if first.action and others else None


class TextEntryBlock(Entering):
    def __init__(self, block: TextEntry, setting: Setting) -> None:
        from kivy.uix.textinput import TextInput  # slow to import, for it looks for a clipboard

        self.field = TextInput(
            text=block.text, multiline=False, write_tab=False, size_hint_y=None,
            height=theme.title + 2.4 * theme.margin, font_size=theme.title, padding=theme.margin,
            background_normal="", background_active="", background_color=theme.ivory, foreground_color=theme.ink,
            cursor_color=theme.ink, unfocus_on_touch=False, input_filter=self._as_much_as_fits,
        )  # fmt: skip
        self._setting, self._echo, self.button = setting, WrappedText("", theme.title), WordButton()
        super().__init__(self.field, self._echo, self.button)
        self.field.bind(on_text_validate=lambda _field: self.finish(), text=self._echo_text)
        self.field.focus = True
        self.field.select_all()

    def show(self, block: TextEntry) -> None:
        self._block = block
        self.button.offer(block.button.label, self.finish, Look.MAIN, block.button.icon)
        self._echo_text()

    def finish(self) -> None:
        self._setting.send(self._block.button.tap, self.field.text)

    def _as_much_as_fits(self, typed: str, _is_undo: bool) -> str:
        return typed[: max(0, self._block.longest - len(self.field.text))]

    def _echo_text(self, *_args: object) -> None:
        """The field has one font only, so what that cannot draw is also shown under it."""
        self._echo.text = self.field.text if any(map(fallback_for, self.field.text)) else ""


class HalfButton(Tappable):
    def __init__(self, value: int, half: int) -> None:
        super().__init__(size_hint=(None, None), size=(theme.touch, theme.touch))
        self.value, self.half, self.label, self.tile = value, half, str(value), TileView()
        self.add_widget(self.tile)
        self.fbind("center", self.tile.setter("center"))


class TilePickerBlock(Entering):
    def __init__(self, block: TilePicker, setting: Setting) -> None:
        super().__init__(spacing=theme.tight)
        self._setting, self._pips = setting, list(block.pips or (0, 0))
        values = range(max(block.highest, *self._pips) + 1)
        self._has_numerals = values[-1] > _MOST_PIPS
        self._halves = [[HalfButton(value, half) for value in values] for half in (0, 1)]
        self._tile, ok = TileView(theme.tile_large), WordButton().offer(_("OK"), self.finish, Look.MAIN)
        left, right = (Grid(3, *half, spacing=0, size_hint_x=None, width=3 * theme.touch) for half in self._halves)
        bar = Surface(size_hint_x=None, width=2 * theme.hair)
        bar.paint(theme.muted, 0)
        keys = Row(Widget(), left, Widget(), bar, Widget(), right, Widget(), spacing=0)
        keys.size_hint_min_x = left.width + right.width + bar.width
        self._set_out(None, keys, Row(self._tile, ok))
        self._choose(0, self._pips[0])

    def show(self, block: TilePicker) -> None:
        self._tap = block.tap

    def finish(self) -> None:
        self._setting.send(self._tap, (self._pips[0], self._pips[1]))

    def _choose(self, half: int, value: int) -> None:
        self._pips[half] = value
        self._tile.lay(tuple(self._pips), None, self._has_numerals)
        for button in (button for buttons in self._halves for button in buttons):
            ring = theme.signal(Tone.DOUBT) if self._pips[button.half] == button.value else None
            button.tile.lay((button.value,), ring, self._has_numerals).center = button.center
            button.action = partial(self._choose, button.half, button.value)
