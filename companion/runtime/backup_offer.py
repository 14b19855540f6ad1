"""The backup that the host has chosen, from when it is read through until it is restored or dropped."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from companion.game.reasons import because
from companion.runtime.keeping.checking import BackupCheck
from companion.runtime.open_club import OpenClub
from companion.runtime.world import World
from companion.storage.merging import Relation
from companion.storage.restoring import BackupSource, Prepared, discard_prepared, preparing
from companion.table.actors import HOST
from companion.table.effects import Notify
from companion.views import places
from companion.views.device import BackupContents


class BackupOffer:
    def __init__(self, folder: Path, world: World, on_news: Callable[[], object]) -> None:
        """`on_news` is called when the host's view may have changed."""
        self._folder, self._world, self._on_news = folder, world, on_news
        self._check: BackupCheck | None = None
        self.prepared: Prepared | None = None

    def read(
        self, source: BackupSource, club: OpenClub | None, afterwards: Callable[[], object] = lambda: None
    ) -> None:
        """`afterwards` is called once the source is no longer needed. Raises Refusal."""
        self.drop()
        steps = preparing(self._folder, source, club.clubhouse.store if club else None)
        if club:
            club.audience.put(HOST.id, club.audience.session(HOST.id).dismissed().going(places.Settings()))
        self._check = BackupCheck(self._world.turns, steps, self._show_progress, partial(self._end, club, afterwards))
        self._check.go_on()

    def withdraw(self) -> None:
        """Stops offering it, and leaves its copy for a restore that is under way."""
        if self._check:
            self._check.call_off()
        self.prepared = None
        self._show(contents=None)

    def drop(self) -> None:
        self.withdraw()
        discard_prepared(self._folder)

    def _show_progress(self, share: float) -> None:
        self._show(contents=None, percent=int(share * 100))

    def _end(self, club: OpenClub | None, afterwards: Callable[[], object], prepared: Prepared | None) -> None:
        afterwards()
        self.prepared = prepared
        is_anything_here = club is not None and club.state.has_anything_stored
        self._show(_contents(prepared, is_anything_here) if prepared else None)
        if prepared and club and not isinstance(club.audience.session(HOST.id).place, places.Settings):
            club.audience.notify(Notify(HOST.id, because("backup-is-checked")))

    def _show(self, contents: BackupContents | None, percent: int | None = None) -> None:
        self._world.facts = replace(self._world.facts, prepared=contents, percent_checked=percent)
        self._on_news()


def _contents(prepared: Prepared, is_anything_here: bool) -> BackupContents:
    counts = Counter(prepared.relations)
    return BackupContents(
        matches=prepared.matches,
        damaged_matches=prepared.damaged_matches,
        is_anything_here=is_anything_here,
        missing=counts[Relation.MISSING] + counts[Relation.DELETED],
        played_further=counts[Relation.FURTHER],
        different=counts[Relation.DIFFERENT],
    )
