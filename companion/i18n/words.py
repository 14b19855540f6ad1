"""The names of games, bonuses and settings, and the rules in force as sentences."""

from collections.abc import Iterator, Sequence

from companion.game import Rules, Setup
from companion.game.choices import Stuck
from companion.i18n.language import N_, _, listed

PRESETS = {
    "color-dot": N_("Color Dot"),
    "block": N_("Block"),
    "draw": N_("Draw"),
    "partners": N_("Partners"),
    "dominican": N_("Dominican"),
    "puerto-rican": N_("Puerto Rican"),
    "cuban": N_("Cuban"),
    "all-fives": N_("All Fives"),
    "mexican-train": N_("Mexican Train"),
    "chicken-foot": N_("Chicken Foot"),
}
ABOUT = {
    "color-dot": N_("The rules in the box. Five tiles each, draw one; the fewest pips win."),
    "block": N_("No drawing: play or pass. The winner scores the others' pips."),
    "draw": N_("Draw until you can play. The winner scores the others' pips."),
    "partners": N_("Two pairs, seven tiles each, no drawing. First to 100."),
    "dominican": N_("Pairs to 200, with capicúa and the passing bonuses."),
    "puerto-rican": N_("Pairs to 500, with bonuses for the first four rounds."),
    "cuban": N_("Pairs with a double-nine set. Fifteen tiles stay out."),
    "all-fives": N_("Score whenever the open ends add up to a multiple of five."),
    "mexican-train": N_("Each builds a train from the engine. Thirteen rounds; the fewest pips win."),
    "chicken-foot": N_("Every double takes three toes before play goes on. Ten rounds."),
}
AWARDS = {
    "pips": N_("Pips left"),
    "round": N_("Round bonus"),
    "penalty": N_("Penalty"),
    "fives": N_("Fives"),
    "capicua": N_("Capicúa"),
    "pase_corrido": N_("Pase corrido"),
    "pase_de_salida": N_("Pase de salida"),
    "double_blank_out": N_("Out on 0-0"),
    "out": N_("Going out"),
}
SETTINGS = {
    "target": N_("Target"),
    "deal": N_("Tiles dealt to each"),
    "highest": N_("Highest double"),
    "pairs": N_("Play in pairs"),
    "direction": N_("Direction"),
    "stuck": N_("With no tile that fits"),
    "stop_at_lock": N_("Stop as soon as the line locks"),
    "block": N_("Blocked round"),
    "scoring": N_("Round's score"),
    "opening": N_("First opening"),
    "later_opening": N_("Later openings"),
    "penalty": N_("Penalty"),
    "false_pass": N_("A proven false pass"),
    "capicua": N_("Capicúa"),
    "strict_capicua": N_("Capicúa needs different ends"),
    "pase_corrido": N_("Pase corrido"),
    "pase_de_salida": N_("Pase de salida"),
    "double_pase_de_salida": N_("Pase de salida doubles after a non-double"),
    "double_blank_out": N_("Out on 0-0"),
    "bonus_can_win": N_("A bonus can win the match"),
    "double_blank": N_("0-0 in hand counts"),
    "off_for_going_out": N_("Points off for going out"),
    "round_bonuses": N_("Bonuses for the first rounds"),
    "fives": N_("Fives score"),
    "turns": N_("Referee the turns"),
    "long_first_turn": N_("A first turn may lay a whole train"),
    "rounds": N_("Number of rounds"),
    "first_round": N_("Start at round"),
    "tie_break": N_("A tie for the match"),
}
# For each choice: its short name, and the rule as a sentence.
CHOICES = {
    ("direction", "left"): (N_("To the left"), N_("Play passes to the left.")),
    ("direction", "right"): (N_("To the right"), N_("Play passes to the right.")),
    ("stuck", "pass"): (N_("Pass"), N_("A player with no tile that fits passes.")),
    ("stuck", "draw-one"): (
        N_("Draw one; turn ends"),
        N_(
            "A player with no tile that fits draws one, and the turn ends even if it fits. With no boneyard, they pass."
        ),
    ),
    ("stuck", "draw-one-and-play"): (
        N_("Draw one; may play it"),
        N_("A player with no tile that fits draws one, and may play it."),
    ),
    ("stuck", "draw-until-able"): (N_("Draw until able"), N_("A player with no tile that fits draws until one does.")),
    ("opening", "highest-double"): (
        N_("Highest double"),
        N_("The highest double held opens. With no double, the tile with most pips; then the one with the larger end."),
    ),
    ("opening", "top-double"): (N_("The set's top double"), N_("The set's top double opens.")),
    ("opening", "round-double"): (
        N_("Doubles, counting down"),
        N_("Rounds open on the top double, then the next, and so down."),
    ),
    ("opening", "any"): (N_("Any tile"), N_("Any tile may open.")),
    ("later_opening", "same"): (N_("As the first"), N_("Every round opens by that rule.")),
    ("later_opening", "next-seat"): (N_("The next seat"), N_("In later rounds the next seat opens, with any tile.")),
    ("later_opening", "winner"): (N_("The last winner"), N_("In later rounds the last winner opens, with any tile.")),
    ("scoring", "own"): (
        N_("Each their own pips"),
        N_("After a round, each player adds the pips left in their own hand."),
    ),
    ("scoring", "difference"): (
        N_("Rivals' pips less own"),
        N_("The round's winner scores the rivals' pips less their own."),
    ),
    ("scoring", "opponents"): (N_("Rivals' pips"), N_("The round's winner scores the rivals' pips.")),
    ("scoring", "all"): (N_("All pips left"), N_("The round's winner scores all the pips left, a partner's too.")),
    ("block", "lightest"): (N_("Lightest hand"), N_("If nobody can play, the hand with fewest pips wins the round.")),
    ("block", "pair-total"): (
        N_("Lower pair total"),
        N_("If nobody can play, the pair with fewer pips wins the round."),
    ),
    ("block", "blocker"): (
        N_("Blocker against next"),
        N_("If nobody can play, the blocker's hand is compared with the next player's. A tie goes to the blocker."),
    ),
    ("tie_break", "shared"): (N_("The win is shared"), N_("Equal totals share the win.")),
    ("tie_break", "extra-round"): (
        N_("One more round"),
        N_("If the best totals are equal, everyone plays one more round, until one total is the best."),
    ),
    ("tie_break", "rounds-won"): (
        N_("Most rounds won"),
        N_("If the best totals are equal, whichever of them won more rounds wins the match."),
    ),
    ("false_pass", "ask"): (
        N_("The table chooses"),
        N_("If the hands prove a false pass or draw, the table chooses what it costs."),
    ),
    ("false_pass", "penalty"): (N_("Penalty"), N_("A proven false pass or draw costs the penalty.")),
    ("false_pass", "forfeit"): (
        N_("Round to the other side"),
        N_("A proven false pass or draw gives the round to the other side."),
    ),
    ("false_pass", "replay"): (
        N_("Play the round again"),
        N_("After a proven false pass or draw, the round is played again."),
    ),
    ("false_pass", "nothing"): (N_("It costs nothing"), N_("A proven false pass or draw costs nothing.")),
}
FAULT_RULES = {
    "mismatch": N_("Rule: touching halves must show the same number. A blank matches only a blank."),
    "branch": N_("Rule: a tile is played only at an open end."),
    "duplicate": N_("Rule: a set has each tile once."),
    "not-in-set": N_("Rule: only tiles of the set may be played."),
    "must-cover": N_("Rule: a double is covered before any other play."),
}
_LAYOUTS = {
    "line": N_("Equal numbers touch. The line has two ends and never branches."),
    "spinner": N_("Equal numbers touch. The first double is the spinner: its sides fill before its tips open."),
    "trains": N_("Equal numbers touch. Every train starts at the round's double, the engine."),
    "chicken-foot": N_("Equal numbers touch. The line branches at every double."),
}
_TRAIN_RULES = {
    "trains": (
        N_(
            "Its holder lays the engine as a turn. If it was set aside, or nobody holds it, it comes from the boneyard."
        ),
        N_("A turn is one tile: on your own train, on the shared train, or on a train that is marked."),
        N_("A player who passes marks their train. Playing on it again removes the mark."),
        N_("A double must be covered before any other play: its player goes again, and then the duty goes round."),
        N_("A double that no tile off the table can cover needs none. Going out on a double ends the round."),
    ),
    "chicken-foot": (
        N_("The opening double takes four tiles, and each later one three toes, before any other play."),
        N_("The turn always passes on. A foot that the tiles off the table cannot complete is complete."),
    ),
}
_BONUS_RULES = {
    "capicua": N_("Capicúa, {points} points: going out with a tile that fits both ends and is no double."),
    "pase_corrido": N_("Pase corrido, {points} points: everyone else passes after your play."),
    "pase_de_salida": N_("Pase de salida, {points} points: the next player cannot follow your opening."),
    "double_blank_out": N_("Going out on 0-0 is worth {points} points."),
}


