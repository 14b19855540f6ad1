"""Follows a line for `domino watch`. It is the app's own table, with a match that is never stored."""

from dataclasses import replace
from datetime import datetime

from companion.game.matches.book import Scorebook
from companion.game.rounds.tableau import Tableau
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.referee.live.findings import Call
from companion.table.live.status import watch_of
from companion.table.notes import Notes
from companion.table.seeing import on_sight
from companion.table.state import TableState
from vision.arrays import Image
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight


class Watcher:
    def __init__(self, rules: Rules) -> None:
        # Nobody is dealt a hand, so any rules go with any set.
        setup = Setup(replace(rules, deal=1), tuple("ABCD"[: rules.player_range[0]]))
        book = Scorebook.for_strangers(setup)
        self._state = TableState(1, datetime.now().astimezone(), 1, 1, book, Notes(ignores_arms=True))

    @property
    def table(self) -> Tableau:
        return self._state.book.round.table

    def see(self, sight: Sight | None) -> tuple[Call, ...]:
        if sight is None:
            return ()
        self._state = on_sight(self._state, sight, sight.snapshot.image, is_hands_free=False, now=sight.time or 0).state
        return watch_of(self._state).calls

    def feed(self, lookout: Lookout, image: Image, time: float) -> tuple[Call, ...]:
        calls = self.see(lookout.feed(image, time))
        if self._state.watch:
            lookout.attention = self._state.watch.attention
        return calls
