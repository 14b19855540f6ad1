"""The commands about a count, up to the one that writes it into the log."""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.choices import Block, Remedy
from companion.game.events import Blocks, Bonus, Event, Holds, Ruling, Scores
from companion.game.matches.book import Rewriting
from companion.game.reasons import Refusal, because
from companion.game.reckoning.results import Reckoning
from companion.game.rounds.scoring import points_for_hands
from companion.game.rounds.sittings import Sittings
from companion.table.actors import EVERYONE
from companion.table.aims import WAYS
from companion.table.change import TableChange
from companion.table.count import commands as do
from companion.table.count.count import Count
from companion.table.count.edits import edited
from companion.table.count.photographed import seen_hands
from companion.table.count.review import CountReview
from companion.table.count.seat_of_a_photo import hands_from
from companion.table.count.secrecy import VisibleCount
from companion.table.count.typed import ask_first, query_block, query_score
from companion.table.effects import LearnFrom, Tell
from companion.table.notes import Lesson
from companion.table.sheet.announcing import announce_round
from companion.table.state import TableState

_MOST_DISMISSED = 12


def handle_count(change: TableChange, command: do.CountCommand | do.TileEdit) -> None:
    review = change.state.review
    seen, count = VisibleCount(review, change.actor), review.count
    match command:
        case do.Accept():
            if obstacle := seen.obstacle:
                raise Refusal.of(obstacle)
            if command.points != review.outcome.points:
                raise Refusal("changed-meanwhile")
            _score(change, review.events, review.reckoning)
        case do.ScoreSide():
            _tell_senders(change, count.emptied())
            _score(change, _one_number(review, command))
        case do.ScoreBlock():
            _tell_senders(change, count.emptied())
            _score(change, _block_of_pairs(review, command))
        case do.ChooseWay() if command.way in WAYS:
            change.notes = replace(change.notes, way=command.way)
        case do.DiscardCount():
            replace_count(change, count.emptied())
            _set_aside(change, count)
        case do.RestoreCount():
            if count.is_begun or command.round not in change.notes.discarded:
                raise Refusal("changed-meanwhile")
            replace_count(change, change.notes.discarded[command.round])
            change.notes = replace(change.notes, discarded={})
        case _:
            replace_count(change, edited(seen, command))


def replace_count(change: TableChange, count: Count) -> None:
    _tell_senders(change, count)
    change.put_count(count)


def write_round(
    change: TableChange, events: Sequence[Event], reckoning: Reckoning | None = None, has_said_points: bool = False
) -> None:
    """Ends the round with these events, in place of any hands that were already on the sheet for it.

    Its moves become those of the `reckoning`. If they prove a false pass, the points wait for the table's ruling.
    """
    book, count = change.book, change.state.count
    ending = _ending(change.state, events, reckoning)
    waiting = change.notes.counts.get(change.state.round + 1)
    if count.sittings and any(isinstance(event, Holds) and event.photo for event in events):
        _note_the_seats(change, count, count.sittings)
    change.notes = replace(
        change.notes,
        counts={},
        discarded={},
        last_line=frozenset(),
        seen_hands=(*change.notes.seen_hands, *seen_hands(count)),
        dismissed=(*change.notes.dismissed, *count.swatches_dismissed)[-_MOST_DISMISSED:],
        left_to_people=max(book.plays, default=change.notes.left_to_people),
    )
    change.rewrite(ending)
    # That count waited for a Redo. Its hands may be the very ones that have just been sent again.
    if waiting:
        _set_aside(change, waiting)
    change.state = change.state.with_lesson_done(Lesson.ROUND)
    announce_round(change, change.book.match.rounds[-1], has_said_points)


def _ending(table: TableState, events: Sequence[Event], reckoning: Reckoning | None) -> Rewriting:
    moves = reckoning.rewriting(table.match.rounds[-1].events) if reckoning else Rewriting()
    changes = {**moves.changes, **dict.fromkeys(table.review.replaced_events)}
    inserted = [*moves.inserted, *((event, None) for event in table.book.in_a_round(events))]
    if table.book.round.steps:
        outcome = table.book.rewritten(Rewriting(changes, inserted)).match.rounds[-1].outcome
        inserted += [(Ruling(seat, Remedy.ASK), None) for seat in outcome.unruled]
    return Rewriting(changes, inserted)


def _score(change: TableChange, events: Sequence[Event], reckoning: Reckoning | None = None) -> None:
    count = change.state.count
    write_round(change, events, reckoning)
    if count.photos:
        change.effects.append(LearnFrom(change.state.id, count))


def _set_aside(change: TableChange, count: Count) -> None:
    """A count of the round in play is dropped, and can be brought back with one tap."""
    if count.is_begun:
        change.notes = replace(change.notes, discarded={change.state.round: count})
        change.notify(because("count-discarded"), do.RestoreCount(change.state.id, change.state.round))


def _tell_senders(change: TableChange, after: Count) -> None:
    """Tells each device that has had a hand of its own replaced or discarded by this actor."""

    def hands(count: Count) -> set[tuple[str, int]]:
        return {(part.sender, part.owner) for part in count.parts() if part.owner >= 0}

    before = change.state.count
    lost = sorted(hands(before) - hands(after))
    only_moved = {sender for sender, _seat in hands(after) - hands(before)}
    for sender in sorted({sender for sender, _seat in lost} - {change.actor.id, EVERYONE} - only_moved):
        players = [change.state.setup.players[seat] for by, seat in lost if by == sender]
        change.effects.append(Tell(sender, (because("hand-was-replaced", players=players),)))


def _note_the_seats(change: TableChange, count: Count, sittings: Sittings) -> None:
    notes, nearest = change.notes, sittings.best.taken_from
    hands = {seat: frozenset(count.holds(seat).tiles) for seat in count.order}
    photo = next(iter(count.photos))
    change.notes = replace(
        notes,
        nearest=nearest,
        before_the_gap=notes.before_the_gap if sittings.before_the_gap is None else sittings.before_the_gap,
        hands_in_photos={**notes.hands_in_photos, photo: hands_from(nearest, count.order, hands)},
    )


def _one_number(review: CountReview, command: do.ScoreSide) -> list[Event]:
    if command.seat not in review.setup.order or not set(command.bonuses) <= set(review.bonuses_for_going_out):
        raise Refusal("changed-meanwhile")
    if not command.is_sure:
        ask_first(query_score(review.state, command.seat, command.points), command.but(is_sure=True))
    bonuses = (Bonus(command.seat, name) for name in sorted(set(command.bonuses)))
    return [Scores(command.seat, review.rules.rounded(command.points), review.rules.pairs), *bonuses]


def _block_of_pairs(review: CountReview, command: do.ScoreBlock) -> list[Event]:
    rules, winner = review.rules, command.winner
    pips_decide = rules.block == Block.PAIR_TOTAL
    if not rules.pairs or pips_decide != (winner is None):
        raise Refusal("changed-meanwhile")
    first_pair, second_pair = review.setup.sides
    pips = {first_pair[0]: command.first, second_pair[0]: command.second}
    if not command.is_sure:
        ask_first(query_block(review.state, pips), command.but(is_sure=True))
    if winner is None:
        return [Holds(seat, pips=own, pooled=True) for seat, own in pips.items()]
    if winner not in pips:
        raise Refusal("no-such-seat", seat=winner)
    return [Scores(winner, points_for_hands(rules, sum(pips.values()), pips[winner]), pooled=True), Blocks(winner)]
