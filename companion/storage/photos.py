"""The stored photos. Once they take too much room, the oldest give way."""

from collections.abc import Iterable

from companion.storage.database import Database
from companion.storage.formats.tables import PHOTOS

MOST_PHOTO_BYTES = 50_000_000


class Photos:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self) -> frozenset[str]:
        return frozenset(name for (name,) in self._database.run("SELECT name FROM photos"))

    def jpeg(self, name: str) -> bytes | None:
        """None for a photo that has given way, or is damaged."""
        with self._database.transaction() as sql:
            return next((row[2] for row in PHOTOS.read(sql, "WHERE name = ?", name) if row), None)

    def add(self, name: str, match_id: int | None, jpeg: bytes) -> None:
        with self._database.transaction() as sql:
            PHOTOS.write(sql, (name, match_id, jpeg))
            kept = 0
            for row, size in sql.execute("SELECT rowid, length(jpeg) FROM photos ORDER BY rowid DESC").fetchall():
                kept += size
                if kept > MOST_PHOTO_BYTES:
                    sql.execute("DELETE FROM photos WHERE rowid <= ?", (row,))
                    break

    def add_older(self, photos: Iterable[tuple[str, int, bytes]]) -> None:
        """Takes these, the newest first, for as long as there is room. They will be the first to give way."""
        with self._database.transaction() as sql:
            kept, oldest = sql.execute("SELECT total(length(jpeg)), coalesce(min(rowid), 1) FROM photos").fetchone()
            for age, (name, match_id, jpeg) in enumerate(photos, 1):
                kept += len(jpeg)
                if kept > MOST_PHOTO_BYTES:
                    break
                PHOTOS.write(sql, (name, match_id, jpeg))
                sql.execute("UPDATE photos SET rowid = ? WHERE name = ?", (oldest - age, name))

    def delete(self, name: str) -> None:
        """It is wiped from the automatic backups too."""
        self._database.backups.forget_photo(name)
        self._database.run("DELETE FROM photos WHERE name = ?", name)
