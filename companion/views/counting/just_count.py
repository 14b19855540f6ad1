"""The total of one photo, with no match."""

from companion.game.reasons import Refusal
from companion.game.rules import ANY_SET, Rules
from companion.i18n.language import _, ngettext
from companion.table.aims import Aim, Subject
from companion.table.count.count import PILE
from companion.views import places
from companion.views.blocks import Ink, Look, Screen, Size, Text
from companion.views.counting.tiles import CountedTiles
from companion.views.parts import card, present
from companion.views.ui import Ui


def screen(ui: Ui, _place: places.JustCount) -> Screen:
    if ui.member.tally is None:
        raise Refusal("changed-meanwhile")
    count = ui.member.tally.count
    questions = count.questions(ANY_SET)
    is_double_six = all(tile.tile.high <= Rules().highest for tile in count.tiles)
    tiles = CountedTiles(
        ui, about=(None, 0), count=count, rules=ANY_SET, questions=questions, names={}, has_numerals=not is_double_six
    )
    total = str(count.total(PILE, ANY_SET))
    how_many = ngettext("{count} tile", "{count} tiles", len(count.tiles)).format(count=len(count.tiles))
    if questions:
        total += "?"
        how_many += f" · {_('Not sure')}"
    return Screen(
        _("Just count"),
        hero=present(tiles.photo()),
        hero_share=0.4,
        body=present(
            Text(total, Size.HUGE, Ink.DOUBT if questions else Ink.TEXT, is_bold=True, is_centred=True, lines=1),
            Text(how_many, Size.TITLE, Ink.MUTED, is_centred=True),
            card(tiles.hand(PILE)),
        ),
        foot=present(tiles.question()),
        main=ui.shoot(_("Count another"), Aim(Subject.TILES), look=Look.MAIN, first=ui.back),
    )
