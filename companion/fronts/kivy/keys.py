"""The keyboard: Tab reaches every control, Enter presses it, digits type a score, and Ctrl+Z undoes."""

from collections.abc import Collection
from typing import Any

from companion.fronts.kivy.drawing.entries import ERASE, MINUS
from companion.fronts.kivy.stage import Stage
from companion.fronts.kivy.widgets.boxes import bring_into_view
from companion.fronts.kivy.widgets.buttons import Tappable

# Kivy's codes for the keys.
_ESCAPE = 27  # and Android's back button
_BACKSPACE, _TAB, _SPACE = 8, 9, 32
_ENTERS = (13, 271)  # the second is the number pad's
_PAD_ZERO, _PAD_MINUS = 256, 269
_DIGITS = {zero + digit: str(digit) for zero in (ord("0"), _PAD_ZERO) for digit in range(10)}
_KEYPAD_KEYS = _DIGITS | {_BACKSPACE: ERASE, ord("-"): MINUS, _PAD_MINUS: MINUS}


class Keyboard:
    """Turns keys into taps, and remembers which control has the focus."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._focused: Tappable | None = None

    def press(self, key: int, modifiers: Collection[str]) -> bool:
        """Does what a key means. Returns whether it meant anything."""
        is_shifted = "shift" in modifiers
        if key == _ESCAPE:
            self._stage.back()
        elif key == _TAB:
            self._move_focus(is_backwards=is_shifted)
        elif self._focused_fields():
            return False  # text is being typed
        elif "ctrl" in modifiers or "meta" in modifiers:
            return self._undo_or_redo(key, is_shifted)
        elif key == _SPACE:
            self._press_focused()
        elif key in _ENTERS:
            self._enter()
        elif key in _KEYPAD_KEYS:
            self._type(_KEYPAD_KEYS[key])
        else:
            return False
        return True

    def _undo_or_redo(self, key: int, is_shifted: bool) -> bool:
        """Takes Ctrl+Z, Ctrl+Shift+Z and Ctrl+Y, unless a sheet is open. Returns whether it took the key."""
        if key not in (ord("z"), ord("y")) or self._stage.sheet:
            return False
        keys = self._stage.view.screen.keys
        is_redo = key == ord("y") or is_shifted
        self._stage.setting.send(keys.redo if is_redo else keys.undo)
        return True

    def _press_focused(self) -> bool:
        """Presses the control that has the focus. Returns whether there was one."""
        control = self._focused
        if control is None or control.action is None or control not in self._controls():
            return False
        control.action()
        return True

    def _enter(self) -> None:
        if self._press_focused():
            return
        sheet = self._stage.sheet
        if sheet and sheet.entering:
            self._focus(sheet.entering.finish())
        elif action := self._top_layer().default():
            action()

    def _type(self, key: str) -> None:
        stage = self._stage
        self._focus(None)
        if key.isdigit() and not stage.sheet:
            stage.setting.send(stage.view.screen.keys.digit)  # which may open a keypad, for this very digit
        if stage.sheet and stage.sheet.entering:
            stage.sheet.entering.type_key(key)

    def _focus(self, control: Tappable | None) -> None:
        if self._focused:
            self._focused.has_focus = False
        self._focused = control
        if control:
            control.has_focus = True
            bring_into_view(control)

    def _top_layer(self) -> Any:
        return self._stage.sheet or self._stage.screen

    def _focused_fields(self) -> list[Any]:
        return [widget for widget in self._top_layer().walk(restrict=True) if getattr(widget, "focus", False)]

    def _controls(self) -> list[Tappable]:
        """All that can be pressed, in the order in which it is read. A notice's button comes last."""
        layers = filter(None, (self._top_layer(), self._stage.notice))
        widgets = (widget for layer in layers for widget in layer.walk(restrict=True))
        return [widget for widget in widgets if isinstance(widget, Tappable) and widget.action]

    def _move_focus(self, is_backwards: bool) -> None:
        for field in self._focused_fields():
            field.focus = False
        controls = self._controls()
        if not controls:
            return
        if is_backwards:
            controls.reverse()
        place = 0
        if self._focused in controls:
            place = controls.index(self._focused) + 1
        self._focus(controls[place % len(controls)])
