"""Keeps the log's open round in step with the line that the camera follows."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.game.events import Draw, Event, NewRound, Pass, Play
from companion.game.reasons import Reason, because
from companion.game.tiles import Tile
from companion.referee.follower import LineEvent
from companion.referee.line import Line
from companion.scorekeeper.keeper import Scorekeeper

_Node = tuple[Tile, int]  # a tile, and which copy of it


@dataclass(frozen=True)
class LineState:
    """A copy of the followed line that another thread may keep."""

    drawn: tuple[tuple[int, int], ...] = ()
    open_ends: tuple[int, ...] = ()
    links: tuple[tuple[_Node, dict[_Node, int]], ...] = ()  # each tile, and the number it shows to each neighbour

    @classmethod
    def of(cls, line: Line) -> "LineState":
        nodes = dict(zip(line.tiles, _numbered([laid.tile for laid in line.tiles]), strict=True))
        links = tuple((nodes[laid], {nodes[other]: laid.shows(other) for other in laid.links}) for laid in line.tiles)
        return cls(tuple(line.end_to_end()), line.open_ends, links)


def _numbered(tiles: list[Tile]) -> list[_Node]:
    return [(tile, tiles[:place].count(tile)) for place, tile in enumerate(tiles)]


class LiveRound:
    def __init__(self, keeper: Scorekeeper) -> None:
        self.keeper = keeper
        self._key = keeper.note_name("turns")
        self.has_turns: bool = keeper.store.preference(self._key, False)
        self._opener: int | None = None
        self._was_cleared = False

    def set_turns(self, is_on: bool) -> None:
        self.keeper.store.set_preference(self._key, is_on)
        self.has_turns = is_on

    @property
    def plays(self) -> dict[int, Play]:
        played = self.keeper.match.open_round
        return {key: event for key, event in played.events.items() if isinstance(event, Play)} if played else {}

    @property
    def needs_opener(self) -> bool:
        first = next(iter(self.plays.values()), None)
        return self.has_turns and (self._opener is None if first is None else first.player is None)

    @property
    def turn(self) -> int | None:
        return self.keeper.round.turn if self.plays else self._opener

    @property
    def has_lost_the_turn(self) -> bool:
        state = self.keeper.round
        plays = list(self.plays.values())
        has_played_on = state.out is not None and bool(plays) and plays[-1].player != state.out
        return (
            self.has_turns
            and not self.needs_opener
            and (min(state.counts) < 0 or has_played_on or not state.is_counted)
        )

    def ending(self) -> Reason | None:
        """Why the round seems to be over, or the line locked."""
        state = self.keeper.round
        if self.has_turns and state.out is not None and not self.has_lost_the_turn:
            return because("round-out", player=state.setup.players[state.out])
        locked = state.is_locked()
        if locked.reason.code == "locked-draw" and not (self.has_turns and state.is_counted):
            return because("locked-draw-rest")
        return locked.reason if locked else None

    def set_opener(self, seat: int) -> None:
        """Hand out the plays so far in turn, from this seat."""
        self._opener, players = seat, len(self.keeper.setup.players)
        plays = enumerate(self.plays.items())
        self.keeper.amend({key: replace(play, player=(seat + n) % players, assumed=True) for n, (key, play) in plays})

    def credit(self, seat: int) -> None:
        """The last tile was this player's. It stays assumed, since a pass before it may have gone untapped."""
        if self.plays:
            key, play = list(self.plays.items())[-1]
            self.keeper.correct(key, replace(play, player=seat, assumed=True))

    def draw_or_pass(self) -> None:
        state = self.keeper.round
        if self.turn is not None and self.plays:
            has_drawn = state.rules.stuck == "draw-one-and-play" and state.steps[-1].move == Draw(self.turn, True)
            self.keeper.record_in_round((Draw if state.boneyard and not has_drawn else Pass)(self.turn, assumed=True))

    @property
    def last_tap(self) -> int | None:
        """The last move, if it was a draw or a pass."""
        steps = self.keeper.round.steps
        return steps[-1].event if steps and not isinstance(steps[-1].move, Play) else None

    def event_of(self, tile: Tile) -> int | None:
        return next((key for key, play in reversed(self.plays.items()) if play.tile == tile), None)

    def follow(self, events: list[LineEvent], line: LineState, jpeg: bytes | None, is_reread: bool = False) -> None:
        """Tiles leave the log only when they were seen to go, or when the table asked for a fresh reading."""
        self._was_cleared |= any(event.kind == "cleared" for event in events)
        if not line.links and (self._was_cleared or not events):
            return
        recorded = dict(zip(_numbered([play.tile for play in self.plays.values()]), self.plays, strict=True))
        links = dict(line.links)
        if self._is_last_rounds_line({tile for tile, _ in links}):
            return
        is_new_round = self._was_cleared and len(recorded) > 2 and len(recorded.keys() & links) * 2 <= len(recorded)
        is_new_round |= not is_reread and len(recorded) > 2 and bool(links) and not recorded.keys() & links
        is_reread, self._was_cleared = is_reread or self._was_cleared, False
        if is_new_round:
            recorded, self._opener = {}, None
        gone = Counter(Tile(*event.pips) for event in events if event.kind == "removed" and event.pips)
        changes: dict[int, Event | None] = {}
        placed: list[_Node] = []
        for node, key in recorded.items():
            if node not in links and not is_reread and node[0] not in gone:
                continue
            if node not in links and is_reread:
                # A tile that was misread keeps its place, and its player, under its right name.
                node = next((new for new in links if new not in recorded and _joins(new, placed, links)), node)
            old = self.plays[key]
            if node in links and not (node[0] in gone and node[1] == 0 and not is_reread):
                if is_reread and _joins(node, placed, links):
                    new = _play(node, placed, links, old)
                    changes |= {} if new == old else {key: new}
                placed.append(node)
            else:
                changes[key] = None
        added: list[Event] = [NewRound()] if links and (is_new_round or not self.keeper.match.open_round) else []
        turn = self._turn_after(changes, is_new_round)
        photo = None
        while node_ := next((new for new in links if _joins(new, placed, links)), None):
            photo = photo or (self.keeper.store.add_photo(self.keeper.id, jpeg) if jpeg else None)
            added.append(_play(node_, placed, links, Play(turn, (0, 0), assumed=turn is not None, photo=photo)))
            placed.append(node_)
            turn = None if turn is None else self.keeper.setup.after(turn)
        self.keeper.amend(changes, added)

    def _is_last_rounds_line(self, tiles: set[Tile]) -> bool:
        """A round that has been scored often still lies on the table."""
        match = self.keeper.match
        return (
            bool(match.rounds)
            and not match.open_round
            and len(tiles) > 3
            and tiles == match.rounds[-1].state.table.tiles
        )

    def _turn_after(self, changes: dict[int, Event | None], is_new_round: bool) -> int | None:
        if not self.has_turns or is_new_round:
            return None
        taken_back = [play.player for key, play in self.plays.items() if key in changes and changes[key] is None]
        return taken_back[0] if taken_back else self.turn


def _joins(node: _Node, placed: list[_Node], links: dict[_Node, dict[_Node, int]]) -> bool:
    return node not in placed and (not placed or any(other in placed for other in links[node]))


def _play(node: _Node, placed: list[_Node], links: dict[_Node, dict[_Node, int]], like: Play) -> Play:
    tile, parent = node[0], next((other for other in links[node] if other in placed), None)
    if parent is None:
        return replace(like, pips=(tile.high, tile.low), on=None, of=None, backwards=False)
    touching, on = links[node][parent], links[parent][node]
    backwards = touching != on and on in tile
    return replace(like, pips=(touching, tile.other(touching)), on=on, of=parent[0], backwards=backwards)
