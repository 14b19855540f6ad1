"""The part of a count that one actor may see.

A hand may be sent before the round has ended, so its tiles are shown only to the device that sent them, whatever name
another picks. Once every hand is in the round is over: all see the totals, and the host sees the tiles too.
"""

from dataclasses import dataclass, replace

from companion.game.reasons import Reason, because
from companion.table.actors import EVERYONE, Actor
from companion.table.count.count import Count, CountedTile, Question, Spot, Stated
from companion.table.count.review import CountReview


@dataclass(frozen=True)
class VisibleCount:
    review: CountReview
    actor: Actor

    def may_see(self, part: CountedTile | Spot | Stated) -> bool:
        is_own_or_open = part.sender in (EVERYONE, self.actor.id)
        return is_own_or_open or (self.actor.is_host and self.review.is_complete)

    def is_hidden(self, seat: int | None) -> bool:
        """Whether another device has sent tiles or a total of that hand; or, for None, of any."""
        for part in self.review.count.parts(seat):
            says_who_went_out = isinstance(part, Stated) and part.pips is None  # which is no secret
            if not says_who_went_out and not self.may_see(part):
                return True
        return False

    @property
    def count(self) -> Count:
        """The count, with nothing that is hidden from this actor."""
        count = self.review.count
        tiles = tuple(filter(self.may_see, count.tiles))
        spots = tuple(filter(self.may_see, count.spots))
        in_use = {item.photo for item in tiles} | {spot.photo for spot in spots}
        photos = {name: size for name, size in count.photos.items() if name in in_use}
        return replace(count, tiles=tiles, spots=spots, stated=tuple(filter(self.may_see, count.stated)), photos=photos)

    def total(self, seat: int) -> int | None:
        review = self.review
        is_shown = review.is_complete or not self.is_hidden(seat)
        return review.total(seat) if is_shown and seat not in review.unknown_seats else None

    @property
    def questions(self) -> list[Question]:
        """The questions for this actor. That a hidden hand has the same tile is not told before every hand is in."""
        review = self.review
        if not review.is_complete:
            return self.count.questions(review.rules, review.state.table.tiles)
        own = (replace(asked, tiles=tuple(filter(self.may_see, asked.tiles))) for asked in review.questions)
        return [asked for asked in own if asked.items and all(map(self.may_see, asked.items))]

    @property
    def obstacle(self) -> Reason | None:
        """What must be settled first, in words that give no hidden hand away."""
        review, names = self.review, self.review.setup.names
        if not review.is_complete and self.is_hidden(None):
            return because("hands-missing", players=names(tuple(review.unknown_seats)))
        if review.questions and not self.questions:
            owners = {item.owner for asked in review.questions for item in asked.items} & {*review.setup.order}
            return because("hands-checked-elsewhere", players=names(tuple(sorted(owners))))
        return review.obstacle
