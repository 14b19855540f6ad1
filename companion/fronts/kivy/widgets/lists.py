"""A long list, of which only the rows in sight exist; and the grip by which a row of a short one is dragged."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Generic, TypeVar

from kivy.uix.widget import Widget

from companion.fronts.kivy.theme import theme
from companion.fronts.kivy.widgets.boxes import Scroll, Surface, scroll_of
from companion.fronts.kivy.widgets.icons import Icon
from companion.fronts.kivy.widgets.motion import once_a_frame

T = TypeVar("T")

_ROWS_BEYOND_SIGHT = 1  # at either end, for Tab to step on to
_DRAGGED_OPACITY = 0.8


class LongList(Surface, Generic[T]):
    """A list of which only the rows in sight exist. A row is measured as it comes in sight.

    It scrolls with whatever stands above it, which Kivy's RecycleView cannot.
    """

    def __init__(self) -> None:
        super().__init__(size_hint_y=None, height=0)
        self.spacing = theme.tight
        self.head_room = 0.0  # left free above the first row
        self.scroll: Scroll | None = None
        self._entries: Sequence[T] = ()
        self._heights: list[float] = []  # of every entry's row: as measured, or else the likely one
        self._likely_height = 0.0
        self._rows: dict[int, Widget] = {}  # by the index of the entry that each shows
        self._spare_rows: list[Widget] = []
        self.place_soon = once_a_frame(self.place_rows)
        self.bind(pos=self.place_soon, size=self.place_soon)

    def new_row(self) -> Widget:
        """Makes an empty row."""
        raise NotImplementedError

    def fill_row(self, row: Any, entry: T) -> None:
        """Shows an entry in a row, which may have shown another."""
        raise NotImplementedError

    def enlist(self, entries: Sequence[T], likely_height: float) -> None:
        """Shows these entries. A row that has not been in sight yet is taken to have the likely height."""
        if likely_height != self._likely_height:
            self._heights = []
        self._entries, self._likely_height = entries, likely_height
        del self._heights[len(entries) :]
        self._heights += [likely_height] * (len(entries) - len(self._heights))
        for index, row in self._rows.items():
            if index < len(entries):
                self.fill_row(row, entries[index])
        self.place_soon()

    def place_rows(self, *_: object) -> None:
        """Gives a row to each entry in sight, and puts it in its place."""
        if self.scroll is None:
            self._follow_scroll()
        for index, row in self._rows.items():
            if index < len(self._heights):
                self._heights[index] = row.height
        steps = (height + self.spacing for height in self._heights)
        depths = list(accumulate(steps, initial=self.head_room))  # of each row's top, under the list's own
        self.need_height(depths[-1])
        self._keep_rows(self._in_sight(depths))
        for index, row in self._rows.items():
            row.pos = (self.x, self.top - depths[index] - row.height)
            row.width = self.width
        self.children.sort(key=lambda row: row.y)  # the order of reading

    def _follow_scroll(self) -> None:
        self.scroll = scroll_of(self)
        if self.scroll:
            self.scroll.bind(scroll_y=self.place_soon, height=self.place_soon)
            self.scroll.content.bind(height=self.place_soon)

    def _in_sight(self, depths: list[float]) -> range:
        """The indices of the entries that need a row."""
        lowest, highest = self.scroll.sight if self.scroll else (self.y, self.top)
        first = bisect_right(depths, self.top - highest) - 1
        after_last = bisect_right(depths, self.top - lowest)
        start = max(0, first - _ROWS_BEYOND_SIGHT)
        stop = min(after_last + _ROWS_BEYOND_SIGHT, len(self._entries))
        return range(start, stop)

    def _keep_rows(self, wanted: range) -> None:
        """Hands the rows that have left sight to the entries that have come into it."""
        free_rows = [self._rows.pop(index) for index in list(self._rows) if index not in wanted]
        for index in wanted:
            if index in self._rows:
                continue
            row = free_rows.pop() if free_rows else self._add_row()
            self._rows[index] = row
            self.fill_row(row, self._entries[index])
            if row.height != self._heights[index]:
                self.place_soon()
        for row in free_rows:
            self.remove_widget(row)
        self._spare_rows += free_rows

    def _add_row(self) -> Widget:
        if self._spare_rows:
            row = self._spare_rows.pop()
        else:
            row = self.new_row()
            row.bind(height=self.place_soon)
        self.add_widget(row)
        return row


class Grip(Icon):
    """Drags its row among the others that have one, and says where it was dropped."""

    takes_drags = True

    def __init__(self, dropped: Callable[[int], object]) -> None:
        super().__init__("grip", theme.muted, theme.touch, theme.icon)
        self._dropped = dropped

    def on_touch_down(self, touch: Any) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        touch.grab(self)
        self._row = self.parent
        rows = reversed(self._row.parent.children)
        self._levels = [row.center_y for row in rows if _has_grip(row)]  # of the places that it can take
        self._row_started_at = self._row.y
        self._finger_started_at = touch.y
        return True

    def on_touch_move(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        self._row.y = self._row_started_at + touch.y - self._finger_started_at
        self._row.opacity = _DRAGGED_OPACITY
        return True

    def on_touch_up(self, touch: Any) -> bool:
        if touch.grab_current is not self:
            return False
        touch.ungrab(self)
        distances = [abs(level - self._row.center_y) for level in self._levels]
        self._row.y = self._row_started_at
        self._row.opacity = 1
        self._dropped(distances.index(min(distances)))
        return True


def _has_grip(row: Widget) -> bool:
    return any(isinstance(part, Grip) for part in row.children)
