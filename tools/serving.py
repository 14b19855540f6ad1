"""The real server on 127.0.0.1, and phones with no browser. The tests and the benchmark share them."""

import json
import queue
import secrets
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

import httpx

from companion.club.commands import AddPlace, ChooseGame, RemovePlace, StartPlanned
from companion.fronts.web.addresses import LOOPBACK
from companion.fronts.web.server import Server
from companion.fronts.web.standalone import standalone
from companion.runtime.threads import ThreadLoop
from companion.table.actors import Actor
from tools.backstage import Backstage, TableOverTime
from vision import Detector

T = TypeVar("T")
Json = dict[str, Any]
_PATIENCE = 60  # seconds
_WORDS = ("label", "title", "name", "text", "word", "sentence", "headline", "detail", "value")


class Serving:
    """As `domino serve`."""

    def __init__(self, folder: Path, detector: Detector | None = None) -> None:
        self._folder, self._detector, self._opened = folder, detector, ExitStack()
        self.server = self._opened.enter_context(standalone(folder, LOOPBACK, 0, detector))

    @property
    def club(self) -> Backstage:
        return Backstage(lambda: self.server.runtime)

    def call(self, action: Callable[[], T]) -> T:
        """On the runtime's thread."""
        loop = self.server.runtime.loop
        assert isinstance(loop, ThreadLoop)
        return loop.call(action).result(_PATIENCE)

    def start(self, game: str, players: Sequence[str]) -> TableOverTime:
        """As somebody with a phone of their own would."""
        starter = Actor(secrets.token_hex(16))

        def start() -> TableOverTime:
            emptied = (RemovePlace(0) for _place in self.club.state.member(starter.id).plan.players)
            self.server.runtime.tap(starter, (ChooseGame(game), *emptied, *map(AddPlace, players), StartPlanned()))
            self.server.runtime.leave(starter)
            return self.club.table(max(self.club.store.match_ids()))

        return self.call(start)

    def restart(self) -> None:
        """On the same port, with nothing kept but the data folder."""
        self.close()
        self.server = self._opened.enter_context(standalone(self._folder, LOOPBACK, self.server.port, self._detector))

    def close(self) -> None:
        self._opened.close()


class Phone:
    """What the page does, with no camera of its own."""

    def __init__(self, server: Server, language: str = "en", key: str | None = None) -> None:
        address, headers = f"http://{LOOPBACK}:{server.port}", {"accept-language": language}
        self.http = httpx.Client(base_url=address, headers=headers, timeout=_PATIENCE, trust_env=False, verify=False)
        self.deliveries: queue.Queue[Json] = queue.Queue()
        self.scan(key or server.keys.guests)

    def scan(self, key: str) -> None:
        self.http.get("/", params={"key": key}).raise_for_status()
        self.connect()

    def connect(self) -> None:
        self.view: Json = {}
        self._number, self._news = 0, threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()
        self.until(bool)

    def until(self, condition: Callable[[Json], object]) -> Json:
        with self._news:
            if not self._news.wait_for(lambda: condition(self.view), _PATIENCE):
                raise TimeoutError(self.view)
            return self.view

    def blocks(self, *kinds: str) -> list[Json]:
        """Those of the sheet come first."""
        parts = _parts([self.view["sheet"], self.view["notice"], self.view["screen"]])
        return [part for part in parts if part["type"] in kinds]

    def control(self, label: str) -> Json:
        controls = self.blocks("Button", "Item", "Score")
        for control in controls:
            if (control.get("label") or control.get("title") or control["name"]).startswith(label):
                return control
        raise LookupError(f"no “{label}” on {self.view['place']}: {self.text}")

    @property
    def text(self) -> str:
        shown = [self.view["sheet"], self.view["notice"], self.view["screen"]]
        return " | ".join(part[key] for part in _parts(shown) for key in _WORDS if part.get(key))

    def sees(self, text: str) -> None:
        self.until(lambda _view: text in self.text)

    def sit(self, name: str) -> "Phone":
        self.sees("Table 1")
        return self.tap("Table 1", name)

    def send(self, tap: object, entry: object = None, headers: dict[str, str] | None = None) -> httpx.Response:
        return self._post("/api/tap", json={"tap": tap, "entry": entry}, headers=headers)

    def tap(self, *labels: str) -> "Phone":
        for label in labels:
            self.send(self.control(label)["tap"]).raise_for_status()
        return self

    def enter(self, entry: object) -> None:
        """Into the keypad or the text entry of the sheet."""
        block = self.blocks("Keypad", "TextEntry")[0]
        self.send((block.get("button") or block["takers"][0])["tap"], entry).raise_for_status()

    def send_file(self, pick: Json | None, file: bytes, headers: dict[str, str] | None = None) -> httpx.Response:
        return self._post("/api/file", params={"pick": json.dumps(pick)}, content=file, headers=headers)

    def aim(self, label: str) -> Json:
        """Opens a camera's screen, and gives the pick for its photo."""
        return {"source": "gallery", "aim": self.tap(label).view["camera"]["aim"]}

    def shoot(self, label: str, picture: bytes) -> None:
        self.send_file(self.aim(label), picture).raise_for_status()

    def _post(self, route: str, **options: Any) -> httpx.Response:
        answer = self.http.post(route, **options)
        self._take(answer.json())
        return answer

    def _take(self, news: Json) -> None:
        with self._news:
            if news.get("number", 0) > self._number:
                self._number, self.view = news["number"], news["view"]
                self._news.notify_all()
        if "delivery" in news:
            self.deliveries.put(news["delivery"])

    def _listen(self) -> None:
        with suppress(httpx.TransportError), self.http.stream("GET", "/api/events") as response:
            for line in filter(None, response.iter_lines()):
                self._take(json.loads(line.removeprefix("data: ")))


def _parts(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _parts(part)
