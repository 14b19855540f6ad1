"""The players who are known across matches."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.club import commands as do
from companion.i18n.language import _
from companion.storage.people import Person
from companion.views import places
from companion.views.blocks import Accessory, Ink, Item, Listing, Screen, Sheet, Tap, Text
from companion.views.parts import ask_text, choose, confirm, main, option
from companion.views.ui import Ui


def screen(ui: Ui, _place: places.KnownPlayers) -> Screen:
    known = ui.club.store.people.listed()
    items = tuple(
        Item(each.name, ui.sheet(str(each.id), partial(_edit, ui, each, known)), icon="person", ending=Accessory.PENCIL)
        for each in known
    )
    return Screen(
        _("Known players"),
        body=(Listing(items) if items else Text(_("Whoever plays under a name is remembered here."), ink=Ink.MUTED),),
        main=main(_("Add a player"), ui.sheet("add", partial(ask_text, _("Name"), (do.AddPerson(),))), "joins"),
    )


def choose_name(ui: Ui, title: str, known: Sequence[str], tap: Callable[[str], Tap]) -> Sheet:
    """One of the known players, or someone new: `tap("")` takes what is typed."""
    if not known:
        return ask_text(title, tap(""))
    someone_new = option(_("Someone new"), ui.sheet("new", lambda: ask_text(title, tap(""))), "pencil")
    return choose(title, (someone_new, *(option(name, tap(name), "person") for name in known)))


def _edit(ui: Ui, person: Person, known: Sequence[Person]) -> Sheet:
    def merge(into: Person) -> Sheet:
        text = _("All the matches of {player} become those of {other}. This cannot be undone.")
        said = text.format(player=person.name, other=into.name)
        return confirm(_("One person?"), said, _("Merge"), (do.MergePerson(person.id, into.id),))

    def namesakes() -> Sheet:
        others = (other for other in known if other != person)
        return choose(person.name, [option(o.name, ui.sheet(str(o.id), partial(merge, o)), "person") for o in others])

    rename = ui.sheet("name", partial(ask_text, _("Name"), (do.RenamePerson(person.id),), person.name))
    may_merge = len(known) > 1 and ui.may(do.MergePerson)
    options = (
        option(_("Change the name"), rename, "pencil"),
        option(_("Is the same person as…"), ui.sheet("merge", namesakes), "people") if may_merge else None,
        option(_("Remove from the list"), (do.RemovePerson(person.id),), "bin", _("Their matches are kept.")),
    )
    return choose(person.name, options)
