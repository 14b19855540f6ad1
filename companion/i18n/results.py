"""Rounds, totals and standings in words, for the eye and for the ear."""

import re
from collections.abc import Sequence
from datetime import date

from companion.game import Match, Reason, Setup
from companion.game.choices import LaterOpening, Opening
from companion.game.matches.results import Side, Standing, Summary
from companion.game.matches.sheet import Part, PartKind, ScoreCell, cell_of
from companion.game.reasons import because
from companion.game.rounds.hands import pips_in
from companion.game.rounds.round import Round
from companion.game.rounds.scoring import Outcome
from companion.i18n.language import N_, _, listed, ngettext
from companion.i18n.sentences import say
from companion.i18n.sheet import gain
from companion.i18n.words import side_name, unnamed_pair

_MONTHS = N_("January February March April May June July August September October November December")


def day(when: date) -> str:
    month = _(_MONTHS).split()[when.month - 1]
    return _("{day} {month} {year}").format(day=when.day, month=month, year=when.year)


def name_of(side: Side[str]) -> str:
    return side.team or unnamed_pair(side.unnamed_pair) or listed(side.players)


def side_note(summary: Summary[str], side: Side[str]) -> str:
    """What a list of totals says beside a side: that it won, or went home."""
    if side in summary.left:
        return _("Went home")
    if not side.has_won:
        return ""
    return f"{_('Winner')} · {shutouts_given(1)}" if summary.shut_out else _("Winner")


def shutouts_given(count: int) -> str:
    """Such as "gave 2 shutouts". A shutout is always told of the side that gave it."""
    return ngettext("gave {count} shutout", "gave {count} shutouts", count).format(count=count)


def wins(standing: Standing) -> str:
    return _("{won} of {played}").format(won=standing.won, played=standing.played)


def standing_note(standing: Standing) -> str:
    notes = [wins(standing), f"{standing.margin:+}".replace("-", "−")]
    if standing.shutouts:
        notes.append(shutouts_given(standing.shutouts))
    return " · ".join(notes)


def gains(setup: Setup, outcome: Outcome) -> str:
    """What each side has from a round, in the parts that the sheet shows."""
    if any(outcome.pending):
        return ""
    cells = _cell_of_each_side(setup, outcome)
    return ", ".join(gain(setup, seat, cell) for seat, cell in cells.items() if cell.parts)


def sums(setup: Setup, outcome: Outcome) -> list[str]:
    """The gains that a list of the hands does not explain: all of them, unless each adds just their own pips."""

    def is_own_pips(part: Part) -> bool:
        return setup.rules.low_wins and part.kind is PartKind.HANDS

    cells = _cell_of_each_side(setup, outcome)
    return [gain(setup, seat, cell) for seat, cell in cells.items() if not all(map(is_own_pips, cell.parts))]


def _cell_of_each_side(setup: Setup, outcome: Outcome) -> dict[int, ScoreCell]:
    """What a round has brought each side, by the side's first seat."""
    return {seat: cell_of(setup, outcome, seat) for seat, *_partner in setup.sides}


def round_result(setup: Setup, outcome: Outcome) -> str:
    """How a round ended, and what each side has from it."""
    return _headline(outcome, gains(setup, outcome))


def about_to_get(setup: Setup, outcome: Outcome) -> str:
    """How a round ended, and the gains that its hands do not explain. It stands under a list of them."""
    return _headline(outcome, ", ".join(sums(setup, outcome)))


def _headline(outcome: Outcome, points: str) -> str:
    sentences = []
    # For a round that was given as one number, the points say it all.
    if outcome.reason.code != "round-scored":
        sentences.append(say(outcome.reason))
    if points:
        sentences.append(f"{points}.")
    if outcome.withheld:
        sentences.append(why_withheld(outcome))
    return " ".join(sentences)


def why_withheld(outcome: Outcome) -> str:
    return say(because("bonus-cannot-win")) if outcome.withheld else ""


def totals(match: Match) -> str:
    setup = match.setup
    each = (f"{side_name(setup, seat)} {match.running_totals[seat]}" for seat, *_partner in setup.sides)
    return _("Totals: {totals}.").format(totals=", ".join(each))


def winner(match: Match) -> str:
    sides = dict.fromkeys(side_name(match.setup, seat) for seat in match.winners)
    pair = match.setup.unnamed_pair(match.winners[0]) if len(sides) == 1 else None
    if pair is not None:
        return (_("We win!"), _("They win!"))[pair]
    sentence = _("{player} wins!") if len(match.winners) == 1 else _("{player} win!")
    return sentence.format(player=listed(list(sides)))


