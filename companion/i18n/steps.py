"""What an undo or a redo acts on, to stand inside a sentence: "Undo round 3"."""

from companion.i18n.language import N_, Nn_

SENTENCES: dict[str, str | tuple[str, str]] = {
    "step-round": N_("round {number}"),
    "step-new-round": N_("the start of round {number}"),
    "step-correction": N_("the correction of round {number}"),
    "step-deletion": N_("the deletion of round {number}"),
    "step-penalty": N_("the penalty for {player}"),
    "step-ruling": N_("the ruling on {player}"),
    "step-bonus": N_("the bonus for {players}"),
    "step-play": N_("the play of {tile}"),
    "step-moves": Nn_("the last {count} move", "the last {count} moves"),
    "step-draw": N_("the draw"),
    "step-pass": N_("the pass"),
    "step-take-back": N_("the taking back of {tiles}"),
    "step-let-stand": N_("letting {tile} stand"),
    "step-let-opening-stand": N_("letting the opening stand"),
    "step-joins": N_("{player}'s joining"),
    "step-leaves": N_("{player}'s leaving"),
    "step-seats": N_("the change of seats"),
    "step-rules": N_("the change of rules"),
    "step-end": N_("the ending of the match"),
    "step-other": N_("the last change"),
}
