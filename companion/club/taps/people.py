"""The list of known players: adding, renaming, merging and removing."""

from collections.abc import Sequence
from dataclasses import replace

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.history import by_id
from companion.club.members import Plan, PlannedPlayer
from companion.club.taps.naming import person_meant
from companion.game.names import checked_name
from companion.game.people import People, Person
from companion.game.reasons import Refusal, because
from companion.table.command import Query, Reply


def change_people(change: ClubChange, command: do.PeopleCommand) -> None:
    people = change.state.people
    match command:
        case do.AddPerson():
            listed = {person.id: because("name-taken", name=person.name) for person in people.listed}
            change.state = change.state.with_people(people.welcoming(person_meant(command, people, listed)))
        case do.RenamePerson():
            _rename(change, people[command.person], command)
        case do.MergePerson():
            _merge(change, people[command.person], people[command.into])
        case do.RemovePerson():
            _remove(change, people[command.person])
        case _:
            raise Refusal("bad-request")


def _rename(change: ClubChange, person: Person, command: do.RenamePerson) -> None:
    people, name = change.state.people, checked_name(command.name)
    namesakes = [other for other in people.called(name) if other != person]
    if namesakes and person not in people.called(name) and not command.is_sure:
        another = Reply(because("reply-another", name=name), command.but(is_sure=True))
        if person.is_unnamed:  # a table that started at once may name someone who is known
            raise Query(because("which-namesake", name=name), *_replies_that_merge(people, person, namesakes), another)
        raise Query(because("name-taken", name=namesakes[0].name), another)
    _plan_with(change, person, now=person)
    change.state = change.state.with_people(people.with_person(replace(person, name=name, is_unnamed=False)))
    change.announce(because("person-renamed", player=person.name, name=name))


def _replies_that_merge(people: People, person: Person, namesakes: Sequence[Person]) -> list[Reply]:
    labels = people.labels(other.id for other in namesakes)
    return [
        Reply(because("reply-person", player=label), do.MergePerson(person.id, other))
        for other, label in labels.items()
    ]


def _plan_with(change: ClubChange, person: Person, now: Person) -> None:
    """Whoever gets a name during the match in hand has it in the next one too."""
    plan, table = change.member.plan, change.state.tables.get(change.member.match or 0)
    seat = table.book.seat_of(person.id) if table and person.is_unnamed and not table.is_demo else None
    is_planned = any(player.person == now.id for player in plan.players)
    if seat is not None and seat < len(plan.players) and plan.players[seat].is_unnamed and not is_planned:
        players = (*plan.players[:seat], PlannedPlayer(now.id), *plan.players[seat + 1 :])
        change.member = replace(change.member, plan=replace(plan, players=players))


def _merge(change: ClubChange, gone: Person, kept: Person) -> None:
    state, both = change.state, {gone.id, kept.id}
    if gone == kept:
        return
    labels = state.people.labels(both)
    deleted = by_id((each.listed for each in state.deleted.values()), state.people).values()
    if any(both.issubset(match.summary.players) for match in (*state.history.everything, *deleted)):
        raise Refusal("played-together", players=[labels[gone.id], labels[kept.id]])
    _plan_with(change, gone, now=kept)
    state = change.state
    people = state.people.with_person(replace(gone, merged_into=kept.id))
    change.state = replace(
        state.with_people(people),
        history=state.history.after_merges(people),
        evening_notes={evening: notes.after_merges(people) for evening, notes in state.evening_notes.items()},
    )
    for actor, member in state.members.items():
        if (plan := _seated_once(member.plan, people)) != member.plan:
            change.state = change.state.with_member(actor, replace(member, plan=plan))
    change.announce(because("person-renamed", player=labels[gone.id], name=kept.name))


def _seated_once(plan: Plan, people: People) -> Plan:
    """Two places of a plan may have become one person's. The second is then left unnamed."""
    players: list[PlannedPlayer] = []
    for player in plan.players:
        person = None if player.person is None else people[player.person].id
        is_seated = any(other.person == person for other in players)
        players.append(replace(player, person=None if is_seated else person))
    return replace(plan, players=tuple(players))


def _remove(change: ClubChange, person: Person) -> None:
    change.state = change.state.with_people(change.state.people.with_person(replace(person, is_removed=True)))
    plan = change.member.plan
    players = tuple(replace(each, person=None) if each.person == person.id else each for each in plan.players)
    change.member = replace(change.member, plan=replace(plan, players=players))
    removed = because("person-removed", player=person.name)
    change.announce(removed)
    change.notify(removed, do.AddPerson(person=person.id))
