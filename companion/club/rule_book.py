"""The house rules that can be changed for a game, in groups, with only those that apply to it."""

from companion.game import PRESETS, Rules
from companion.game.choices import Opening, Shape, Stuck
from companion.game.rules import BONUSES, worded
from companion.i18n.language import N_

GROUPS = {
    N_("The match"): ("target", "rounds", "first_round", "pairs", "tie_break"),
    N_("The deal"): ("highest", "deal", "opening", "later_opening", "direction"),
    N_("Play"): ("stuck", "stop_at_lock", "turns", "long_first_turn", "penalty", "false_pass"),
    N_("Scoring"): ("scoring", "block", "fives", "double_blank", "off_for_going_out"),
    N_("Bonuses"): (
        "round_bonuses", "capicua", "strict_capicua", "pase_corrido", "pase_de_salida", "double_pase_de_salida",
        "double_blank_out", "bonus_can_win",
    ),
}  # fmt: skip
# What any table settles before it plays; and what matters only in a game that has it.
_ALWAYS_USED = ("highest", "deal", "stuck")
_USED_IF_SET = ("rounds", "fives", "double_blank", "round_bonuses", *BONUSES)
_USUAL_ROUND_BONUSES = PRESETS["puerto-rican"].round_bonuses


def applies(name: str, rules: Rules, has_begun: bool = False) -> bool:
    shape, has_bonuses = rules.shape, not rules.low_wins and rules.layout == Shape.LINE
    conditions = {
        "first_round": not has_begun
        and bool(rules.rounds or rules.round_bonuses or rules.opening == Opening.ROUND_DOUBLE),
        "pairs": not shape.has_engine and rules.seats[0] < rules.seats[1],
        "opening": not shape.has_engine,
        "later_opening": not shape.has_engine,
        "stop_at_lock": rules.stuck != Stuck.PASS,
        "turns": shape.has_engine,
        "long_first_turn": shape.has_owners,
        "scoring": not shape.has_engine,
        "block": not rules.low_wins,
        "fives": not rules.low_wins,
        "off_for_going_out": rules.low_wins,
        "round_bonuses": not rules.low_wins,
        "capicua": has_bonuses,
        "strict_capicua": bool(rules.capicua),
        "pase_corrido": has_bonuses,
        "pase_de_salida": has_bonuses,
        "double_pase_de_salida": bool(rules.pase_de_salida),
        "double_blank_out": has_bonuses,
        "bonus_can_win": bool(rules.bonuses or rules.round_bonuses),
    }
    # What was changed stays in sight, so that it can be changed back.
    return conditions.get(name, True) or (is_changed(name, rules) and name != "first_round")


def used_in(preset: str) -> list[str]:
    """The few rules that tables of this game most often have their own way, with what ends the match first."""
    rules = PRESETS[preset]
    target = () if rules.rounds else ("target",)
    used = {*target, *_ALWAYS_USED, *(name for name in _USED_IF_SET if getattr(rules, name))}
    return [name for names in GROUPS.values() for name in names if name in used]


def is_changed(name: str, rules: Rules) -> bool:
    return name.replace("_", "-") in rules.settings()


def is_a_switch(name: str, rules: Rules) -> bool:
    return isinstance(getattr(rules, name), bool | tuple)


def switched(name: str, rules: Rules) -> str:
    """The other value of a switch, as a record would word it."""
    value = getattr(rules, name)
    return worded((() if value else _USUAL_ROUND_BONUSES) if isinstance(value, tuple) else not value)
