"""The stored matches as lists show them: those at hand, past evenings, and the records of players and pairs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from companion.club.loading import HistoryNotLoaded
from companion.game.matches.listing import Listed
from companion.game.matches.results import Standing, Summary, standings
from companion.game.people import People
from companion.game.reasons import Refusal


@dataclass(frozen=True)
class PastEvening:
    id: int
    matches: list[Listed]  # oldest first

    @property
    def started(self) -> datetime:
        return self.matches[0].started


@dataclass(frozen=True, eq=False)
class MatchIndex:
    """Thousands of old matches would hold up the start and every move, so they are kept apart."""

    at_hand: Mapping[int, Listed] = field(default_factory=dict)  # the newest, the unfinished, and whole loaded evenings
    stored: Mapping[int, Listed] | None = field(default_factory=dict)  # all, as they were read; None until then
    damaged: int = 0  # how many could not be read

    @cached_property
    def newest_first(self) -> list[Listed]:
        """The matches at hand."""
        return sorted(self.at_hand.values(), key=lambda match: match.order, reverse=True)

    @cached_property
    def unfinished(self) -> list[Listed]:
        """Every one, however old, newest first."""
        return [match for match in self.newest_first if not match.summary.is_over]

    @cached_property
    def everything(self) -> list[Listed]:
        """Oldest first."""
        if self.stored is None:
            raise HistoryNotLoaded
        return sorted({**self.stored, **self.at_hand}.values(), key=lambda match: match.order)

    @cached_property
    def evenings(self) -> list[PastEvening]:
        """Newest first."""
        by_evening = defaultdict(list)
        for match in self.everything:
            by_evening[match.evening].append(match)
        return [PastEvening(evening, matches) for evening, matches in reversed(by_evening.items())]

    def evenings_between(self, since: date, until: date) -> list[PastEvening]:
        """Those that began on these days or between them, newest first."""
        return [evening for evening in self.evenings if since <= evening.started.date() <= until]

    def records(self, people: People, of_pairs: bool, since: date = date.min, until: date = date.max) -> list[Standing]:
        """Over the evenings that began on those days, or between them. A player with no name has no record."""
        summaries = [match.summary for evening in self.evenings_between(since, until) for match in evening.matches]
        everyone = {person for summary in summaries for person in summary.players}
        labels = people.labels(person for person in everyone if not people[person].is_unnamed)
        return standings(summaries, labels, of_pairs)

    def with_matches(self, matches: Iterable[Listed]) -> "MatchIndex":
        return replace(self, at_hand={**self.at_hand, **{match.id: match for match in matches}})

    def without(self, match_id: int) -> "MatchIndex":
        def rest(matches: Mapping[int, Listed]) -> dict[int, Listed]:
            return {key: match for key, match in matches.items() if key != match_id}

        return replace(self, at_hand=rest(self.at_hand), stored=None if self.stored is None else rest(self.stored))

    def after_merges(self, people: People) -> "MatchIndex":
        stored = None if self.stored is None else by_id(self.stored.values(), people)
        return replace(self, at_hand=by_id(self.at_hand.values(), people), stored=stored)


def period_between(since: str, until: str) -> tuple[date, date]:
    """The two days that a device has named."""
    try:
        return date.fromisoformat(since), date.fromisoformat(until)
    except ValueError:
        raise Refusal("bad-request") from None


def by_id(matches: Iterable[Listed], people: People) -> dict[int, Listed]:
    """With everyone who was merged under the id that they have now."""
    merged = {person.id for person in people.by_id.values() if person.merged_into is not None}

    def current(match: Listed) -> Listed:
        players = match.summary.players
        if merged.isdisjoint(players):
            return match
        return replace(match, summary=match.summary.renamed({each: people[each].id for each in players}))

    return {match.id: current(match) for match in matches}


def named(summary: Summary[int], people: People) -> Summary[str]:
    labelled = summary.renamed(people.labels(summary.players))
    sides = list(labelled.sides)
    for place, side in enumerate(summary.sides):
        if len(side.players) == 2 and all(people[person].is_unnamed for person in side.players):
            sides[place] = replace(sides[place], unnamed_pair=place)
    return replace(labelled, sides=tuple(sides))
