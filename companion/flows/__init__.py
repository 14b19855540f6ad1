"""Everything that a player can do and be shown, with no screen. `Companion` is the way in.

A flow's methods are called, and its signals sent, on the front's thread alone; docs/internals.md has the threads.
"""
