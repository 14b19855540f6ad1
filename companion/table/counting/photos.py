"""How a photo enters a count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.game.rounds.bonuses import earned_by_going_out
from companion.game.rounds.facts import RoundFacts
from companion.game.tiles import Tile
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
    """The count with a photo in place of what was known of its hands. `dismissed` are swatches of what is no tile."""
    review, count, aim = seen.review, seen.review.count, shot.aim
    rules, played = review.rules, review.state.table.tiles
    sift = sifted(shot.reading, shot.jpeg, (*dismissed, *count.swatches_dismissed))
    origin = Origin(photo, seen.actor.id, sift.swatches)
    face_up = replace(origin, sender=EVERYONE)
    fresh = replace(count.emptied(), dismissed=count.dismissed)
    if aim.subject is Subject.PILE:
        reading = settled_by_the_set(sift.reading, rules, played)
        return replace(with_hand(fresh, reading, face_up, PILE), is_pile=True)
    bonuses = tuple(earned_by_going_out(review.state))
    if aim.seat is None and _is_of_a_table(whole := read_round(sift.reading, facts), facts):
        # Hands that lie beside the line, with at most one missing, are face up for all to see.
        is_showdown = bool(whole.line) and len(whole.hands) >= len(review.setup.order) - 1
        return replace(with_table(fresh, whole, face_up if is_showdown else origin), bonuses=bonuses)
    seat = UNCLAIMED if aim.seat is None else aim.seat
    reading = settled_by_the_set(sift.reading, rules, played | _surely_elsewhere(seen, seat))
    count = with_hand(fresh if count.is_pile else count.without(seat), reading, origin, seat)
    return replace(count, bonuses=count.bonuses or bonuses)


def with_table(empty: Count, whole: RoundReading, origin: Origin) -> Count:
    """The count that a photo of the whole table makes: its line, its hands, and whose they are taken to be."""
    seats = whole.sittings.best.seats if whole.sittings else ()
    owners = dict.fromkeys(whole.line, LINE) | whole.owners
    # What may be a hand, and was taken for the line or for nothing, is put to the table all the same.
    owners |= {index: owners.get(index, LINE) for index in whole.maybe_played}
    spots = [(doubt, LINE if place is None else seats[place]) for doubt, place in whole.spots]
    count = _with_reading(empty, whole.reading, origin, dict(sorted(owners.items())), spots)
    for tile, index in zip(count.tiles, sorted(owners), strict=True):
        if index in whole.maybe_played:
            doubt = MAYBE_HELD if tile.owner == LINE else (tile.doubt or MAYBE_PLAYED)
            count = count.with_tile(replace(tile, doubt=doubt))
    rest = tuple((tile.high, tile.low) for tile in whole.rest)
    count = replace(count, sittings=whole.sittings, rest=rest, is_line_whole=whole.is_line_whole)
    return count.with_sittings(whole.sittings) if whole.sittings else count


def with_hand(count: Count, reading: Reading, origin: Origin, seat: int) -> Count:
    """The count with every tile and every doubtful place of the reading given to that seat."""
    spots = [(doubt, seat) for doubt in reading.doubts if doubt.at or doubt.kind is DoubtKind.NO_TILES]
    return _with_reading(count, reading, origin, dict.fromkeys(range(len(reading.tiles)), seat), spots)


def _surely_elsewhere(seen: VisibleCount, seat: int) -> set[Tile]:
    """The tiles that were clearly seen outside that hand."""
    # Only hands that this actor may see can settle a doubt, or the answer would give a hidden tile away.
    others = (tile for tile in seen.count.tiles if tile.owner != seat)
    return {tile.tile for tile in others if tile.doubt is None and not tile.is_worked_out}


def _is_of_a_table(whole: RoundReading, facts: RoundFacts) -> bool:
    """Whether it shows the table. A lone hand may be anybody's, unless it is all that a round for two has left."""
    if whole.line or len(whole.hands) > 1:
        return True
    is_for_two = len(facts.setup.order) == 2
    sittings = whole.sittings
    is_one_surely_out = sittings is not None and sittings.out is not None and not sittings.doubt
    return is_for_two and is_one_surely_out


def _with_reading(
    count: Count, reading: Reading, origin: Origin, owners: Mapping[int, int], places: Sequence[tuple[Doubt, int]]
) -> Count:
    """The count with the tiles that have `owners`, and a spot for each of the doubtful `places` and its owner."""
    tiles = list(count.tiles)
    spots = list(count.spots)
    serial = count.serial
    for index, owner in owners.items():
        tiles.append(_counted_tile(reading, index, origin, tile_id=serial, owner=owner))
        serial += 1
    for found, owner in places:
        at = found.at or (reading.size[0] / 2, reading.size[1] / 2)
        swatch = origin.swatches.get(at, "")
        doubt = doubt_reason(found).code
        spots.append(Spot(serial, owner, origin.photo, at=at, doubt=doubt, sender=origin.sender, swatch=swatch))
        serial += 1
    in_use = {tile.photo for tile in tiles} | {spot.photo for spot in spots}
    photos = {name: size for name, size in {**count.photos, origin.photo: reading.size}.items() if name in in_use}
    return replace(count, serial=serial, tiles=tuple(tiles), spots=tuple(spots), photos=photos)


def _counted_tile(reading: Reading, index: int, origin: Origin, tile_id: int, owner: int) -> CountedTile:
    tile = reading.tiles[index]
    colours = tuple(colours for _, colours in samples_of(tile))
    counted = CountedTile(
        tile_id, tile.pips, owner, sender=origin.sender, photo=origin.photo, corners=tile.corners, colours=colours
    )
    if tile.sure:
        return counted
    flaw = reading.flaw(index)
    doubt = doubt_reason(flaw).code if flaw else "doubt-unclear"
    return replace(counted, doubt=doubt, rival=tile.rival, swatch=origin.swatches.get(tile.center, ""))
