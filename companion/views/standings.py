"""Who has won most, of an evening or of all time: the first three on a podium, and then everyone."""

from collections.abc import Iterable, Sequence

from companion.game.matches.listing import Listed
from companion.game.matches.results import Standing
from companion.game.people import People
from companion.i18n import results
from companion.i18n.language import _, listed
from companion.look.badges import Badge, initials
from companion.look.table.podium import Placing, podium
from companion.views.blocks import DrawnTable, Item, Text
from companion.views.parts import note

_ON_THE_PODIUM = 3


class Ranking:
    """Standings as blocks. Each player has the colour of the seat that they last had."""

    def __init__(self, standings: Sequence[Standing], people: People, newest_first: Iterable[Listed]) -> None:
        self.standings = standings
        seats: dict[str, int] = {}
        for match in newest_first:
            for seat, person in enumerate(match.summary.seating):
                seats.setdefault(people[person].name, seat)
        names = list(dict.fromkeys(name for standing in standings for name in standing.players))
        self._badges = {
            name: Badge(initial, seats.get(name, place))
            for place, (name, initial) in enumerate(zip(names, initials(names), strict=True))
        }

    def podium(self, title: str) -> DrawnTable | None:
        """None until a match has been finished."""
        first = self.standings[:_ON_THE_PODIUM]
        if not first:
            return None
        placings = [Placing(each.rank, each.players, self._badges_of(each), str(each.won)) for each in first]
        return DrawnTable(podium(placings, title), title)

    def items(self) -> tuple[Item, ...]:
        return tuple(map(self._item, self.standings))

    def legend(self) -> Text | None:
        legend = _("The large number is matches won. + and − sum the points ahead or behind.")
        return note(legend if self.standings else _("No match has been finished yet."))

    def _item(self, standing: Standing) -> Item:
        badge, *partner = self._badges_of(standing)
        return Item(
            f"{standing.rank}. {listed(standing.players)}",
            detail=results.standing_note(standing),
            value=str(standing.won),
            icon="people" if partner else "",
            badge=None if partner else badge,
        )

    def _badges_of(self, standing: Standing) -> tuple[Badge, ...]:
        return tuple(self._badges[name] for name in standing.players)
