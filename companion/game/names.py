"""Names as people type them."""

import unicodedata

from companion.game.reasons import Refusal

LONGEST_NAME = 60
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a"))
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def as_seen(text: str) -> str:
    """The text without the unseen marks that come along when a name is pasted from a contact or a chat."""
    return text.translate(INVISIBLE | _DIRECTION_MARKS)


def tidy_name(name: str) -> str:
    """The name with single spaces, composed accents, and no control characters."""
    visible = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in name)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def checked_name(name: str) -> str:
    """The tidy name. Raises Refusal if it is empty or too long."""
    name = tidy_name(name)
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal("bad-name", longest=LONGEST_NAME)
    return name
