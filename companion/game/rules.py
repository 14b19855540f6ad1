"""The rules of a game as plain values, and the presets."""

from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from companion.game.choices import Block, Direction, LaterOpening, Opening, Remedy, Scoring, Shape, Stuck, TieBreak
from companion.game.layouts import LAYOUTS, Layout
from companion.game.names import checked_name
from companion.game.reasons import Refusal
from companion.game.tiles import Tile, full_set

CHOICES: dict[str, tuple[Any, ...]] = {
    "highest": (6, 9, 12, 15),
    "direction": tuple(Direction),
    "layout": tuple(Shape),
    "stuck": tuple(Stuck),
    "opening": tuple(Opening),
    "later_opening": tuple(LaterOpening),
    "scoring": tuple(Scoring),
    "block": tuple(Block),
    "tie_break": tuple(TieBreak),
    "false_pass": tuple(Remedy),
}
BONUSES = ("capicua", "pase_corrido", "pase_de_salida", "double_blank_out")
LARGEST_NUMBER = 9999
_USUAL_LIMIT = 100
_USUAL_LIMIT_FOR_TWO = 50
# For two players, three and so on, by the set.
_TRAIN_DEALS = {6: (7, 6, 5, 4, 4, 3), 9: (10, 10, 10, 8, 7, 6), 12: (15, 15, 15, 11, 11, 8), 15: (15,) * 5 + (11,)}
_FIXED = ("preset", "seats", "deals")
_SWITCH = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


