"""Plays seeded Mexican Train and Chicken Foot with hidden hands, with none of the engine's logic of who may play."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.game import (
    PRESETS,
    SHARED,
    Draw,
    Event,
    Holds,
    Joins,
    Leaves,
    NewRound,
    Pass,
    Play,
    Reseats,
    Setup,
    Tile,
)
from companion.game.rules import Rules

PLANTS = ("closed-train", "must-cover", "out-of-turn", "mismatch", "false-claim", "must-draw")


@dataclass(eq=False)
class End:
    value: int
    tile: Tile
    owner: int | None = None  # in Mexican Train
    is_owed: bool = False  # a double that must be covered, or a toe


@dataclass
class Game:
    setup: Setup
    events: list[Event] = field(default_factory=list)
    planted: list[int] = field(default_factory=list)  # the events of the one wrong act, after which the game stops


class _Round:
    def __init__(self, rng: random.Random, game: Game, order: list[int], number: int, plant: str | None) -> None:
        self.rng, self.game, self.order, self.plant, self.rules = rng, game, order, plant, game.setup.rules
        self.is_trains = self.rules.preset == "mexican-train"
        self.engine = Tile(self.rules.highest - number, self.rules.highest - number)
        self.pile = sorted(self.rules.tiles)
        rng.shuffle(self.pile)
        self.hands = {seat: [self.pile.pop() for _ in range(self.rules.hand_size(len(order)))] for seat in order}
        self.unplayed = set(self.rules.tiles) - {self.engine}
        self.marked: set[int] = set()
        owners = [*order, SHARED] if self.is_trains else [None] * 4
        self.ends = [End(self.engine.high, self.engine, owner, not self.is_trains) for owner in owners]

    def play(self) -> None:
        holder = next((seat for seat, hand in self.hands.items() if self.engine in hand), None)
        (self.pile if holder is None else self.hands[holder]).remove(self.engine)
        self.game.events += [NewRound(), Play(holder, (self.engine.high, self.engine.high))]
        place, passes = self.rng.randrange(len(self.order)) if holder is None else self.order.index(holder) + 1, 0
        has_moved: set[int] = set()
        while all(self.hands.values()) and passes < 2 * len(self.order) and not self.game.planted:
            seat = self.order[place % len(self.order)]
            may_go_on = self.rules.long_first_turn and seat not in has_moved
            passes = 0 if self._turn(seat, may_go_on, bool(has_moved)) or self.pile else passes + 1
            has_moved.add(seat)
            place += 1
        self.game.events += [Holds(seat, tuple(hand)) for seat, hand in self.hands.items()]

    def _owed(self) -> list[End]:
        owed = [end for end in self.ends if end.is_owed]
        for double in {end.tile for end in owed}:
            if sum(double.high in tile for tile in self.unplayed) < sum(end.tile == double for end in owed):
                # Nothing can cover it in full: a train goes on as any other, and a foot is complete.
                self.ends = [end for end in self.ends if end.tile != double or self.is_trains]
                owed = [end for end in owed if end.tile != double]
        return owed

    def _open_to(self, seat: int) -> list[End]:
        def is_open(end: End) -> bool:
            is_marked = end.owner in self.marked and end.tile != self.engine
            return not self.is_trains or end.owner in (seat, SHARED) or is_marked

        return self._owed() or list(filter(is_open, self.ends))

    def _options(self, seat: int, ends: list[End]) -> list[tuple[Tile, End]]:
        return [(tile, end) for tile in self.hands[seat] for end in ends if end.value in tile]

    def _turn(self, seat: int, may_go_on: bool, is_under_way: bool) -> bool:
        if self.plant and is_under_way and self.rng.random() < 0.15 and (wrong := list(self._wrong_act(seat))):
            self.game.planted = [len(self.game.events) + step for step in range(len(wrong))]
            self.game.events += wrong
            return True
        if not self._options(seat, self._open_to(seat)) and self.pile:
            self.hands[seat].append(self.pile.pop())
            self.game.events.append(Draw(seat))
        if not (options := self._options(seat, self._open_to(seat))):
            self.marked.add(seat)
            self.game.events.append(Pass(seat))
            return False
        tile, end = self.rng.choice(options)
        self.game.events.append(self._lay(seat, tile, end))
        while may_go_on and end.owner == seat and not self._owed():
            if not (options := self._options(seat, [end for end in self.ends if end.owner == seat])):
                break
            tile, end = self.rng.choice(options)
            self.game.events.append(self._lay(seat, tile, end))
        if self.is_trains and self.hands[seat] and any(owed.tile == tile for owed in self._owed()):
            self._turn(seat, may_go_on and end.owner == seat, is_under_way)
        return True

    def _lay(self, seat: int, tile: Tile, end: End) -> Play:
        self.hands[seat].remove(tile)
        self.unplayed.remove(tile)
        self.ends.remove(end)
        toes = 3 if tile.is_double and not self.is_trains else 1
        self.ends += [End(tile.other(end.value), tile, end.owner, tile.is_double) for _ in range(toes)]
        self.marked -= {seat} if end.owner == seat else set()
        starts_shared = end.owner == SHARED and end.tile == self.engine
        pips = (end.value, tile.other(end.value)) if end.value in tile else (tile.high, tile.low)
        return Play(seat, pips, end.value, end.tile, train=SHARED if starts_shared else None)

    def _wrong_act(self, seat: int) -> Iterator[Event]:
        usable, is_owed = self._open_to(seat), bool(self._owed())
        closed = [end for end in self.ends if end not in usable and end.tile != self.engine]
        if self.plant in ("closed-train", "must-cover") and is_owed == (self.plant == "must-cover"):
            yield from (self._lay(seat, *option) for option in self._options(seat, closed)[:1])
        elif self.plant == "out-of-turn":
            other = self.order[(self.order.index(seat) + 1) % len(self.order)]
            may_go_on = self.rules.long_first_turn and len(self.order) == 2
            yield from (self._lay(other, *o) for o in self._options(other, self._open_to(other))[: not may_go_on])
        elif self.plant == "mismatch" and usable:
            misfits = [tile for tile in self.hands[seat] if usable[0].value not in tile and not tile.is_double]
            yield from (Play(seat, (t.high, t.low), usable[0].value, usable[0].tile) for t in misfits[:1])
            self.hands[seat] = [tile for tile in self.hands[seat] if tile not in misfits[:1]]
        elif self.plant == "false-claim" and self._options(seat, usable):
            if self.pile:
                self.hands[seat].append(self.pile.pop())
                yield Draw(seat)
            yield Pass(seat)
        elif self.plant == "must-draw" and self.pile and not self._options(seat, usable):
            yield Pass(seat)


def _rules(rng: random.Random) -> Rules:
    if rng.random() < 0.4:
        return PRESETS["chicken-foot"]
    settings = {"highest": rng.choice(["9", "12", "12", "15"]), "long-first-turn": rng.choice(["no", "no", "yes"])}
    return PRESETS["mexican-train"].with_settings(settings)


def play(seed: int, plant: str | None = None, rounds: int = 2, rules: Rules | None = None) -> Game:
    """People come, go and change seats between the rounds. `plant` asks for one wrong act, if the chance comes."""
    rng = random.Random(seed)
    rules = rules or _rules(rng)
    order = list(range(rng.randint(2, 6)))
    game, everyone = Game(Setup(rules, tuple(f"P{seat}" for seat in order))), len(order)
    for number in range(rounds):
        if number and len(order) > 2 and rng.random() < 0.5:
            game.events.append(Leaves(order.pop(rng.randrange(len(order)))))
        if number and len(order) < 6 and rng.random() < 0.6:
            seat, after = rng.choice([s for s in range(everyone + 1) if s not in order]), rng.choice(order)
            game.events.append(Joins(f"P{seat}", after=after))
            order.insert(order.index(after) + 1, seat)
            everyone = max(everyone, seat + 1)
        if number and rng.random() < 0.2:
            rng.shuffle(order)
            game.events.append(Reseats(tuple(order)))
        _Round(rng, game, order, number, plant if number == rounds - 1 else None).play()
    return game
