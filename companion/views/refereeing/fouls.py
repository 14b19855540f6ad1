"""What a dispute and the live referee share: the four things to do about a foul, and the open ends."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.game import Rules, Setup
from companion.i18n import words
from companion.i18n.language import _
from companion.table.pictures import Picture
from companion.views.blocks import Arrangement, Button, Group, Ink, Look, Photo, Sheet, Size, Tap, Text
from companion.views.parts import ask_penalty, choose, face, flow, group, note, option, penalty_label
from companion.views.ui import Ui

Suspects = Sequence[tuple[str, int]]  # tiles, each with its key


def foul_choices(
    ui: Ui,
    suspects: Suspects,
    take_back: Callable[[int], Tap],
    misread: Tap,
    setup: Setup | None,
    let_stand: Callable[[int | None], Tap],
) -> Group | None:
    """The buttons for a foul. Outside a match nothing can be let stand."""
    label = _("Take it back")
    taking_back = about_a_suspect(ui, label, suspects, take_back, key="undo")
    buttons = [Button(label, taking_back, "undo", Look.MAIN) if taking_back else None]
    if setup:
        penalty = ui.sheet(f"penalty/{suspects}", partial(ask_penalty, setup, let_stand))
        buttons.append(Button(_("Let it stand"), let_stand(None), "check"))
        buttons.append(Button(penalty_label(setup), penalty, "warning"))
    buttons.append(misread_button(misread) if misread else None)
    return group(Arrangement.GRID, *buttons)


def misread_button(tap: Tap) -> Button:
    return Button(_("You misread it"), tap, "pencil")


def about_a_suspect(ui: Ui, title: str, suspects: Suspects, tap: Callable[[int], Tap], key: str) -> Tap:
    """The tap for the one suspect; with several, it asks which."""

    def ask_which() -> Sheet:
        return choose(title, [option(tile, tap(suspect), "tile") for tile, suspect in suspects])

    if len(suspects) > 1:
        return ui.sheet(f"{key}/{suspects}", ask_which)
    return next((tap(suspect) for _tile, suspect in suspects), ())


def close_up_of_a_foul(picture: Picture | None) -> Photo | None:
    """A picture of the line, zoomed in on the rings that mark the foul."""
    rings = tuple(outline for outline in picture.outlines if outline.is_ring) if picture else ()
    return Photo(replace(picture, outlines=rings), zooms=True) if picture and rings else None


def rule_note(fault: str) -> Text | None:
    """The rule that such a fault breaks, for whoever disputes it."""
    return note(_(words.FAULT_RULES[fault])) if fault in words.FAULT_RULES else None


def open_ends(ends: Sequence[int], end_sum: int, rules: Rules) -> Group | None:
    summed = Text(_("Sum: {total}").format(total=end_sum), Size.TITLE, is_bold=True) if rules.fives else None
    return flow(Text(_("Open ends"), ink=Ink.MUTED), *(face((end,), rules) for end in words.ends_shown(ends)), summed)
