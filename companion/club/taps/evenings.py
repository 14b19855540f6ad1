"""Who comes and goes during an evening, and how its next matches are paired."""

from dataclasses import replace
from datetime import datetime

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.evening import Evening
from companion.club.state import ClubState
from companion.club.taps.naming import person_meant
from companion.game.matches.pairing import MOST_PEOPLE
from companion.game.reasons import Refusal, because
from companion.table.commands import Join, TakeOverSeat


def change_evening(change: ClubChange, command: do.EveningCommand, now: datetime) -> None:
    evening = change.state.evening(command.evening)
    match command:
        case do.ChoosePairing():
            change.state = change.state.with_evening_notes(evening.id, replace(evening.notes, pairing=command.pairing))
            change.announce(because("pairing-changed"))
        case do.Arrive():
            _arrive(change, evening, command, now)
        case do.GoHome() if command.person in evening.free:
            notes = replace(evening.notes, gone=evening.notes.gone | {command.person})
            change.state = change.state.with_evening_notes(evening.id, notes)
            change.announce(because("has-gone-home", player=evening.labels[command.person]))
        case _:
            raise Refusal("changed-meanwhile")


def admit_to_a_table(change: ClubChange, command: Join | TakeOverSeat, now: datetime) -> int:
    """Works out who is to sit down, and makes them known to that table. Nobody sits at two tables."""
    table = change.state.table(command.match)
    book, evening = table.book, change.state.evening_of(table)
    ruled_out = {book.persons[seat]: because("is-here", player=book.setup.players[seat]) for seat in book.setup.order}
    if evening is None:
        person = person_meant(command, book.people, ruled_out)
        change.state = change.state.with_table(replace(table, book=book.with_people(book.people.welcoming(person))))
        return person.id
    for busy, match in evening.busy.items():
        ruled_out.setdefault(busy, because("is-playing", player=evening.labels[busy], table=match.table))
    person = person_meant(command, change.state.people, ruled_out, _in_other_evenings(change.state, evening, now))
    change.state = change.state.with_people(change.state.people.welcoming(person))
    change.state = change.state.with_evening_notes(
        evening.id, replace(evening.notes, gone=evening.notes.gone - {person.id})
    )
    return person.id


def _arrive(change: ClubChange, evening: Evening, command: do.Arrive, now: datetime) -> None:
    if len(evening.present) >= MOST_PEOPLE:
        raise Refusal("too-many-present", most=MOST_PEOPLE)
    state = change.state
    here = {person: because("is-here", player=evening.labels[person]) for person in evening.present}
    person = person_meant(command, state.people, here, _in_other_evenings(state, evening, now))
    ended = sum(summary.is_over for summary in evening.summaries)
    notes = replace(
        evening.notes.with_present([*evening.present, person.id]),
        returned=evening.notes.returned | {person.id},
        arrivals={**evening.notes.arrivals, person.id: ended},
    )
    change.state = state.with_people(state.people.welcoming(person)).with_evening_notes(evening.id, notes)
    change.announce(because("has-arrived", player=person.name))


def _in_other_evenings(state: ClubState, own: Evening, now: datetime) -> set[int]:
    """A typed name of one of these may well be a namesake's."""
    others = (evening for evening in state.evenings_under_way(now) if evening.id != own.id)
    return {person for evening in others for person in evening.present} - own.everyone
