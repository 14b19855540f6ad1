"""Finds what is clipped, overlaps, is too small to tap or too faint to read, on the screen as it is laid out."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from tools.driver import Fingers  # isort: skip (it sets Kivy up)

from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.fronts.kivy.drawing.score_sheet import RoundRow, SheetName
from companion.fronts.kivy.drawing.score_tile import ScoreTile
from companion.fronts.kivy.drawing.tiles import TileBlock
from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Scroll, ancestors, scroll_of
from companion.fronts.kivy.widgets.buttons import Tappable
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.text import WrappedText, width_of
from companion.fronts.kivy.widgets.tiles import TileView

Box = tuple[float, float, float, float]
_SLACK = 1.6  # pixels
_LEAST_CONTRAST = 4.5


def contrast(one: Sequence[float], other: Sequence[float]) -> float:
    """As WCAG defines it."""

    def luminance(colour: Sequence[float]) -> float:
        linear = [level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in colour[:3]]
        return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05)

    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


def layout_faults(driver: Fingers, names: Sequence[str] = ()) -> Iterator[str]:
    """A text that has one of these over-long `names` in it may be cut short."""
    for layer in (driver.stage.sheet or driver.stage.screen, driver.stage.notice):
        yield from _faults_of([*layer.walk(restrict=True)], names) if layer else ()


def out_of_sight(driver: Fingers) -> Iterator[str]:
    """What must need no scrolling: the referee's open ends, every side's score, and sideways the whole sheet."""
    kinds: dict[str, Any] = {
        "Referee": TileBlock,
        "Scoreboard": ScoreTile,
        "AllRounds": RoundRow if theme.is_wide else (),
    }
    for widget in driver.widgets():
        if isinstance(widget, kinds.get(driver.place, ())) and not is_in_sight(widget):
            yield f"{_name(widget)} is out of sight"


def is_in_sight(widget: Widget) -> bool:
    """All of it, with no scrolling."""
    box = _box(widget)
    limits = [(0, 0, *Window.size), *(_box(up) for up in ancestors(widget) if isinstance(up, Scroll))]
    return all(
        limit[axis] - _SLACK <= box[axis] and box[axis + 2] <= limit[axis + 2] + _SLACK
        for limit in limits
        for axis in (0, 1)
    )


def _faults_of(widgets: list[Any], names: Sequence[str]) -> Iterator[str]:
    texts = [one for one in widgets if isinstance(one, WrappedText) and one.text and one.opacity]
    controls = [one for one in widgets if isinstance(one, Tappable) and (one.action or one.disabled)]
    for control in controls:
        is_excused = isinstance(control, RoundRow) and control.is_dense  # so that the whole sheet is seen at once
        if min(control.size) < dp(48) - 0.5 and not is_excused:
            yield f"{control.label!r} is only {control.width:.0f} by {control.height:.0f}"
    for text in texts:
        longest = max(text.text.split() or [""], key=len)
        is_broken = text.lines != 1 and width_of(longest, text.drawn_size, text.bold) > text.width + _SLACK
        if is_broken and not any(name in text.text for name in names) and "/" not in longest:
            yield f"{longest!r} is broken"
        if text.is_shortened and not any(name in text.text for name in names):
            yield f"{text.text!r} is cut short"
        if text.texture_size[1] > text.height + _SLACK:
            yield f"{text.text!r} is taller than its place"
        behind = next((up.fill for up in ancestors(text) if getattr(up, "fill", theme.clear)[3] == 1), theme.background)
        if contrast(text.disabled_color if text.disabled else text.color, behind) < _LEAST_CONTRAST:
            yield f"{text.text!r} is too faint"
    drawn = [*texts, *(one for one in widgets if isinstance(one, TileView) or (isinstance(one, Icon) and one.name))]
    for widget in drawn:
        if not _is_within(widget):
            yield f"{_name(widget)} sticks out"
    for group in (drawn, controls):
        for one, other in combinations(group, 2):
            is_nested = one in ancestors(other) or other in ancestors(one)
            if _meet(_box(one), _box(other)) and scroll_of(one) is scroll_of(other) and not is_nested:
                yield f"{_name(one)} overlaps {_name(other)}"
    for view in (one for one in widgets if isinstance(one, Scroll)):
        if view.height < min(view.children[0].height, dp(48)) - _SLACK:
            yield f"a list is squeezed to {view.height:.0f}"


def _name(widget: Any) -> str:
    return repr(getattr(widget, "text", None) or getattr(widget, "label", None) or getattr(widget, "name", "a tile"))


def _box(widget: Widget) -> Box:
    width, height = widget.size[:: -1 if isinstance(widget, SheetName) and widget.turn.angle else 1]
    x, y = widget.to_window(*widget.center)
    return (x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def _meet(one: Box, other: Box) -> bool:
    return all(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) > _SLACK for axis in (0, 1))


def _is_within(widget: Widget) -> bool:
    """Of the window, and of the card or button that it belongs to. What scrolls may be out of sight for now."""
    box, holder = _box(widget), next((up for up in ancestors(widget) if getattr(up, "fill", theme.clear)[3]), None)
    limits = [((0, 0, *Window.size), (0,) if scroll_of(widget) else (0, 1))]
    limits += [(_box(holder), (0, 1))] if holder and scroll_of(holder) is scroll_of(widget) else []
    return all(
        limit[axis] - _SLACK <= box[axis] and box[axis + 2] <= limit[axis + 2] + _SLACK
        for limit, axes in limits
        for axis in axes
    )
