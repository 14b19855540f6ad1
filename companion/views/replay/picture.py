"""A replay as one picture to share: the final table, the turning move and the score."""

from dataclasses import dataclass

from companion.i18n import results, say, words
from companion.i18n.language import _
from companion.i18n.sheet import number
from companion.look.poster import PosterRow
from companion.look.table.scene import Scene
from companion.views.replay import board, sentences
from companion.views.replay.shown import ShownReplay


@dataclass(frozen=True)
class ReplayPicture:
    name: str
    title: str
    subtitle: str
    table: Scene
    story: tuple[str, ...]  # its paragraphs
    rows: tuple[PosterRow, ...]


def picture_of(shown: ShownReplay) -> ReplayPicture:
    """`shown` stands at the round's end."""
    played, started = shown.played, shown.table.started
    setup, outcome = played.state.setup, played.outcome
    headline = sentences.headline(shown)
    if turning := shown.turning:
        headline = f"{setup.players[turning.valued.turn.seat]} · {headline}"
    first_foul = (say(fault.reason) for fault in outcome.faults[:1])
    rulings = (sentences.ruling(played, seat) for seat in outcome.rulings if not outcome.is_decided_by_a_ruling)
    story = (say(outcome.reason), *first_foul, *rulings, headline)
    rows = (
        PosterRow(
            words.side_name(setup, seat),
            number(played.totals[seat]),
            note=_("{points} in this round").format(points=number(outcome.points[seat])),
            is_first=seat in outcome.winners,
        )
        for seat, *_partner in setup.sides
    )
    return ReplayPicture(
        name=f"domino-{started:%Y-%m-%d-%H%M}-{played.state.number}.png",
        title=_("Round {number}").format(number=played.state.number),
        subtitle=f"{words.game_name(setup.rules)} · {results.day(started)}",
        table=board.table_scene(shown),
        story=tuple(filter(None, story)),
        rows=tuple(rows),
    )
