"""The code by which phones join, and what to check when none does."""

from functools import partial

from companion.i18n.language import _, ngettext
from companion.i18n.words import joining_checklist
from companion.views import device, places
from companion.views.blocks import Button, Code, Ink, Look, Screen, Text
from companion.views.parts import card, choose, main, note, option, picker, present
from companion.views.ui import Ui


def phones_connected(invitation: device.Invitation) -> str:
    connected = ngettext("{count} phone is connected.", "{count} phones are connected.", invitation.phones)
    return connected.format(count=invitation.phones) if invitation.phones else _("Waiting for phones…")


def screen(ui: Ui, place: places.Invite) -> Screen:
    title = _("Invite phones")
    invitation = ui.facts.invitation
    if invitation is None or not invitation.addresses:
        about = _("Each player can count a hand and follow the score on their own phone, with nothing to install.")
        start = main(title, (device.StartInviting(),), "phone")
        return Screen(title, body=present(Text(about), note(_("No phone can connect now."))), main=start)
    chosen = place.address if place.address in range(len(invitation.addresses)) else 0
    address = invitation.addresses[chosen]
    options = [
        option(each.label, (places.Invite(index),), is_chosen=index == chosen)
        for index, each in enumerate(invitation.addresses)
    ]
    checklist = card(Text(_("No phone arrives?"), is_bold=True), *map(note, joining_checklist()))
    stop = Button(_("Stop, and end the code"), (device.StopInviting(),), "stop", Look.DANGER)
    return Screen(
        title,
        lead=(Code(address.code),),
        body=present(
            Text(_("Scan the code with a phone's camera."), is_bold=True, is_centred=True),
            Text(phones_connected(invitation), ink=Ink.HIGHLIGHT, is_bold=True, is_centred=True),
            None if invitation.is_reachable else Text(_("This computer is on no network."), ink=Ink.DOUBT),
            None if invitation.phones else checklist,
            note(_("The code lasts until it is ended, or until six hours pass with no match.")),
            picker(_("Address"), address.label, ui.sheet("address", partial(choose, _("Address"), options)), "share"),
            Button(_("Copy the link"), (device.CopyLink(chosen),)),
        ),
        foot=(stop,) if ui.facts.may_invite else (),
        main=main(_("Done"), ui.back, "check"),
    )
