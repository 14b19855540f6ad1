"""The values that a rule can take. Each equals the word by which a record names it."""

from enum import StrEnum


class Direction(StrEnum):
    LEFT = "left"
    RIGHT = "right"


class Shape(StrEnum):
    LINE = "line"
    SPINNER = "spinner"
    TRAINS = "trains"
    CHICKEN_FOOT = "chicken-foot"


class Stuck(StrEnum):
    PASS = "pass"
    DRAW_ONE = "draw-one"
    DRAW_ONE_AND_PLAY = "draw-one-and-play"
    DRAW_UNTIL_ABLE = "draw-until-able"


class Opening(StrEnum):
    HIGHEST_DOUBLE = "highest-double"
    TOP_DOUBLE = "top-double"
    ROUND_DOUBLE = "round-double"
    ANY = "any"


class LaterOpening(StrEnum):
    SAME = "same"
    NEXT_SEAT = "next-seat"
    WINNER = "winner"


class Scoring(StrEnum):
    OWN = "own"
    DIFFERENCE = "difference"
    OPPONENTS = "opponents"
    ALL = "all"


class Block(StrEnum):
    LIGHTEST = "lightest"
    PAIR_TOTAL = "pair-total"
    BLOCKER = "blocker"


class TieBreak(StrEnum):
    SHARED = "shared"
    EXTRA_ROUND = "extra-round"
    ROUNDS_WON = "rounds-won"


class Remedy(StrEnum):
    """What a proven false pass costs."""

    ASK = "ask"  # the table is still to choose
    PENALTY = "penalty"
    FORFEIT = "forfeit"  # the round goes to the other side
    REPLAY = "replay"  # the round is played again
    NOTHING = "nothing"
