"""What a replay says of a step and of a play, as a player would say it."""

from companion.game import Draw, Pass, Play, Remedy, Setup
from companion.game.analysis.analysis import Judged, Remark
from companion.game.analysis.masks import Choice
from companion.game.analysis.weighing import Grade
from companion.game.events import Holds
from companion.game.matches.match import PlayedRound
from companion.game.rounds.retelling import ReplayStep
from companion.game.rounds.round import MadeMove
from companion.i18n.language import _, listed, ngettext
from companion.views.replay.shown import ShownReplay


def headline(shown: ShownReplay) -> str:
    """The turning move, once it is settled. Empty in a round that is not judged."""
    if judged := shown.turning:
        return f"{_what_it_did(judged)} {what_would_have(judged)}"
    if not (shown.analysis and shown.analysis.valued and shown.is_settled):
        return ""
    if shown.course and len(shown.analysis.valued) < len(shown.course.turns):
        return _("From move {number} on, no play could have changed it.").format(number=min(shown.analysis.valued) + 1)
    return _("No play after the opening could have changed it.")


def _what_it_did(judged: Judged) -> str:
    if judged.was_avoidable and judged.gave_it_away:
        sentence = _("Move {number}: the {tile} gave it away.")
    elif judged.was_avoidable:
        sentence = ngettext(
            "Move {number}: the {tile} cost {points} point.",
            "Move {number}: the {tile} cost {points} points.",
            judged.cost,
        )
    elif not judged.gave_it_away:
        sentence = _("Move {number}: the {tile} changed the points, but not the winner.")
    elif judged.weighed.grade is Grade.SOUND:
        sentence = _("Move {number}: the {tile} was sound, but unlucky.")
    else:
        sentence = _("Move {number}: the round turned on the {tile}.")
    turn = judged.valued.turn
    return sentence.format(number=turn.step + 1, tile=named(turn.played, judged), points=judged.cost)


def what_would_have(judged: Judged) -> str:
    """How the round ends after the other choice."""
    value = judged.valued.values[judged.instead]
    plays = sum(isinstance(event, Play) for event in judged.ending)
    blocks = plays == 1 and not any(isinstance(event, Holds) and event.is_empty for event in judged.ending)
    if value > 0 and blocks:
        sentence = _("The {tile} blocks the game and wins {points}.")
    elif value > 0:
        sentence = _("The {tile} wins {points}.")
    elif value < 0:
        sentence = _("The {tile} loses only {points}.")
    else:
        sentence = _("The {tile} ties.")
    return sentence.format(tile=named(judged.instead, judged), points=abs(value))


def named(choice: Choice, judged: Judged) -> str:
    """A tile, and its end too if it had two."""
    has_two_ends = sum(other.tile == choice.tile for other in judged.valued.values) > 1
    return _("{tile} on the {end}").format(tile=choice.tile, end=choice.on) if has_two_ends else str(choice.tile)


def remark_title(remark: Remark) -> str:
    titles = {Remark.MISTAKE: _("A mistake"), Remark.BAD_LUCK: _("Bad luck"), Remark.ONLY_WIN: _("Well played")}
    return titles[remark]


def remark_reason(judged: Judged, setup: Setup) -> str:
    player = setup.players[judged.valued.turn.seat]
    if judged.remark is Remark.ONLY_WIN:
        return _("It was the only way to win.")
    if judged.remark is Remark.BAD_LUCK:
        return _("It was sound by all that {player} could know.").format(player=player) + f" {what_would_have(judged)}"
    if judged.was_avoidable:
        return f"{_evidence(judged, player)} {what_would_have(judged)}"
    return f"{_evidence(judged, player)} {_('In this deal, that would not have helped.')}"


def _evidence(judged: Judged, player: str) -> str:
    """What the sample showed of a mistake."""
    played, known_better = judged.weighed.played, judged.weighed.better
    better = next((each for each in known_better if each.choice == judged.instead), known_better[0])
    assert played is not None
    values = {"player": player, "tile": named(better.choice, judged)}
    if better.points is not None and played.points is not None:
        sentence = _("By what {player} could know, the {tile} is {points} points better on average.")
        return sentence.format(**values, points=round(better.points - played.points))
    sentence = _("By what {player} could know, the {tile} wins {better} times in 10, and this one {played}.")
    in_ten = {
        name: round(10 * each.wins / judged.weighed.deals) for name, each in (("better", better), ("played", played))
    }
    return sentence.format(**values, **in_ten)


def ruling(played: PlayedRound, accused: int) -> str:
    setup = played.state.setup
    sentences = {
        Remedy.PENALTY: _("The ruling: {player} gets the penalty of {points}."),
        Remedy.FORFEIT: _("The ruling: {player} forfeits the round."),
        Remedy.REPLAY: _("The ruling: {player} spoiled the round, and it is played again."),
        Remedy.NOTHING: _("The ruling: it costs {player} nothing."),
    }
    remedy = played.outcome.rulings.get(accused, Remedy.ASK)
    sentence = sentences.get(remedy, _("There was no ruling on {player}."))
    return sentence.format(player=setup.players[accused], points=setup.penalty)


def move_made(setup: Setup, made: MadeMove, step: ReplayStep) -> str:
    move = made.move
    player = _("Someone") if move.player is None else setup.players[move.player]
    ends = listed(sorted(set(made.ends)))
    match move:
        case Play() if move.player is None:
            return _("{tile} is played").format(tile=move.tile)
        case Play() if any(tile == move.tile for tile, _end in step.others):
            return _("{player} plays {tile} on the {end}").format(player=player, tile=move.tile, end=move.on)
        case Play():
            return _("{player} plays {tile}").format(player=player, tile=move.tile)
        case Draw():
            sentence = _("{player} draws on {ends}") if ends else _("{player} draws")
        case Pass():
            sentence = _("{player} passes on {ends}") if ends else _("{player} passes")
    return sentence.format(player=player, ends=ends)
