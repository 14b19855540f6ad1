"""The reasons for taking a shot. Each says what the preview shows, and what becomes of the result."""

from dataclasses import dataclass, replace
from functools import partial

from companion.flows.camera import demo_game
from companion.flows.coach import coaching
from companion.flows.counting import Counting
from companion.flows.dispute import keep_dispute, line_of
from companion.flows.pictures import Outline, Picture, Tone, line_only
from companion.flows.services import Services
from companion.flows.tally import keep_tally
from companion.flows.worker import Action
from companion.game import Reason, Rules, Tile
from companion.game.audit import could_have_played
from companion.game.choices import Scoring
from companion.game.reasons import because
from companion.game.rules import ANY_SET
from companion.referee.grouping import group_table
from companion.referee.verdict import check, doubt_reason
from companion.scorekeeper import Scorekeeper
from vision.arrays import Image
from vision.capture.sources import Source
from vision.reading import Reading, SeenTile
from vision.table.masking import masked, small_jpeg


@dataclass(frozen=True)
class Preview:
    picture: Picture
    status: Reason
    subject: Reading  # the part that must hold still
    is_complete: bool = True
    hold_up: Reason | None = None  # why it is not complete, where the screen's hint does not say

    @property
    def advice(self) -> Reason | None:
        subject = self.subject
        doubt = doubt_reason(subject.doubts[0]) if subject.tiles and subject.doubts else None
        return self.hold_up or coaching(subject) or doubt


def _tone(tile: SeenTile) -> Tone:
    return Tone.GOOD if tile.sure else Tone.DOUBT


def _tally(reading: Reading) -> Reason:
    return because("tiles-and-pips", count=len(reading.tiles), total=reading.total)


class Shot:
    """Just a total. `preview` and `develop` run on the worker's thread; what `develop` returns, on the front's."""

    scene = "hand"
    hint = because("aim-at-tiles")

    def __init__(self, services: Services, keeper: Scorekeeper | None = None) -> None:
        self._services = services
        self.rules: Rules = keeper.round.rules if keeper else ANY_SET
        self.highest = self.rules.highest if keeper else None
        self._seed = keeper.round.number if keeper else 1
        self._game = demo_game(keeper.round if keeper else None)

    def demo(self) -> Source:
        from vision.synthetic.demo import DemoPicture

        return DemoPicture(self.scene, self._seed, *self._game)

    def preview(self, image: Image, reading: Reading) -> Preview:
        outlines = [Outline(t.corners, _tone(t), f"{sum(t.pips)}{'' if t.sure else '?'}") for t in reading.tiles]
        return Preview(Picture(image, reading.size, outlines), _tally(reading), reading)

    def develop(self, image: Image, reading: Reading) -> Action:
        return partial(keep_tally, self._services, reading, small_jpeg(image))


class OneHand(Shot):
    def __init__(self, services: Services, counting: Counting, seat: int | None) -> None:
        super().__init__(services, counting.keeper)
        self._counting, self.seat = counting, seat
        self._seed = self._seed if seat is None else self._seed * 10 + seat
        self._counted = {tile.tile for tile in counting.draft.tiles if tile.owner != seat}

    def preview(self, image: Image, reading: Reading) -> Preview:
        # The camera is often still on the hand before.
        is_new = not {Tile(*tile.pips) for tile in reading.tiles} <= self._counted
        hold_up = because("aim-at-next-hand") if reading.tiles and not is_new else None
        return replace(super().preview(image, reading), is_complete=is_new, hold_up=hold_up)

    def develop(self, image: Image, reading: Reading) -> Action:
        return partial(self._counting.add_shot, reading, small_jpeg(image), self.seat)


class Pile(OneHand):
    """The tiles that make one number for a side."""

    def __init__(self, services: Services, counting: Counting) -> None:
        super().__init__(services, counting, None)
        self._counted = set()
        self.hint = because("aim-at-all-left" if self.rules.scoring == Scoring.ALL else "aim-at-losers")

    def develop(self, image: Image, reading: Reading) -> Action:
        return partial(self._counting.add_pile, reading, small_jpeg(image))


class AllHands(OneHand):
    scene = "ending"
    hint = because("aim-at-hands")

    def __init__(self, services: Services, counting: Counting) -> None:
        super().__init__(services, counting, None)
        keeper = counting.keeper
        self._setup, self._nearest, self._played = keeper.setup, counting.nearest, set(keeper.round.table.tiles)

    def preview(self, image: Image, reading: Reading) -> Preview:
        grouping = group_table(reading.tiles, self._setup, self._nearest, self._played)
        outlines = [Outline(reading.tiles[index].corners, Tone.PLAIN) for index in grouping.line]
        seats = sorted(set(grouping.owners.values()))
        for seat in seats:
            hand = [reading.tiles[index] for index, owner in grouping.owners.items() if owner == seat]
            outlines += [Outline(tile.corners, seat, "" if tile.sure else "?") for tile in hand]
            label = f"{self._setup.players[seat][:12]} {sum(sum(tile.pips) for tile in hand)}"
            outlines.append(Outline([point for tile in hand for point in tile.corners], seat, label, is_caption=True))
        hands = reading.only(grouping.owners)
        is_complete = len(seats) >= len(self._setup.order) - 1 and (bool(grouping.line) or len(seats) > 1)
        return Preview(Picture(image, reading.size, outlines), _tally(hands), hands, is_complete)


class TableCheck(Shot):
    scene = "dispute"
    hint = because("aim-at-line")

    def preview(self, image: Image, reading: Reading) -> Preview:
        chain = check(reading, self.rules).chain
        outlines = [Outline(reading.tiles[index].corners, Tone.GOOD) for index in chain]
        picture = Picture(line_only(image, reading, chain, for_aiming=True), reading.size, outlines)
        return Preview(picture, because("tiles-in-line", count=len(chain)), reading.only(chain))

    def develop(self, image: Image, reading: Reading) -> Action:
        return partial(keep_dispute, self._services, *self.line_in(image, reading))

    def line_in(self, image: Image, reading: Reading) -> tuple[Reading, bytes]:
        verdict = check(reading, self.rules)
        return line_of(reading, verdict), small_jpeg(line_only(image, reading, verdict.chain))


class Accused(Shot):
    """Nothing of the hand is shown or stored: only yes or no."""

    hint = because("aim-in-secret")

    def __init__(self, services: Services, keeper: Scorekeeper | None, ends: list[int], drawn: int) -> None:
        super().__init__(services, keeper)
        self._ends, self._drawn = ends, drawn
        self.answer: tuple[Reason, Reason] | None = None  # and what it rests on

    def preview(self, image: Image, reading: Reading) -> Preview:
        picture = Picture(masked(image, ()), reading.size, [Outline(t.corners, _tone(t)) for t in reading.tiles])
        return Preview(picture, because("tiles", count=len(reading.tiles)), reading, reading.sure)

    def develop(self, image: Image, reading: Reading) -> Action:
        if reading.sure:
            could = could_have_played((Tile(*tile.pips) for tile in reading.tiles), self._ends, self._drawn)
            answer = (could.reason, because("tiles-checked", count=len(reading.tiles)))
        else:
            answer = (because("not-sure"), doubt_reason(reading.doubts[0]))
        return partial(setattr, self, "answer", answer)
