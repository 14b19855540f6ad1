"""Questions that slide over a screen, within reach of a thumb."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kivy.app import App
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from companion.i18n.language import _
from companion.ui import theme
from companion.ui.widgets.basics import Action, Text, TextButton, card, grid, paint, row, scrolling
from companion.ui.widgets.tiles import TileButton, TileView

Option = tuple[str, Action]


class Sheet(AnchorLayout):
    """Opens as it is made, in place of any other. A tap outside closes it, unless it `insists`."""

    def __init__(self, title: str, *content: Widget | None, insists: bool = False, at_top: bool = False) -> None:
        super().__init__(anchor_y="top" if at_top else "bottom", padding=dp(6))
        paint(self, theme.SCRIM, 0)
        self.insists = insists
        self._card = card(Text(title, theme.TITLE, bold=True), *content)
        self._panel = scrolling(self._card, size_hint=(None, None))
        self.add_widget(self._panel)
        self._card.fbind("height", self._fit)
        self.fbind("size", self._fit)
        App.get_running_app().open_sheet(self)

    def _fit(self, *_args: object) -> None:
        self._panel.size = (min(self.width - dp(12), dp(480)), min(self._card.height, self.height - dp(12)))

    def on_touch_down(self, touch: Any) -> bool:
        if self._panel.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not self.insists:
            close()
        return True


def close() -> None:
    App.get_running_app().close_sheet()


def closing(action: Callable[..., object], *values: object) -> Action:
    def close_and_act() -> None:
        close()
        action(*values)

    return close_and_act


def tell(title: str, text: str = "") -> None:
    Sheet(title, Text(text) if text else None, TextButton(_("OK"), close, "primary"))


def choose(title: str, options: Sequence[Option], text: str = "", chosen: str | None = None) -> None:
    buttons = [
        TextButton(label, closing(action), "chosen" if label == chosen else "plain") for label, action in options
    ]
    Sheet(title, Text(text, colour=theme.MUTED) if text else None, *buttons, TextButton(_("Cancel"), close, "quiet"))


def keypad(title: str, done: Callable[[int], object], *options: Option, digits: int = 3) -> None:
    shown = Text("", theme.HUGE * 0.8, theme.GOLD, bold=True, halign="center", height=dp(56))

    def press(digit: str) -> None:
        shown.text = str(int(shown.text + digit))[:digits]

    def finish() -> None:
        if shown.text:
            closing(done, int(shown.text))()

    def key(digit: int) -> TextButton:
        return TextButton(str(digit), partial(press, str(digit)), font_size=theme.TITLE, height=dp(54))

    erase = TextButton(_("Erase"), lambda: setattr(shown, "text", shown.text[:-1]), height=dp(54))
    keys = [*map(key, range(1, 10)), erase, key(0), TextButton(_("OK"), finish, "primary", height=dp(54))]
    others = [TextButton(label, closing(action)) for label, action in options]
    Sheet(title, shown, grid(3, keys), row(TextButton(_("Cancel"), close, "quiet"), *others))


def pick_tile(
    title: str,
    highest: int,
    done: Callable[[tuple[int, int]], object],
    pips: tuple[int, int] = (0, 0),
    options: Sequence[Option] = (),
    above: Widget | None = None,
) -> None:
    values, shown = list(pips), TileView(pips, dp(52))
    rows: list[list[TileButton]] = [[], []]

    def pick(half: int, value: int) -> None:
        values[half] = value
        shown.pips = tuple(values)
        shown.draw()
        for button in rows[half]:
            button.ring = theme.GOLD if button.pips == (value,) else None
            button.draw()

    for half in (0, 1):
        for value in range(max(highest, *pips) + 1):
            rows[half].append(
                TileButton((value,), partial(pick, half, value), theme.GOLD if value == pips[half] else None)
            )
    halves = [grid(3, buttons, 0) for buttons in rows]
    for half_grid in halves:
        half_grid.pos_hint, half_grid.size_hint_x, half_grid.width = {"top": 1}, None, 3 * theme.TOUCH
    Sheet(
        title,
        row(above or Widget(), shown, None if above else Widget()),
        row(Widget(), halves[0], Widget(size_hint_x=2), halves[1], Widget(), spacing=0),
        row(*(TextButton(label, closing(action)) for label, action in options)) if options else None,
        row(
            TextButton(_("Cancel"), close, "quiet"),
            TextButton(_("OK"), lambda: closing(done, tuple(values))(), "primary"),
        ),
    )


def ask_text(title: str, text: str, done: Callable[[str], object], *options: Option, hint: str = "") -> None:
    from kivy.uix.textinput import TextInput  # slow to import, for it looks for a clipboard

    entry = TextInput(
        text=text, multiline=False, write_tab=False, size_hint_y=None, height=theme.TOUCH, font_size=theme.TITLE,
        padding=(dp(12), dp(11)), background_normal="", background_active="", background_color=theme.IVORY,
        foreground_color=theme.INK, cursor_color=theme.INK, unfocus_on_touch=False,
    )  # fmt: skip

    def finish() -> None:
        closing(done, entry.text)()

    def keep_then(action: Action) -> None:
        finish()
        action()

    entry.bind(on_text_validate=lambda _entry: App.get_running_app().guarded(finish))
    # At the top, where no soft keyboard can cover it.
    sheet = Sheet(
        title,
        Text(hint, theme.SMALL, theme.MUTED) if hint else None,
        entry,
        row(*(TextButton(label, partial(keep_then, action)) for label, action in options)) if options else None,
        row(TextButton(_("Cancel"), close, "quiet"), TextButton(_("OK"), finish, "primary")),
        at_top=True,
    )
    sheet.fbind("parent", lambda *_args: setattr(entry, "focus", False))
    entry.focus = True
    entry.select_all()