@dataclass(frozen=True)
class Rules:
    """The rules of a game. docs/rules.md explains each value. Where a number may be 0, 0 means "the usual"."""

    preset: str = "color-dot"
    highest: int = 6
    seats: tuple[int, int] = (2, 5)
    deals: tuple[int, ...] = (5,)  # for the fewest players, one more, and so on; the last serves the rest
    deal: int = 0
    pairs: bool = False
    direction: Direction = Direction.LEFT
    layout: Shape = Shape.LINE
    stuck: Stuck = Stuck.DRAW_ONE
    stop_at_lock: bool = False
    opening: Opening = Opening.HIGHEST_DOUBLE
    later_opening: LaterOpening = LaterOpening.SAME
    scoring: Scoring = Scoring.OWN
    fives: bool = False
    block: Block = Block.LIGHTEST
    target: int = 0
    rounds: int = 0
    first_round: int = 1
    penalty: int = 0
    double_blank: int = 0
    capicua: int = 0
    strict_capicua: bool = False
    pase_corrido: int = 0
    pase_de_salida: int = 0
    double_pase_de_salida: bool = False
    double_blank_out: int = 0
    round_bonuses: tuple[int, ...] = ()
    bonus_can_win: bool = True
    turns: bool = True  # False leaves a train or foot game with only its joints checked
    long_first_turn: bool = False
    tie_break: TieBreak = TieBreak.SHARED
    off_for_going_out: int = 0  # taken off that player's total, where the lowest wins
    false_pass: Remedy = Remedy.ASK

    @classmethod
    def from_preset(cls, name: str) -> "Rules":
        """The rules of a preset, however its name is spaced or capitalised. Raises Refusal."""
        key = "-".join(name.casefold().replace("_", " ").split()).replace("colour", "color")
        if key not in PRESETS:
            raise Refusal("unknown-rules", name=name, choices=", ".join(PRESETS))
        return PRESETS[key]

    @property
    def low_wins(self) -> bool:
        return self.scoring == Scoring.OWN

    @property
    def is_refereed(self) -> bool:
        """Whether turns are checked. Only a train or foot game can do without that."""
        return self.turns or not self.shape.has_engine

    @property
    def shape(self) -> Layout:
        return LAYOUTS[self.layout]

    @property
    def tiles(self) -> frozenset[Tile]:
        return full_set(self.highest)

    @property
    def bonuses(self) -> dict[str, int]:
        """The points of each bonus that is in play."""
        return {name: getattr(self, name) for name in BONUSES if getattr(self, name)}

    @property
    def player_range(self) -> tuple[int, int]:
        return (4, 4) if self.pairs else self.seats

    def hand_size(self, players: int) -> int:
        if self.deal:
            return self.deal
        beyond_the_fewest = max(0, players - self.seats[0])
        return self.deals[min(beyond_the_fewest, len(self.deals) - 1)]

    def limit(self, players: int, least_limit: int = 0) -> int | None:
        """The total that ends the match; None when only the count of rounds does. `least_limit` is a `Setup`'s."""
        if self.target:
            return self.target
        if self.rounds:
            return None
        usual = _USUAL_LIMIT_FOR_TWO if players == 2 else _USUAL_LIMIT
        return max(least_limit, usual)

    def penalty_points(self, players: int, least_limit: int = 0) -> int:
        """What a penalty is worth: unless the rules say, a fifth of the limit."""
        if self.penalty:
            return self.penalty
        limit = self.limit(players, least_limit) or _USUAL_LIMIT
        return max(1, limit // 5)

    def usual(self, name: str, players: int, least_limit: int = 0) -> int | None:
        """What a setting comes to when it is left at 0, "as usual". None where that is no number."""
        unset = replace(self, **{name: getattr(Rules, name)})
        return {
            "target": unset.limit(players, least_limit),
            "deal": unset.hand_size(players),
            "penalty": unset.penalty_points(players, least_limit),
        }.get(name)

    def worth(self, tile: Tile) -> int:
        """What a tile counts when it is left in a hand."""
        return tile.pips or self.double_blank

    def rounded(self, pips: int) -> int:
        """What leftover pips score: where fives count, the nearest multiple of five."""
        return (pips + 2) // 5 * 5 if self.fives else pips

    def heaviest(self, count: int | None = None) -> int:
        """The most that so many tiles can be worth; with no count, the whole set."""
        return sum(_worths(self.highest, self.double_blank)[:count])

    def with_setting(self, name: str, text: str) -> "Rules":
        """One value changed, from words as a person types them: ("target", "150")."""
        key = name.casefold().replace("-", "_")
        if key == "set":
            key = "highest"
        if key not in SETTINGS:
            raise Refusal("unknown-setting", name=name, choices=", ".join(SETTINGS).replace("_", "-"))
        value = _parsed(key, getattr(self, key), text.strip().casefold())
        if value is None:
            raise Refusal("bad-setting", name=name, value=text, choices=_allowed(key, getattr(self, key)))
        if key == "highest":
            return self._with_set(value)
        return replace(self, **{key: value})

    def _with_set(self, highest: int) -> "Rules":
        """These rules with another set. A round for each double stays so, and a train game's deal suits the set."""
        has_a_round_each = self.opening == Opening.ROUND_DOUBLE and self.rounds == self.highest + 1
        rounds = highest + 1 if has_a_round_each else self.rounds
        deals = _TRAIN_DEALS[highest] if self.deals in _TRAIN_DEALS.values() else self.deals
        return replace(self, highest=highest, rounds=rounds, deals=deals)

    def settings(self) -> dict[str, str]:
        """What differs from the preset, in the words that `with_setting` takes."""
        preset = PRESETS[self.preset]
        # What follows from another set is no setting of its own.
        unchanged = replace(preset._with_set(self.highest), highest=preset.highest)
        changed = [key for key in SETTINGS if getattr(self, key) != getattr(unchanged, key)]
        return {key.replace("_", "-"): worded(getattr(self, key)) for key in changed}

    def with_settings(self, settings: dict[str, str]) -> "Rules":
        """Several values changed, each as `with_setting` takes it."""
        rules = self
        # The set comes first, since other values follow it.
        for name in sorted(settings, key=lambda name: name.casefold() not in ("highest", "set")):
            rules = rules.with_setting(name, settings[name])
        return rules


SETTINGS = tuple(field.name for field in fields(Rules) if field.name not in _FIXED)


def house_rules_name(typed: str) -> str:
    """The name under which house rules are saved. A preset's is refused."""
    name = checked_name(typed)
    if name.casefold() in PRESETS:
        raise Refusal("name-is-a-preset", name=name)
    return name


def check_points(points: int) -> None:
    """Raises Refusal for points that a round's score or a penalty cannot have."""
    if not 0 <= points <= LARGEST_NUMBER:
        raise Refusal("bad-points", most=LARGEST_NUMBER)


def check_signed_points(points: int) -> None:
    """Raises Refusal for points that a start or a bonus cannot have. These may be below zero."""
    if abs(points) > LARGEST_NUMBER:
        raise Refusal("bad-signed-points", most=LARGEST_NUMBER)


@cache
def _worths(highest: int, double_blank: int) -> list[int]:
    """What each tile of a set counts, the heaviest first."""
    return sorted((tile.pips or double_blank for tile in full_set(highest)), reverse=True)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= len(str(LARGEST_NUMBER)) else None


def _parsed(key: str, current: object, text: str) -> Any:
    """The value that a text gives to a setting, of the same type as its `current` one. None if there is none."""
    if key in CHOICES:
        return next((choice for choice in CHOICES[key] if str(choice) == text), None)
    if isinstance(current, bool):
        return _SWITCH.get(text)
    if isinstance(current, tuple):
        numbers = tuple(_number(word) for word in text.replace(",", " ").split() if word != "none")
        return None if None in numbers else numbers
    number = _number(text)
    if number is None or number < _smallest(key):
        return None
    return number


def _smallest(key: str) -> int:
    return 1 if key == "first_round" else 0


def _allowed(key: str, current: object) -> str:
    """The values that a setting takes, as a refusal lists them."""
    if key in CHOICES:
        return ", ".join(map(str, CHOICES[key]))
    if isinstance(current, bool):
        return "yes, no"
    return f"{_smallest(key)}-{LARGEST_NUMBER}"


def worded(value: object) -> str:
    """A setting's value in the words that `Rules.with_setting` takes."""
    if isinstance(value, tuple):
        return " ".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


ANY_SET = Rules(highest=max(CHOICES["highest"]))  # for a picture that belongs to no match
_BLOCK = Rules("block", seats=(2, 4), deals=(7, 5), stuck=Stuck.PASS, scoring=Scoring.DIFFERENCE, target=100)
_PARTNERS = Rules(
    "partners", seats=(4, 4), deals=(7,), pairs=True, direction=Direction.RIGHT, stuck=Stuck.PASS,
    opening=Opening.TOP_DOUBLE, later_opening=LaterOpening.NEXT_SEAT, scoring=Scoring.OPPONENTS,
    block=Block.PAIR_TOTAL, target=100,
)  # fmt: skip
_LATIN = replace(_PARTNERS, later_opening=LaterOpening.WINNER)
_TRAINS = Rules(seats=(2, 8), stuck=Stuck.DRAW_ONE_AND_PLAY, opening=Opening.ROUND_DOUBLE)

PRESETS: dict[str, Rules] = {
    rules.preset: rules
    for rules in (
        Rules(),
        _BLOCK,
        replace(_BLOCK, preset="draw", stuck=Stuck.DRAW_UNTIL_ABLE),
        _PARTNERS,
        replace(_LATIN, preset="dominican", scoring=Scoring.ALL, block=Block.BLOCKER, target=200,
                capicua=25, pase_corrido=25, pase_de_salida=25),
        replace(_LATIN, preset="puerto-rican", scoring=Scoring.ALL, target=500,
                capicua=100, double_blank_out=100, round_bonuses=(100, 75, 50, 25)),
        replace(_LATIN, preset="cuban", highest=9, deals=(10,), opening=Opening.ANY, block=Block.LIGHTEST),
        Rules("all-fives", seats=(2, 4), deals=(9, 7, 5), layout=Shape.SPINNER, stuck=Stuck.DRAW_UNTIL_ABLE,
              opening=Opening.ANY, later_opening=LaterOpening.WINNER, scoring=Scoring.OPPONENTS, fives=True,
              target=150),
        replace(_TRAINS, preset="mexican-train", highest=12, deals=_TRAIN_DEALS[12], layout=Shape.TRAINS,
                rounds=13),
        replace(_TRAINS, preset="chicken-foot", highest=9, seats=(2, 7), deals=(7,), layout=Shape.CHICKEN_FOOT,
                rounds=10, double_blank=50),
    )
}  # fmt: skip
