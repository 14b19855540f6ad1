"""Keeps the window in step with a view. Widgets change in place, for as long as the place and the theme last."""

from collections.abc import Callable

from kivy.core.window import Window
from kivy.uix.floatlayout import FloatLayout

from companion.fronts.kivy.drawing import DRAWERS
from companion.fronts.kivy.drawing.drawn import Pixels, Send, Setting
from companion.fronts.kivy.overlays import NoticeFrame, SheetFrame
from companion.fronts.kivy.screen import ScreenFrame
from companion.fronts.kivy.theme import theme
from companion.i18n import language
from companion.views.blocks import Notice, Screen, Sheet, View


class Stage(FloatLayout):
    """The whole window, in three layers: a screen, perhaps a sheet over it, and perhaps a notice over both."""

    def __init__(self, send: Send, pixels: Pixels, leave: Callable[[], object]) -> None:
        """`leave` hears of Back on the first screen."""
        super().__init__(size=Window.size)
        self.setting = Setting(DRAWERS, send, pixels, {})
        self._leave = leave
        self.view = View("", 0, Screen(""), None, None, (), "en", "dark", "normal")
        self.screen: ScreenFrame | None = None
        self.sheet: SheetFrame | None = None
        self.notice: NoticeFrame | None = None
        self._own_sheet: tuple[Sheet, Setting] | None = None
        self._sheet_purpose: object = None
        self._put_away: Notice | None = None  # the view still has it, but it was tapped
        self._built_for: dict[str, object] = {}

    def show(self, view: View) -> None:
        theme.follow(view.theme, view.text_size, self.size)
        before = self.view
        self.view = view
        with language.speaking(view.language):
            self._show_screen(view, before)
            self._show_sheet(view)
            self._show_notice(view)
        self._stack_layers()

    def _stack_layers(self) -> None:
        layers = [layer for layer in (self.screen, self.sheet, self.notice) if layer]
        for gone in [child for child in self.children if child not in layers]:
            self.remove_widget(gone)
        for place, layer in enumerate(layers):
            if layer.parent is None:
                self.add_widget(layer, index=len(self.children) - place)

    def ask(self, sheet: Sheet | None, send: Send | None = None) -> None:
        """Shows a sheet of the app's own, such as its file chooser, whose taps go to `send`."""
        self._own_sheet = None
        if sheet:
            self._own_sheet = (sheet, self.setting.but(send=send))
        self.show(self.view)

    def back(self) -> None:
        """Closes the sheet, or else the screen, or else leaves the app."""
        if self._own_sheet:
            self.ask(None)
        elif self.view.back:
            self.setting.send(self.view.back)
        else:
            self._leave()

    def _needs_building(self, layer: str, *purpose: object) -> bool:
        """Whether a layer was built for another purpose, theme or language. It then counts as built for these."""
        purpose += (theme.key, self.view.language)
        has_changed = self._built_for.get(layer) != purpose
        self._built_for[layer] = purpose
        return has_changed

    def _show_screen(self, view: View, before: View) -> None:
        if self._needs_building("screen", view.place, view.depth) or self.screen is None:
            Window.clearcolor = theme.background
            back = self.back if view.depth else None
            self.screen = ScreenFrame(self.setting, back)
            has_moved = (before.place, before.depth) != (view.place, view.depth)
            if before.place and has_moved:
                is_going_back = view.depth < before.depth
                sideways = -theme.icon if is_going_back else theme.icon
                self.screen.arrive(self.screen, (sideways, 0))
        self.screen.show(view.screen)

    def _show_sheet(self, view: View) -> None:
        sheet, setting = self._own_sheet or (view.sheet or view.screen.question, self.setting)
        if sheet is None:
            self.sheet = None
            return
        insists = sheet.insists or sheet == view.screen.question
        purpose, before = (sheet.key or sheet.title, insists, setting.send), self.sheet
        if self._needs_building("sheet", *purpose) or self.sheet is None:
            dismiss = None if insists else self.back
            self.sheet = SheetFrame(setting, dismiss)
        self.sheet.show(sheet)
        is_built_anew = self.sheet is not before and purpose == self._sheet_purpose  # as when the phone is turned
        if is_built_anew and before and before.entering and self.sheet.entering:
            self.sheet.entering.carry_on_from(before.entering)
        self._sheet_purpose = purpose

    def _show_notice(self, view: View) -> None:
        if view.notice != self._put_away:
            self._put_away = None
        if view.notice is None or self._put_away:
            self.notice = None
        elif self._needs_building("notice", view.notice) or self.notice is None:
            self.notice = NoticeFrame(view.notice, self.setting, self._put_notice_away)

    def _put_notice_away(self) -> None:
        self._put_away = self.view.notice
        self.show(self.view)
