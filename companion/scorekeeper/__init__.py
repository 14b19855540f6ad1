"""The match in hand, with no screen attached. The name below is the public one."""

from companion.scorekeeper.keeper import Scorekeeper

__all__ = ["Scorekeeper"]
