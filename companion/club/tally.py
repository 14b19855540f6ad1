"""The total of one photo, with no match."""

from dataclasses import replace

from companion.club.members import Member
from companion.game.reasons import Refusal
from companion.storage.formats.codec import converter
from companion.table.actors import EVERYONE
from companion.table.aims import Shot
from companion.table.count.commands import TileEdit
from companion.table.count.count import PILE, Count
from companion.table.count.drafts import count_from_json
from companion.table.count.edits import with_tile_edit


class Tally:
    def __init__(self, member: Member) -> None:
        self._member = member

    @property
    def count(self) -> Count:
        if "draft" not in (stored := self._member.count):
            raise Refusal("changed-meanwhile")
        return count_from_json(stored["draft"])

    def on_shot(self, shot: Shot) -> None:
        from companion.table.count.photos import Origin, with_hand  # it needs numpy

        store, last = self._member.store, self._member.count
        store.delete_photo(last.get("photo", ""))
        photo, serial = store.add_photo(None, shot.jpeg), self.count.serial if last else 0
        self._keep(photo, with_hand(Count(serial), shot.reading, Origin(photo, EVERYONE), PILE))

    def handle(self, edit: TileEdit) -> None:
        count = with_tile_edit(self.count, edit, EVERYONE, lambda _item: True)
        self._keep(
            self._member.count["photo"], replace(count, tiles=tuple(replace(t, owner=PILE) for t in count.tiles))
        )

    def _keep(self, photo: str, count: Count) -> None:
        self._member.count = {"photo": photo, "draft": converter.unstructure(count)}
