"""The way to the demo table, and what it tells a newcomer on each screen."""

from companion.club.commands import StartDemo
from companion.game import PRESETS
from companion.i18n import words
from companion.i18n.language import N_, _
from companion.table.notes import Lesson
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Banner, Sheet
from companion.views.parts import choose, game_card

_GAMES = ("color-dot", "mexican-train")
_LAST = N_("That is all there is to it. Go back, and start a match with your own tiles.")
_HINTS: dict[tuple[type[places.Place], Lesson | None], str] = {
    (places.Scoreboard, Lesson.ROUND): N_(
        "1 of 3. A round has just ended. Tap who went out, and the camera counts the hands."
    ),
    (places.Review, Lesson.ROUND): N_("This is what it read. Tap a hand to correct it, or tap “Accept”."),
    (places.Scoreboard, Lesson.DISPUTE): N_("2 of 3. Someone doubts the line. Tap “Check the table”."),
    (places.LineCheck, Lesson.FOUL): N_("It has found the fault. Choose what the table does about it."),
    (places.Scoreboard, Lesson.FOUL): N_("3 of 3. Tap “Referee”, and it watches every move."),
    (places.Referee, Lesson.FOUL): N_("Watch: one of the next tiles will not fit."),
    (places.Scoreboard, None): _LAST,
}


def lesson(table: TableState, place: places.Place) -> Banner | None:
    hint = _HINTS.get((type(place), table.lesson)) if table.is_demo else None
    return Banner("", (_(hint),), "question") if hint else None


def last_lesson() -> Banner:
    return Banner("", (_(_LAST),), "check")


def demos() -> Sheet:
    options = (game_card(words.preset_name(game), PRESETS[game], (StartDemo(game),)) for game in _GAMES)
    return choose(_("Try the demo table"), options, _("A pretend table, read by the real detector. Nothing is kept."))
