"""Rounds, totals and standings in words, for the eye and for the ear."""

import re
from datetime import date

from companion.game import Match, Reason, Rules, Setup
from companion.game.choices import Opening
from companion.game.results import Side, Standing, Summary
from companion.game.round import Round
from companion.game.scoring import Outcome
from companion.i18n.language import N_, _, listed, ngettext
from companion.i18n.sentences import say
from companion.i18n.words import side_name

_MONTHS = N_("January February March April May June July August September October November December")
_CARIBBEAN = {
    "Una tranca empatada": "Un tranque empatado",
    "la tranca": "el tranque",
    "Quien tranca": "Quien cierra",
    "^Tranca": "Tranque",
    "(?<=[Hh]ay )tranca": "tranque",
    "haya tranca": "haya tranque",
}


def day(when: date) -> str:
    return _("{day} {month} {year}").format(day=when.day, month=_(_MONTHS).split()[when.month - 1], year=when.year)


def name_of(side: Side) -> str:
    return side.team or listed(side.players)


def side_note(summary: Summary, side: Side) -> str:
    if side in summary.left:
        return _("Went home")
    return _("Winner") if side.has_won else _("Shut out") if side in summary.shut_out else ""


def wins(standing: Standing) -> str:
    return _("{won} of {played}").format(won=standing.won, played=standing.played)


def standing_note(standing: Standing) -> str:
    notes = [wins(standing), f"{standing.margin:+}".replace("-", "−")]
    shutouts = ngettext("{count} shutout", "{count} shutouts", standing.shutouts).format(count=standing.shutouts)
    return " · ".join(notes + [shutouts] * bool(standing.shutouts))


def gains(setup: Setup, outcome: Outcome) -> str:
    scored = [(side_name(setup, seat), outcome.points[seat]) for seat, *_partner in setup.sides if outcome.points[seat]]
    return ", ".join(_("{points} for {player}").format(points=points, player=name) for name, points in scored)


def round_result(setup: Setup, outcome: Outcome) -> str:
    how = [] if outcome.reason.code == "round-scored" else [say_in(setup, outcome.reason)]
    points = gains(setup, outcome)
    return " ".join(how + [f"{points}."] * bool(points))


def about_to_get(setup: Setup, outcome: Outcome) -> str:
    """Where each adds their own pips, the rows above say it all."""
    return say_in(setup, outcome.reason) if setup.rules.low_wins else round_result(setup, outcome)


def say_in(setup: Setup, reason: Reason) -> str:
    """In the words of the place that the game comes from."""
    return in_local_words(setup.rules, say(reason))


def in_local_words(rules: Rules, text: str) -> str:
    """A block is "la tranca" in most places, and "el tranque" in the Caribbean."""
    if rules.preset in ("dominican", "puerto-rican", "cuban"):
        for usual, local in _CARIBBEAN.items():
            text = re.sub(rf"{usual}\b", local, text)
    return text


def totals(match: Match) -> str:
    setup = match.setup
    each = (f"{side_name(setup, seat)} {match.running_totals[seat]}" for seat, *_partner in setup.sides)
    return _("Totals: {totals}.").format(totals=", ".join(each))


def winner(match: Match) -> str:
    sides = dict.fromkeys(side_name(match.setup, seat) for seat in match.winners)
    is_one = len(match.winners) == 1
    return (_("{player} wins!") if is_one else _("{player} win!")).format(player=listed(list(sides)))


def who_opens(state: Round) -> str:
    if state.openers:
        names = state.setup.names(state.openers)
        return _("{player} opens.").format(player=_(" or ").join(names))
    if state.opening_tile:
        return _("{tile} opens.").format(tile=state.opening_tile)
    return _("Any tile may open.") if state.opening == Opening.ANY else _("The highest double opens.")


def foul_call(reason: Reason) -> str:
    return f"{_('Foul!')} {say(reason)}"


def for_the_ear(text: str) -> str:
    """A voice reads 6-3 as a sum, or as a date."""
    return re.sub(r"(?<=\d)-(?=\d)", " ", text)


def round_title(match: Match, number: int) -> str:
    last = match.setup.rules.rounds
    return (_("Round {number} of {last}") if number <= last else _("Round {number}")).format(number=number, last=last)


def remark(match: Match, seat: int) -> str:
    """Under a side's name on the scoreboard."""
    setup, total = match.setup, match.running_totals[seat]
    if setup.limit:
        distance = _("{points} from the limit") if setup.rules.low_wins else _("{points} to win")
        return distance.format(points=max(0, setup.limit - total))
    behind = abs(total - match.running_totals[match.leaders[0]])
    return _("{points} behind").format(points=behind) if behind else _("Leads") if is_leading(match, seat) else ""


def is_leading(match: Match, seat: int) -> bool:
    return seat in match.leaders and len(match.leaders) < len(match.setup.order)


def tally_line(won: list[int]) -> str:
    return _("Matches won tonight: {tally}").format(tally="–".join(map(str, won))) if any(won) else ""


def shutout(summary: Summary) -> str:
    return (
        _("A shutout! No points for {players}.").format(players=listed([*map(name_of, summary.shut_out)]))
        if summary.shut_out
        else ""
    )
