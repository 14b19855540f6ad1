"""Tiles, rules, rounds and matches, as a bystander knows them. The names below are the public ones."""

from companion.game.events import Blocks, Bonus, Draw, Event, Holds, NewRound, Pass, Penalty, Play
from companion.game.match import Match, Setup, replay
from companion.game.reasons import Answer, Fault, Reason, Refusal
from companion.game.rules import PRESETS, Rules
from companion.game.tiles import Tile

__all__ = [
    "PRESETS", "Answer", "Blocks", "Bonus", "Draw", "Event", "Fault", "Holds", "Match", "NewRound", "Pass",
    "Penalty", "Play", "Reason", "Refusal", "Rules", "Setup", "Tile", "replay",
]  # fmt: skip
