"""What changes between rounds: who plays, where they sit, and the house rules."""

from companion.game.events import Joins, Leaves, Reseats, RosterChange, SetsRule
from companion.game.names import tidy_name
from companion.game.reasons import Refusal
from companion.game.rules import check_signed_points
from companion.game.seating import Setup, seat_called


class Roster:
    """Takes the changes of one interval. Meanwhile a table may have too many players, or too few."""

    def __init__(self, setup: Setup, totals: tuple[int, ...]) -> None:
        self._setup, self._rules, self._least_limit = setup, setup.rules, setup.limit or 0
        self._players, self._teams, self._totals = list(setup.players), list(setup.teams), list(totals)
        self._order = list(setup.order)
        # In pairs, a newcomer and a leaver are matched up in whichever order they are written.
        self._vacant: list[int] = []
        self._waiting: list[int] = []

    def apply(self, change: RosterChange) -> None:
        match change:
            case Joins():
                self._join(change)
            case Leaves(player=seat) if seat in self._waiting:
                self._waiting.remove(seat)
                self._order.remove(seat)
            case Leaves():
                self._vacant.append(self._present(change.player))
            case Reseats():
                self._reseat(change.order)
            case SetsRule():
                self._rules = self._rules.with_setting(change.name, change.value)
        while self._rules.pairs and self._vacant and self._waiting:
            self._substitute(self._waiting.pop(0), self._vacant.pop(0))

    def result(self) -> tuple[Setup, tuple[int, ...]]:
        """The table for the next round, and everyone's total."""
        order, columns = tuple(self._seated), len(self._players)
        if not order:
            raise Refusal("nobody-left")
        starts = (*self._setup.starts, *[0] * (columns - len(self._setup.starts)))
        teams = tuple(self._teams) if self._rules.pairs else ()
        chairs = tuple(self._order) if self._setup.rules.pairs and len(order) < len(self._order) == 4 else ()
        setup = Setup(self._rules, tuple(self._players), starts, teams, order, self._least_limit, chairs)
        if setup.rules.pairs and not self._setup.rules.pairs:
            self._totals = [max(self._totals[other] for other in setup.side(seat)) for seat in setup.columns]
        return setup, tuple(self._totals)

    @property
    def _seated(self) -> list[int]:
        return [seat for seat in self._order if seat not in self._vacant]

    def _present(self, seat: int) -> int:
        if seat not in range(len(self._players)):
            raise Refusal("no-such-seat", seat=seat)
        if seat not in self._seated:
            raise Refusal("has-left", player=self._players[seat])
        return seat

    def joining_total(self, name: str) -> int:
        """The worst at the table; for one who comes back, the worse of that and their own."""
        totals = [self._totals[seat] for seat in self._seated] or [0]
        if (seat := seat_called(name, self._players)) is not None:
            totals.append(self._totals[seat])
        return max(totals) if self._rules.low_wins else min(totals)

    def _join(self, joins: Joins) -> None:
        name, worst = tidy_name(joins.name), self.joining_total(joins.name)
        for named in {joins.after, joins.replaces}:
            if named is not None:
                self._present(named)
        if (seat := seat_called(name, self._players)) is not None:
            if seat in self._seated:
                raise Refusal("same-name", name=name)
            self._order = [other for other in self._order if other != seat]
            self._vacant = [other for other in self._vacant if other != seat]
        else:
            seat = len(self._players)
            self._players, self._totals, self._teams = [*self._players, name], [*self._totals, 0], [*self._teams, ""]
        check_signed_points(joins.total or 0)
        self._totals[seat] = worst if joins.total is None else joins.total
        place = len(self._order) if joins.after is None else self._order.index(joins.after) + 1
        self._order.insert(place, seat)
        if joins.replaces is None:
            self._waiting.append(seat)
        else:
            self._substitute(seat, joins.replaces)

    def _substitute(self, seat: int, leaver: int) -> None:
        self._order.remove(seat)
        self._order[self._order.index(leaver)] = seat
        self._waiting = [seat if other == leaver else other for other in self._waiting]
        self._totals[seat] = self._totals[leaver]
        self._teams[seat] = self._teams[leaver]

    def _reseat(self, order: tuple[int, ...]) -> None:
        before = self._seated
        if sorted(order) != sorted(before):
            raise Refusal("bad-order", players=[self._players[seat] for seat in before])
        if self._rules.pairs and set(order[::2]) not in ({*before[::2]}, {*before[1::2]}):
            # The pairs are broken up, so each score and team stays with its seats.
            held = [(self._totals[seat], self._teams[seat]) for seat in before]
            for seat, (total, team) in zip(order, held, strict=True):
                self._totals[seat], self._teams[seat] = total, team
        self._order, self._vacant, self._waiting = list(order), [], []
