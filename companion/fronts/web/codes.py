"""The code by which phones join. It has a file of its own, so that it outlasts a restart and is in no backup."""

import json
import logging
import secrets
import time
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from companion.club.evening import LONGEST_PAUSE
from companion.converter import UNDECODABLE, converter
from companion.fronts.web.private_files import write_privately

FILE_NAME = "phones-code.json"

new_key = partial(secrets.token_urlsafe, 16)


@dataclass(frozen=True)
class AccessKeys:
    """The secrets in the addresses that let a browser in."""

    guests: str
    host: str | None = None  # only where no window is the host


def end_of_the_evening() -> float:
    """When the evening ends, if nothing more is played from now on."""
    return time.time() + LONGEST_PAUSE.total_seconds()


@dataclass(frozen=True)
class JoiningCode:
    """All that a phone needs to stay the same, if it is to carry on without scanning again."""

    keys: AccessKeys
    listens_on: str
    port: int
    secure_port: int | None
    until: float = field(default_factory=end_of_the_evening)

    @property
    def has_ended(self) -> bool:
        return time.time() >= self.until


def lasting_code(folder: Path, listens_on: str, admits_host: bool) -> JoiningCode | None:
    """The code that has not ended, if it was given for these addresses, and by the same one of app and command."""
    try:
        code = converter.structure(json.loads((folder / FILE_NAME).read_bytes()), JoiningCode)
    except (OSError, *UNDECODABLE):
        return None
    is_the_same_wish = code.listens_on == listens_on and bool(code.keys.host) == admits_host
    return code if is_the_same_wish and code.keys.guests and not code.has_ended else None


def keep_code(folder: Path, code: JoiningCode) -> None:
    """On a full disk phones can still join, and must scan again after a restart."""
    try:
        write_privately(folder / FILE_NAME, json.dumps(converter.unstructure(code)).encode())
    except OSError as error:
        logging.getLogger("domino").warning("the phones' code could not be kept: %s", error)


def forget_code(folder: Path) -> None:
    (folder / FILE_NAME).unlink(missing_ok=True)
