"""What lies over a screen: a sheet, within reach of a thumb; and a notice."""

from dataclasses import replace
from typing import Any

from kivy.clock import Clock
from kivy.uix.anchorlayout import AnchorLayout

from companion.fronts.kivy.drawing.drawn import Drawn, Setting
from companion.fronts.kivy.drawing.entries import Entering, TextEntryBlock
from companion.fronts.kivy.drawing.groups import Stack
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Row, Scroll, Surface
from companion.fronts.kivy.widgets.buttons import Action, IconButton, WordButton
from companion.fronts.kivy.widgets.motion import Arriving
from companion.fronts.kivy.widgets.text import WrappedText
from companion.i18n.language import _
from companion.views.blocks import Look, Notice, Sheet


class SheetFrame(Arriving, Surface, AnchorLayout):
    """The controls come under the body; or beside it, on a phone that lies sideways."""

    def __init__(self, setting: Setting, dismiss: Action | None) -> None:
        super().__init__(padding=theme.tight)
        self.paint(theme.scrim, 0)
        self._dismiss, self._title, setting = (
            dismiss,
            WrappedText("", theme.title, bold=True),
            setting.but(is_on_card=True),
        )
        self._head = Row(self._title, IconButton().offer(_("Cancel"), dismiss, "close") if dismiss else None)
        self._body, self._controls = Stack(setting), Stack(setting)
        self._scroll = Scroll(self._body, size_hint_y=None)
        spacing = theme.tight if theme.is_cramped else theme.gap
        self._first, self._second = Column(pos_hint={"top": 1}, spacing=spacing), Column()
        self._card = Row(fill=theme.card, padding=(theme.margin, spacing + theme.tight), spacing=theme.margin)
        self._panel = Scroll(self._card, size_hint=(None, None))
        self.add_widget(self._panel)
        self._fit_soon = Clock.create_trigger(self._fit, -1)
        for part in (self, self._card, self._body, self._head, self._controls):
            part.bind(size=self._fit_soon)
        self.arrive(self._panel, (0, -theme.touch))

    def show(self, sheet: Sheet) -> None:
        self._title.text = sheet.title
        self._body.stack(sheet.body)
        self._controls.stack(sheet.controls)
        entering, controls = self.entering, self._controls if sheet.controls else None
        aside = (entering.aside if entering else controls if sheet.body else None) if theme.is_short else None
        head, body = self._head if sheet.title or self._dismiss else None, self._scroll if sheet.body else None
        self._first.hold([head, body, None if aside is controls else controls])
        self._second.hold([aside])
        self._second.size_hint_min_x = aside.size_hint_min_x if aside else None
        self._card.hold([self._first, self._second if aside else None])
        # Text is typed at the top, where no soft keyboard can cover it.
        self.anchor_y = "top" if isinstance(entering, TextEntryBlock) else "center" if theme.is_wide else "bottom"
        self._fit_soon()

    @property
    def entering(self) -> Entering | None:
        parts = (*self._body.walk(restrict=True), *self._controls.walk(restrict=True))
        return next((part for part in parts if isinstance(part, Entering)), None)

    def default(self) -> Action | None:
        """What Enter does."""
        mains = [one for one in self.walk(restrict=True) if isinstance(one, WordButton) and one.look is Look.MAIN]
        return mains[0].action if len(mains) == 1 else None

    def on_parent(self, _frame: object, parent: object) -> None:
        if parent is None and isinstance(entering := self.entering, TextEntryBlock):
            entering.field.focus = False

    def _fit(self, *_args: object) -> None:
        width, height = self.width - 2 * theme.tight, self.height - 2 * theme.tight
        others = [part.height + self._first.spacing for part in self._first.children if part is not self._scroll]
        spare = height - sum(others) - 2 * self._card.padding[1]
        # Where the controls leave no room for the body, the whole sheet scrolls.
        self._scroll.height = min(self._body.height, spare) if spare > 1.5 * theme.touch else self._body.height
        widest = theme.sheet_width * (1.6 if self._second.parent else 1)
        self._panel.size = (min(width, widest), min(self._card.height, height))

    def on_touch_down(self, touch: Any) -> bool:
        if self.way_to_go or self._panel.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif self._dismiss and not touch.is_mouse_scrolling:
            self._dismiss()
        return True


class NoticeFrame(Row):
    """It lies over the title bar, where it hides no score and no main button. A tap puts it away."""

    def __init__(self, notice: Notice, setting: Setting, dismiss: Action) -> None:
        buttons = Drawn().update([replace(notice.button, look=Look.PLAIN)] if notice.button else [], setting)
        for button in buttons:
            button.size_hint_x, button.width = None, min(button.natural_width, 1.3 * theme.close_up)
        super().__init__(
            WrappedText(notice.text, colour=theme.background, bold=True),
            *buttons,
            fill=theme.text,
            padding=(theme.margin, theme.tight if buttons else theme.margin),
            pos_hint={"top": 0.995, "center_x": 0.5},
            size_hint_x=0.6 if theme.is_wide else 0.97,
        )
        self.notice, self._dismiss = notice, dismiss

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos) and not super().on_touch_down(touch):
            self._dismiss()
        return bool(self.collide_point(*touch.pos))
