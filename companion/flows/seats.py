"""What can be changed between the rounds of a match. Each change is one step of undo."""

from companion.game import PRESETS, EndsMatch, Joins, Leaves, Refusal, Reseats, Rules, SetsRule
from companion.game.events import Change, NewRound, Penalty
from companion.game.rules import SETTINGS, worded
from companion.scorekeeper import Scorekeeper


class Seats:
    def __init__(self, keeper: Scorekeeper) -> None:
        self._keeper = keeper

    @property
    def rules(self) -> Rules:
        return self._keeper.setup.rules

    @property
    def player_count(self) -> int:
        return len(self._keeper.setup.order)

    @property
    def is_between_rounds(self) -> bool:
        played = self._keeper.match.open_round
        has_begun = played and not all(isinstance(event, NewRound | Penalty) for event in played.events.values())
        return not has_begun and not self._keeper.notes.draft

    @property
    def may_join(self) -> bool:
        return len(self._keeper.setup.order) < self.rules.player_range[1]

    @property
    def may_leave(self) -> bool:
        return len(self._keeper.setup.order) > self.rules.player_range[0]

    @property
    def candidates(self) -> list[str]:
        """Those who left, and then the other known players."""
        setup = self._keeper.setup
        names = [*setup.players, *(person.name for person in self._keeper.store.people.listed())]
        seated = {name.casefold() for name in setup.names(setup.order)}
        return list({name.casefold(): name for name in names if name.casefold() not in seated}.values())

    def usual_total(self, name: str) -> int:
        """With which this player would join."""
        match = self._keeper.match.revised(self._keeper.events | {self._keeper.next_id: Joins(name)})
        return match.totals[match.setup.order[-1]]

    def join(self, name: str, total: int | None = None) -> None:
        self._change(Joins(name, total))

    def replace(self, seat: int, name: str) -> None:
        self._change(Joins(name, replaces=seat))

    def leave(self, seat: int) -> None:
        self._change(Leaves(seat))

    def move(self, place: int, to: int) -> None:
        """Places count along the order of turns."""
        order = list(self._keeper.setup.order)
        order.insert(to, order.pop(place))
        if place != to:
            self._change(Reseats(tuple(order)))

    def change_rule(self, name: str, value: object) -> None:
        self._change(SetsRule(name.replace("_", "-"), str(value)))

    def reset_rules(self) -> None:
        preset = PRESETS[self.rules.preset]
        changed = [
            name for name in SETTINGS if name != "first_round" and getattr(preset, name) != getattr(self.rules, name)
        ]
        self._change(*(SetsRule(name.replace("_", "-"), worded(getattr(preset, name))) for name in changed))

    def end_match(self) -> None:
        """Whoever leads has won. A round that was not finished brings only its penalties and bonuses."""
        if not self._keeper.match.winners:
            self._keeper.record(EndsMatch())

    def _change(self, *changes: Change) -> None:
        keeper = self._keeper
        if not self.is_between_rounds:
            raise Refusal("only-between-rounds")
        # A penalty given during the deal has opened the round, and the change goes before it.
        opened = keeper.match.open_round.events if keeper.match.open_round else {}
        earlier = {key: event for key, event in keeper.events.items() if key not in opened}
        keeper.match.revised(earlier | dict(enumerate(changes, keeper.next_id))).setup.check_playable()
        keeper.amend({}, changes, next(iter(opened), None))
