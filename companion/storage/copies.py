"""Looks into closed copies of the file, of any format, and wipes things from them."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

_FIRST_FORMAT_WITH_KEYS = 3


def holds_a_last_copy(path: Path, others: Iterable[Path]) -> bool:
    """Whether it has a match, or a part of one's log, that none of the others has."""
    try:
        with closing(sqlite3.connect(path)) as sql:
            only_here = {key for (key,) in sql.execute(f"SELECT key FROM ({_keys(sql, 'main')})")}
    except sqlite3.OperationalError:
        return True  # It cannot be read just now.
    except sqlite3.DatabaseError:
        return False
    for other in others:
        if only_here:
            only_here -= _held_by_both(path, other)
    return bool(only_here)


def wipe_match(path: Path, key: str, only_if_deleted: bool) -> None:
    with closing(_opened_for_wiping(path)) as sql, sql:
        query = f"SELECT id FROM ({_keys(sql, 'main')}) WHERE key = ?"
        if only_if_deleted:
            query += " AND id IN (SELECT match FROM deleted)"
        for (match_id,) in sql.execute(query, (key,)).fetchall():
            sql.execute("DELETE FROM matches WHERE id = ?", (match_id,))
            if _format(sql, "main") < _FIRST_FORMAT_WITH_KEYS:
                sql.execute("DELETE FROM preferences WHERE name LIKE ?", (f"match/{match_id}/%",))


def wipe_photo(path: Path, name: str) -> None:
    with closing(_opened_for_wiping(path)) as sql, sql:
        sql.execute("DELETE FROM photos WHERE name = ?", (name,))


def _held_by_both(path: Path, other: Path) -> set[str]:
    """The keys of the matches whose whole log is in the other file too."""
    try:
        with closing(sqlite3.connect(path)) as sql:
            sql.execute("ATTACH ? AS other", (str(other),))
            # An upgrade rewrites every entry, so across one only their number can be compared.
            is_same_format = _format(sql, "main") == _format(sql, "other")
            is_lacking = "theirs.body IS NOT mine.body" if is_same_format else "theirs.body IS NULL"
            both = sql.execute(f"""
                SELECT key FROM ({_keys(sql, "main")}) AS here JOIN ({_keys(sql, "other")}) AS there USING (key)
                WHERE NOT EXISTS (
                    SELECT 1 FROM main.entries AS mine
                    LEFT JOIN other.entries AS theirs ON theirs.match = there.id AND theirs.place = mine.place
                    WHERE mine.match = here.id AND {is_lacking})""")
            return {key for (key,) in both}
    except sqlite3.DatabaseError:
        return set()


def _keys(sql: sqlite3.Connection, schema: str) -> str:
    """A query for each match's id and key. An older format's are those that the upgrade will give."""
    if _format(sql, schema) < _FIRST_FORMAT_WITH_KEYS:
        return f"SELECT id, started || '/' || id AS key FROM {schema}.matches"
    return f"SELECT match AS id, key FROM {schema}.keys"


def _format(sql: sqlite3.Connection, schema: str) -> int:
    return int(sql.execute(f"PRAGMA {schema}.user_version").fetchone()[0])


def _opened_for_wiping(path: Path) -> sqlite3.Connection:
    sql = sqlite3.connect(path)
    sql.execute("PRAGMA foreign_keys = ON")
    sql.execute("PRAGMA secure_delete = ON")
    return sql
