"""What was seen, against what is allowed. The names below are the public ones."""

from companion.referee.verdict import ChainFault, Verdict, check

__all__ = ["ChainFault", "Verdict", "check"]
