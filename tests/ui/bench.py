"""The app's stage with no core behind it, for views that are made by hand."""

from tools.driver import Fingers  # isort: skip (it sets Kivy up)

from kivy.core.window import Window

from companion.fronts.kivy.keys import Keyboard
from companion.fronts.kivy.stage import Stage
from companion.fronts.kivy.theme import theme
from companion.views.blocks import View


class Bench(Fingers):
    """A tap here is any tuple. `sent` has each with its entry."""

    def __init__(self):
        theme.let_move(False)
        self.sent, self.pictures_read = [], []
        stage = Stage(self._send, self._pixels, lambda: self.sent.append("left"))
        self._keyboard = Keyboard(stage)
        Window.add_widget(stage)
        Window.bind(on_key_down=self._on_key)
        super().__init__(stage)

    def show(self, screen, sheet=None, notice=None, place="Here", text_size="normal"):
        self.stage.show(View(place, 1, screen, sheet, notice, ("back",), "en", "dark", text_size))
        self.settle()

    def find(self, kind):
        return [widget for widget in self.widgets() if isinstance(widget, kind)]

    def close(self):
        Window.unbind(on_key_down=self._on_key)
        Window.remove_widget(self.stage)

    def _on_key(self, _window, key, _scancode, _text, modifiers):
        return self._keyboard.press(key, modifiers)

    def _send(self, tap, entry=None, pick=None):
        self.sent.append((*tap, *(part for part in (entry, pick) if part is not None)))

    def _pixels(self, picture):
        self.pictures_read.append(picture.key)
        return picture.pixels
