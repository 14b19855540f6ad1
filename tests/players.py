"""Plays seeded rounds with hidden hands, using none of the engine's own logic about turns or ends."""

import random
from dataclasses import dataclass, field

from companion.game import Draw, Holds, NewRound, Pass, Play, Setup, Tile

NAMES = ("North", "East", "South", "West", "Fifth")


def seated(rules, seed):
    return Setup(rules, NAMES[: random.Random(seed).randint(*rules.seats)])


@dataclass
class Played:
    events: list = field(default_factory=lambda: [NewRound()])
    lies: list = field(default_factory=list)  # indexes into events


def play_round(setup, seed, lie_at=None):
    """A first round. From move `lie_at` on, the first player who can play passes or draws instead."""
    rng, rules = random.Random(seed), setup.rules
    pile = sorted(rules.tiles)
    rng.shuffle(pile)
    hands = [[pile.pop() for _ in range(setup.hand_size)] for _ in setup.seats]
    pile = [] if rules.stuck == "pass" else pile
    if rules.opening == "any":
        turn = rng.randrange(len(hands))
        first = rng.choice(hands[turn])
    else:
        first, turn = max(
            ((t, s) for s in setup.seats for t in hands[s]), key=lambda p: (p[0].is_double, p[0].pips, p[0].high)
        )
    played = Played()
    hands[turn].remove(first)
    played.events.append(Play(turn, (first.high, first.low)))
    ends = [(first.high, first), (first.low, first)]
    spinner, sides = (first, 0) if first.is_double and rules.layout == "spinner" else (None, 0)
    passes, turn = 0, (turn + 1) % len(hands)
    while all(hands) and passes < len(hands):
        options = [(tile, end) for tile in hands[turn] for end in ends if end[0] in tile]
        if options and lie_at is not None and len(played.events) >= lie_at and not played.lies:
            played.lies.append(len(played.events))
            options = []
        if options:
            tile, end = rng.choice(options)
            hands[turn].remove(tile)
            ends.remove(end)
            ends.append((tile.other(end[0]), tile))
            played.events.append(Play(turn, (tile.high, tile.low), *end))
            if end[1] == spinner and (sides := sides + 1) == 2:
                ends += [end, end]
            if rules.layout == "spinner" and tile.is_double and spinner is None:
                spinner, sides = tile, 1
            passes = 0
        elif pile:
            hands[turn].append(pile.pop())
            played.events.append(Draw(turn))
            if rules.stuck == "draw-until-able":
                continue
        else:
            played.events.append(Pass(turn))
            passes += 1
        turn = (turn + 1) % len(hands)
    played.events += [Holds(seat, tuple(hand)) for seat, hand in enumerate(hands)]
    return played


def tiles(text):
    return tuple(Tile(*map(int, word.split("-"))) for word in text.split())
