"""Who plays the next match, and under which rules."""

from dataclasses import replace

from companion.flows.services import Services
from companion.game import PRESETS, Rules, Setup
from companion.game.seating import LONGEST_NAME, tidy_name
from companion.i18n.language import _
from companion.storage.settings import Plan


class Planning:
    def __init__(self, services: Services) -> None:
        self._store, self._settings = services.store, services.settings

    @property
    def plan(self) -> Plan:
        return self._settings.plan

    @property
    def rules(self) -> Rules:
        return self.plan.rules

    @property
    def may_add(self) -> bool:
        return self.plan.count < self.rules.player_range[1]

    @property
    def may_remove(self) -> bool:
        return self.plan.count > self.rules.player_range[0]

    def house_rules(self) -> dict[str, Rules]:
        return self._store.house_rules()

    def name(self, seat: int) -> str:
        return self.plan.names[seat] or _("Player {number}").format(number=seat + 1)

    def setup(self) -> Setup:
        """Raises Refusal for a plan that cannot be played."""
        plan = self.plan
        return Setup(plan.rules, tuple(map(self.name, range(plan.count))), plan.starts[: plan.count])

    def choose_rules(self, rules: Rules) -> None:
        self._keep(replace(self.plan, rules=rules))

    def change_rule(self, name: str, value: object) -> None:
        self.choose_rules(self.rules.with_setting(name, str(value)))

    def reset_rules(self) -> None:
        self.choose_rules(PRESETS[self.rules.preset])

    def save_rules(self, name: str) -> None:
        self._store.save_house_rules(name, self.rules)

    def add_player(self) -> None:
        self._keep(replace(self.plan, count=self.plan.count + 1))

    def remove_player(self) -> None:
        self._keep(replace(self.plan, count=self.plan.count - 1))

    def rename(self, seat: int, name: str) -> None:
        names = list(self.plan.names)
        names[seat] = tidy_name(name)[:LONGEST_NAME]
        self._keep(replace(self.plan, names=tuple(names)))

    def start_from(self, seat: int, total: int) -> None:
        sharing = (seat % 2, seat % 2 + 2) if self.rules.pairs else (seat,)
        starts = (total if other in sharing else start for other, start in enumerate(self.plan.starts))
        self._keep(replace(self.plan, starts=tuple(starts)))

    def used(self) -> None:
        """What was carried over from paper holds for one match only."""
        self._keep(replace(self.plan, starts=Plan().starts, rules=replace(self.rules, first_round=1)))

    def _keep(self, plan: Plan) -> None:
        fewest, most = plan.rules.player_range
        self._settings.plan = replace(plan, count=min(most, max(fewest, plan.count)))
