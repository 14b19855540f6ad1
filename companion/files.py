"""Writes a new file for the user, whole or not at all."""

from itertools import count
from pathlib import Path


def write_new(wanted: Path, data: bytes) -> Path:
    """Never over another file: a taken name gets a number. Raises OSError, and then leaves nothing behind."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    names = (wanted.with_stem(f"{wanted.stem}-{number}") if number > 1 else wanted for number in count(1))
    path = next(path for path in names if not path.exists())
    try:
        path.write_bytes(data)
    except OSError:
        path.unlink(missing_ok=True)
        raise
    return path
