"""A photo of hands reaches its table, and what the table learns from one that was accepted."""

from dataclasses import replace

from companion.game.reasons import Refusal, because
from companion.referee.chain import find_chain
from companion.table.actors import EVERYONE
from companion.table.aims import WAYS, Shot, Subject
from companion.table.change import TableChange
from companion.table.command import Query, Reply
from companion.table.count.commands import UseHeldPhoto
from companion.table.count.count import LINE, Count
from companion.table.count.secrecy import VisibleCount
from companion.table.counting.photos import with_photo
from companion.table.counting.taps import replace_count
from vision.known_set import KnownSet
from vision.reading import SeenTile


def count_shot(change: TableChange, shot: Shot, seat: int | None) -> None:
    """`seat` is where the photo's sender sits."""
    state, aim = change.state, shot.aim
    for named in (aim.seat, aim.out):
        if named not in (None, *state.setup.order):
            raise Refusal("no-such-seat", seat=named)
    photo = change.keep_photo(state.id, shot.jpeg)
    seen = VisibleCount(state.review, change.actor)
    count = with_photo(seen, shot, photo, state.facts(aim.out, seat), state.notes.dismissed)
    count = replace(count, photographers={**count.photographers, photo: change.actor.id})
    # A photo of the whole table has worked out by itself who is out.
    if aim.out is not None and count.sittings is None and (count.is_pile or not count.has_hand(aim.out)):
        count = count.with_out(aim.out)
    if not shot.may_replace:
        _ask_before_replacing(change, count)
    is_one_hand_alone = aim.subject is Subject.HAND and not aim.goes_on
    if aim.subject in WAYS and not is_one_hand_alone:
        change.notes = replace(change.notes, way=aim.subject)
    replace_count(change, count)


def learn_from(change: TableChange, count: Count) -> None:
    """The set's colours; and the line, so that the referee does not take it for the next round's."""
    clear = [tile for tile in count.tiles if tile.colours and tile.doubt is None]
    halves = (half for tile in clear for half in zip(tile.pips, tile.colours, strict=True))
    known_set = KnownSet(change.notes.known_set).learn(halves).samples
    line = [tile for tile in count.hand(LINE) if tile.corners]
    seen = [SeenTile(tile.pips, tile.corners, sure=tile.doubt is None) for tile in line]
    joints = find_chain(seen, change.state.setup.rules).joints
    last_line = frozenset(frozenset(line[index].tile for index in joint.tiles) for joint in joints)
    change.notes = replace(change.notes, known_set=known_set, last_line=last_line)


def _ask_before_replacing(change: TableChange, after: Count) -> None:
    before, setup = change.state.count, change.state.setup
    lost = before.lost_in(after)
    seats = {part.owner for part in lost if before.author_of(part) not in (EVERYONE, change.actor.id)}
    if seats := seats & set(setup.order):
        players = setup.names(setup.order if before.is_pile else tuple(sorted(seats)))
        replace_it = Reply(because("reply-replace-it"), UseHeldPhoto(change.state.id))
        raise Query(because("hand-sent-elsewhere", players=players), replace_it)
