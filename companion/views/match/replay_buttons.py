"""The ways into a replay."""

from companion.game.matches.match import PlayedRound
from companion.i18n.language import _
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Look


def can_be_replayed(played: PlayedRound) -> bool:
    """Only once it is scored, so that nothing of it can help a player."""
    return played.outcome.is_scored and bool(played.state.table.placed)


def replay_button(table: TableState, index: int, look: Look = Look.PLAIN) -> Button | None:
    """For that round of the sheet, if it has plays and is scored."""
    played = table.match.rounds[index]
    if not can_be_replayed(played):
        return None
    return Button(_("Replay"), (places.Replay(table.id, index),), "play", look)


def last_replay_button(table: TableState, look: Look = Look.PLAIN) -> Button | None:
    """For the round just scored, until the next has begun."""
    return replay_button(table, len(table.match.rounds) - 1, look) if table.match.rounds else None
