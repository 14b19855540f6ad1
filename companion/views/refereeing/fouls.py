"""What a dispute and the live referee share: the four things to do about a foul, and the open ends."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.game import Rules, Setup
from companion.i18n import words
from companion.i18n.language import _
from companion.views.blocks import Arrangement, Button, Group, Ink, Look, Sheet, Size, Tap, Text
from companion.views.parts import ask_penalty, choose, face, flow, group, option, penalty_label
from companion.views.ui import Ui


def foul_choices(
    ui: Ui,
    suspects: Sequence[tuple[str, int]],
    take_back: Callable[[int], Tap],
    misread: Callable[[int], Tap],
    setup: Setup | None,
    let_stand: Callable[[int | None], Tap],
) -> Group | None:
    """The buttons for a foul. `suspects` are tiles with their keys. Outside a match nothing can be let stand."""

    def about_a_suspect(label: str, tap: Callable[[int], Tap], icon: str, look: Look = Look.PLAIN) -> Button | None:
        def ask_which() -> Sheet:
            return choose(label, [option(tile, tap(key), "tile") for tile, key in suspects])

        if not suspects:
            return None
        if len(suspects) == 1:
            _tile, key = suspects[0]
            return Button(label, tap(key), icon, look)
        return Button(label, ui.sheet(f"{icon}/{suspects}", ask_which), icon, look)

    buttons = [about_a_suspect(_("Take it back"), take_back, "undo", Look.MAIN)]
    if setup:
        penalty = ui.sheet(f"penalty/{suspects}", partial(ask_penalty, setup, let_stand))
        buttons.append(Button(_("Let it stand"), let_stand(None), "check"))
        buttons.append(Button(penalty_label(setup), penalty, "warning"))
    buttons.append(about_a_suspect(_("You misread it"), misread, "pencil"))
    return group(Arrangement.GRID, *buttons)


def open_ends(ends: Sequence[int], end_sum: int, rules: Rules) -> Group | None:
    summed = Text(_("Sum: {total}").format(total=end_sum), Size.TITLE, is_bold=True) if rules.fives else None
    return flow(Text(_("Open ends"), ink=Ink.MUTED), *(face((end,), rules) for end in words.ends_shown(ends)), summed)
