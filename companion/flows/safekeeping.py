"""Backups: those that are made unasked, and the one that a player carries to another device."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from companion.flows.services import Services
from companion.storage import StorageError
from companion.storage.backups import Backup
from companion.storage.restoring import Prepared, discard_prepared, prepare

_SECONDS_BETWEEN = 600


class Safekeeping:
    def __init__(self, services: Services) -> None:
        self._services, self._store = services, services.store
        self._kept_version, self._kept_at = self._store.version, time.monotonic()
        discard_prepared(self._store.path.parent)  # one that was looked at, and not restored
        services.changed.connect(self._keep_up)

    @property
    def automatic(self) -> list[Backup]:
        return self._store.backups.listed()

    def back_up_soon(self) -> None:
        """If anything has changed since the last automatic backup."""
        if self._store.version != self._kept_version:
            self._kept_version, self._kept_at = self._store.version, time.monotonic()
            self._services.worker.submit(self._back_up, self._services.told)

    def save(self) -> None:
        name, told = f"domino-backup-{date.today()}.sqlite3", self._services.told
        self._services.platform.save_file(name, "application/octet-stream", self._store.as_bytes(), told)

    def prepare(self, source: Path, ready: Callable[[Prepared], object]) -> None:
        """Reads the backup through. Nothing is replaced until the front has closed the flows, and installs it."""
        services = self._services

        def read() -> None:
            try:
                services.worker.post(partial(ready, prepare(self._store.path.parent, source)))
            finally:
                services.platform.forget_picked(source)

        services.worker.submit(read, services.told)

    def _keep_up(self) -> None:
        if time.monotonic() - self._kept_at > _SECONDS_BETWEEN:
            self.back_up_soon()

    def _back_up(self) -> None:
        # With no room for a copy the game can still go on; and a fresh start must not crowd out what was there.
        with suppress(StorageError):
            if self._store.match_ids() or self._store.house_rules():
                self._store.back_up()
