"""Between the server's thread and the runtime's: calls go one way, and each phone's newest view comes back."""

import asyncio
import base64
import itertools
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from companion.fronts.web import limits
from companion.fronts.web.receipts import Receipts, receipt_for
from companion.game import Refusal
from companion.runtime.loop import reason_for
from companion.runtime.runtime import Runtime
from companion.runtime.threads import ThreadLoop
from companion.table.actors import Actor
from companion.table.effects import Delivery
from companion.views.blocks import View
from companion.views.wire import view_to_json

T = TypeVar("T")
Json = dict[str, Any]
_BEAT_SECONDS = 1  # the page warns when it has missed three
_AWAY_SECONDS = 5  # a page that reloads is back sooner
_STREAMS_OF_A_PHONE = 3


@dataclass(eq=False)
class Listener:
    """One open stream of a phone. It holds only the newest view, so a slow phone skips some, and holds nobody up."""

    actor: Actor
    view: View | None = None  # the last that was published; the only field that the runtime's thread changes
    unsent_view: Json | None = None
    unsent_deliveries: list[Json] = field(default_factory=list)
    is_ended: bool = False
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """The streams of the phones that are connected, and their way to the runtime."""

    def __init__(self, runtime: Runtime, serving: asyncio.AbstractEventLoop, counted: Callable[[], None]) -> None:
        """`counted` is called on the runtime's thread when a phone has come or gone."""
        assert isinstance(runtime.loop, ThreadLoop)
        self.runtime = runtime
        self._loop = runtime.loop
        self._serving = serving
        self._counted = counted
        self._listeners: tuple[Listener, ...] = ()  # replaced whole, since both threads read it
        self._receipts = Receipts(runtime.folder)
        self._numbers = itertools.count(1)
        self._is_publishing_due = False
        self._is_closed = False
        runtime.listeners.append(self._publish_soon)

    @property
    def phones(self) -> int:
        """How many guests are connected."""
        return len({listener.actor.id for listener in self._listeners if not listener.actor.is_host})

    def close(self) -> None:
        """Ends every stream, and lets no more requests reach the runtime. Call it on the runtime's thread."""
        if self._is_closed:
            return
        self._is_closed = True
        self.runtime.listeners.remove(self._publish_soon)
        for listener in self._listeners:
            self.runtime.leave(listener.actor)
        self.end_streams()

    async def call(self, action: Callable[[], T]) -> T:
        """Runs an action on the runtime's thread, and gives its result."""

        def if_open() -> T:
            if self._is_closed:
                raise Refusal("one-moment")  # it may be a restart, so the page sends it again
            return action()

        return await asyncio.wrap_future(self._loop.call(if_open))

    async def outcome(self, start: Callable[[Callable[[T], None], Callable[[Exception], None]], None]) -> T:
        """Starts something on the runtime's thread, and waits until it says that it is done or has failed."""
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        await self.call(partial(start, future.set_result, future.set_exception))
        return await asyncio.wrap_future(future)

    async def work_so_far(self) -> None:
        """Waits for the runtime's slow jobs. They are done in order, so an empty one waits for those before it."""
        await self.outcome(partial(self._loop.work, lambda: None))

    async def view_of(self, actor: Actor) -> Json:
        def view() -> Json:
            self.runtime.arrive(actor)
            return self._numbered(self.runtime.view(actor))

        return await self.call(view)

    async def once(self, actor: Actor, request_id: str | None, act: Callable[[], None], is_slow: bool) -> None:
        """Acts on a request once, however often it is sent. What `is_slow` is done only when its jobs are."""
        if request_id is None:
            return await self.call(act)
        receipt = receipt_for(actor.id, request_id)

        def act_unless_done() -> None:
            if receipt in self._receipts:
                return
            self._receipts.hold(receipt)
            if is_slow:
                # A photo that a crash catches half read must be read when it comes again.
                act()
                self._loop.work(lambda: receipt, self._receipts.write, reason_for)
            else:
                self._receipts.write(receipt)
                act()

        await self.call(act_unless_done)

    def end_streams(self) -> None:
        """Each page then connects again, and so must pass the gate again."""
        for listener in self._listeners:
            self._serving.call_soon_threadsafe(self._end, listener)

    def check_room_for(self, actor: Actor) -> None:
        """Raises Refusal for one guest too many."""
        is_a_new_guest = not actor.is_host and not self._streams_of(actor)
        if is_a_new_guest and self.phones >= limits.PHONES:
            raise Refusal("too-many-phones", most=limits.PHONES)

    def admit(self, actor: Actor) -> Listener:
        self.check_room_for(actor)
        # A phone that slept has left its old stream open.
        kept = _STREAMS_OF_A_PHONE - 1
        for old in self._streams_of(actor)[:-kept]:
            self._end(old)
        listener = Listener(actor)
        self._listeners = (*self._listeners, listener)
        self._loop.call(self._recount)
        return listener

    async def events(self, listener: Listener) -> AsyncIterator[str]:
        """Server-sent events. An empty one is a beat, by which the page knows that the line is alive."""
        news: list[Json] = [{"welcome": True}]
        while not listener.is_ended:
            yield "".join(f"data: {json.dumps(item)}\n\n" for item in news)
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.has_news.wait(), _BEAT_SECONDS)
            listener.has_news.clear()
            news = [listener.unsent_view or {}, *listener.unsent_deliveries]
            listener.unsent_view = None
            listener.unsent_deliveries = []

    def dismiss(self, listener: Listener) -> None:
        """Ends a stream. Its phone leaves the runtime unless it is back soon."""

        def leave_if_still_away() -> None:
            if not self._is_closed and not self._streams_of(listener.actor):
                self.runtime.leave(listener.actor)

        self._end(listener)
        if not self._is_closed:
            self._loop.call(self._recount)
            self._loop.call(partial(self._loop.later, _AWAY_SECONDS, leave_if_still_away))

    def _streams_of(self, actor: Actor) -> list[Listener]:
        return [listener for listener in self._listeners if listener.actor.id == actor.id]

    def _end(self, listener: Listener) -> None:
        self._listeners = tuple(other for other in self._listeners if other is not listener)
        listener.is_ended = True
        listener.has_news.set()

    def _recount(self) -> None:
        if not self._is_closed:
            self._counted()
            self._publish_soon()

    def _numbered(self, view: View) -> Json:
        return {"number": next(self._numbers), "view": view_to_json(view)}

    def _publish_soon(self) -> None:
        """Has the views published, but not at once: the change may be one of many."""
        if not self._is_publishing_due:
            self._is_publishing_due = True
            self._loop.later(0, self._publish)

    def _publish(self) -> None:
        if self._is_closed:
            return
        for listener in self._listeners:
            self.runtime.arrive(listener.actor)
        self._is_publishing_due = False
        # The newest stream of a phone comes first, and takes its deliveries.
        for listener in reversed(self._listeners):
            self._publish_to(listener)

    def _publish_to(self, listener: Listener) -> None:
        view = self.runtime.view(listener.actor)
        new_view = None if view == listener.view else self._numbered(view)
        deliveries = [_delivery_json(delivery) for delivery in self.runtime.deliveries(listener.actor)]
        listener.view = view
        if new_view or deliveries:
            self._serving.call_soon_threadsafe(_hand_over, listener, new_view, deliveries)


def _hand_over(listener: Listener, view: Json | None, deliveries: list[Json]) -> None:
    """Leaves news for a stream to send. It runs on the server's thread."""
    if view:
        listener.unsent_view = view
    listener.unsent_deliveries += deliveries
    listener.has_news.set()


def _delivery_json(delivery: Delivery) -> Json:
    values = {name: _json_value(value) for name, value in vars(delivery).items()}
    del values["to"]  # the actor's id is a secret, which only its cookie holds
    return {"delivery": {"type": type(delivery).__name__, **values}}


def _json_value(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value
