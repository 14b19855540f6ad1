"""Names a step of the log, so that Undo and Redo can say what they would act on."""

from dataclasses import dataclass, replace

from companion.game.events import (
    Bonus,
    Draw,
    EndsMatch,
    Event,
    Holds,
    Joins,
    Leaves,
    Move,
    NewRound,
    Pass,
    Penalty,
    Play,
    Reseats,
    Ruling,
    Scores,
    SetsRule,
)
from companion.game.matches.log import Step
from companion.game.matches.match import Match, PlayedRound
from companion.game.reasons import Reason, because

_MOST_TILES_NAMED = 3


@dataclass(frozen=True)
class NamedStep:
    """A step of the log as a button names it: what it did, and on which device."""

    id: int
    what: Reason
    author: str


def name_of_step(step: Step, before: Match, after: Match) -> Reason:
    """What a step did, from the match before it and the match after it."""
    old = before.events
    new = after.events
    added = {edit.id: new[edit.id] for edit in step.edits if edit.id in new and edit.id not in old}
    altered = {edit.id: old[edit.id] for edit in step.edits if edit.id in old}
    penalties = [event for event in added.values() if isinstance(event, Penalty)]
    is_a_count = any(isinstance(event, Holds | Scores) for event in added.values())
    rulings = [edit.event for edit in step.edits if isinstance(edit.event, Ruling)]
    if rulings and not is_a_count:
        return because("step-ruling", player=after.setup.players[rulings[0].player])
    if penalties and not is_a_count:
        return because("step-penalty", player=after.setup.players[penalties[0].player])
    if step.pardons and not altered:
        tiles = sorted(tile for pardon in step.pardons for tile in pardon.tiles)
        return because("step-let-stand", tile=tiles) if tiles else because("step-let-opening-stand")
    if altered and not (is_a_count and _ends_a_round(added, before, after)):
        return _name_of_alteration(altered, before, new, has_additions=bool(added))
    if not added:
        return because("step-other")
    last_id = next(reversed(added))
    if (played := after.round_of(last_id)) is None:
        return _name_of_roster_change(added[last_id], after)
    if is_a_count:
        earlier = before.round_of(next(iter(played.events)))
        is_a_correction = earlier is not None and earlier.outcome.is_scored
        return because("step-correction" if is_a_correction else "step-round", number=played.state.number)
    return _name_of_acts(list(added.values()), played)


def _ends_a_round(added: dict[int, Event], before: Match, after: Match) -> bool:
    """Whether these events give the open round its first hands. Its moves may be settled in the same step."""
    was_open = before.open_round
    return was_open is not None and not was_open.state.hands and after.round_of(max(added)) is after.rounds[-1]


def _name_of_alteration(altered: dict[int, Event], before: Match, new: dict[int, Event], has_additions: bool) -> Reason:
    """Names a step that changed or removed events. `altered` has them as they were."""
    first_id, first = next(iter(altered.items()))
    if (played := before.round_of(first_id)) is None:
        return because("step-other")
    is_round_gone = new.keys().isdisjoint(played.events)
    if is_round_gone and not has_additions:
        return because("step-deletion", number=played.state.number)
    if isinstance(first, Play) and new.get(first_id) == replace(first, stands=True):
        return because("step-let-stand", tile=first.tile)
    tiles = [event.tile for event in altered.values() if isinstance(event, Play)]
    only_removes = not has_additions and new.keys().isdisjoint(altered)
    if only_removes and 0 < len(tiles) <= _MOST_TILES_NAMED:
        return because("step-take-back", tiles=tiles)
    return because("step-correction", number=played.state.number)


def _name_of_acts(events: list[Event], played: PlayedRound) -> Reason:
    """Names a step that added these events to a round. A play stands for the passes inferred with it."""
    setup = played.state.setup
    plays = [event for event in events if isinstance(event, Play)]
    if len(plays) == 1:
        return because("step-play", tile=plays[0].tile)
    moves = sum(isinstance(event, Move) for event in events)
    if moves > 1:
        return because("step-moves", count=moves)
    match events[-1]:
        case Draw():
            return because("step-draw")
        case Pass():
            return because("step-pass")
        case Bonus(player=seat):
            return because("step-bonus", players=setup.side_label(seat))
        case NewRound():
            return because("step-new-round", number=played.state.number)
    return because("step-correction", number=played.state.number)


def _name_of_roster_change(event: Event, after: Match) -> Reason:
    match event:
        case Joins():
            return because("step-joins", player=event.name)
        case Leaves():
            return because("step-leaves", player=after.setup.players[event.player])
        case Reseats():
            return because("step-seats")
        case SetsRule():
            return because("step-rules")
        case EndsMatch():
            return because("step-end")
    return because("step-other")
