"""Between the follower and a match's log: what the one is told, and how its findings enter the other."""

from itertools import pairwise

from companion.game.events import Event, NewRound, Play, Swept
from companion.game.matches.book import Scorebook
from companion.game.rounds.round import Round
from companion.game.slots import Placed
from companion.referee.live.findings import Findings
from companion.referee.live.memory import Logged
from companion.table.change import TableChange
from companion.table.line.plays import respelled, without_empty_round
from companion.table.live.players import Credit, Players
from companion.table.live.turns import Turns, next_to_play
from companion.table.notes import Joints
from companion.table.state import TableState
from vision.tracking.sight import Sight

_FALSE_START = 2  # a line of no more tiles that is swept away was never a round, unless it has scored


def logged(table: TableState) -> Logged:
    book = table.book
    scored = next((played for played in reversed(book.match.rounds) if played.outcome.is_scored), None)
    old_joints: Joints = frozenset()
    if scored and not book.round.table.placed:
        old_joints = scored.state.table.joints | table.notes.last_line
    return Logged(book.round.table, book.next_id, book.misread, old_joints)


def enter(
    change: TableChange, players: Players, sight: Sight, findings: Findings, jpeg: bytes | None
) -> dict[int, int]:
    """Writes the findings as one step of undo. Returns the id that each proposed play was given."""
    book, tableau = change.book, findings.table
    is_next_round = findings.is_new_line and _was_a_round(book)
    changes = {} if is_next_round else respelled(book, tableau)
    new = [placed for placed in tableau.placed if placed.event not in book.plays]
    if not new:
        change.amend(without_empty_round(book, changes))
        return {}
    photo = change.keep_photo(change.state.id, jpeg) if jpeg else None

    def by_the_turn(placed: Placed, seat: int | None) -> Play:
        return tableau.spelled_out(Play(seat, placed.pips, assumed=seat is not None, photo=photo), placed)

    first = by_the_turn(new[0], None if is_next_round else _whose_turn(change.state, changes))
    # Of a line that was there before the camera, no arm says anything.
    was_found_whole = len(new) > 1 and new[0].slot is None
    if was_found_whole:
        credit = Credit(first)
    else:
        state = Round(book.setup, book.round.number) if findings.is_new_line and book.plays else book.round
        credit = players.credit(first, new[0], state, sight, findings)
    moves: list[Event] = [*credit.before, credit.play]
    seat = credit.play.player
    for last, placed in pairwise(new):
        seat = None if seat is None else next_to_play(book.setup, seat, last)
        moves.append(by_the_turn(placed, seat))
    added = [*_closing(book), NewRound(), *moves] if is_next_round else book.in_a_round(moves)
    ids = change.amend(changes | dict.fromkeys(credit.mistaken), added)[-len(new) :]
    players.note(credit, ids)
    return dict(zip((placed.event for placed in new), ids, strict=True))


def _was_a_round(book: Scorebook) -> bool:
    played = book.match.open_round
    has_scored_fives = played is not None and any(award.name == "fives" for award in played.outcome.awards)
    return len(book.plays) > _FALSE_START or (bool(book.plays) and has_scored_fives)


def _closing(book: Scorebook) -> list[Event]:
    """The points that a round has shown stay on the sheet, although its hands were never counted."""
    played = book.match.open_round
    return [Swept()] if played and any(played.outcome.pending) else []


def _whose_turn(table: TableState, changes: dict[int, Event | None]) -> int | None:
    """A tile that takes the place of one that was taken back is the same player's."""
    turns = Turns(table)
    if not turns.is_on or turns.turn is None:
        return None
    taken_back = (table.book.plays[event].player for event, change in changes.items() if change is None)
    return next(taken_back, turns.turn)