def preset_name(preset: str) -> str:
    return _(PRESETS[preset])


def game_name(rules: Rules) -> str:
    name = preset_name(rules.preset)
    # Starting at a later round changes no rule.
    has_house_rules = any(setting != "first-round" for setting in rules.settings())
    return _("{game}, house rules").format(game=name) if has_house_rules else name


def setting_value(name: str, value: object) -> str:
    if isinstance(value, str):
        short_name, _rule = CHOICES[name, value]
        return _(short_name)
    if value:
        return str(value)
    return _("No limit") if name in ("target", "rounds") else _("None")


def setting_shown(rules: Rules, name: str, players: int, least_limit: int = 0) -> str:
    """A setting's value in words. One that is left as usual shows what that comes to."""
    return setting_value(name, getattr(rules, name) or rules.usual(name, players, least_limit) or 0)


def unset_shown(rules: Rules, name: str, players: int, least_limit: int = 0) -> str:
    """The words for the choice that leaves a number at 0."""
    usual = rules.usual(name, players, least_limit)
    return _("As usual: {number}").format(number=usual) if usual else setting_value(name, 0)


def ends_shown(ends: Sequence[int]) -> list[int]:
    """Both ends of a line, even if they are equal; of more, each number once."""
    return list(ends) if len(ends) <= 2 else list(dict.fromkeys(ends))


