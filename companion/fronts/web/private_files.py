"""Files that hold a secret."""

import os
from pathlib import Path


def write_privately(path: Path, content: bytes) -> Path:
    """Writes a file whole or not at all, and for its owner's eyes alone. Raises OSError."""
    partial = path.with_name(f"{path.name}.partial")
    partial.unlink(missing_ok=True)  # one that was left behind would keep its own permissions
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
    return partial.replace(path)
