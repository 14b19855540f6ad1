"""Stands where the runtime does, behind the real server: it shows the views that a test makes, and notes what comes."""

from collections import defaultdict
from queue import SimpleQueue

from companion.fronts.web.addresses import LOOPBACK
from companion.fronts.web.server import Server
from companion.runtime.threads import ThreadLoop
from companion.views.blocks import Screen, View


def view_of(title="Title", place="Place", depth=0, back=(), sheet=None, camera=None, keeps_awake=False, **screen):
    return View(place, depth, Screen(title, **screen), sheet, None, back, "en", "dark", "normal", keeps_awake, camera)


class Puppet:
    def __init__(self, folder, open_handset):
        self.folder, self.loop, self.listeners = folder, ThreadLoop(), []
        self.follows, self.picture = {}, None  # the view that each tap brings; and the JPEG of any picture
        self._view, self._deliveries, self._calls = view_of(), [], defaultdict(SimpleQueue)
        self._open_handset = open_handset
        self.club = None
        self.server = Server(self, LOOPBACK, 0)

    def close(self):
        self.loop.call(self.server.end).result()
        self.loop.close()

    def open(self, view, url=None, **options):
        self.show(view)
        return self._open_handset(url or self.server.url(), **options)

    def show(self, view):
        self._view = view
        self.loop.call(lambda: [listener() for listener in self.listeners])

    def deliver(self, *deliveries):
        self.loop.call(lambda: self._deliveries.extend(deliveries))
        self.show(self._view)

    def next(self, method):
        """The arguments of its next call, after the actor."""
        return self._calls[method].get(timeout=30)

    def has_more(self, method):
        return not self._calls[method].empty()

    def view(self, _actor):
        return self._view

    def tap(self, _actor, tap, entry):
        self._calls["tap"].put((tap, entry))
        self.show(self.follows.get(tap, self._view))

    def deliveries(self, _actor):
        taken, self._deliveries = self._deliveries, []
        return taken

    def jpeg(self, _actor, _key):
        return self.picture

    def __getattr__(self, method):
        return lambda _actor, *given: self._calls[method].put(given)
