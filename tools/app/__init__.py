"""The double-click app, for players who have no Python."""
