"""The sentences of the reasons that a replay and a review give. `sentences.SENTENCES` holds them with all others."""

from companion.i18n.language import N_

SENTENCES: dict[str, str | tuple[str, str]] = {
    "review-other-game": N_("Plays are judged only in games with two sides, no draws and no points for fives."),
    "review-no-plays": N_("The plays of this round were not written down."),
    "review-no-players": N_("The plays cannot be judged until it is known who made each."),
    "review-guessed-players": N_("The plays cannot be judged: the assumed players do not fit the hands."),
    "review-foul": N_("The plays cannot be judged. {foul}"),
    "review-no-tiles": N_("The plays cannot be judged without the tiles that {player} had left."),
    "review-hand-size": N_("The plays cannot be judged: the tiles of {player} do not add up to the deal."),
    "review-from-move": N_("The positions before move {number} are too large to solve."),
    "review-too-large": N_("The positions of this round are too large to solve."),
    "at-line": N_("line {line}: {message}"),
    "replay-ruled": N_("A ruling decided this round, so its plays are not judged."),
    "replay-too-soon": N_("A round can be replayed once it is scored."),
}
