"""What the arms showed in a round, and what the table said. It is stored, so a restart loses none of it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.game.events import Draw, Move, Play

INFERRED = -1  # stands for the event of a move that is not in the log


@dataclass(frozen=True)
class Sighting:
    """What the arms showed of one move."""

    likelihoods: tuple[float, ...]  # that each player made it, in the order of turns; their mean is 1
    is_named: bool  # False while it is only assumed who sits where
    is_sure: bool  # with the turn, it left no doubt at the time

    def turned(self, places: int) -> "Sighting":
        """The same, if everyone is really the player so many turns later."""
        cut = -places % len(self.likelihoods)
        return replace(self, likelihoods=self.likelihoods[cut:] + self.likelihoods[:cut])


@dataclass(frozen=True)
class Observed:
    """A move for which there is evidence. The tile of a play is certain, whoever laid it."""

    event: int
    move: Move
    sighting: Sighting | None
    is_told: bool = False  # the table has said whose it was


@dataclass(frozen=True)
class ArmEvidence:
    """What is known of the players of a round's moves, by event."""

    sightings: Mapping[int, Sighting] = field(default_factory=dict)
    told: Mapping[int, int] = field(default_factory=dict)  # the table's word, while the log still has that player
    # After a move, the arms that drew a tile or else only tidied their own.
    maybe_drawn: Mapping[int, tuple[Sighting, ...]] = field(default_factory=dict)

    def is_told(self, event: int, move: Move) -> bool:
        return event in self.told and self.told[event] == move.player

    def observed(self, logged: Iterable[tuple[int, Move]]) -> Iterator[Observed]:
        """These moves in order, less those that were only inferred, and with the draws that may lie between them."""
        for event, move in logged:
            sighting = self.sightings.get(event)
            is_told = self.is_told(event, move)
            if isinstance(move, Play) or sighting or is_told:
                yield Observed(event, move, sighting, is_told)
            yield from (Observed(INFERRED, Draw(None), each) for each in self.maybe_drawn.get(event, ()))

    def with_sighting(self, event: int, sighting: Sighting) -> "ArmEvidence":
        return replace(self, sightings={**self.sightings, event: sighting})

    def with_word(self, event: int, seat: int) -> "ArmEvidence":
        return replace(self, told={**self.told, event: seat})

    def with_maybe_drawn(self, after: int, sighting: Sighting) -> "ArmEvidence":
        return replace(self, maybe_drawn={**self.maybe_drawn, after: (*self.maybe_drawn.get(after, ()), sighting)})

    def only_of(self, events: Collection[int]) -> "ArmEvidence":
        return ArmEvidence(
            {event: sighting for event, sighting in self.sightings.items() if event in events},
            {event: seat for event, seat in self.told.items() if event in events},
            {event: sightings for event, sightings in self.maybe_drawn.items() if event in events},
        )

    def named(self, places: int, is_a_correction: bool) -> "ArmEvidence":
        """The evidence, once everyone is known to be the player so many turns later than was assumed.

        A sighting that already had its names keeps them, unless this corrects those.
        """

        def name(sighting: Sighting) -> Sighting:
            keeps_its_names = sighting.is_named and not is_a_correction
            return sighting if keeps_its_names else replace(sighting.turned(places), is_named=True)

        sightings = {event: name(sighting) for event, sighting in self.sightings.items()}
        maybe_drawn = {event: tuple(map(name, arms)) for event, arms in self.maybe_drawn.items()}
        return ArmEvidence(sightings, self.told, maybe_drawn)
