"""How much a phone may ask for."""

import time
from collections import OrderedDict

BODY_BYTES = 40_000_000
PIXELS = 64_000_000
FRAME_BYTES = 4_000_000
FRAME_PIXELS = 4_200_000
BACKUP_BYTES = 200_000_000  # from the host alone
TAP_BYTES = 16_000
PHONES = 16
UPLOADS_AT_ONCE = 16
UPLOADS_OF_ONE = 12  # at once, from one address
UPLOAD_SECONDS = 120
UPLOAD_PAUSE_SECONDS = 15
REQUESTS_A_SECOND = 60
BURST = 120  # requests at once, after a rest
PHONES_AT_ONE_ADDRESS = 4  # as far as the rate goes
_CLIENTS_REMEMBERED = 500


class Rates:
    """A bucket of tokens for each client. A request takes one, and they come back at a steady rate."""

    def __init__(self, share: float = 1) -> None:
        self._rate = REQUESTS_A_SECOND * share
        self._size = BURST * share
        # Each client's tokens, and when they were counted; the client that was last heard comes last.
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, client: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.pop(client, (self._size, now))
        tokens = min(self._size, tokens + (now - then) * self._rate)
        is_allowed = tokens >= 1
        if is_allowed:
            tokens -= 1
        self._buckets[client] = (tokens, now)
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            self._buckets.popitem(last=False)
        return is_allowed
