"""Which requests have been acted on. A phone may send one again after a restart, and it must still count once."""

import hashlib
from contextlib import suppress
from pathlib import Path

from companion.fronts.web.private_files import write_privately

FILE_NAME = "phones-receipts.txt"
_MOST_KEPT = 2000


def receipt_for(actor: str, request_id: str) -> str:
    """A digest, since the actor's id is a secret."""
    return hashlib.sha256(f"{actor} {request_id}".encode()).hexdigest()[:32]


class Receipts:
    """The newest receipts, in memory and in a file. Where the file cannot be written, they last until a restart."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._held: dict[str, None] = {}  # the oldest first
        with suppress(OSError):
            self._held = dict.fromkeys(self._path.read_text("ascii", errors="replace").split()[-_MOST_KEPT:])
        with suppress(OSError):
            write_privately(self._path, "".join(f"{receipt}\n" for receipt in self._held).encode())

    def __contains__(self, receipt: str) -> bool:
        return receipt in self._held

    def hold(self, receipt: str) -> None:
        """Remembers it until a restart."""
        self._held[receipt] = None
        if len(self._held) > _MOST_KEPT:
            del self._held[next(iter(self._held))]

    def write(self, receipt: str) -> None:
        """Remembers it after a restart."""
        with suppress(OSError), self._path.open("a", encoding="ascii") as file:
            file.write(f"{receipt}\n")