def award_name(name: str) -> str:
    return _(AWARDS[name]) if name in AWARDS else name.replace("_", " ").capitalize()


def side_name(setup: Setup, seat: int) -> str:
    return setup.teams[seat] or unnamed_pair(setup.unnamed_pair(seat)) or listed(setup.names(setup.side(seat)))


def unnamed_pair(place: int | None) -> str:
    """As on a paper sheet."""
    return "" if place is None else (_("Us"), _("Them"))[place]


def goal(setup: Setup) -> str:
    """What wins the match, in a few words."""
    rules = setup.rules
    if setup.limit is None and rules.low_wins:
        return _("Lowest total after {rounds} rounds wins").format(rounds=rules.rounds)
    if setup.limit is None:
        return _("Highest total after {rounds} rounds wins").format(rounds=rules.rounds)
    if rules.low_wins:
        return _("Lowest total wins when someone reaches {limit}").format(limit=setup.limit)
    return _("First to {limit} wins").format(limit=setup.limit)


def rules_by_topic(setup: Setup) -> dict[str, list[str]]:
    """The paragraphs of the rules in force, under headings that are still to be translated."""
    return {
        N_("The deal"): list(_rules_of_the_deal(setup)),
        N_("Play"): list(_rules_of_play(setup.rules)),
        N_("Scoring"): list(_rules_of_scoring(setup.rules)),
        N_("The match"): list(_rules_of_the_match(setup)),
    }


def rules_in_brief(rules: Rules) -> list[str]:
    return [_rule(rules, "stuck"), _rule(rules, "scoring")]


def _rule(rules: Rules, setting: str) -> str:
    """The sentence for the choice that these rules make in one setting."""
    _short_name, sentence = CHOICES[setting, getattr(rules, setting)]
    return _(sentence)


def _rules_of_the_deal(setup: Setup) -> Iterator[str]:
    rules = setup.rules
    yield _("A double-{highest} set of {tiles} tiles. Each player takes {deal}.").format(
        highest=rules.highest, tiles=len(rules.tiles), deal=setup.hand_size
    )
    if rules.pairs:
        yield _("Partners sit opposite and share one score.")
    yield " ".join(_rule(rules, setting) for setting in ("opening", "later_opening", "direction"))


def _rules_of_play(rules: Rules) -> Iterator[str]:
    yield f"{_(_LAYOUTS[rules.layout])} {_('Doubles lie crosswise; one laid lengthwise is no fault.')}"
    yield from map(_, _TRAIN_RULES.get(rules.layout, ()))
    if rules.long_first_turn and rules.shape.has_owners:
        yield _("On their first turn, a player may lay as much of their own train as they can.")
    if not rules.is_refereed:
        yield _("The app checks only the joints and the scores, and not the turns.")
    yield _rule(rules, "stuck")
    yield f"{_('The first player with no tiles wins the round.')} {_rule(rules, 'block')}"
    if rules.stuck != Stuck.PASS and not rules.stop_at_lock:
        yield _("A line that nobody can extend does not end the round while the boneyard has tiles.")


def _rules_of_scoring(rules: Rules) -> Iterator[str]:
    yield _rule(rules, "scoring")
    if rules.fives:
        yield _(
            "Whenever the open ends sum to a multiple of 5, the player scores that sum. Leftovers are rounded to 5."
        )
    if rules.double_blank:
        yield _("0-0 left in a hand counts {points}.").format(points=rules.double_blank)
    if rules.off_for_going_out and rules.low_wins:
        yield _("Whoever goes out takes {points} off their total.").format(points=rules.off_for_going_out)
    if rules.round_bonuses:
        yield _("The winners of the first rounds add {points}.").format(points=listed(rules.round_bonuses))
    yield from (_(_BONUS_RULES[name]).format(points=points) for name, points in rules.bonuses.items())
    if rules.bonuses and not rules.bonus_can_win:
        yield _("A bonus cannot be what wins the match.")


def _rules_of_the_match(setup: Setup) -> Iterator[str]:
    rules = setup.rules
    ties = _("Equal lowest hands share the round.") if rules.low_wins else _("A tied block scores nothing.")
    yield f"{goal(setup)}. {ties} {_rule(rules, 'tie_break')}"
    yield _("After a misplay the table may take it back, let it stand, or give {points} penalty points.").format(
        points=setup.penalty
    )
    yield _rule(rules, "false_pass")
    if rules.preset == "color-dot":
        yield _(
            "The box is silent on ties, locked lines, later openings, the highest tile, lengthwise doubles, "
            "branches and the number of players. Those rules are this app's choices."
        )


def joining_checklist() -> list[str]:
    """What to check when no phone can join."""
    return [
        _("The phone must be on the same Wi-Fi as this computer, and not on a guest network."),
        _("If the Wi-Fi has no internet, turn off the phone's mobile data."),
        _("The firewall of this computer must allow Domino Companion, or Python, on private networks."),
        _("If this computer has several addresses, try another."),
    ]
