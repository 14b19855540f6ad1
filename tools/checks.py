"""What the checks of a built or installed copy have in common."""

import sys


def require(is_so: object, what: str) -> None:
    """Not an assert, which -OO strips."""
    if not is_so:
        sys.exit(f"not so: {what}")
