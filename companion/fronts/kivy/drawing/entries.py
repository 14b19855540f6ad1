"""The blocks that take a number, a name or a tile. Each keeps what has been entered until it is sent."""

from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Setting
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Grid, Row, Surface
from companion.fronts.kivy.widgets.buttons import IconButton, Tappable, WordButton
from companion.fronts.kivy.widgets.text import WrappedText
from companion.fronts.kivy.widgets.tiles import TileView
from companion.i18n.language import _
from companion.look.fonts import needs_fallback
from companion.table.pictures import Tone
from companion.views.blocks import Keypad, Look, TextEntry, TilePicker

ERASE, MINUS = "erase", "-"
_SHORT_LABEL = 7  # letters, which fit on a key
_MOST_PIPS = 6  # that are told at a glance
_FEW_TAKERS = 4  # buttons under a keypad, which leave room for a huge number and stand in two columns
_NUMBER_SIZE = 0.85  # of the theme's huge text
_FIELD_PADDING = 2.4  # margins, above and below the text together
_KEYS_ABREAST = 3


class Entering(Column):
    """A block in which something is entered, by touch or from the keyboard."""

    aside: Widget | None = None  # its keys, which a sheet puts beside the rest on a phone that lies sideways

    def finish(self) -> Tappable | None:
        """Does what Enter means. Returns the first of the controls to choose from, if there is a choice."""
        raise NotImplementedError

    def carry_on_from(self, earlier: Any) -> None:
        """Takes over what has been entered in an earlier widget of the same block."""
        raise NotImplementedError

    def type_key(self, key: str) -> None:
        """Takes a digit, ERASE or MINUS."""

    def _set_out(self, above: Widget | None, keys: Widget, below: Widget | None) -> None:
        if theme.is_short:
            self.aside = keys
            self.hold([above, below])
        else:
            self.hold([above, keys, below])


class KeypadBlock(Entering):
    """A number, the keys that type it, and the buttons that take it."""

    def __init__(self, block: Keypad, setting: Setting) -> None:
        super().__init__(spacing=theme.tight)
        self._setting = setting
        self._digits = ""
        self._is_negative = False
        has_many_takers = len(block.takers) > _FEW_TAKERS
        size = theme.large if theme.is_cramped or theme.has_few_lines or has_many_takers else theme.huge * _NUMBER_SIZE
        self._shown = WrappedText("", size, theme.highlight, lines=1, bold=True, halign="center")
        self._takers = [WordButton(theme.small if theme.has_few_lines else 0) for _taker in block.takers]

        keys: list[Widget] = [self._key(digit, digit) for digit in "123456789"]
        keys += [self._erase_key(), self._key("0", "0")]
        takers_below = self._takers
        has_one_short_taker = len(block.takers) == 1 and len(block.takers[0].label) <= _SHORT_LABEL
        if block.may_be_negative:
            keys.append(self._key("+/−", MINUS))
        elif has_one_short_taker:  # it takes the place of the last key
            keys += self._takers
            takers_below = []
        below = None
        if takers_below:
            most_columns = 3 if has_many_takers else 2
            below = Grid(min(len(takers_below), most_columns), *takers_below, spacing=theme.tight)
        self._set_out(self._shown, Grid(_KEYS_ABREAST, *keys, spacing=theme.tight), below)

    def _key(self, label: str, key: str) -> WordButton:
        return WordButton(theme.title).offer(label, partial(self.type_key, key))

    def _erase_key(self) -> IconButton:
        button = IconButton().offer(_("Erase"), partial(self.type_key, ERASE), "erase")
        button.size_hint_x = 1
        button.size_hint_min_y = button.height
        return button

    @property
    def _number(self) -> int | None:
        if not self._digits:
            return None
        return -int(self._digits) if self._is_negative else int(self._digits)

    def show(self, block: Keypad) -> None:
        self._block = block
        sign = "−" if self._is_negative else ""
        self._shown.text = (sign + self._digits) or "_"
        number = self._number
        for button, taker in zip(self._takers, block.takers, strict=True):
            take = None
            if taker.tap and number is not None:
                take = partial(self._setting.send, taker.tap, number)
            look = Look.MAIN if taker.look is Look.PLAIN else taker.look
            button.seat = taker.seat
            button.offer(taker.label, take, look, taker.icon)

    def carry_on_from(self, earlier: "KeypadBlock") -> None:
        self._digits, self._is_negative = earlier._digits, earlier._is_negative
        self.show(self._block)

    def type_key(self, key: str) -> None:
        if key == MINUS:
            self._is_negative = self._block.may_be_negative and not self._is_negative
        elif key == ERASE and self._digits:
            self._digits = self._digits[:-1]
        elif key == ERASE:
            self._is_negative = False
        else:
            without_leading_zeros = str(int(self._digits + key))
            self._digits = without_leading_zeros[: self._block.digits]
        self.show(self._block)

    def finish(self) -> Tappable | None:
        first, *others = self._takers
        if not first.action:
            return None
        if others:
            return first
        first.action()
        return None


