"""The sheet on which a player, accused of a false pass or draw, says how the line lay and then scans their hand.

What has been chosen so far is kept in the sheet's marks: one for each end, and one for the number of tiles drawn.
"""

from collections.abc import Collection
from dataclasses import replace

from companion.i18n.language import _
from companion.table.aims import Aim, Subject
from companion.table.dispute.dispute import Dispute
from companion.table.pictures import Tone
from companion.views.blocks import Button, Item, Look, Sheet, Tap, Text, TileFace
from companion.views.parts import face, flow, present
from companion.views.ui import Ui

_DRAWN = "drawn "  # begins the mark that counts the tiles drawn


def accusation(ui: Ui, dispute: Dispute, line_aim: Aim) -> Sheet:
    ends = _chosen_ends(dispute, ui.opened.marks)
    drawn = _chosen_draws(dispute, ui.opened.marks)

    def choosing(ends: set[int], drawn: int) -> Tap:
        return ui.marked((*map(str, ends), f"{_DRAWN}{max(0, drawn)}"))

    def end_switch(half: int) -> TileFace:
        tone = Tone.DOUBT if half in ends else Tone.PLAIN
        return face((half,), dispute.rules, choosing(ends ^ {half}, drawn), tone=tone)

    fewer = Button(_("Fewer"), choosing(ends, drawn - 1), "minus")
    more = Button(_("More"), choosing(ends, drawn + 1), "plus")
    draws = Item(_("Tiles drawn since, that draw included: {count}").format(count=drawn), buttons=(fewer, more))
    aim = replace(line_aim, subject=Subject.ACCUSED, ends=tuple(sorted(ends)), drawn=drawn)
    scan = ui.shoot(_("Scan your own hand"), aim, look=Look.MAIN)
    if not ends:
        scan = replace(scan, tap=(), pick=None)
    chosen = _("The ends when they passed or drew: {ends}").format(ends=", ".join(map(str, aim.ends)))
    return Sheet(
        _("You could have played!"),
        present(Text(chosen), flow(*map(end_switch, _halves(dispute)))),
        controls=present(draws if dispute.has_draws else None, scan),
    )


def _halves(dispute: Dispute) -> range:
    return range(dispute.rules.highest + 1)


def _chosen_ends(dispute: Dispute, marks: Collection[str]) -> set[int]:
    """The ends that are marked; until anything is, those of the line as it lies."""
    if not marks:
        return set(dispute.verdict.open_ends)
    return {half for half in _halves(dispute) if str(half) in marks}


def _chosen_draws(dispute: Dispute, marks: Collection[str]) -> int:
    """The number of tiles drawn that is marked; until one is, a single tile where the game has draws."""
    for drawn in range(len(dispute.rules.tiles)):
        if f"{_DRAWN}{drawn}" in marks:
            return drawn
    return 1 if dispute.has_draws else 0
