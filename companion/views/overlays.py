"""What the core lays over any screen: a message, a question about a tap, or a passing notice."""

from companion.club.state import ClubState
from companion.i18n import say
from companion.i18n.language import _
from companion.table.commands import GivePenalty, Redo
from companion.table.effects import Tell
from companion.views.blocks import Button, Look, Notice, Sheet
from companion.views.parts import CLOSE, choose, each_player, loud, option, penalty_label, present, tell
from companion.views.sessions import Asked, Session

_REPLY_ICONS = {
    "reply-went-out": "flag",
    "reply-double-blank": "tile",
    "reply-it-is-right": "check",
    "reply-replace-it": "swap",
    "reply-end-the-match": "flag",
    "reply-person": "person",
    "reply-the-same": "person",
    "reply-another": "joins",
}


def message(club: ClubState, session: Session) -> Sheet | None:
    if session.told:
        return _told(club, session.told)
    return _asked(session.asked) if session.asked else None


def notice(session: Session) -> Notice | None:
    if session.notice is None:
        return None
    text, way_back = say(session.notice.reason), session.notice.way_back
    if way_back is None:
        return Notice(text)
    if isinstance(way_back, Redo):
        return Notice(text, Button(_("Redo"), (way_back,), "redo", Look.QUIET))
    return Notice(text, Button(_("Undo"), (way_back,), "undo", Look.QUIET))


def _told(club: ClubState, told: Tell) -> Sheet:
    headline, *more = map(say, told.reasons)
    sheet = tell(headline, " ".join(more))
    if told.penalty_in is None or not club.has_match(told.penalty_in):
        return sheet
    table = club.table(told.penalty_in)
    players = each_player(table.setup, lambda seat: (GivePenalty(table.id, table.entries, seat),))
    offer = loud(f"{penalty_label(table.setup)}. {_('Who made the mistake?')}")
    return Sheet(headline, present(*sheet.body, offer, *players), (Button(_("No penalty"), CLOSE),))


def _asked(asked: Asked) -> Sheet:
    query = asked.query
    replies = [
        option(say(reply.words), (*reply.commands, *asked.rest), _REPLY_ICONS[reply.words.code])
        for reply in query.replies
    ]
    kinds = {reply.words.code for reply in query.replies}
    if asked.typed_in and "reply-it-is-right" in kinds:
        replies.insert(0, option(_("Type it again"), (asked.typed_in,), "keypad"))
    elif kinds.isdisjoint(("reply-went-out", "reply-it-is-right")):
        replies.append(option(_("Leave it as it is"), CLOSE, "close"))
    return choose(say(query.reason), replies)
