"""How a photo enters a count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.game.rounds.bonuses import earned_by_going_out
from companion.game.rounds.facts import RoundFacts
from companion.referee.belief import settled_by_the_set
from companion.referee.ending.round_reading import RoundReading, read_round
from companion.referee.verdict import doubt_reason
from companion.table.actors import EVERYONE
from companion.table.aims import Shot, Subject
from companion.table.count.count import LINE, MAYBE_HELD, MAYBE_PLAYED, PILE, UNCLAIMED, Count, CountedTile, Spot
from companion.table.count.secrecy import VisibleCount
from companion.table.counting.dismissed import sifted
from companion.table.pictures import Point
from vision.known_set import samples_of
from vision.reading import Doubt, DoubtKind, Reading


@dataclass(frozen=True)
class Origin:
    """Where a count's new tiles come from."""

    photo: str
    sender: str
    swatches: Mapping[Point, str] = field(default_factory=dict)


def with_photo(seen: VisibleCount, shot: Shot, photo: str, facts: RoundFacts, dismissed: Sequence[str] = ()) -> Count:
    """It replaces what was known of the same hands. `dismissed` are the swatches of things that are no tiles."""
    review, count, aim = seen.review, seen.review.count, shot.aim
    rules, played = review.rules, review.state.table.tiles
    sift = sifted(shot.reading, shot.jpeg, (*dismissed, *count.swatches_dismissed))
    reading, origin = sift.reading, Origin(photo, seen.actor.id, sift.swatches)
    fresh = replace(count.emptied(), dismissed=count.dismissed)
    if aim.subject is Subject.PILE:
        reading = settled_by_the_set(reading, rules, played)
        return replace(with_hand(fresh, reading, replace(origin, sender=EVERYONE), PILE), is_pile=True)
    bonuses = tuple(earned_by_going_out(review.state))
    if aim.seat is None and _is_of_a_table(whole := read_round(reading, facts), facts):
        # Hands that lie beside the line, with at most one missing, are face up for all to see.
        is_showdown = bool(whole.line) and len(whole.hands) >= len(review.setup.order) - 1
        origin = replace(origin, sender=EVERYONE) if is_showdown else origin
        return replace(with_table(fresh, whole, origin), bonuses=bonuses)
    seat = UNCLAIMED if aim.seat is None else aim.seat
    # Only hands that this actor may see can settle a doubt, or the answer would give a hidden tile away.
    elsewhere = {
        tile.tile for tile in seen.count.tiles if tile.owner != seat and tile.doubt is None and not tile.is_worked_out
    }
    reading = settled_by_the_set(reading, rules, played | elsewhere)
    count = with_hand(fresh if count.is_pile else count.without(seat), reading, origin, seat)
    return replace(count, bonuses=count.bonuses or bonuses)


def with_table(empty: Count, whole: RoundReading, origin: Origin) -> Count:
    seats = whole.sittings.best.seats if whole.sittings else ()
    owners = dict.fromkeys(whole.line, LINE) | whole.owners
    # What may be a hand, and was taken for the line or for nothing, is put to the table all the same.
    owners |= {index: owners.get(index, LINE) for index in whole.maybe_played}
    spots = [(doubt, LINE if place is None else seats[place]) for doubt, place in whole.spots]
    count = _with_reading(empty, whole.reading, origin, dict(sorted(owners.items())), spots)
    for tile, index in zip(count.tiles, sorted(owners), strict=True):
        if index in whole.maybe_played:
            doubt = MAYBE_HELD if tile.owner == LINE else tile.doubt or MAYBE_PLAYED
            count = count.with_tile(replace(tile, doubt=doubt))
    rest = tuple((tile.high, tile.low) for tile in whole.rest)
    count = replace(count, sittings=whole.sittings, rest=rest, is_line_whole=whole.is_line_whole)
    return count.with_sittings(whole.sittings) if whole.sittings else count


def with_hand(count: Count, reading: Reading, origin: Origin, seat: int) -> Count:
    spots = [(doubt, seat) for doubt in reading.doubts if doubt.at or doubt.kind is DoubtKind.NO_TILES]
    return _with_reading(count, reading, origin, dict.fromkeys(range(len(reading.tiles)), seat), spots)


def _is_of_a_table(whole: RoundReading, facts: RoundFacts) -> bool:
    """One hand by itself may be anybody's, unless it is all that a round for two has left."""
    if whole.line or len(whole.hands) > 1:
        return True
    is_for_two = len(facts.setup.order) == 2
    return is_for_two and whole.sittings is not None and whole.sittings.out is not None and not whole.sittings.doubt


def _with_reading(
    count: Count, reading: Reading, origin: Origin, owners: Mapping[int, int], places: Sequence[tuple[Doubt, int]]
) -> Count:
    """With the tiles that have `owners`, and a spot for each doubtful place, which comes with its owner too."""
    tiles = list(count.tiles)
    spots = list(count.spots)
    serial = count.serial
    for index, owner in owners.items():
        tile = reading.tiles[index]
        flaw = reading.flaw(index)
        counted = CountedTile(serial, tile.pips, owner, origin.sender, origin.photo, tile.corners)
        if not tile.sure:
            doubt = doubt_reason(flaw).code if flaw else "doubt-unclear"
            counted = replace(counted, doubt=doubt, rival=tile.rival, swatch=origin.swatches.get(tile.center, ""))
        tiles.append(replace(counted, colours=tuple(colours for _, colours in samples_of(tile))))
        serial += 1
    for found, owner in places:
        at = found.at or (reading.size[0] / 2, reading.size[1] / 2)
        swatch = origin.swatches.get(at, "")
        spots.append(Spot(serial, owner, origin.photo, at, doubt_reason(found).code, origin.sender, swatch))
        serial += 1
    in_use = {tile.photo for tile in tiles} | {spot.photo for spot in spots}
    photos = {name: size for name, size in {**count.photos, origin.photo: reading.size}.items() if name in in_use}
    return replace(count, serial=serial, tiles=tuple(tiles), spots=tuple(spots), photos=photos)
