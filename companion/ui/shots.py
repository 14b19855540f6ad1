"""The reasons for taking a shot. Each says what the preview shows, and what becomes of the result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.game import Rules, Tile
from companion.game.audit import could_have_played
from companion.i18n import say
from companion.i18n.language import _, ngettext
from companion.referee.grouping import group_table
from companion.referee.verdict import check, doubt_reason
from companion.scorekeeper import Scorekeeper
from companion.scorekeeper.counting import Counting
from companion.scorekeeper.dispute import Dispute, line_only, reading_to_json
from companion.scorekeeper.draft import Draft
from companion.ui import theme
from companion.ui.widgets import sheets
from companion.ui.widgets.photo import Mark
from vision.arrays import Image
from vision.capture.sources import Source
from vision.reading import Reading
from vision.table.masking import masked, small_jpeg

if TYPE_CHECKING:
    from companion.ui.app import DominoApp

ANY_SET = Rules(highest=12)
Finish = Callable[[], object]


@dataclass(frozen=True)
class Preview:
    image: Image
    marks: list[Mark]
    status: str
    subject: Reading  # the part that must hold still
    is_complete: bool = True

    @property
    def advice(self) -> str:
        return say(doubt_reason(self.subject.doubts[0])) if self.subject.tiles and self.subject.doubts else ""


def tally(tiles: int, total: int) -> str:
    return ngettext("{count} tile, {total} pips", "{count} tiles, {total} pips", tiles).format(count=tiles, total=total)


def keep_alone(app: "DominoApp", name: str, jpeg: bytes, state: Callable[[str], dict[str, Any]]) -> None:
    """Stores a shot that belongs to no round, in place of the last one of its kind."""
    with app.store.together():
        app.store.delete_photo(app.store.preference(name, {}).get("photo", ""))
        photo = app.store.add_photo(None, jpeg)
        app.store.set_preference(name, {"photo": photo} | state(photo))


class Purpose:
    """`preview` and `develop` run on the worker's thread; what `develop` returns runs on Kivy's."""

    scene = "hand"

    def __init__(self, app: "DominoApp", keeper: Scorekeeper | None) -> None:
        self.app, self.keeper = app, keeper
        self.rules = keeper.setup.rules if keeper else ANY_SET
        self.highest = self.rules.highest if keeper else None
        self.title, self.hint = _("Just count"), _("Lay the tiles face up and hold still.")
        self._seed = keeper.round.number if keeper else 1

    def demo(self) -> Source:
        from vision.synthetic.demo import DemoPicture

        players = len(self.keeper.setup.players) if self.keeper else 4
        return DemoPicture(self.scene, self._seed, players, self.rules.direction == "left")

    def alternatives(self) -> Sequence[sheets.Option]:
        return ()

    def preview(self, image: Image, reading: Reading) -> Preview:
        marks = [
            Mark(tile.corners, theme.GOOD if tile.sure else theme.GOLD, f"{sum(tile.pips)}{'' if tile.sure else '?'}")
            for tile in reading.tiles
        ]
        return Preview(image, marks, tally(len(reading.tiles), reading.total), reading)

    def develop(self, image: Image, reading: Reading) -> Finish:
        jpeg = small_jpeg(image)

        def state(photo: str) -> dict[str, Any]:
            draft = Draft()
            draft.add_shot(reading, photo, 0)
            return {"draft": draft.to_json()}

        def finish() -> None:
            keep_alone(self.app, "count", jpeg, state)
            self.app.replace("count")

        return finish


class OneHand(Purpose):
    def __init__(self, app: "DominoApp", keeper: Scorekeeper, seat: int | None) -> None:
        super().__init__(app, keeper)
        self._counting, self._seat = Counting(keeper), seat
        if seat is not None:
            self.title, self._seed = keeper.setup.players[seat], self._seed * 10 + seat
        self._counted = {tile.tile for tile in self._counting.draft.tiles if tile.owner != seat}

    def alternatives(self) -> Sequence[sheets.Option]:
        return [(_("Keypad"), partial(self.app.replace, "review", typing=True, seat=self._seat))]

    def preview(self, image: Image, reading: Reading) -> Preview:
        shown = super().preview(image, reading)
        # The camera is often still on the hand before.
        is_new = not {Tile(*tile.pips) for tile in reading.tiles} <= self._counted
        return Preview(image, shown.marks, shown.status, reading, is_new)

    def develop(self, image: Image, reading: Reading) -> Finish:
        jpeg = small_jpeg(image)

        def finish() -> None:
            self._counting.add_shot(reading, jpeg, self._seat)
            self.app.replace("review")

        return finish


class AllHands(OneHand):
    scene = "ending"

    def __init__(self, app: "DominoApp", keeper: Scorekeeper) -> None:
        super().__init__(app, keeper, None)
        self.title, self.hint = _("End round"), _("Show the whole table, with each hand face up before its player.")
        self._group = partial(
            group_table, setup=keeper.setup, nearest=self._counting.nearest, played=keeper.round.table.tiles
        )
        self._names = keeper.setup.players

    def alternatives(self) -> Sequence[sheets.Option]:
        return [*super().alternatives(), (_("Hand by hand"), partial(self.app.replace, "review"))]

    def preview(self, image: Image, reading: Reading) -> Preview:
        grouping = self._group(reading.tiles)
        marks = [Mark(reading.tiles[index].corners, theme.MUTED) for index in grouping.line]
        seats = sorted(set(grouping.owners.values()))
        for seat in seats:
            hand = [reading.tiles[index] for index, owner in grouping.owners.items() if owner == seat]
            marks += [Mark(tile.corners, theme.PLAYERS[seat], "" if tile.sure else "?") for tile in hand]
            label = f"{self._names[seat][:12]} {sum(sum(tile.pips) for tile in hand)}"
            marks.append(
                Mark([point for tile in hand for point in tile.corners], theme.PLAYERS[seat], label, is_caption=True)
            )
        hands = reading.only(grouping.owners)
        is_complete = len(seats) >= len(self._names) - 1 and (bool(grouping.line) or len(seats) > 1)
        return Preview(image, marks, tally(len(hands.tiles), hands.total), hands, is_complete)


class TableCheck(Purpose):
    scene = "dispute"

    def __init__(self, app: "DominoApp", keeper: Scorekeeper | None) -> None:
        super().__init__(app, keeper)
        self.title, self.hint = _("Check the table"), _("Show the whole line. Everything else stays hidden.")

    def preview(self, image: Image, reading: Reading) -> Preview:
        chain = check(reading, self.rules).chain
        marks = [Mark(reading.tiles[index].corners, theme.GOOD) for index in chain]
        status = ngettext("{count} tile in the line", "{count} tiles in the line", len(chain)).format(count=len(chain))
        return Preview(line_only(image, reading, chain, for_aiming=True), marks, status, reading.only(chain))

    def develop(self, image: Image, reading: Reading) -> Finish:
        dispute = Dispute(reading, self.rules)
        jpeg = small_jpeg(line_only(image, reading, dispute.verdict.chain))
        kept = reading_to_json(dispute.without_hands().reading)

        def finish() -> None:
            keep_alone(self.app, "dispute", jpeg, lambda _photo: {"reading": kept})
            self.app.replace("dispute", in_match=self.keeper is not None)

        return finish


class Accused(Purpose):
    """Nothing of the hand is shown or stored: only yes or no."""

    def __init__(self, app: "DominoApp", keeper: Scorekeeper | None, ends: list[int], drawn: int) -> None:
        super().__init__(app, keeper)
        self._ends, self._drawn = ends, drawn
        self.title, self.hint = (
            _("Scan your own hand"),
            _("Show all your tiles to the camera only. None is shown or kept."),
        )

    def preview(self, image: Image, reading: Reading) -> Preview:
        status = ngettext("{count} tile", "{count} tiles", len(reading.tiles)).format(count=len(reading.tiles))
        marks = [Mark(tile.corners, theme.GOOD if tile.sure else theme.GOLD) for tile in reading.tiles]
        return Preview(masked(image, ()), marks, status, reading, reading.sure)

    def develop(self, image: Image, reading: Reading) -> Finish:
        if reading.sure:
            answer = could_have_played((Tile(*tile.pips) for tile in reading.tiles), self._ends, self._drawn)
            count = len(reading.tiles)
            checked = ngettext("{count} tile was checked.", "{count} tiles were checked.", count).format(count=count)
            message = (say(answer.reason), checked)
        else:
            message = (_("Not sure"), say(doubt_reason(reading.doubts[0])))

        def finish() -> None:
            self.app.back()
            sheets.tell(*message)

        return finish


def purpose_of(app: "DominoApp", mode: str, keeper: Scorekeeper | None, **details: Any) -> Purpose:
    kinds: dict[str, Callable[..., Purpose]] = {
        "count": Purpose, "hand": OneHand, "all": AllHands, "check": TableCheck, "accused": Accused,
    }  # fmt: skip
    return kinds[mode](app, keeper, **details)
