"""Each item takes the file from one format version to the next. A released item is never edited."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence

from companion.storage.formats import format_2
from companion.storage.formats.format_3 import upgrade as format_3

MigrationStep = str | Callable[[sqlite3.Connection], Iterator[None]]  # a conversion yields before each match

MIGRATIONS: Sequence[Sequence[MigrationStep]] = (
    (
        "CREATE TABLE matches (id INTEGER PRIMARY KEY AUTOINCREMENT, started TEXT NOT NULL, setup TEXT NOT NULL)",
        """CREATE TABLE entries (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, place INTEGER NOT NULL,
            body TEXT NOT NULL, checksum INTEGER NOT NULL, PRIMARY KEY (match, place))""",
        """CREATE TABLE photos (
            name TEXT PRIMARY KEY, match INTEGER REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL)""",
        "CREATE TABLE house_rules (name TEXT PRIMARY KEY, rules TEXT NOT NULL)",
        "CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE matches ADD COLUMN details TEXT",
        "ALTER TABLE matches ADD COLUMN entries INTEGER",
        "ALTER TABLE matches ADD COLUMN summary TEXT",
        *(
            f"ALTER TABLE {table} ADD COLUMN checksum INTEGER"
            for table in ("matches", "photos", "house_rules", "preferences")
        ),
        """CREATE TABLE people (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL, merged_into INTEGER, is_removed INTEGER NOT NULL,
            checksum INTEGER NOT NULL)""",
        # A checksum cannot speak for a row that is gone. SQLite's own check misses it too, unless an index lists it.
        "CREATE INDEX listed_matches ON matches (id)",
        "CREATE INDEX listed_people ON people (id)",
        format_2.convert,
    ),
    (
        "ALTER TABLE matches RENAME COLUMN details TO persons",
        "ALTER TABLE matches ADD COLUMN evening INTEGER",
        "ALTER TABLE matches ADD COLUMN table_number INTEGER",
        "ALTER TABLE matches ADD COLUMN is_over INTEGER",
        "ALTER TABLE people ADD COLUMN is_unnamed INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE notes (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, body TEXT NOT NULL,
            checksum INTEGER NOT NULL)""",
        """CREATE TABLE keys (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, key TEXT NOT NULL,
            checksum INTEGER NOT NULL)""",
        """CREATE TABLE deleted (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, at TEXT NOT NULL,
            checksum INTEGER NOT NULL)""",
        "CREATE TABLE devices (actor TEXT PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)",
        "CREATE TABLE evenings (id INTEGER PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL)",
        "CREATE INDEX listed_evenings ON evenings (id)",
        "CREATE INDEX matches_by_evening ON matches (evening)",
        "CREATE INDEX unfinished_matches ON matches (id) WHERE is_over = 0",
        format_3.convert,
        "DROP TABLE preferences",
    ),
)
