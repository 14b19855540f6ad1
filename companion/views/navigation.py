"""Leads a person from screen to screen. Each function gives their next session."""

from dataclasses import replace

from companion.club.state import ClubState
from companion.table.aims import Aim, Subject
from companion.table.effects import MatchesStarted
from companion.views import places
from companion.views.sessions import Session


def after_tap(club: ClubState, session: Session, command: places.Place | places.Navigation) -> Session:
    match command:
        case places.Scoreboard():
            club.table(command.match)  # refuses a match that is gone, before the screens behind are given up for it
            return session.going(command)
        case places.Place():
            return session.going(command)
        case places.Back() if command.depth == session.depth:
            return session.leaving()
        case places.Open():
            return replace(session, opened=command)
        case places.NextHand():
            return _at_the_next_hand(club, session, command)
    return session


def after_shot(club: ClubState, session: Session, aim: Aim) -> Session:
    """Whoever has gone elsewhere while their photo was read is left there."""
    if session.aim != aim:
        return session
    if aim.goes_on and aim.match is not None:
        return _at_the_next_hand(club, session, places.NextHand(aim.match, aim.seat))
    behind = session.leaving()
    if aim.subject is Subject.ACCUSED:
        return behind
    if aim.subject is Subject.LINE:
        return behind.going(places.LineCheck(aim.match))
    return behind.going(places.JustCount() if aim.match is None else places.Review(aim.match, aim.round))


def after_start(club: ClubState, session: Session, actor: str, started: MatchesStarted) -> Session:
    """A phone that films a table stays with the table, and any other goes where its player does."""
    evening, place = club.evening(started.evening), session.place
    table_of = {match.id: match.table for match in evening.matches if match.summary.is_over}
    if not isinstance(place, places.Scoreboard | places.Referee) or place.match not in table_of:
        return session
    films = isinstance(place, places.Referee) and place.films
    new = [club.table(match_id) for match_id in started.matches]
    own = [] if films else [table for table in new if club.seat_of(actor, table) is not None]
    same_table = [table for table in new if table.number == table_of[place.match]]
    if not (own or same_table):
        return session
    match_id = (own or same_table)[0].id
    session = session.going(places.Scoreboard(match_id))
    return session.going(places.Referee(match_id, films=True)) if films else session


def _at_the_next_hand(club: ClubState, session: Session, step: places.NextHand) -> Session:
    table, place = club.table(step.match), session.place
    order = table.setup.order
    start = order.index(step.after) + 1 if step.after in order else 0
    seat = next((seat for seat in order[start:] + order[:start] if seat in table.review.unknown_seats), None)
    behind = session.leaving() if isinstance(place, places.Camera) else session
    if seat is None:
        return behind.going(places.Review(table.id, table.round))
    aim = Aim(Subject.HAND, table.id, table.round, seat, goes_on=True)
    return behind.going(replace(place, aim=aim) if isinstance(place, places.Camera) else places.Camera(aim))
