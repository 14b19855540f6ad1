"""The referee's state as a colour, a word and a sentence, alike on every front."""

from dataclasses import dataclass

from companion.flows.dispute import Dispute
from companion.flows.pictures import Tone
from companion.flows.playing import Playing
from companion.i18n import results, say
from companion.i18n.language import _
from companion.referee.verdict import Ruling


@dataclass(frozen=True)
class Headline:
    tone: Tone
    word: str
    sentence: str


def of_live(playing: Playing) -> Headline:
    watching, setup = playing.watching, playing.keeper.setup
    has_line, seconds = bool(watching.table.placed), watching.hands_free.seconds_left
    tone = Tone.PLAIN if watching.tone is Tone.GOOD and not has_line else watching.tone
    if seconds is not None and playing.counting.obstacle() is None:
        points = results.round_result(setup, playing.counting.outcome())
        return Headline(tone, _("Writing in {seconds}…").format(seconds=seconds), points)
    words = {
        Tone.GOOD: _("All is well"),
        Tone.DOUBT: _("One moment"),
        Tone.FAULT: _("Foul!"),
        Tone.PLAIN: _("Watching"),
    }
    if reason := watching.trouble or watching.message or watching.advice:
        return Headline(tone, words[tone], results.say_in(setup, reason))
    hint = _("Prop the phone so that it sees the whole table, and play as usual.")
    return Headline(tone, words[tone], "" if has_line else hint)


def of_dispute(dispute: Dispute) -> Headline:
    tone, word = {
        Ruling.LEGAL: (Tone.GOOD, _("Legal")),
        Ruling.ILLEGAL: (Tone.FAULT, _("Illegal")),
        Ruling.UNSURE: (Tone.DOUBT, _("Not sure")),
        Ruling.EMPTY: (Tone.PLAIN, _("No line")),
    }[dispute.verdict.verdict]
    return Headline(tone, word, say(dispute.summary))
