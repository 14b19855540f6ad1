"""The part of a count that one guest may see and change.

A tile is shown only to the phone that sent it, whatever name another phone picks. The totals are shown to all once
every hand is in, for then the round is over.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from weakref import WeakKeyDictionary

from companion.flows.counting import Counting
from companion.flows.draft import DraftTile, Spot
from companion.flows.editing import Question
from companion.game.reasons import Reason, Refusal, because
from vision.reading import Reading

Item = DraftTile | Spot


@dataclass(frozen=True)
class _Sent:
    phone: str
    number: int  # by which the phone refers to it


class Senders:
    """Who sent each tile. It follows a tile to whichever hand it is moved, and forgets one that is gone."""

    def __init__(self) -> None:
        self.items: WeakKeyDictionary[Item, _Sent] = WeakKeyDictionary()
        self.typed: dict[tuple[int, int], tuple[str, int]] = {}  # (match, seat) -> the phone, and its number
        self.numbers = count(1)


class OwnHands:
    def __init__(self, counting: Counting, senders: Senders, phone: str) -> None:
        self.counting, self._senders, self._phone = counting, senders, phone

    @property
    def is_complete(self) -> bool:
        return self.counting.is_begun and not self.counting.unknown_seats

    def number_of(self, item: Item) -> int | None:
        """None for what this phone did not send."""
        sent = self._senders.items.get(item)
        return sent.number if sent and sent.phone == self._phone else None

    def is_own(self, seat: int) -> bool:
        items = self._items(seat)
        return bool(items) and all(map(self.number_of, items))

    def tiles(self, seat: int) -> list[DraftTile]:
        return self.counting.draft.hand(seat) if self.is_own(seat) else []

    def total(self, seat: int) -> int | None:
        counting = self.counting
        typed = self._senders.typed.get((counting.keeper.id, seat))
        has_typed = typed == (self._phone, counting.draft.typed.get(seat))
        is_shown = self.is_complete or self.is_own(seat) or has_typed
        return counting.total(seat) if is_shown and seat not in counting.unknown_seats else None

    def photo(self) -> str | None:
        """The name of one that this phone sent: that of its first question, or else the newest."""
        asked = [item for question in self.questions() for item in (*question.tiles, question.spot) if item]
        own = (item for item in (*asked, *reversed(self._items())) if self.number_of(item))
        return next((item.photo for item in own if item.photo in self.counting.draft.photos), None)

    def may_change(self, seat: int | None) -> bool:
        """None asks about every hand."""
        senders = (self._senders.items.get(item) for item in self._items(seat))
        return self.is_complete or all(sent is None or sent.phone == self._phone for sent in senders)

    def require_changeable(self, seat: int | None) -> None:
        if not self.may_change(seat):
            raise Refusal("hand-is-anothers")

    def questions(self) -> list[Question]:
        """That another hand has the same tile is not told before every hand is in."""
        asked = []
        for question in self.counting.questions():
            own = tuple(tile for tile in question.tiles if self.number_of(tile))
            is_tellable = len(own) == len(question.tiles) or self.is_complete
            if self.number_of(question.spot) if question.spot else own and is_tellable:
                asked.append(replace(question, tiles=own))
        return asked

    def obstacle(self) -> Reason | None:
        counting = self.counting
        if not self.is_complete and counting.questions():
            return because("hands-missing", players=counting.setup.names(tuple(counting.unknown_seats)))
        owners = {item.owner for question in counting.questions() for item in (*question.tiles, question.spot) if item}
        return (
            because("hands-to-check", players=counting.setup.names(tuple(sorted(owners))))
            if owners
            else counting.obstacle()
        )

    def query(self, seat: int, pips: int) -> Reason | None:
        """The limit that it names owes nothing to hands that this phone may not see."""
        seen = (self.total(other) for other in self.counting.setup.order if other != seat)
        return self.counting.query(seat, pips, sum(filter(None, seen)))

    def add_shot(self, reading: Reading, jpeg: bytes, seat: int | None, nearest: int | None) -> None:
        """Of one hand; or of the table, from the chair `nearest`."""
        with self._changing(seat):
            self.counting.add_shot(reading, jpeg, self.counting.group(reading, nearest) if seat is None else seat)

    def type_total(self, seat: int, pips: int) -> None:
        with self._changing(seat):
            self.counting.type_total(seat, pips)
            self._senders.typed[self.counting.keeper.id, seat] = (self._phone, pips)

    def mark_out(self, seat: int) -> None:
        with self._changing(seat):
            self.counting.mark_out(seat)

    def add(self, seat: int, spot_number: int | None, pips: tuple[int, int]) -> None:
        spot = self._find(spot_number) if spot_number else None
        self._require_own(seat)
        with self._changing(seat):
            self.counting.add(seat, spot if isinstance(spot, Spot) else None, pips)

    def correct(self, number: int, pips: tuple[int, int] | None) -> None:
        """None says that there is no such tile."""
        item = self._find(number)
        if isinstance(item, Spot):
            self.counting.dismiss(item)
        else:
            self.counting.confirm(item, pips) if pips else self.counting.delete(item)

    def agree(self, number: int) -> None:
        item = self._find(number)
        for question in self.questions():
            if item in (*question.tiles, question.spot):
                self.counting.agree(question)

    def move(self, number: int, seat: int) -> None:
        if isinstance(tile := self._find(number), DraftTile):
            self._require_own(seat)
            self.counting.move(tile, seat)

    def turn_owners(self) -> None:
        with self._changing(None):
            self.counting.turn_owners()

    def _require_own(self, seat: int) -> None:
        if self._items(seat) and not self.is_own(seat):
            raise Refusal("hand-is-anothers")

    def _items(self, seat: int | None = None) -> list[Item]:
        items: list[Item] = [*self.counting.draft.tiles, *self.counting.draft.spots]
        return [item for item in items if seat in (None, item.owner)]

    def _find(self, number: int) -> Item:
        if found := next((item for item in self._items() if self.number_of(item) == number), None):
            return found
        raise Refusal("changed-meanwhile")

    @contextmanager
    def _changing(self, seat: int | None) -> Iterator[None]:
        """Whatever is new afterwards is this phone's."""
        self.require_changeable(seat)
        before = set(self._items())
        yield
        for item in (item for item in self._items() if item not in before):
            self._senders.items[item] = _Sent(self._phone, next(self._senders.numbers))
