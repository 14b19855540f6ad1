"""The hands of a round before they are scored: doubts first, then only what the app cannot know."""

from collections.abc import Sequence
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.flows.draft import LINE, DraftTile
from companion.i18n import say, words
from companion.i18n.language import _, listed, ngettext
from companion.ui import theme
from companion.ui.host import Host
from companion.ui.screens.base import Parts
from companion.ui.screens.draft_screen import DraftScreen
from companion.ui.widgets import sheets
from companion.ui.widgets.basics import Text, TextButton, card, grid, heading, row
from companion.ui.widgets.photo import Mark


class Review(DraftScreen):
    def __init__(self, app: Host, typing: bool = False, seat: int | None = None) -> None:
        self._counting = app.flows.playing().counting
        super().__init__(app, self._counting)
        self._names, self._typing, self._seat = self.keeper.setup.players, typing, seat

    def enter(self) -> None:
        if self._typing:
            self._typing = False
            self.app.amend_place()
            self._type_next() if self._seat is None else self._type(self._seat)

    def title(self) -> str:
        return _("Round {number}").format(number=self.keeper.round.number)

    def tools(self) -> Parts:
        if self._counting.is_begun:
            yield TextButton(_("Start over"), self._ask_to_discard, "quiet", width=dp(116))

    def captions(self, tiles: Sequence[DraftTile]) -> list[Mark]:
        hands = {
            seat: [point for t in tiles if t.owner == seat for point in t.corners] for seat in self.keeper.setup.seats
        }
        return [
            Mark(
                points,
                theme.PLAYERS[seat],
                f"{self._names[seat][:12]} {self._counting.total(seat)}",
                is_caption=True,
            )
            for seat, points in hands.items()
            if points
        ]

    def body(self) -> Parts:
        counting = self._counting
        yield from self.doubt_cards()
        if missing := counting.missing_tiles():
            yield card(
                Text(
                    _("Not found anywhere: {tiles}. Is one lying face down?").format(tiles=listed(missing)),
                    colour=theme.GOLD,
                )
            )
        if counting.needs_blocker:
            yield heading(_("Who blocked the game?"))
            yield grid(
                2,
                [
                    TextButton(
                        name,
                        partial(counting.name_blocker, seat),
                        "chosen" if seat == self.draft.blocker else "plain",
                    )
                    for seat, name in enumerate(self._names)
                ],
            )
        if counting.bonus_choices:
            yield row(*map(self._bonus_switch, counting.bonus_choices))
        yield from map(self._hand, sorted(self.keeper.setup.seats, key=lambda seat: seat not in counting.unknown_seats))

    def foot(self) -> Parts:
        obstacle = self._counting.obstacle()
        if obstacle is None:
            outcome, setup = self._counting.outcome(), self.keeper.setup
            gains = [
                f"{words.side_name(setup, s[0])} +{outcome.points[s[0]]}" for s in setup.sides if outcome.points[s[0]]
            ]
            yield Text(f"{say(outcome.reason)} {', '.join(gains)}", theme.SMALL, halign="center", max_lines=2)
        else:
            is_doubt = obstacle.code.startswith("doubt")
            yield Text(
                _("Settle the doubts marked “?” first.") if is_doubt else say(obstacle),
                theme.SMALL,
                theme.GOLD,
                halign="center",
                max_lines=2,
            )
        yield row(
            TextButton(_("Keypad"), self._type_next, width=dp(104), height=dp(58)),
            TextButton(
                _("Accept"), None if obstacle else self._accept, "primary", height=dp(58), font_size=theme.TITLE
            ),
        )

    def _bonus_switch(self, name: str) -> TextButton:
        is_on = name in self.draft.bonuses
        switch = partial(self._counting.switch_bonus, name)
        return TextButton(
            f"{words.award_name(name)}: {_('Yes') if is_on else _('No')}", switch, "chosen" if is_on else "plain"
        )

    def _hand(self, seat: int) -> Widget:
        counting, count = self._counting, len(self.draft.hand(seat))
        is_unknown = seat in counting.unknown_seats
        if seat == counting.out or counting.is_pooled_away(seat):
            note = _("Went out") if seat == counting.out else _("In the partner's pile")
        else:
            note = ngettext("{count} tile", "{count} tiles", count).format(count=count) if count else ""
        name = TextButton(
            self._names[seat], partial(self._hand_menu, seat), shorten=True, shorten_from="right", max_lines=1
        )
        name.color = theme.PLAYERS[seat]
        total = "?" if is_unknown else str(self._counting.total(seat))
        head = row(
            name,
            Text(note, theme.SMALL, theme.MUTED, halign="right", size_hint_x=0.6),
            TextButton(total, partial(self._type, seat), "cell", width=dp(68), font_size=theme.LARGE),
        )
        if not is_unknown:
            return card(head, self.hand_tiles(seat) if count else None)
        return card(
            head,
            row(
                TextButton(_("Photo"), partial(self._shoot, seat)),
                TextButton(_("Type"), partial(self._type, seat)),
                TextButton(_("Went out"), partial(self._counting.mark_out, seat)),
            ),
        )

    def _hand_menu(self, seat: int) -> None:
        options: list[sheets.Option] = []
        if self.draft.has_hand(seat):
            others = (other for other in self.keeper.setup.seats if other != seat)
            options += [
                (_("This hand is {player}'s").format(player=self._names[o]), partial(self._counting.swap, seat, o))
                for o in others
            ]
            if self.draft.is_whole_table and len(self._names) > 2:
                options.append((_("Move every hand one seat on"), self._counting.turn_owners))
            if self._counting.rules.pairs:
                is_pooled = seat in self.draft.pooled
                label = _("It is not the pair's pile") if is_pooled else _("It is the pair's pile")
                options.append((label, partial(self._counting.switch_pooled, seat)))
        options += [
            (_("Photograph this hand"), partial(self._shoot, seat)),
            (_("Add a tile"), partial(self.add_tile, seat)),
        ]
        options.append((_("Went out"), partial(self._counting.mark_out, seat)))
        sheets.choose(self._names[seat], options)

    def tile_options(self, tile: DraftTile) -> list[sheets.Option]:
        places = {**dict(enumerate(self._names)), LINE: _("The line")}
        moves = [
            (name, partial(self._counting.move, tile, seat)) for seat, name in places.items() if seat != tile.owner
        ]
        return [*super().tile_options(tile), (_("Move to…"), partial(sheets.choose, _("Whose tile is it?"), moves))]

    def _shoot(self, seat: int) -> None:
        self.app.go("capture", mode="hand", in_match=True, seat=seat)

    def _type_next(self) -> None:
        if unknown := self._counting.unknown_seats:
            self._type(unknown[0], goes_on=True)
        else:
            sheets.choose(
                _("Whose total?"), [(name, partial(self._type, seat)) for seat, name in enumerate(self._names)]
            )

    def _type(self, seat: int, goes_on: bool = False) -> None:
        def put(pips: int | None) -> None:
            self._counting.mark_out(seat) if pips is None else self._counting.type_total(seat, pips)
            if goes_on and self._counting.unknown_seats:
                self._type_next()

        def typed(pips: int) -> None:
            if pips or not self._counting.zero_is_ambiguous(seat):
                put(pips)
            else:
                sheets.choose(
                    self._names[seat], [(_("Went out"), partial(put, None)), (_("Holds the 0-0"), partial(put, 0))]
                )

        sheets.keypad(
            _("Pips left: {player}").format(player=self._names[seat]), typed, (_("Went out"), partial(put, None))
        )

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            self._counting.discard()
            self.app.replace("capture", mode="all", in_match=True)

        sheets.choose(_("Discard this count?"), [(_("Start over"), discard)])

    def _accept(self) -> None:
        self._counting.accept()
        index, played = len(self.keeper.match.rounds) - 1, self.keeper.match.rounds[-1]
        self.app.show_match()
        # Where turns were followed, the round ends with what its moves prove.
        if played.state.steps and played.state.is_counted:
            self.app.go("timeline", index=index)


SCREEN = Review
