"""Domino Companion: the game, its referee, its storage, the command and the app."""

__version__ = "0.1.0"
