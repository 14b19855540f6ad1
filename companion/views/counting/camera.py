"""The camera while a photo is aimed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.club.commands import SetSwitch, Switch
from companion.game.choices import Scoring
from companion.game.reasons import Reason, Refusal, because
from companion.i18n import say
from companion.i18n.language import N_, _
from companion.table.aims import Aim, Subject
from companion.table.count.commands import ChooseWay, MarkOut
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import Button, Illustration, Ink, Item, Look, Photo, Pick, Screen, Sheet, Size, Source, Text
from companion.views.counting.ending import hand_by_hand, whole_table
from companion.views.counting.review import ask_hand
from companion.views.counting.viewfinder import aim_icon, camera_tools, from_a_file, trouble_card
from companion.views.device import TakePhoto
from companion.views.parts import main, option, present
from companion.views.ui import Ui

_TITLES = {
    Subject.TILES: N_("Just count"),
    Subject.HANDS: N_("End round"),
    Subject.PILE: N_("One pile"),
    Subject.LINE: N_("Check the table"),
    Subject.ACCUSED: N_("Scan your own hand"),
}
_HINTS = {Subject.HANDS: "aim-at-hands", Subject.LINE: "aim-at-line", Subject.ACCUSED: "aim-in-secret"}
_TIPS = (
    N_("Lay each hand face up, in front of its player."),
    N_("Show the whole table, or move the phone slowly over it."),
    N_("Tilt the phone away from any glare."),
)
_SECRET = (Subject.LINE, Subject.ACCUSED)


def screen(ui: Ui, place: places.Camera) -> Screen:
    aim, camera = place.aim, ui.camera
    table = None if aim.match is None else ui.table(aim.match)
    _require_current(aim, table)
    name = table.setup.players[aim.seat] if table and aim.seat is not None else ""
    title = name or _(_TITLES[aim.subject])
    hint = _hint(aim, table)
    advice = camera.advice or hint
    has_picture = (camera.is_running or camera.is_reading) and not camera.trouble
    status = say(camera.status) if has_picture else ""
    caption = (
        Text(f"{name}: {status}" if aim.goes_on and status else status or title, Size.TITLE, is_bold=True, lines=1),
        Text(
            say(advice),
            Size.BODY,
            Ink.MUTED if advice == hint else Ink.DOUBT,
            True,
            aim_icon(advice) or "phone",
            lines=2,
        ),
    )
    is_own_camera = camera.is_on_the_page and aim.subject not in _SECRET
    needs_tips = aim.subject is Subject.HANDS and not ui.member.has_seen_tips and not camera.is_demo
    return Screen(
        title,
        tools=(*camera_tools(ui), ui.menu(title, partial(_menu, ui, place))),
        hero=(Photo(camera.picture, is_own_camera=is_own_camera),) if has_picture else (),
        hero_share=1,
        body=present(trouble_card(ui, aim)) or (*caption, *(_tips() if needs_tips and not has_picture else ())),
        actions=tuple(_actions(ui, aim, table)) if table else (),
        main=_shutter(ui, aim),
        question=_tips_sheet() if needs_tips and camera.is_running and not camera.trouble else None,
    )


def _require_current(aim: Aim, table: TableState | None) -> None:
    if table is None:
        is_current = aim.subject in (Subject.TILES, *_SECRET) and aim.seat is None
    else:
        has_its_seat = aim.seat in table.setup.order if aim.subject is Subject.HAND else aim.seat is None
        is_for_a_match = aim.subject not in (Subject.TILES, Subject.GAME)
        has_its_seat &= aim.out in (None, *table.setup.order)
        is_current = is_for_a_match and has_its_seat and aim.round == table.round and not table.match.winners
    if not is_current:
        raise Refusal("round-is-scored")


def _hint(aim: Aim, table: TableState | None) -> Reason:
    if aim.subject is Subject.PILE and table:
        return because("aim-at-all-left" if table.setup.rules.scoring == Scoring.ALL else "aim-at-losers")
    return because(_HINTS.get(aim.subject, "aim-at-tiles"))


def _shutter(ui: Ui, aim: Aim) -> Button | None:
    camera, label = ui.camera, _("Take the photo")
    if camera.trouble:
        return None
    if camera.is_running or camera.is_reading:
        return main(label, () if camera.is_reading else (TakePhoto(),), "camera")
    return Button(label, (), "camera", Look.MAIN, Pick(Source.CAMERA_APP, aim))


def _menu(ui: Ui, place: places.Camera) -> Iterator[Item]:
    yield from_a_file(place.aim)
    if not ui.actor.has_viewfinder:
        yield option(_("Use a live viewfinder"), (replace(place, wants_viewfinder=True),), "eye")
    yield option(_("Tips for a good photo"), ui.sheet("tips", _tips_sheet), "question")


def _tips() -> tuple[Illustration, ...]:
    return tuple(Illustration(f"aim-{number}", _(tip)) for number, tip in enumerate(_TIPS, 1))


def _tips_sheet() -> Sheet:
    return Sheet(_("Tips for a good photo"), _tips(), (main(_("OK"), (SetSwitch(Switch.HAS_SEEN_TIPS, True),)),))


def _actions(ui: Ui, aim: Aim, table: TableState) -> Iterator[Button]:
    about = (table.id, table.round)
    review = (*ui.back, places.Review(table.id, table.round))
    said = () if aim.out is None else (MarkOut(*about, aim.out),)
    if aim.subject in (Subject.HANDS, Subject.PILE):
        yield Button(_("Keypad"), (*said, *review, *ui.opening("next")), "keypad")
    if aim.subject is Subject.PILE:
        yield ui.shoot(_("All at once"), replace(aim, subject=Subject.HANDS), first=(ChooseWay(*about, Subject.HANDS),))
    if aim.subject is Subject.HANDS:
        yield hand_by_hand(
            ui, table, _("Hand by hand"), (*said, ChooseWay(*about, Subject.HAND)), "person", out=aim.out
        )
        if not table.setup.rules.low_wins:
            yield ui.shoot(_("One pile"), replace(aim, subject=Subject.PILE), "pile")
    if aim.subject is Subject.HAND and aim.seat is not None:
        then = (places.NextHand(table.id, aim.seat),) if aim.goes_on else review
        yield Button(_("Went out"), (MarkOut(*about, aim.seat), *then), "flag")
        yield Button(_("Type"), ui.sheet(f"type/{aim.seat}", partial(ask_hand, table, aim.seat, then)), "keypad")
        if aim.goes_on and table.review.count.is_begun:
            yield Button(_("All the hands"), review, "list")
        elif aim.goes_on:
            yield whole_table(ui, table, _("All at once"), (ChooseWay(*about, Subject.HANDS),))
