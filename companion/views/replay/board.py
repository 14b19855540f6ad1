"""A replay's step as a drawn table, and the whole round as a timeline."""

import math
from collections.abc import Iterator

from companion.game import Play, Tile
from companion.game.analysis.analysis import Remark
from companion.game.choices import Direction
from companion.game.rounds.retelling import HeldHand, Phase, ReplayStep
from companion.i18n import words
from companion.i18n.language import _
from companion.look import palettes
from companion.look.badges import colour_of
from companion.look.table.drawing import Laid, Sitter, drawn_table
from companion.look.table.scene import Scene
from companion.table.pictures import Tone
from companion.views.blocks import Mark, Timeline
from companion.views.parts import has_numerals
from companion.views.replay.shown import ShownReplay

REMARK_TONES = {Remark.MISTAKE: Tone.DOUBT, Remark.ONLY_WIN: Tone.GOOD, Remark.BAD_LUCK: Tone.PLAIN}
_LEAST_LEVEL = 0.25  # of a side that stands to win by a single point, so that it shows


def table_scene(shown: ShownReplay, nearest: int | None = None, has_players: bool = True) -> Scene:
    """`nearest` is the seat of whoever looks on, if they have one."""
    state, step = shown.state, shown.step
    return drawn_table(
        [_sitter(shown, seat) for seat in _clockwise(shown, nearest)] if has_players else [],
        Laid(state.table, step.laid),
        dict(_rings(shown)),
        has_numerals(state.rules),
        palettes.IMAGINED_FELT if shown.instead_of else palettes.FELT,
    )


def _clockwise(shown: ShownReplay, nearest: int | None) -> list[int]:
    order = shown.state.setup.order
    start = order.index(nearest) if nearest in order else 0
    first, *others = order[start:] + order[:start]
    return [first, *(others if shown.state.rules.direction == Direction.LEFT else reversed(others))]


def _sitter(shown: ShownReplay, seat: int) -> Sitter:
    step = shown.step
    hand = step.hands[seat]
    if step.phase is Phase.END:
        is_active = not shown.instead_of and seat in shown.played.outcome.winners
    elif step.phase is Phase.RULING:
        is_active = step.accused == seat
    else:
        is_active = step.move is not None and step.move.move.player == seat
    return Sitter(
        shown.state.setup.players[seat],
        seat,
        hand.tiles,
        hand.face_down,
        room_for=max(_size_of(each.hands[seat]) for each in shown.steps),
        note=_("no {numbers}").format(numbers=" ".join(map(str, hand.passed_on))) if hand.passed_on else "",
        is_active=is_active,
    )


def _size_of(hand: HeldHand) -> int:
    return len(hand.tiles) + hand.face_down


def _rings(shown: ShownReplay) -> Iterator[tuple[Tile, str]]:
    """Of two rings on one tile, the later is drawn."""
    step = shown.step
    yield from ((tile, palettes.SLATE) for hand in step.hands.values() for tile in hand.unsure)
    yield from ((tile, palettes.GREEN) for tile, _end in step.others)
    if step.phase is Phase.MOVE and step.move and isinstance(play := step.move.move, Play):
        yield play.tile, palettes.AMBER if play.player is None else colour_of(play.player)
    if step.phase is Phase.END and shown.turning and not shown.instead_of:
        yield shown.turning.valued.turn.played.tile, palettes.AMBER
    yield from ((tile, palettes.RED) for tile in step.proof)


def timeline(shown: ShownReplay) -> Timeline:
    setup = shown.state.setup
    sides = tuple((words.side_name(setup, seat), seat) for seat in setup.order[:2]) if shown.course else ()
    return Timeline(
        _("Move by move"),
        tap=(shown.stopped_at(0),),
        at=shown.at,
        last=shown.last,
        marks=tuple(marks(shown)),
        sides=sides,
        levels=tuple(_levels(shown)) if sides else (),
    )


def marks(shown: ShownReplay) -> Iterator[Mark]:
    for at, step in enumerate(shown.steps):
        judged = shown.judged_at(step)
        if step.faults or step.phase is Phase.RULING:
            yield Mark(at, Tone.FAULT)
        elif judged and (judged is shown.turning or judged.remark is Remark.MISTAKE):
            yield Mark(at, Tone.DOUBT)


def _levels(shown: ShownReplay) -> Iterator[float]:
    """For each step, how the first side stood: from -1, at the round's worst, to 1."""
    standings = [_standing(shown, step) for step in shown.steps]
    largest = max(1, *map(abs, standings))
    for standing in standings:
        height = _LEAST_LEVEL + (1 - _LEAST_LEVEL) * abs(standing) / largest
        yield math.copysign(height, standing) if standing else 0


def _standing(shown: ShownReplay, step: ReplayStep) -> int:
    """What the first side stood to gain after this step, with both sides perfect. 0 where that is not known."""
    valued = list(shown.analysis.valued.values()) if shown.analysis else []
    made = [each for each in valued if each.turn.step < step.made]
    if shown.instead_of and step.made > shown.instead_of.valued.turn.step:
        latest = shown.instead_of.valued
        value = latest.values[shown.instead_of.instead]
    elif made:
        latest = made[-1]
        value = latest.value
    elif valued and step.laid == len(valued[0].turn.laid):
        latest = valued[0]
        value = latest.values[latest.best]
    else:
        return 0
    setup = shown.state.setup
    return value if latest.turn.seat in setup.side(setup.order[0]) else -value
