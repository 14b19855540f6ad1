"""The camera while a photo is aimed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.game.choices import Scoring
from companion.game.reasons import Reason, Refusal, because
from companion.i18n import say
from companion.i18n.language import N_, _
from companion.table.aims import Aim, Subject
from companion.table.count.commands import ChooseWay, MarkOut
from companion.table.state import TableState
from companion.views import places
from companion.views.blocks import (
    Arrangement,
    Blocks,
    Button,
    Illustration,
    Ink,
    Item,
    Photo,
    Screen,
    Sheet,
    Size,
    Tap,
    Text,
)
from companion.views.counting.ending import hand_by_hand, whole_table
from companion.views.counting.hands import ask_hand
from companion.views.counting.viewfinder import aim_icon, camera_tools, from_a_file, trouble_card
from companion.views.device import CameraState, TakePhoto
from companion.views.parts import CLOSE, group, main, option, present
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
_SECRET = (Subject.LINE, Subject.ACCUSED)  # their pictures may show a hand that is still in play


def screen(ui: Ui, place: places.Camera) -> Screen:
    aim, camera = place.aim, ui.camera
    table = None if aim.match is None else ui.table(aim.match)
    if not _is_current(aim, table):
        raise Refusal("round-is-scored")
    player = table.setup.players[aim.seat] if table and aim.seat is not None else ""
    title = player or _(_TITLES[aim.subject])
    has_picture = (camera.is_running or camera.is_reading) and not camera.trouble
    is_own_camera = camera.is_on_the_page and aim.subject not in _SECRET

    first_tip = _first_tip(ui, aim)
    headline = title
    if has_picture and (status := say(camera.status)):
        headline = f"{player}: {status}" if aim.goes_on else status
    caption: Blocks = (Text(headline, Size.TITLE, is_bold=True, lines=1), _advice(camera, _hint(aim, table)))
    return Screen(
        title,
        tools=(*camera_tools(ui), ui.menu(title, partial(_menu, ui, place))),
        hero=(Photo(camera.picture, is_own_camera=is_own_camera),) if has_picture else (),
        hero_share=1,
        body=present(trouble_card(ui, aim)) or present(*caption, first_tip),
        filler=group(Arrangement.COLUMN, *_tips()) if aim.subject is Subject.HANDS and not first_tip else None,
        actions=tuple(_other_ways(ui, aim, table)) if table else (),
        main=_shutter(camera),
    )


def _is_current(aim: Aim, table: TableState | None) -> bool:
    """Whether such a photo can be used now: for the round in play, or with no match if it names none."""
    if table is None:
        return aim.subject in (Subject.TILES, *_SECRET) and aim.seat is None
    order = table.setup.order
    is_for_a_round = aim.subject not in (Subject.TILES, Subject.GAME)
    has_its_seat = aim.seat in order if aim.subject is Subject.HAND else aim.seat is None
    is_out_seated = aim.out is None or aim.out in order
    is_in_play = aim.round == table.round and not table.match.winners
    return is_for_a_round and has_its_seat and is_out_seated and is_in_play


def _advice(camera: CameraState, hint: Reason) -> Text:
    """What is wrong with the aim; or, while nothing is, the hint of what to aim at."""
    advice = camera.advice or hint
    ink = Ink.MUTED if advice == hint else Ink.DOUBT
    return Text(say(advice), ink=ink, is_bold=True, icon=aim_icon(advice) or "phone", lines=2)


def _hint(aim: Aim, table: TableState | None) -> Reason:
    if aim.subject is Subject.PILE and table:
        return because("aim-at-all-left" if table.setup.rules.scoring == Scoring.ALL else "aim-at-losers")
    return because(_HINTS.get(aim.subject, "aim-at-tiles"))


def _shutter(camera: CameraState) -> Button | None:
    if camera.trouble:
        return None
    is_ready = camera.is_running and not camera.is_reading
    return main(_("Take the photo"), (TakePhoto(),) if is_ready else (), "camera")


def _menu(ui: Ui, place: places.Camera) -> Iterator[Item]:
    yield from_a_file(place.aim)
    yield option(_("Tips for a good photo"), ui.sheet("tips", _tips_sheet), "question")


def _first_tip(ui: Ui, aim: Aim) -> Illustration | None:
    """What a newcomer needs to know, until a round has been scored. It holds nobody up, as a sheet would."""
    has_played = any(match.summary.rounds for match in ui.club.history.newest_first)
    if has_played or aim.subject is not Subject.HANDS or ui.camera.is_demo:
        return None
    return Illustration("aim-2", _("Hold the phone still, and it takes the photo by itself."))


def _tips() -> Blocks:
    return tuple(Illustration(f"aim-{number}", _(tip)) for number, tip in enumerate(_TIPS, 1))


def _tips_sheet() -> Sheet:
    return Sheet(_("Tips for a good photo"), _tips(), controls=(main(_("OK"), CLOSE),))


def _other_ways(ui: Ui, aim: Aim, table: TableState) -> Iterator[Button]:
    """The ways to count the round other than the photo that is being aimed."""
    about = (table.id, table.round)
    # Who went out is so far known only to the aim, and must not be lost with it.
    mark_out = () if aim.out is None else (MarkOut(*about, aim.out),)
    if aim.subject in (Subject.HANDS, Subject.PILE):
        yield Button(_("Keypad"), (*mark_out, *_to_the_review(ui, table), *ui.opening("next")), "keypad")
    if aim.subject is Subject.PILE:
        yield ui.shoot(_("All at once"), replace(aim, subject=Subject.HANDS), first=(ChooseWay(*about, Subject.HANDS),))
    if aim.subject is Subject.HANDS:
        change_way = (*mark_out, ChooseWay(*about, Subject.HAND))
        yield hand_by_hand(ui, table, _("Hand by hand"), first=change_way, icon="person", out=aim.out)
        if not table.setup.rules.low_wins:
            yield ui.shoot(_("One pile"), replace(aim, subject=Subject.PILE), "pile")
    if aim.subject is Subject.HAND and aim.seat is not None:
        yield from _other_ways_for_a_hand(ui, table, aim.seat, aim.goes_on)


def _other_ways_for_a_hand(ui: Ui, table: TableState, seat: int, goes_on: bool) -> Iterator[Button]:
    about = (table.id, table.round)
    then = (places.NextHand(table.id, seat),) if goes_on else _to_the_review(ui, table)
    yield Button(_("Went out"), (MarkOut(*about, seat), *then), "flag")
    yield Button(_("Type"), ui.sheet(f"type/{seat}", partial(ask_hand, table, seat, then)), "keypad")
    if goes_on and table.review.count.is_begun:
        yield Button(_("All the hands"), _to_the_review(ui, table), "list")
    elif goes_on:
        yield whole_table(ui, table, _("All at once"), first=(ChooseWay(*about, Subject.HANDS),))


def _to_the_review(ui: Ui, table: TableState) -> Tap:
    return (*ui.back, places.Review(table.id, table.round))
