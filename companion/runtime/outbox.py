"""What ends on a person's own device: the host's platform does it at once, and a page fetches its own."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial

from companion.game.reasons import Reason
from companion.runtime.platforms.protocol import Platform
from companion.table.actors import HOST
from companion.table.effects import Delivery, Ring, SaveFile, SharePicture, ShareText, Speak

_MOST_WAITING = 6  # for a phone that sleeps


class Outbox:
    def __init__(self, platform: Platform | None, done: Callable[[Reason], object]) -> None:
        """`done` hears what to tell the host, where its system shows nothing."""
        self._platform, self._done = platform, done
        self._waiting = defaultdict[str, deque[Delivery]](partial(deque, maxlen=_MOST_WAITING))

    def take(self, actor: str) -> list[Delivery]:
        return list(self._waiting.pop(actor, ()))

    def send(self, delivery: Delivery) -> None:
        platform = self._platform if delivery.to == HOST.id else None
        if platform is None:
            return self._waiting[delivery.to].append(delivery)
        match delivery:
            case Speak():
                platform.speak(delivery.text, delivery.language)
            case Ring():
                platform.alarm()
            case SaveFile():
                platform.save_file(delivery.name, delivery.mime_type, delivery.data, self._done)
            case ShareText():
                platform.share(delivery.text, self._done)
            case SharePicture():
                platform.share_picture(delivery.name, delivery.png, self._done)
