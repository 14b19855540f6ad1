"""Spanish as Caribbean tables speak it: a round is "una mano", and a block is "el tranque"."""

import gettext
import re
from functools import cache

PRESETS = ("dominican", "puerto-rican", "cuban")
# The catalogue calls a player's hand "fichas", so that "mano" has one meaning here.
_WORDS = {
    "ronda": "mano",
    "rondas": "manos",
    "tranca": "tranque",
    "la tranca": "el tranque",
    "de la tranca": "del tranque",
    "se tranca": "se tranca",  # the verb
}
_USUAL = re.compile(rf"\b(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b", re.IGNORECASE)


class Caribbean(gettext.NullTranslations):
    """A catalogue that rewords Spanish. It does so before names are filled in, so a Ronda keeps her name."""

    def gettext(self, message: str) -> str:
        return reworded(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return reworded(super().ngettext(msgid1, msgid2, n))


@cache
def reworded(sentence: str) -> str:
    def local(usual: re.Match[str]) -> str:
        words = _WORDS[usual[0].lower()]
        is_capitalised = usual[0][0].isupper()
        return words.capitalize() if is_capitalised else words

    return _USUAL.sub(local, sentence)
