"""The sentences of the referee's reason codes. `sentences.SENTENCES` holds them with all the others."""

from companion.i18n.language import N_

SENTENCES: dict[str, str | tuple[str, str]] = {
    "line-in-pieces": N_("The line is in two pieces: a tile is missing between {tiles}."),
    "opening-missing": N_("This round must open with {tile}, and it is not in the line."),
    "maybe-wrong-opening": N_("The opening tile does not seem to be in the line: check how the tiles were read."),
    "opening-unclear": N_("It is not clear which tile opened. The line will be followed from the next one."),
    "turn-up-the-hands": N_("The round seems to be over. Lay each hand face up in front of its player."),
    "players-in-doubt": N_("The hands do not agree with the turns that were seen. Check the moves, and end the round."),
    "fits-neither-side": N_("The {tile} matches neither of its neighbours."),
    "foul-stands": N_("That foul stands. There is another."),
    "tile-may-be-face-down": N_("A tile that was drawn may still be face down."),
    "who-played": N_("Who played the {tile}?"),
    "player-assumed": N_("Nobody said who played the {tile}, so it was taken to be {player}."),
    "tiles-face-up": N_("Tiles lie face up. If the round is over, tap “End round”."),
    "ruling-waits": N_("The round waits for a ruling on {players}."),
    "round-void": N_("The round is played again, for the foul by {players}."),
    "round-forfeited": N_("The round goes to {winners}, for the foul by {players}."),
    "round-forfeited-by-all": N_("Every side has lost the round by a foul: nobody scores."),
    "only-the-line": N_("These tiles are the line. Show the hand."),
    "several-hands": N_("More than one hand is in the picture. Show just the one, with its tiles together."),
}
