"""Past matches, each player's wins, and the exports."""

from collections import Counter

from companion.flows.services import Services
from companion.game import Refusal
from companion.i18n import say, words
from companion.i18n.language import _, listed
from companion.scorekeeper import Scorekeeper
from companion.storage import format_record, score_sheet_csv


class History:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._loaded: dict[int, Scorekeeper | Refusal] = {}

    @property
    def matches(self) -> list[Scorekeeper | Refusal]:
        """Newest first. One that cannot be read says why."""
        return [self._load(match_id) for match_id in self._store.match_ids()]

    @property
    def wins(self) -> Counter[str]:
        real = (keeper for keeper in self.matches if isinstance(keeper, Scorekeeper) and not keeper.notes.is_demo)
        return Counter(name for keeper in real for name in keeper.setup.names(keeper.match.winners))

    def _load(self, match_id: int) -> Scorekeeper | Refusal:
        if match_id not in self._loaded:
            try:
                self._loaded[match_id] = Scorekeeper(self._store, match_id)
            except Refusal as refusal:
                self._loaded[match_id] = refusal
        return self._loaded[match_id]


class Exports:
    def __init__(self, services: Services, keeper: Scorekeeper) -> None:
        self._platform, self._told, self._match = services.platform, services.told, keeper.match
        self._name = f"domino-{keeper.started:%Y-%m-%d-%H%M}"

    def save_sheet(self) -> None:
        sheet = score_sheet_csv(self._match, (_("Round"), _("Starting total"), _("Total")))
        self._platform.save_file(f"{self._name}.csv", "text/csv", sheet, self._told)

    def save_record(self) -> None:
        self._platform.save_file(f"{self._name}.txt", "text/plain", format_record(self._match).encode(), self._told)

    def share_record(self) -> None:
        self._platform.share(format_record(self._match), self._told)

    def share_result(self) -> None:
        match, setup = self._match, self._match.setup
        totals = listed([f"{words.side_name(setup, side[0])} {match.totals[side[0]]}" for side in setup.sides])
        self._platform.share(f"{say(match.is_over().reason)}\n{words.game_name(setup.rules)}: {totals}", self._told)
