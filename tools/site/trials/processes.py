"""What Linux tells of a browser's processes."""

import re
from contextlib import suppress
from pathlib import Path

PRIVATE = "RssAnon|VmSwap"  # the kinds of memory that count against a page on a phone


def every_process() -> list[int]:
    return [int(path.name) for path in Path("/proc").glob("[0-9]*")]


def read(process: int, name: str) -> str:
    """One of its files under /proc. Empty once the process has ended."""
    with suppress(OSError):
        return Path(f"/proc/{process}/{name}").read_text(errors="replace").replace("\0", " ") + " "
    return ""


def megabytes(process: int, kinds: str = PRIVATE) -> float:
    kilobytes = re.findall(rf"(?:{kinds}):\s*(\d+)", read(process, "status"))
    return sum(map(int, kilobytes)) * 1024 / 1e6


def in_session(leader: int) -> list[int]:
    """A process that was started in a session of its own, and all that it has started."""

    def session_of(process: int) -> list[str]:
        return read(process, "stat").rpartition(")")[2].split()[3:4]

    return [process for process in every_process() if session_of(process) == [str(leader)]]