def who_opens(state: Round) -> str:
    if state.openers:
        return _("{player} opens.").format(player=_any_opener(state))
    if state.opening_tile:
        return _("{tile} opens.").format(tile=state.opening_tile)
    return _("Any tile may open.") if state.opening == Opening.ANY else _("The highest double opens.")


def how_it_starts(state: Round) -> str:
    """How many tiles each takes, who opens, and with what."""
    count = state.setup.hand_size
    deal = ngettext("Each takes {count} tile.", "Each takes {count} tiles.", count).format(count=count)
    return f"{deal} {_opening(state)}"


def _opening(state: Round) -> str:
    if state.openers:
        return _("{player} opens, with any tile.").format(player=_any_opener(state))
    if tile := state.opening_tile:
        is_engine = state.opening == Opening.ROUND_DOUBLE
        sentence = _("The round opens on {tile}.") if is_engine else _("Whoever holds {tile} opens with it.")
        return sentence.format(tile=tile)
    if state.opening != Opening.ANY:
        return _("Whoever holds the highest double opens with it.")
    if state.number > 1 and state.rules.later_opening == LaterOpening.NEXT_SEAT:
        return _("The player after the last opener opens, with any tile.")
    if state.number > 1 and state.rules.later_opening == LaterOpening.WINNER:
        return _("The last round's winner opens, with any tile. After a tie, the same player opens again.")
    return _("Anyone may open, with any tile.")


def _any_opener(state: Round) -> str:
    return _(" or ").join(state.setup.names(state.openers))


def foul_call(reason: Reason) -> str:
    return f"{_('Foul!')} {say(reason)}"


def false_pass_call(outcome: Outcome) -> str:
    """The foul, with each offender's first false pass or draw."""
    return " ".join([_("Foul!"), *(say(claims[0].reason) for claims in outcome.offenders.values())])


def hand_by_hand(setup: Setup, outcome: Outcome) -> str:
    """A round's result with the size of each hand, so that its holder notices a tile that was left face down."""
    sentences = [about_to_get(setup, outcome)]
    for seat, hand in outcome.hands.items():
        if hand.tiles:
            counted = because("tiles-and-pips", count=len(hand.tiles), total=pips_in(hand, setup.rules))
            sentences.append(f"{setup.players[seat]}: {say(counted)}.")
    return " ".join(sentences)


def for_the_ear(text: str) -> str:
    """A text for a voice, which would read 6-3 as a sum or as a date."""
    text = re.sub(r"(?<=\d)-(?=\d)", " ", text)
    return re.sub(r"(?<!\w)[-−](?=\d)", f"{_('minus')} ", text)


def round_title(match: Match, number: int) -> str:
    last = match.setup.rules.rounds
    if number <= last:
        return _("Round {number} of {last}").format(number=number, last=last)
    return _("Round {number}").format(number=number)


def remark(match: Match, seat: int) -> str:
    """What the scoreboard says under a side's name: how far it is from the limit, or from the lead."""
    setup = match.setup
    total = match.running_totals[seat]
    if setup.limit and not match.needs_extra_round:
        distance = _("{points} from the limit") if setup.rules.low_wins else _("{points} to win")
        return distance.format(points=max(0, setup.limit - total))
    behind = abs(total - match.running_totals[match.leaders[0]])
    if behind:
        return _("{points} behind").format(points=behind)
    return _("Leads") if is_leading(match, seat) else ""


def is_leading(match: Match, seat: int) -> bool:
    """Whether this player has the best total, and not everyone else has it too."""
    return seat in match.leaders and len(match.leaders) < len(match.setup.order)


def tally_line(won: Sequence[int], names: Sequence[str] = ()) -> str:
    """The matches that these sides have won against each other. Of more than two, it names those that have won any."""
    if not any(won):
        return ""
    if len(names) > 2:
        tally = ", ".join(f"{name} {count}" for name, count in zip(names, won, strict=False) if count)
    else:
        tally = "–".join(map(str, won))
    return _("Matches won against each other tonight: {tally}").format(tally=tally)


def shutout(summary: Summary[str]) -> str:
    if not summary.shut_out:
        return ""
    winners = [side for side in summary.sides if side.has_won]
    if winners[0].unnamed_pair is not None:
        return _("A shutout!")
    names = listed([*map(name_of, winners)])
    if sum(len(side.players) for side in winners) == 1:
        return _("{player} gave a shutout!").format(player=names)
    return _("{players} gave a shutout!").format(players=names)
