"""What every command prints with."""

import json
import sys
from typing import Any

BAD_INPUT = 2


def emit(result: dict[str, Any]) -> None:
    """Prints one result as a line of JSON."""
    print(json.dumps(result), flush=True)


def complain(message: str) -> int:
    """Prints an error, and returns the exit status for it."""
    print(f"domino: {message}", file=sys.stderr)
    return BAD_INPUT
