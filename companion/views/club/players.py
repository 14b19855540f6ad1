"""The players who are known across matches."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.club import commands as do
from companion.game.people import Person
from companion.i18n.language import _
from companion.look.badges import Badge, initials
from companion.views import places
from companion.views.blocks import Block, Gallery, Item, Listing, Screen, Sheet, Tap
from companion.views.parts import ask_text, choose, confirm, main, option
from companion.views.ui import Ui

_MOST_CARDS = 24  # more are a list, of which only the rows in sight are drawn


def screen(ui: Ui, _place: places.KnownPlayers) -> Screen:
    people = ui.club.people
    labels = people.labels(person.id for person in people.listed)
    items = tuple(
        Item(label, ui.sheet(str(person), partial(_person_sheet, ui, person, labels)), badge=Badge(initial, person))
        for (person, label), initial in zip(labels.items(), initials([*labels.values()]), strict=True)
    )
    body: Block = Gallery(items) if len(items) <= _MOST_CARDS else Listing(items)
    about = Item(_("Whoever plays under a name is remembered here."), picture="game-partners")
    return Screen(
        _("Known players"),
        body=(body if items else about,),
        filler=about if items else None,
        main=main(_("Add a player"), ui.sheet("add", partial(ask_text, _("Name"), (do.AddPerson(),))), "joins"),
    )


def choose_person(ui: Ui, title: str, known: Sequence[Person], tap: Callable[[int | None], Tap]) -> Sheet:
    """Asks for one of the known players, or for someone new: `tap(None)` takes the name that is typed."""
    if not known:
        return ask_text(title, tap(None))
    people = ui.club.people
    labels = people.labels(person.id for person in (*people.listed, *known))
    someone_new = option(_("Someone new"), ui.sheet("new", lambda: ask_text(title, tap(None))), "pencil")
    return choose(title, (someone_new, *(option(labels[person.id], tap(person.id), "person") for person in known)))


def _person_sheet(ui: Ui, person: int, labels: dict[int, str]) -> Sheet:
    def confirm_merging(into: int) -> Sheet:
        text = _("All the matches of {player} become those of {other}. This cannot be undone.")
        said = text.format(player=labels[person], other=labels[into])
        return confirm(_("One person?"), said, _("Merge"), (do.MergePerson(person, into),))

    def ask_who_is_the_same() -> Sheet:
        merges = {other: ui.sheet(str(other), partial(confirm_merging, other)) for other in labels if other != person}
        return choose(labels[person], (option(labels[other], tap, "person") for other, tap in merges.items()))

    rename = ui.sheet("name", partial(ask_text, _("Name"), (do.RenamePerson(person),), ui.club.people[person].name))
    may_merge = len(labels) > 1 and ui.may(do.MergePerson)
    options = (
        option(_("Change the name"), rename, "pencil") if ui.may(do.RenamePerson) else None,
        option(_("Is the same person as…"), ui.sheet("merge", ask_who_is_the_same), "people") if may_merge else None,
        option(_("Remove from the list"), (do.RemovePerson(person),), "bin", detail=_("Their matches are kept.")),
    )
    return choose(labels[person], options)
