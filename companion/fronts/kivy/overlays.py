"""What lies over a screen: a sheet, within reach of a thumb; and a notice."""

from dataclasses import replace
from typing import Any

from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.drawn import Drawn, Setting
from companion.fronts.kivy.drawing.entries import Entering, TextEntryBlock
from companion.fronts.kivy.drawing.groups import Stack
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Column, Row, Scroll, Surface
from companion.fronts.kivy.widgets.buttons import Action, IconButton, WordButton
from companion.fronts.kivy.widgets.motion import Arriving, once_a_frame
from companion.fronts.kivy.widgets.text import WrappedText
from companion.i18n.language import _
from companion.views.blocks import Look, Notice, Sheet

_LEAST_BODY = 1.5  # fingertips of height, under which a body is not worth scrolling by itself
_TWO_COLUMNS = 1.6  # of a sheet's usual width
_BESIDE_A_PHOTO = 0.7  # of its width, for the controls of a sheet that fills the screen
_WIDEST_NOTICE_BUTTON = 1.3  # of a close-up's side
# As shares of the window.
_NOTICE_TOP = 0.995
_NOTICE_WIDTH, _NOTICE_WIDTH_SIDEWAYS = 0.97, 0.6


class SheetFrame(Arriving, Surface, AnchorLayout):
    """A card over a darkened screen. Its controls come under its body; or beside it, on a phone that lies sideways."""

    def __init__(self, setting: Setting, dismiss: Action | None) -> None:
        """With no `dismiss`, the sheet must be answered."""
        super().__init__(padding=theme.tight)
        self.paint(theme.scrim, 0)
        self._dismiss = dismiss
        self._is_full = False
        self._title = WrappedText("", theme.title, bold=True)
        cancel = IconButton().offer(_("Cancel"), dismiss, "close") if dismiss else None
        self._head = Row(self._title, cancel)
        on_card = setting.but(is_on_card=True)
        self._body = Stack(on_card)
        self._controls = Stack(on_card)
        self._body_scroll = Scroll(self._body, size_hint_y=None)
        self._main_column = Column(pos_hint={"top": 1}, spacing=theme.spacing)
        self._side_column = Column()
        self._card = Row(fill=theme.card, padding=(theme.margin, theme.spacing + theme.tight), spacing=theme.margin)
        self._panel = Scroll(self._card, size_hint=(None, None))
        self.add_widget(self._panel)
        self._fit_soon = once_a_frame(self._fit)
        for part in (self, self._card, self._body, self._head, self._controls):
            part.bind(size=self._fit_soon)
        self.arrive(self._panel, (0, -theme.touch))

    def show(self, sheet: Sheet) -> None:
        self._title.text = sheet.title
        self._is_full = sheet.is_full
        self._body.setting = self._body.setting.but(may_stretch=sheet.is_full)
        self._body.size_hint_y = 1 if sheet.is_full else None
        self._body.stack(sheet.body)
        self._controls.stack(sheet.controls)
        entering = self.entering
        keys_need_the_room = entering and theme.has_few_lines
        self._title.wanted_size = min(theme.title, theme.icon) if keys_need_the_room else theme.title
        aside = self._aside(sheet, entering)
        main_parts: list[Widget] = []
        if sheet.title or self._dismiss:
            main_parts.append(self._head)
        if sheet.body:
            main_parts.append(self._body_scroll)
        if sheet.controls and aside is not self._controls:
            main_parts.append(self._controls)
        self._main_column.hold(main_parts)
        self._side_column.hold([aside])
        if aside:
            self._side_column.size_hint_min_x = aside.size_hint_min_x
            self._side_column.size_hint_x = _BESIDE_A_PHOTO if sheet.is_full else 1
            self._card.hold([self._main_column, self._side_column])
        else:
            self._card.hold([self._main_column])
        if isinstance(entering, TextEntryBlock):
            self.anchor_y = "top"  # where no soft keyboard can cover it
        elif theme.is_wide:
            self.anchor_y = "center"
        else:
            self.anchor_y = "bottom"
        self._fit_soon()

    def _aside(self, sheet: Sheet, entering: Entering | None) -> Widget | None:
        """What stands in a column of its own, on a phone that lies sideways, or beside a large photo."""
        if not (theme.is_short or (theme.is_wide and sheet.is_full)):
            return None
        if entering:
            return entering.aside
        if sheet.body and sheet.controls:
            return self._controls
        return None

    @property
    def entering(self) -> Entering | None:
        """The sheet's keypad, text field or tile picker, if it has one."""
        parts = (*self._body.walk(restrict=True), *self._controls.walk(restrict=True))
        return next((part for part in parts if isinstance(part, Entering)), None)

    def default(self) -> Action | None:
        """What Enter does: the action of the main button, if there is just one."""
        buttons = (widget for widget in self.walk(restrict=True) if isinstance(widget, WordButton))
        main_buttons = [button for button in buttons if button.look is Look.MAIN]
        return main_buttons[0].action if len(main_buttons) == 1 else None

    def on_parent(self, _frame: object, parent: object) -> None:
        """Puts the soft keyboard away as the sheet is closed."""
        if parent is not None:
            return
        entering = self.entering
        if isinstance(entering, TextEntryBlock):
            entering.field.focus = False

    def _fit(self, *_args: object) -> None:
        most_width = self.width - 2 * theme.tight
        most_height = self.height - 2 * theme.tight
        column = self._main_column
        fixed_height = sum(part.height + column.spacing for part in column.children if part is not self._body_scroll)
        room_for_body = most_height - fixed_height - 2 * self._card.padding[1]
        if self._is_full:
            self._body_scroll.height = max(room_for_body, _LEAST_BODY * theme.touch)
        elif room_for_body > _LEAST_BODY * theme.touch:
            self._body_scroll.height = min(self._body.height, room_for_body)
        else:  # the whole sheet scrolls
            self._body_scroll.height = self._body.height
        width = most_width if self._is_full else theme.sheet_width
        if self._side_column.parent:
            width *= _TWO_COLUMNS
        self._panel.size = (min(most_width, width), min(self._card.height, most_height))

    def on_touch_down(self, touch: Any) -> bool:
        if self.way_to_go or self._panel.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif self._dismiss and not touch.is_mouse_scrolling:
            self._dismiss()
        return True  # none reaches the screen beneath


class NoticeFrame(Row):
    """A notice. It lies over the title bar, where it hides no score and no main button. A tap puts it away."""

    def __init__(self, notice: Notice, setting: Setting, dismiss: Action) -> None:
        button = None
        if notice.button:
            [button] = Drawn().update([replace(notice.button, look=Look.PLAIN)], setting)
            button.size_hint_x = None
            button.width = min(button.natural_width, _WIDEST_NOTICE_BUTTON * theme.close_up)
        super().__init__(
            WrappedText(notice.text, colour=theme.background, bold=True),
            button,
            fill=theme.text,
            padding=(theme.margin, theme.tight if button else theme.margin),
            pos_hint={"top": _NOTICE_TOP, "center_x": 0.5},
            size_hint_x=_NOTICE_WIDTH_SIDEWAYS if theme.is_wide else _NOTICE_WIDTH,
        )
        self.notice, self._dismiss = notice, dismiss

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        is_on_its_button = super().on_touch_down(touch)
        if not is_on_its_button:
            self._dismiss()
        return True
