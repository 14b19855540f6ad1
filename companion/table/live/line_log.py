"""Between the follower and a match's log: what the one is told, and how its findings enter the other."""

from itertools import pairwise

from companion.game.events import Event, NewRound, Play
from companion.game.rounds.round import Round
from companion.game.slots import Placed
from companion.referee.live.findings import Findings
from companion.referee.live.memory import Logged
from companion.scorekeeper import Scorekeeper
from companion.table.live.players import Credit, Players
from companion.table.live.turns import next_to_play
from companion.table.notes import Notes
from companion.table.plays import respelled, without_empty_round
from vision.tracking.sight import Sight

_FALSE_START = 2  # a line of no more tiles that is swept away was never a round


def logged(keeper: Scorekeeper, notes: Notes) -> Logged:
    table = keeper.round.table
    scored = next((played for played in reversed(keeper.match.rounds) if played.outcome.is_scored), None)
    old = (scored.state.table.joints | notes.last_line) if scored and not table.placed else frozenset()
    return Logged(table, keeper.next_id, keeper.misread, old)


def enter(
    keeper: Scorekeeper, players: Players, sight: Sight, findings: Findings, turn: int | None, jpeg: bytes | None
) -> dict[int, int]:
    """Writes the findings as one step of undo. Returns the id that each proposed play was given."""
    plays, table = keeper.plays, findings.table
    is_next_round = findings.is_new_line and len(plays) > _FALSE_START
    changes = {} if is_next_round else respelled(keeper, table)
    new = [placed for placed in table.placed if placed.event not in plays]
    if not new:
        keeper.amend(without_empty_round(keeper, changes))
        return {}
    taken_back = [plays[event].player for event, change in changes.items() if change is None]
    turn = None if is_next_round else taken_back[0] if taken_back and turn is not None else turn
    added: list[Event] = [NewRound()] if is_next_round or not keeper.match.open_round else []
    photo = keeper.store.add_photo(keeper.id, jpeg) if jpeg else None

    def by_the_turn(placed: Placed, seat: int | None) -> Play:
        return table.spelled_out(Play(seat, placed.pips, assumed=seat is not None, photo=photo), placed)

    state = Round(keeper.setup, keeper.round.number) if findings.is_new_line and plays else keeper.round
    # Of a line that was there before the camera, no arm says anything.
    is_found = len(new) > 1 and new[0].slot is None
    first = by_the_turn(new[0], turn)
    credit = Credit(first) if is_found else players.credit(first, new[0], state, sight, findings)
    added, seat = [*added, *credit.before, credit.play], credit.play.player
    for last, placed in pairwise(new):
        seat = None if seat is None else next_to_play(keeper.setup, seat, last)
        added.append(by_the_turn(placed, seat))
    ids = keeper.amend(changes | dict.fromkeys(credit.mistaken), added)[-len(new) :]
    players.note(credit, ids)
    return dict(zip((placed.event for placed in new), ids, strict=True))
