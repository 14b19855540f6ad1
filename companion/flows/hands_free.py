"""Scores a watched round with no tap: reads the hands that are turned up, says the points, awaits an objection."""

import math
from functools import partial

from companion.flows.counting import Counting
from companion.flows.pictures import Outline, Picture
from companion.flows.services import Services
from companion.game import Reason, Tile
from companion.i18n import results, say
from companion.referee.clutter import Clutter
from companion.referee.showdown import Showdown, showdown, tiles_due
from vision.arrays import Image
from vision.reading import Reading
from vision.table.masking import small_jpeg

# Seconds.
OBJECTION_TIME = 5
_BETWEEN_LOOKS = 1
_PATIENCE = 3  # for hands to be turned up, before it says what it needs


class HandsFree:
    """The hands wait as the match's draft, so an objection, or a killed app, finds them in the review."""

    def __init__(self, services: Services, counting: Counting) -> None:
        self._services, self._counting, self._keeper = services, counting, counting.keeper
        self.need: Reason | None = None
        self.picture: Picture | None = None  # of the hands, while they wait
        self.seconds_left: int | None = None
        self._now = self._due = 0.0
        self._wanting: tuple[Reason, float] | None = None  # a need, and since when
        self._counted: frozenset[Tile] = frozenset()
        self._plays: tuple[int, ...] = ()
        self._early: set[Tile] = set()  # lay face up before the last play
        self._up: set[Tile] = set()
        self._clutter = Clutter()
        self._objected: tuple[int, ...] | None = None  # to the count after these plays

    @property
    def is_ticking(self) -> bool:
        return self.seconds_left is not None or self._wanting is not None

    @property
    def look_again_after(self) -> float:
        """A hand is turned up far from the line, where no motion calls for a look."""
        return _BETWEEN_LOOKS if self._wanting else math.inf

    def see(self, reading: Reading, line: list[int], image: Image, is_line_in_doubt: bool) -> None:
        counting, keeper, plays = self._counting, self._keeper, tuple(self._keeper.plays)
        if plays != self._plays:
            self._withdraw()
            self._plays, self._early = plays, self._up if plays else set()
            self._clutter.note_a_play()
        if not plays:
            self._clutter = Clutter()
        self._clutter.note(reading, line)
        reading, line = self._clutter.cleared(reading, line, tiles_due(keeper.round))
        loose = [tile for index, tile in enumerate(reading.tiles) if index not in line and not tile.is_standing]
        self._up = {Tile(*tile.pips) for tile in loose if tile.sure} if plays else set()
        is_left_to_people = plays == self._objected or (counting.is_begun and self.seconds_left is None)
        if not self._services.settings.hands_free or is_left_to_people:
            return self._want(None)
        # Players may well start to shuffle while the points wait. Only a tile that was not counted calls them off.
        if self.seconds_left is not None and self._up <= self._counted | keeper.round.table.tiles:
            return None
        self._withdraw()
        shown = showdown(reading, line, keeper.round, counting.nearest, self._early) if line else None
        self._want(shown.need if shown and not is_line_in_doubt else None)
        if shown and not shown.need and not is_line_in_doubt:
            self._begin(shown, reading, image)
        return None

    def tick(self, time: float) -> None:
        self._now = time
        if self._wanting and self.need != self._wanting[0] and abs(time - self._wanting[1]) >= _PATIENCE:
            self.need = self._wanting[0]
            self._services.speak(self._keeper.id, partial(say, self.need))
            self._services.changed()
        if self.seconds_left is not None and (left := math.ceil(self._due - time)) != self.seconds_left:
            self.seconds_left = left
            self.write() if left <= 0 else self._services.changed()

    def write(self) -> None:
        """Without waiting any longer."""
        if self.seconds_left is not None:
            self.stop()
            if self._counting.is_begun and self._counting.obstacle() is None:
                self._counting.accept(is_announced=True)

    def object(self) -> None:
        self._objected = self._plays
        self.stop()

    def stop(self) -> None:
        self.seconds_left = self.picture = self.need = self._wanting = None
        self._services.changed()

    def _want(self, need: Reason | None) -> None:
        if need != (self._wanting and self._wanting[0]):
            self._wanting, self.need = (need, self._now) if need else None, None

    def _withdraw(self) -> None:
        if self.seconds_left is not None:
            self._counting.discard()
            self.stop()

    def _begin(self, shown: Showdown, reading: Reading, image: Image) -> None:
        counting = self._counting
        counting.add_shot(reading, small_jpeg(image), shown.grouping)
        if obstacle := counting.obstacle():
            self.need = obstacle
            self._services.speak(self._keeper.id, partial(say, obstacle))
            return
        outlines = [Outline(reading.tiles[index].corners, seat) for index, seat in shown.grouping.owners.items()]
        self.picture, self._counted = Picture(image, reading.size, outlines), shown.tiles
        self.seconds_left, self._due = OBJECTION_TIME, self._now + OBJECTION_TIME
        self._services.speak(self._keeper.id, partial(results.round_result, counting.setup, counting.outcome()))
