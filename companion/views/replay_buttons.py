"""The ways into a replay."""

from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Look


def replay_button(table: TableState, index: int, look: Look = Look.PLAIN) -> Button | None:
    """For that round of the sheet, if it has plays and is scored."""
    if not table.match.rounds[index].can_be_replayed:
        return None
    return Button(_("Replay"), (places.Replay(table.id, index),), "play", look)


def last_replay_button(table: TableState, look: Look = Look.PLAIN) -> Button | None:
    """For the round just scored, until the next has begun."""
    return replay_button(table, len(table.match.rounds) - 1, look) if table.match.rounds else None
