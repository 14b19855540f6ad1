"""Follows a line for `domino watch`. It is the app's own table, with a match that is thrown away afterwards."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.game.rounds import tableau as line
from companion.game.rules import Rules
from companion.game.seating import Setup
from companion.referee.live.findings import Call
from companion.storage import Store
from companion.table.table import Table
from vision.arrays import Image
from vision.tracking.lookout import Lookout
from vision.tracking.sight import Sight


class Watcher:
    def __init__(self, store: Store, rules: Rules) -> None:
        # Nobody is dealt a hand, so any rules go with any set.
        setup = Setup(replace(rules, deal=1), tuple("ABCD"[: 4 if rules.pairs else rules.seats[0]]))
        self._table = Table(store, store.create_match(setup))
        self._table.notes.ignores_arms = True

    @property
    def table(self) -> line.Tableau:
        return self._table.keeper.round.table

    def see(self, sight: Sight | None) -> tuple[Call, ...]:
        if sight is None:
            return ()
        self._table.on_sight(sight, sight.snapshot.image, is_hands_free=False, now=sight.time or 0)
        return self._table.live.calls

    def feed(self, lookout: Lookout, image: Image, time: float) -> tuple[Call, ...]:
        calls = self.see(lookout.feed(image, time))
        lookout.attention = self._table.live.attention
        return calls


@contextmanager
def watching(rules: Rules) -> Iterator[Watcher]:
    with tempfile.TemporaryDirectory() as folder, Store(folder) as store:
        yield Watcher(store, rules)
