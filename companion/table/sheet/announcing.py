"""Says aloud what a round has come to."""

from functools import partial

from companion.game.matches.book import Scorebook
from companion.game.matches.match import PlayedRound
from companion.i18n import results, say
from companion.table.change import TableChange
from companion.table.effects import Announce


def announce_round(change: TableChange, played: PlayedRound, has_said_points: bool = False) -> None:
    """A false pass rings the bell, unless it has rung with the points already."""
    if played.outcome.offenders and not has_said_points:
        change.effects.append(Announce(change.state.id, partial(_foul_words, change.book, played), is_alarm=True))
    else:
        announce_score(change, played, has_said_points)


def announce_score(change: TableChange, played: PlayedRound, has_said_points: bool = False) -> None:
    change.effects.append(Announce(change.state.id, partial(_score_words, change.book, played, has_said_points)))


def _foul_words(book: Scorebook, played: PlayedRound) -> str:
    return f"{results.false_pass_call(played.outcome)} {_score_words(book, played, has_said_points=False)}"


def _score_words(book: Scorebook, played: PlayedRound, has_said_points: bool) -> str:
    match = book.match
    if played.outcome.awaiting_a_ruling:
        return say(played.outcome.reason)
    points = [] if has_said_points else [results.round_result(played.state.setup, played.outcome)]
    if match.winners:
        return " ".join([*points, results.totals(match), results.winner(match)])
    ahead = [] if match.open_round else [results.who_opens(book.round)]
    return " ".join([*points, results.totals(match), *ahead])
