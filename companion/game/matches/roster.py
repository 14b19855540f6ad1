"""What changes between rounds: who plays, where they sit, and the house rules."""

from companion.game.events import Joins, Leaves, Reseats, RosterChange, SetsRule
from companion.game.names import tidy_name
from companion.game.reasons import Refusal
from companion.game.rules import check_signed_points
from companion.game.seating import Setup, seat_called


class Roster:
    """Takes the changes between two rounds. Until they are all in, a table may have too many players, or too few."""

    def __init__(self, setup: Setup, totals: tuple[int, ...]) -> None:
        self._before = setup
        self._rules = setup.rules
        self._players = list(setup.players)
        self._teams = list(setup.teams)
        self._totals = list(totals)
        self._chairs = list(setup.order)  # the order of turns, with the leavers still in it
        # In pairs, a newcomer and a leaver are matched up in whichever order they are written.
        self._leavers: list[int] = []
        self._newcomers: list[int] = []

    def apply(self, change: RosterChange) -> None:
        """Takes the next change. Raises Refusal."""
        match change:
            case Joins():
                self._join(change)
            case Leaves():
                self._leave(change.player)
            case Reseats():
                self._reseat(change.order)
            case SetsRule():
                self._rules = self._rules.with_setting(change.name, change.value)
        while self._rules.pairs and self._leavers and self._newcomers:
            self._substitute(self._newcomers.pop(0), self._leavers.pop(0))

    def result(self) -> tuple[Setup, tuple[int, ...]]:
        """The table for the next round, and everyone's total."""
        order = tuple(self._seated)
        if not order:
            raise Refusal("nobody-left")
        new_columns = len(self._players) - len(self._before.players)
        has_an_empty_chair = len(self._chairs) == 4 and len(order) < 4
        waits_for_a_substitute = self._before.rules.pairs and has_an_empty_chair
        setup = Setup(
            self._rules,
            tuple(self._players),
            starts=self._before.starts + (0,) * new_columns,
            teams=tuple(self._teams) if self._rules.pairs else (),
            order=order,
            least_limit=self._before.limit or 0,
            chairs=tuple(self._chairs) if waits_for_a_substitute else (),
            unnamed=self._before.unnamed,
        )
        are_pairs_new = setup.rules.pairs and not self._before.rules.pairs
        if are_pairs_new:
            self._totals = [max(self._totals[partner] for partner in setup.side(seat)) for seat in setup.columns]
        return setup, tuple(self._totals)

    def joining_total(self, name: str) -> int:
        """The total that a player joins with: the worst at the table, or their own old one if that is worse."""
        totals = [self._totals[seat] for seat in self._seated] or [0]
        if (seat := seat_called(name, self._players)) is not None:
            totals.append(self._totals[seat])
        return max(totals) if self._rules.low_wins else min(totals)

    @property
    def _seated(self) -> list[int]:
        """The players at the table, in the order of turns."""
        return [seat for seat in self._chairs if seat not in self._leavers]

    def _check_seated(self, seat: int) -> None:
        if seat not in range(len(self._players)):
            raise Refusal("no-such-seat", seat=seat)
        if seat not in self._seated:
            raise Refusal("has-left", player=self._players[seat])

    def _join(self, joins: Joins) -> None:
        for named in {joins.after, joins.replaces}:
            if named is not None:
                self._check_seated(named)
        total = self.joining_total(joins.name) if joins.total is None else joins.total
        seat = self._column_for(tidy_name(joins.name))
        check_signed_points(joins.total or 0)
        self._totals[seat] = total
        if joins.after is None:
            self._chairs.append(seat)
        else:
            self._chairs.insert(self._chairs.index(joins.after) + 1, seat)
        if joins.replaces is None:
            self._newcomers.append(seat)
        else:
            self._substitute(seat, joins.replaces)

    def _column_for(self, name: str) -> int:
        """A new column for a newcomer. One who comes back has their old column, and gives up their old chair."""
        seat = seat_called(name, self._players)
        if seat is None:
            self._players.append(name)
            self._totals.append(0)
            self._teams.append("")
            return len(self._players) - 1
        if seat in self._seated:
            raise Refusal("same-name", name=name)
        self._chairs = [other for other in self._chairs if other != seat]
        self._leavers = [other for other in self._leavers if other != seat]
        return seat

    def _leave(self, seat: int) -> None:
        if seat in self._newcomers:
            # They have played no round, so nobody has to take their place.
            self._newcomers.remove(seat)
            self._chairs.remove(seat)
        else:
            self._check_seated(seat)
            self._leavers.append(seat)

    def _substitute(self, newcomer: int, leaver: int) -> None:
        """The newcomer takes over the leaver's chair, total and team."""
        self._chairs.remove(newcomer)
        self._chairs[self._chairs.index(leaver)] = newcomer
        self._newcomers = [newcomer if other == leaver else other for other in self._newcomers]
        self._totals[newcomer] = self._totals[leaver]
        self._teams[newcomer] = self._teams[leaver]

    def _reseat(self, order: tuple[int, ...]) -> None:
        before = self._seated
        if sorted(order) != sorted(before):
            raise Refusal("bad-order", players=[self._players[seat] for seat in before])
        old_pairs = (set(before[::2]), set(before[1::2]))
        if self._rules.pairs and set(order[::2]) not in old_pairs:
            # The pairs are broken up, so each score and team stays with its chairs.
            by_chair = [(self._totals[seat], self._teams[seat]) for seat in before]
            for seat, (total, team) in zip(order, by_chair, strict=True):
                self._totals[seat] = total
                self._teams[seat] = team
        self._chairs = list(order)
        self._leavers = []
        self._newcomers = []
