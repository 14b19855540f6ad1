"""What a replay's place stands for: one step of the round as it was played, or of another ending."""

from functools import lru_cache

from companion.club.state import ClubState
from companion.game import Event, Refusal, Remedy
from companion.game.analysis.analysis import Analysis, Judged
from companion.game.analysis.course import Course, course_of
from companion.game.matches.match import PlayedRound
from companion.game.reasons import Reason
from companion.game.rounds.retelling import Phase, ReplayStep, retold, unplayed
from companion.game.rounds.round import Round
from companion.table.sheet.written import WrittenRound
from companion.views import places
from companion.views.device import Facts
from companion.views.replay.record import RECORD_ID, opened_record


@lru_cache(4)
def with_another_ending(state: Round, moves: int, ending: tuple[Event, ...]) -> Round:
    """The round with these events in place of all after its first so many moves. It is scored as it is played."""
    other = unplayed(state)
    other.rulings = dict.fromkeys(state.setup.order, Remedy.NOTHING)
    for step in state.steps[:moves]:
        other.apply(step.event, step.move)
    for event_id, event in enumerate(ending, max(step.event for step in state.steps) + 1):
        other.apply(event_id, event)
    return other


def _course_to_judge(played: PlayedRound) -> Course:
    """Raises Refusal, with the reason, for a round of which no play is judged."""
    course = course_of(played)
    if played.outcome.is_decided_by_a_ruling:
        raise Refusal("replay-ruled")
    return course


class ShownReplay:
    """Making one raises Refusal where the round has gone, or is not scored."""

    def __init__(self, club: ClubState, facts: Facts, place: places.Replay) -> None:
        self.is_of_a_record = place.match == RECORD_ID
        self.table = opened_record(facts) if self.is_of_a_record else club.table(place.match)
        self.written = WrittenRound(self.table, place.index)
        self.played = self.written.played
        if not self.played.can_be_replayed:
            raise Refusal("replay-too-soon")
        self.course: Course | None = None
        self.why_unjudged: Reason | None = None
        try:
            self.course = _course_to_judge(self.played)
        except Refusal as refusal:
            self.why_unjudged = refusal.reason
        self.analysis = facts.analyses.get(self.course, Analysis()) if self.course else None

        self.real = self.state = self.played.state
        self.instead_of = self.judged(place.instead_of)  # the play that this ending replaces
        if self.instead_of and self.instead_of.ending:
            self.state = with_another_ending(self.real, self.instead_of.valued.turn.step, self.instead_of.ending)
            self.steps = tuple(step for step in retold(self.state) if step.phase is not Phase.RULING)
        else:
            self.instead_of = None
            self.steps = retold(self.real)
            place = place.but(instead_of=None)
        self.at = self.last if place.step is None else max(0, min(place.step, self.last))
        self.place = place.but(is_playing=place.is_playing and self.at < self.last)

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def step(self) -> ReplayStep:
        return self.steps[self.at]

    @property
    def turning(self) -> Judged | None:
        return self.judged(self.analysis.turning) if self.analysis else None

    @property
    def is_settled(self) -> bool:
        """Whether the turning move is known, or there is none to wait for."""
        return self.analysis is None or self.analysis.is_turning_settled

    @property
    def following(self) -> places.Replay:
        """Where a replay that plays by itself goes next."""
        return self.place.but(step=self.at + 1)

    def judged(self, move: int | None) -> Judged | None:
        """The judgement of a move of the real round, by its place among the moves."""
        return self.analysis.judged.get(move) if self.analysis and move is not None else None

    def judged_at(self, step: ReplayStep) -> Judged | None:
        is_real = self.instead_of is None or step.made <= self.instead_of.valued.turn.step
        return self.judged(step.made - 1) if step.phase is Phase.MOVE and is_real else None

    def stopped_at(self, at: int) -> places.Replay:
        return self.place.but(step=at, is_playing=False)

    def at_the_play(self, judged: Judged) -> places.Replay:
        """The real round, just after that play."""
        return self.stopped_at(self._before(judged) + 1).but(instead_of=None)

    def other_ending(self, judged: Judged) -> places.Replay:
        """It starts just before that play, and plays by itself."""
        return self.place.but(step=self._before(judged), instead_of=judged.valued.turn.step, is_playing=True)

    def _before(self, judged: Judged) -> int:
        made = judged.valued.turn.step + 1
        return next(at for at, step in enumerate(retold(self.real)) if step.made == made) - 1
