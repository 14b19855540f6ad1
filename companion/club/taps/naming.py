"""Whom a command means when it names someone.

Such a command has three fields. `person` is the id of someone who was picked from a list. Otherwise `name` was typed,
and `is_new` says that it is nobody who is known. Where a typed name may mean more than one person, the sender is asked.
"""

from collections.abc import Collection, Mapping

from companion.club import commands as do
from companion.game.people import People, Person
from companion.game.reasons import Reason, Refusal, because
from companion.table.command import Query, Reply
from companion.table.commands import Join, TakeOverSeat

NamesSomeone = Join | TakeOverSeat | do.Arrive | do.AddPlace | do.RenamePlace | do.AddPerson


def person_meant(
    command: NamesSomeone, people: People, ruled_out: Mapping[int, Reason], doubtful: Collection[int] = ()
) -> Person:
    """A known person, or a newcomer. `ruled_out` says why it cannot be some; one who is `doubtful` is asked about."""
    if command.person is not None:
        person = people[command.person]
        if person.id in ruled_out:
            raise Refusal.of(ruled_out[person.id])
        return person
    namesakes = [] if command.is_new else people.called(command.name)
    if not namesakes:
        return people.newcomer(command.name)
    possible = [person for person in namesakes if person.id not in ruled_out]
    if len(namesakes) == 1 and possible and possible[0].id not in doubtful:
        return possible[0]
    name = namesakes[0].name
    labels = people.labels(person.id for person in namesakes)
    known = (Reply(because("reply-person", player=labels[each.id]), command.but(person=each.id)) for each in possible)
    another = Reply(because("reply-another", name=name), command.but(name=name, is_new=True))
    question = because("which-namesake", name=name) if possible else ruled_out[namesakes[0].id]
    raise Query(question, *known, another)
