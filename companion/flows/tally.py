"""The total of one shot, with no match."""

from companion.flows.draft import Draft
from companion.flows.editing import Editing
from companion.flows.services import Services
from companion.game.rules import ANY_SET, Rules
from vision.reading import Reading


def keep_tally(services: Services, reading: Reading, jpeg: bytes) -> None:
    with services.store.together():
        draft, photo = Draft(), services.replace_photo(services.settings.count, jpeg)
        draft.add_shot(reading, photo, 0)
        services.settings.count = {"photo": photo, "draft": draft.to_json()}


class Tally(Editing):
    def __init__(self, services: Services) -> None:
        self._settings = services.settings
        self.draft = Draft.from_json(self._settings.count["draft"])

    @property
    def rules(self) -> Rules:
        return ANY_SET

    @property
    def is_sure(self) -> bool:
        return not self.doubts() and not self.draft.spots

    def save(self) -> None:
        self._settings.count = self._settings.count | {"draft": self.draft.to_json()}
