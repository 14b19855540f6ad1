"""Between the follower and a match's log: what the one is told, and how its findings enter the other."""

from dataclasses import replace
from itertools import pairwise

from companion.game.events import Event, NewRound, Play, Swept
from companion.game.matches.book import Scorebook
from companion.game.rounds.round import Round
from companion.game.rounds.tableau import Tableau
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
    standing = frozenset(event for event, play in book.plays.items() if play.stands)
    return Logged(book.round.table, book.next_id, book.misread, old_joints, standing)


def enter(
    change: TableChange, players: Players, sight: Sight, findings: Findings, jpeg: bytes | None
) -> dict[int, int]:
    """Writes the findings as one step of undo. Returns the id that each proposed play was given."""
    book, tableau = change.book, findings.table
    is_next_round = findings.is_new_line and _was_a_round(book)
    photo = change.keep_photo(change.state.id, jpeg) if jpeg else None
    changes = {} if is_next_round else _changes(book, tableau, photo)
    new = [placed for placed in tableau.placed if placed.event not in book.plays]
    if not new:
        change.amend(without_empty_round(book, changes))
        return {}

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
        if _was_just_turned(book):
            # Tables differ on whose turn it is after a foul, so nobody is taken to have drawn or passed.
            credit = replace(credit, play=replace(credit.play, assumed=credit.play.player is not None), before=())
    moves: list[Event] = [*credit.before, credit.play]
    seat = credit.play.player
    for last, placed in pairwise(new):
        seat = None if seat is None else next_to_play(book.setup, seat, last)
        moves.append(by_the_turn(placed, seat))
    added = [*_closing(book), NewRound(), *moves] if is_next_round else book.in_a_round(moves)
    ids = change.amend(changes | dict.fromkeys(credit.mistaken), added)[-len(new) :]
    players.note(credit, ids)
    return dict(zip((placed.event for placed in new), ids, strict=True))


def _changes(book: Scorebook, tableau: Tableau, photo: str | None) -> dict[int, Event | None]:
    """As `respelled`. A tile that was turned round is a new case, whatever the table let stand before."""
    changes = respelled(book, tableau)
    for event, play in changes.items():
        if isinstance(play, Play) and play.pips[::-1] == book.plays[event].pips != play.pips:
            # The photo of the first play tells which tiles were first seen together, so that one stays.
            is_first = play.on is None
            changes[event] = replace(play, stands=False, photo=play.photo if is_first else photo or play.photo)
    return changes


def _was_just_turned(book: Scorebook) -> bool:
    """Whether the last play has been the same tile the other way round."""
    last = next(reversed(book.plays), None)
    return last is not None and len(book.misread.get(last, ())) == 1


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
