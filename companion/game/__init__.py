"""Tiles, rules, rounds and matches, as a bystander knows them. The names below are the public ones."""

from companion.game.choices import Remedy
from companion.game.events import (
    SHARED,
    Blocks,
    Bonus,
    Draw,
    EndsMatch,
    Event,
    Holds,
    Joins,
    Leaves,
    NewRound,
    Pass,
    Penalty,
    Play,
    Reseats,
    Ruling,
    Scores,
    SetsRule,
    Swept,
)
from companion.game.matches.match import Match, replay
from companion.game.reasons import Answer, Fault, Reason, Refusal
from companion.game.rules import PRESETS, Rules
from companion.game.seating import Setup
from companion.game.tiles import Tile

__all__ = [
    "PRESETS", "SHARED", "Answer", "Blocks", "Bonus", "Draw", "EndsMatch", "Event", "Fault", "Holds", "Joins", "Leaves",
    "Match", "NewRound", "Pass", "Penalty", "Play", "Reason", "Refusal", "Remedy", "Reseats", "Rules", "Ruling",
    "Scores", "SetsRule", "Setup", "Swept", "Tile", "replay",
]  # fmt: skip
