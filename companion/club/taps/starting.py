"""How a match begins: from a plan, as the next of an evening, or at the demo table."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from companion.club import commands as do
from companion.club.change import ClubChange
from companion.club.evening import Evening
from companion.club.members import Plan, PlannedPlayer
from companion.club.planning import Planning
from companion.club.state import ClubState
from companion.game import Refusal, Rules, Setup
from companion.game.matches.book import Scorebook
from companion.game.matches.pairing import Seating
from companion.game.reasons import because
from companion.i18n.language import _
from companion.table.command import Query, Reply
from companion.table.effects import MatchesStarted, ShowMatch
from companion.table.state import Demo, TableState

_MOST_NAMED = 3  # of an evening's other players, in the question about a namesake
_DEMO_TRAIN_DEAL = 4  # tiles each, so that the demo's film shows a whole round in about a minute


def start_planned(change: ClubChange, command: do.StartPlanned, now: datetime) -> None:
    """Starts one match at each table of the sender's plan."""
    planning = Planning(change.state, change.member.plan)
    setups, cast = planning.setups(), planning.cast
    seatings = [cast.persons[places.start : places.stop] for places in planning.tables]
    twins = [_twin(change.state, setup, seating, now) for setup, seating in zip(setups, seatings, strict=True)]
    if twins[0] and all(twins):
        change.effects.append(ShowMatch(change.actor.id, twins[0]))
        return
    evenings = change.state.evenings_under_way(now)
    evening = next((each for each in evenings if not each.everyone.isdisjoint(cast.persons)), None)
    if evening and not command.is_sure:
        _ask_about_a_namesake(planning, evening, in_hand=change.member.match)
    present = [*_staying(evening, cast.persons), *cast.persons] if evening else cast.persons
    change.state = change.state.with_people(cast.people)
    started = []
    for setup, seating in zip(setups, seatings, strict=True):
        number = _free_table(change.state, seating, evening, now)
        started.append(change.start_match(setup, seating, now, evening.id if evening else None, number))
        evening = change.state.evening_of(change.state.table(started[0]))
    assert evening, "a plan has at least one table"
    change.state = change.state.with_evening_notes(evening.id, evening.notes.with_present(present))
    change.member = replace(change.member, plan=_used(planning))
    change.announce(because("match-started"))
    change.effects.append(ShowMatch(change.actor.id, started[0]))


def start_next(change: ClubChange, command: do.StartNext, now: datetime) -> None:
    """Starts the evening's proposed matches, unless someone else has just done so."""
    evening = change.state.evening(command.evening)
    started = []
    if evening.matches[-1].id == command.after:
        change.state = change.state.with_evening_notes(evening.id, evening.notes.with_present(evening.present))
        for table, seating in evening.proposal.items():
            started.append(change.start_match(_next_setup(evening, table, seating), seating, now, evening.id, table))
    newer = [match for match in change.state.evening(evening.id).playing if match.id > command.after]
    if not newer:
        raise Refusal("too-few-present")
    shown = [match for match in newer if match.table == command.table or len(newer) == 1]
    change.announce(because("match-started"))
    change.effects.append(MatchesStarted(evening.id, tuple(started)))
    change.effects += [ShowMatch(change.actor.id, match.id) for match in shown]


def start_demo(change: ClubChange, preset: str, now: datetime) -> None:
    """It has people of its own, belongs to no evening, and is never stored, so it cannot reach a real match."""
    rules = Rules.from_preset(preset)
    if rules.shape.has_engine:
        rules = replace(rules, deals=(_DEMO_TRAIN_DEAL,))
    setup = Setup(rules, (_("South"), _("West"), _("North"), _("East")))
    demo_id = change.state.next_demo
    table = TableState(demo_id, now, demo_id, 1, Scorebook.for_strangers(setup), demo=Demo(change.actor.id))
    change.state = replace(change.state.with_table(table), next_demo=demo_id - 1)
    change.effects.append(ShowMatch(change.actor.id, demo_id))


def _twin(state: ClubState, setup: Setup, seating: Seating, now: datetime) -> int | None:
    """The same match, if it has just been started: two people who start it at once get one."""
    for match in state.being_played(now):
        if not match.summary.rounds and match.summary.seating == seating:
            other = state.table(match.id).setup
            if (other.rules, other.starts, other.teams) == (setup.rules, setup.starts, setup.teams):
                return match.id
    return None


def _ask_about_a_namesake(planning: Planning, evening: Evening, in_hand: int | None) -> None:
    """Another group may have a José of its own. A plan that is plainly this evening's is not asked about."""
    persons = planning.cast.persons
    shared = [person for person in persons if person in evening.everyone]
    playing_elsewhere = [person for person, match in evening.busy.items() if person in shared and match.id != in_hand]
    if 2 * len(shared) > len(persons) and not playing_elsewhere:
        return
    person = (playing_elsewhere or shared)[0]
    name = evening.people[person].name
    company = evening.names(other for other in evening.present if other != person)[:_MOST_NAMED]
    same = Reply(because("reply-the-same", name=name), do.StartPlanned(is_sure=True))
    as_a_newcomer = do.RenamePlace(persons.index(person), name, is_new=True)
    another = Reply(because("reply-another", name=name), as_a_newcomer, do.StartPlanned())
    raise Query(because("namesake-tonight", name=name, players=company), same, another)


def _staying(evening: Evening, planned: Sequence[int]) -> list[int]:
    """Who is still here when a plan is started. The queue stays, and whoever loses a seat joins it, if there is one."""
    broken_up = [match for match in evening.tables.values() if not set(planned).isdisjoint(match.summary.seating)]
    unseated = {person for match in broken_up for person in match.summary.seating}
    gone = set() if evening.waiting else unseated
    # A plan's unnamed players are new people, who take the place of the last plan's.
    gone |= {person for person in (*unseated, *evening.waiting) if evening.people[person].is_unnamed}
    return [person for person in evening.present if person not in gone]


def _free_table(state: ClubState, seating: Seating, evening: Evening | None, now: datetime) -> int:
    """The lowest number that no other people keep, in this evening or in one beside it."""
    own = evening.tables.values() if evening else ()
    kept = {match.table for match in own if set(seating).isdisjoint(match.summary.seating)}
    kept |= {match.table for match in state.being_played(now) if evening is None or match.evening != evening.id}
    return next(number for number in count(1) if number not in kept)


def _used(planning: Planning) -> Plan:
    """Its names are people now. What was carried over from paper holds for one match only."""
    cast = zip(planning.plan.players, planning.cast.persons, strict=True)
    players = tuple(PlannedPlayer(None if player.is_unnamed else person) for player, person in cast)
    return replace(planning.plan, players=players, rules=replace(planning.rules, first_round=1))


def _next_setup(evening: Evening, table: int, seating: Seating) -> Setup:
    """A table keeps the rules with which it ended, and a pair keeps its name."""
    rules = replace(evening.rules_of(evening.tables[table].id), first_round=1)
    team_of = {frozenset(side.players): side.team for past in evening.summaries for side in past.sides if side.team}
    teams = tuple(team_of.get(frozenset(seating[seat % 2 :: 2]), "") for seat in range(len(seating)))
    return Setup(rules, tuple(evening.names(seating)), (), teams if rules.pairs else ())
