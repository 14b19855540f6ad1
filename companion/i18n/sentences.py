"""One sentence for each reason code."""

import re
from collections.abc import Mapping

from companion.game.reasons import Reason
from companion.i18n import refereeing, replay, steps, table
from companion.i18n.language import N_, Nn_, catalogue, current, listed

_GENERAL: dict[str, str | tuple[str, str]] = {
    # Moves
    "fits": N_("Yes: {tile} can be played on {ends}."),
    "does-not-fit": N_("No: {tile} does not fit. The ends show {ends}."),
    "already-played": N_("No: {tile} is already on the table."),
    "may-open": N_("Yes: {tile} can open the round."),
    "must-open-with": N_("This round must open with {tile}."),
    "locked": N_("The game is blocked: every tile with {ends} is on the table."),
    "locked-draw": N_("Locked: draw the remaining {count} in turn."),
    "locked-draw-rest": N_("Locked: draw the rest of the boneyard in turn."),
    "not-locked": N_("The game is not blocked: the ends show {ends}, and a tile that fits is still to come."),
    "could-play": N_("Yes: this hand had a tile that fitted."),
    "could-not-play": N_("No: nothing shows that this hand had a tile that fitted."),
    "excused-by-draw": N_("No foul: a tile in this hand fits, but it may have been drawn since."),
    # Faults
    "mismatch": N_("A {first} touches a {second}."),
    "wrong-way-round": N_("The {tile} is the wrong way round."),
    "does-not-belong": N_("The {tile} does not fit there: a {first} touches a {second}."),
    "tiles-do-not-match": N_("{tiles} do not match: a {first} touches a {second}."),
    "branch": N_("The line branches at {tile}."),
    "duplicate": N_("The tile {tile} appears twice."),
    "not-in-set": N_("The tile {tile} is not part of a double-{highest} set."),
    "out-of-turn": N_("{player} moved when it was the turn of {right}."),
    "after-the-end": N_("{player} moved after {out} had gone out."),
    "wrong-opener": N_("{player} opened, but the opening belonged to {right}."),
    "wrong-opening": N_("{player} opened with {tile} while {holder} held {tiles}."),
    "false-pass": N_("{player} passed on {ends} while holding {tiles}."),
    "false-draw": N_("{player} drew on {ends} while holding {tiles}."),
    "false-pass-one-of": N_("{player} passed on {ends} while holding at least one of {tiles}."),
    "false-draw-one-of": N_("{player} drew on {ends} while holding at least one of {tiles}."),
    "nothing-to-draw": N_("{player} drew when no tile could be drawn."),
    "must-draw": N_("{player} passed instead of drawing; tiles in the boneyard: {count}."),
    "hand-size": N_("{player} shows the wrong number of tiles: {shown} instead of {due}."),
    "should-be-out": N_("{player} shows pips, but should have no tiles left."),
    "closed-train": N_("{player} played on the train of {owner}, which has no mark."),
    "must-cover": N_("{player} played elsewhere while {tile} was still to be covered."),
    "left-uncovered": N_("{played} was played while {tile} was still to be covered."),
    "cover-first": N_("No: {tile} must be covered first."),
    "too-many-pips": N_("{player} cannot have {pips}: at most {most} is possible."),
    "unusual-pips": N_("{pips} is a great many pips for {player}."),
    "zero-may-be-out": N_("Did {player} go out, or keep the 0-0?"),
    # Rounds and matches
    "pile-needs-a-side": N_("Whose points are these?"),
    "round-scored": N_("The round goes to {players}."),
    "round-cut-short": N_("The match was decided before the round ended."),
    "zero-is-double-blank": N_(
        "The 0 of {player} was taken as the 0-0; for a player who went out, write “holds nothing”."
    ),
    "round-goes-on": N_("The round goes on."),
    "round-out": N_("{player} went out."),
    "round-blocked": N_("Blocked. Fewest pips: {players}, with {pips}."),
    "round-duel": N_("Blocked by {blocker}, against {rival}: {winner} wins."),
    "round-tied": N_("Blocked and tied: nobody scores."),
    "hands-missing": N_("Still to count: {players}."),
    "hands-apart": N_("These rules compare single hands in a block: count the partners apart."),
    "blocker-missing": N_("These rules need to know who blocked the game."),
    "match-goes-on": N_("The match goes on."),
    "match-tied": N_("It is a tie: one more round decides the match."),
    "match-won-on-rounds": N_("Level on {total}: the match goes to {players}, on rounds won."),
    "match-won": N_("The match goes to {players}, with {total}."),
    # A picture of the table
    "chain-legal": N_("Every joint matches."),
    "chain-stands": N_("Apart from what was let stand, every joint matches."),
    "no-chain": N_("There is no line of play on the table."),
    "maybe-mismatch": N_("Two tiles may not match: push them together, or check how they were read."),
    "maybe-branch": N_("The line may branch: move loose tiles away from it."),
    "maybe-duplicate": N_("A tile seems to appear twice: check how it was read."),
    "maybe-not-in-set": N_("A tile seems to be from another set: check how it was read."),
    "maybe-joined": N_("A tile lies close to an end: push it in or move it away."),
    "doubt-near-an-end": N_("A tile lies close to an end: push it in or move it away."),
    "doubt-maybe-played": N_("This tile lies by an end of the line. If it was played, move it to the line."),
    "doubt-no-tiles": N_("No tiles found: lay them face up and move closer."),
    "doubt-unclear": N_("A tile is hard to read: check it, or try again with less glare."),
    "doubt-glare": N_("Glare or a shadow may hide a pip: tilt the phone."),
    "doubt-unknown-face": N_("A tile shows something that is neither pips nor a number up to 15: check it."),
    "maybe-a-heap": N_("These tiles may just be lying together. If they were played, straighten the line."),
    "doubt-too-small": N_("A tile is too small to read: move closer."),
    "doubt-blurred": N_("A tile is blurred: hold still and let the camera focus."),
    "doubt-covered": N_("A tile is partly covered: uncover it."),
    "doubt-missed": N_("A tile may have been missed: spread the tiles out and look from above."),
    "doubt-repeated": N_("The same tile appears twice: check both."),
    "doubt-not-in-set": N_("A tile has more pips than this set allows: check it, or the set."),
    "doubt-cut-off-top": N_("A tile is cut off at the top: move back."),
    "doubt-cut-off-bottom": N_("A tile is cut off at the bottom: move back."),
    "doubt-cut-off-left": N_("A tile is cut off on the left: move back."),
    "doubt-cut-off-right": N_("A tile is cut off on the right: move back."),
    "table-unsure": N_("The table was not read for sure: check it first."),
    "locked-goes-on": N_("A line that nobody can extend does not end the round while the boneyard has tiles."),
    "not-sure": N_("Not sure"),
    # Taking a shot
    "camera-starting": N_("Starting the camera…"),
    "reading-photo": N_("Reading the photo…"),
    "aim-at-tiles": N_("Lay the tiles face up and hold still."),
    "aim-at-next-hand": N_("These tiles are already counted. Show the next hand."),
    "aim-at-hands": N_("Show the whole table, with each hand face up before its player."),
    "aim-at-all-left": N_("Lay all the tiles that are left face up, and hold still."),
    "aim-at-losers": N_("Lay the losers' tiles face up, and hold still."),
    "aim-closer": N_("Move closer."),
    "aim-at-line": N_("Show the whole line. Everything else stays hidden."),
    "aim-in-secret": N_("Show all your tiles to the camera only. None is shown or kept."),
    "tiles": Nn_("{count} tile", "{count} tiles"),
    "tiles-and-pips": Nn_("{count} tile, {total} pips", "{count} tiles, {total} pips"),
    "tiles-in-line": Nn_("{count} tile in the line", "{count} tiles in the line"),
    "tiles-checked": Nn_("{count} tile was checked.", "{count} tiles were checked."),
    # Watching
    "played": N_("{tile} fits."),
    "taken-back": N_("{tile} was taken back."),
    "table-cleared": N_("The table was cleared."),
    "end-out-of-view": N_("An end of the line is out of the picture: move the phone or the line."),
    "new-tile-unclear": N_("The last tile is hard to read: uncover it, or straighten it."),
    "line-differs": N_("The line is not as it was: re-read the table."),
    "line-hidden": N_("The line is not in sight: uncover it, or aim the camera at it."),
    "end-hidden": N_("An end of the line is hidden: uncover it. If its tile is gone, re-read the table."),
    "tile-astray": N_("The {tile} lies apart from the line: put it back, or take it off the table."),
    "tile-misplaced": N_("The {tile} is not where it was played: put it back, or re-read the table."),
    "line-apart": N_("The line has come apart at the {tile}: push it together."),
    "struck-tile": N_("A tile that does not count still lies at the line: take it away, or re-read the table."),
    "old-line": N_("The last round is still on the table. Shuffle when you are ready."),
    "restless": N_("The picture will not settle: prop the phone up, and keep hands off the line."),
    "doubt-moving": N_("A tile is moving: let go of it."),
    "mismatch-unordered": N_("{tiles} do not match: a {first} touches a {second}. Which came last was not seen."),
    "turn-lost": N_("The turn was lost: the tile counts do not add up. Nobody is accused."),
    "maybe-closed-train": N_("That is the train of {owner}, and it has no mark. Was it {player} who played?"),
    "hand-still-standing": N_("Some tiles are still standing: lay them face up."),
    "hands-to-show": N_("No hand is face up for {players}."),
    "tiles-to-show": Nn_(
        "{count} tile is still missing: lay it face up.", "{count} tiles are still missing: lay them face up."
    ),
    "tiles-too-many": Nn_(
        "There is {count} tile too many: turn the boneyard face down.",
        "There are {count} tiles too many: turn the boneyard face down.",
    ),
    "nobody-is-out": N_("It is not clear who went out: tap “End round”."),
    "hands-astray": N_("It is not clear whose hand is whose: lay each in front of its player."),
    # Cameras and films
    "source-missing": N_("No camera was found."),
    "source-refused": N_("The camera is not allowed."),
    "source-asking": N_("The system is asking whether the camera may be used. Answer “Allow”."),
    "source-busy": N_("The camera is busy. Close the other app that uses it."),
    "source-lost": N_("The camera has stopped sending pictures. Trying again…"),
    "source-back": N_("The camera is back."),
    "source-unreachable": N_("The stream does not answer. Check its address, and that both devices share a network."),
    "source-bad-address": N_("A stream's address starts with http://, https:// or rtsp://."),
    "source-not-a-video": N_("This file is no video or picture that can be read, or it is damaged."),
    "source-no-photos": N_("That folder holds no photos."),
    "source-damaged": N_("The video is damaged: it stops before its end."),
    "source-too-large": N_("The video is too large: a frame may have up to 40 megapixels. Record it smaller."),
    "no-vision": N_(
        "This phone cannot read tiles just now, but scores can still be typed. Close other apps, and open this one "
        "again. If that does not help, update the phone."
    ),
    "internal-error": N_("Something went wrong, and nothing was lost: {cause}"),
    # Refusals
    "unknown-rules": N_("There are no rules called “{name}”. Choose from: {choices}."),
    "unknown-setting": N_("There is no setting called “{name}”. Choose from: {choices}."),
    "bad-setting": N_("“{value}” is no value for {name}. It takes: {choices}."),
    "player-count": N_("These rules take {fewest} to {most} players, not {count}."),
    "player-count-exact": N_("These rules take {wanted} players, not {count}."),
    "bad-name": N_("A name needs 1 to {longest} characters."),
    "same-name": N_("Two players are called {name}."),
    "name-is-a-preset": N_("“{name}” is the name of a preset. Choose another."),
    "deal-too-large": N_("A set of {tiles} tiles cannot give {deal} each to {count} players."),
    "bad-points": N_("Points must be from 0 to {most}."),
    "bad-signed-points": N_("Points must be from -{most} to {most}."),
    "impossible-pips": N_("No hand has {pips} pips: the whole set has {most}."),
    "no-such-seat": N_("There is no player in seat {seat}."),
    "no-such-bonus": N_("These rules have no bonus called “{name}”."),
    "no-such-event": N_("That entry is no longer part of the match."),
    "name-taken": N_("There is already a player called {name}. If both are one person, merge them."),
    "played-together": N_("{players} have played in the same match, so they are two people."),
    "no-such-person": N_("That player is no longer known."),
    "changed-meanwhile": N_("The match was changed meanwhile. Look at it, and try again."),
    "no-such-match": N_("That match is no longer stored."),
    "match-is-over": N_("The match is over."),
    "bonus-not-earned": N_("That bonus is paid once in a round, and only to the side that went out."),
    "too-many-present": N_("An evening can have at most {most} people."),
    "too-few-present": N_("Too few people are left for this game."),
    "has-left": N_("{player} has left the match."),
    "nobody-left": N_("Nobody would be left at the table."),
    "too-many-people": N_("A match can have at most {most} people, counting those who have left."),
    "bad-order": N_("The seats must name each of {players} once."),
    "only-between-rounds": N_("Players and rules can change only between rounds."),
    "scores-where-low-wins": N_("Where the lowest total wins, each hand counts on its own: write “holds” for each."),
    "scored-twice": N_("A round has either its hands or one score. Is a “round” line missing?"),
    "no-partner": N_("These rules have no partners."),
    "hand-twice": N_("The hand of {player} is given twice in this round. Is a “round” line missing?"),
    "two-out": N_("{players} cannot both have gone out."),
    "round-too-long": N_("A round cannot have more than {most} entries."),
    "needs-on": N_("{tile} fits both {ends}: add “on” and the number it was laid against."),
    "needs-of": N_("{parents} each show a {end}: add “on {end} of” and the tile that {tile} was laid against."),
    "fits-nowhere": N_("{tile} fits no end ({ends}). If it was played all the same, add “on” and the end's number."),
    "no-such-end": N_("There is no such {end} on the table. The ends show {ends}."),
    # Records
    "file-unreadable": N_("The file cannot be read: {cause}."),
    "record-too-large": N_("The record is larger than 5 MB."),
    "record-not-text": N_("This file is not plain text. Save the record as plain text (.txt)."),
    "players-missing": N_("The record needs a line such as “players: North, South” before the first move."),
    "unknown-player": N_("“{name}” is not one of the players ({players})."),
    "not-understood": N_("Cannot understand “{text}”. Write, for example, “plays 6-3 on 3”, “draws” or “holds 7”."),
    "us": N_("Us"),
    "them": N_("Them"),
    "header-too-late": N_("Rules, players, teams and starting totals must come before the first round."),
    "not-a-pair": N_("A team is two partners, who sit opposite each other in a game of pairs."),
    "header-twice": N_("“{name}:” is given twice."),
    # Phones
    "cannot-listen": N_("Phones cannot be invited at {address}: {cause}."),
    "key-needed": N_("This code has ended, or is missing. Scan the code on the computer again."),
    "still-inviting": N_("Phones can still join, with the same code."),
    "not-encrypted": N_("From another device, use HTTPS on port {port}."),
    "foreign-request": N_("This request did not come from the page of Domino Companion."),
    "bad-request": N_("The page asked for something that is not understood. Reload it."),
    "too-many-requests": N_("Too much was sent at once. Try again in a moment."),
    "too-many-phones": N_("There is room for {most} phones. Close the page on one of them."),
    "upload-too-large": N_("The file is larger than {megabytes} MB."),
    "upload-stalled": N_("The photo did not arrive whole. Send it again."),
    "too-many-pixels": N_("The picture has more than {megapixels} megapixels."),
    "hand-is-anothers": N_("That hand was sent from another phone. Correct it there, or start the count over."),
    "round-is-scored": N_("That round has been scored meanwhile."),
    "not-the-camera": N_("This phone is no longer the table's camera."),
    # Storage
    "copied": N_("Copied"),
    "saved": N_("Saved"),
    "saved-to": N_("Saved as {path}"),
    "disk-full": N_("The disk is full, so this was not saved. Free some space and try again."),
    "disk-failed": N_("The disk refused to read or write {path}. It may be full."),
    "read-only": N_("Cannot write to {path}. Allow writing to its folder and try again."),
    "already-running": N_("Domino Companion is already running. Close the other copy and try again."),
    "damaged-file": N_("{path} is damaged and has been left untouched. Restore a backup."),
    "emptied-file": N_("{path} has been emptied, and its matches are gone from it. Restore a backup."),
    "not-a-backup": N_("This file is no backup of Domino Companion, or it is damaged. Nothing was changed."),
    "newer-backup": N_("This backup was made by a newer version. Update the app, and try again."),
    "output-failed": N_("The result could not be written: {cause}."),
    "newer-format": N_("{path} was saved by a newer version and has been left untouched. Update the app."),
    # Picture files
    "photo-missing": N_("There is no such file."),
    "photo-forbidden": N_("There is no permission to read this file."),
    "photo-empty": N_("The file is empty."),
    "photo-not-a-picture": N_("This is not a picture. Choose a JPEG, PNG, WebP or BMP file."),
    "photo-damaged": N_("The picture is damaged or incomplete."),
    "photo-too-large": N_("The picture is too large. Save it smaller."),
    "photo-heic": N_(
        "HEIC pictures cannot be read here. Send it as JPEG, or switch off “High efficiency” in the camera app."
    ),
}
SENTENCES = _GENERAL | steps.SENTENCES | refereeing.SENTENCES | replay.SENTENCES | table.SENTENCES
_ARTICLE_OF_A_VALUE = re.compile(r"\b([Aa])(?= \{(\w+)\})")
_SPOKEN_WITH_A_VOWEL = re.compile(r"8|1[18]\b")


def say(reason: Reason, language: str | None = None) -> str:
    """A reason as a sentence. `language` is "en" or "es"; by default, the one in force."""
    language = language or current()
    values = {name: _worded(value, language) for name, value in reason.values.items()}
    sentence = SENTENCES[reason.code]
    if isinstance(sentence, str):
        translated = catalogue(language).gettext(sentence)
    else:
        singular, plural = sentence
        translated = catalogue(language).ngettext(singular, plural, reason.values["count"])
    return (_with_articles(translated, values) if language == "en" else translated).format(**values)


def _with_articles(sentence: str, values: Mapping[str, str]) -> str:
    """English has "an" before a number that is spoken with a vowel first: an 8, an 11."""

    def article(match: re.Match[str]) -> str:
        return match[1] + "n" if _SPOKEN_WITH_A_VOWEL.match(values[match[2]]) else match[1]

    return _ARTICLE_OF_A_VALUE.sub(article, sentence)


def _worded(value: object, language: str) -> str:
    """A reason's value as words. It may be another reason, or a list with some in it."""
    if isinstance(value, list | tuple):
        return listed([_worded(item, language) for item in value], language)
    return say(value, language) if isinstance(value, Reason) else str(value)