class TextEntryBlock(Entering):
    """A line of text to type, and the button that takes it."""

    def __init__(self, block: TextEntry, setting: Setting) -> None:
        from kivy.uix.textinput import TextInput  # the first screen must not wait while it looks for a clipboard

        self.field = TextInput(
            text=block.text,
            multiline=False,
            write_tab=False,
            unfocus_on_touch=False,
            text_validate_unfocus=not block.goes_on,
            input_filter=self._as_much_as_fits,
            size_hint_y=None,
            height=theme.title + _FIELD_PADDING * theme.margin,
            font_size=theme.title,
            padding=theme.margin,
            background_normal="",
            background_active="",
            background_color=theme.ivory,
            foreground_color=theme.ink,
            cursor_color=theme.ink,
        )
        self._setting = setting
        self._echo = WrappedText("", theme.title)
        self.button = WordButton()
        super().__init__(self.field, self._echo, self.button)
        self.field.bind(on_text_validate=lambda _field: self.finish(), text=self._echo_text)
        self.field.focus = True
        self.field.select_all()

    def show(self, block: TextEntry) -> None:
        self._block = block
        self.button.offer(block.button.label, self.finish, Look.MAIN, block.button.icon)
        self._echo_text()

    def finish(self) -> None:
        typed = self.field.text
        if self._block.goes_on:
            self.field.text = ""
        self._setting.send(self._block.button.tap, typed)

    def carry_on_from(self, earlier: "TextEntryBlock") -> None:
        self.field.cancel_selection()
        self.field.text = earlier.field.text

    def _as_much_as_fits(self, typed: str, _is_undo: bool) -> str:
        letters_left = max(0, self._block.longest - len(self.field.text))
        return typed[:letters_left]

    def _echo_text(self, *_args: object) -> None:
        """Shows the text again under the field, if the field's one font cannot draw it."""
        self._echo.text = self.field.text if needs_fallback(self.field.text) else ""


class HalfButton(Tappable):
    """One of the values that a half of the tile can be given. `half` is 0 for the left one, and 1 for the right."""

    def __init__(self, value: int, half: int) -> None:
        super().__init__(size_hint=(None, None), size=(theme.touch, theme.touch))
        self.value, self.half = value, half
        self.label = str(value)
        self.tile = TileView()
        self.add_widget(self.tile)
        self.fbind("center", self.tile.setter("center"))


class TilePickerBlock(Entering):
    """Every value for the left half and for the right, above the tile that they make."""

    def __init__(self, block: TilePicker, setting: Setting) -> None:
        super().__init__(spacing=theme.tight)
        self._setting = setting
        self._pips = list(block.pips or (0, 0))
        highest = max(block.highest, *self._pips)
        self._has_numerals = highest > _MOST_PIPS
        left = [HalfButton(value, 0) for value in range(highest + 1)]
        right = [HalfButton(value, 1) for value in range(highest + 1)]
        self._buttons = left + right
        self._tile = TileView(theme.tile_large)
        ok = WordButton().offer(_("OK"), self.finish, Look.MAIN)
        self._set_out(None, _side_by_side(left, right), Row(self._tile, ok))
        self._show_choice()

    def show(self, block: TilePicker) -> None:
        self._tap = block.tap

    def finish(self) -> None:
        left, right = self._pips
        self._setting.send(self._tap, (left, right))

    def carry_on_from(self, earlier: "TilePickerBlock") -> None:
        self._pips = earlier._pips
        self._show_choice()

    def _choose(self, half: int, value: int) -> None:
        self._pips[half] = value
        self._show_choice()

    def _show_choice(self) -> None:
        self._tile.lay(tuple(self._pips), None, self._has_numerals)
        for button in self._buttons:
            is_chosen = self._pips[button.half] == button.value
            ring = theme.signal(Tone.DOUBT) if is_chosen else None
            button.tile.lay((button.value,), ring, self._has_numerals)
            button.tile.center = button.center
            button.action = partial(self._choose, button.half, button.value)


def _side_by_side(left: list[HalfButton], right: list[HalfButton]) -> Row:
    """The buttons of the two halves, with a bar between them. Empty widgets share out the spare width."""
    grid_width = _KEYS_ABREAST * theme.touch
    left_grid = Grid(_KEYS_ABREAST, *left, spacing=0, size_hint_x=None, width=grid_width)
    right_grid = Grid(_KEYS_ABREAST, *right, spacing=0, size_hint_x=None, width=grid_width)
    bar = Surface(size_hint_x=None, width=2 * theme.hair)
    bar.paint(theme.muted, 0)
    row = Row(Widget(), left_grid, Widget(), bar, Widget(), right_grid, Widget(), spacing=0)
    row.size_hint_min_x = 2 * grid_width + bar.width
    return row
