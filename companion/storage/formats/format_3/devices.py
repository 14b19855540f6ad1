"""The preferences of one device of format 2, as one document."""

from collections.abc import Mapping
from typing import Any

from companion.storage.formats.format_3.counts import count_of
from companion.storage.formats.format_3.directory import Directory

Json = dict[str, Any]
_SETTINGS = {
    "language": "language", "theme": "theme", "text-size": "text_size", "speech": "speaks", "sound": "sounds",
    "hands-free": "hands_free", "dispute": "check",
}  # fmt: skip
_PLACES = {"Evening": "EveningBoard", "Verdict": "LineCheck"}


def device_of(old: Json, people: Directory, evening_of: Mapping[int, int]) -> Json:
    """`evening_of` has the evening of every match that is kept."""
    device = {_SETTINGS[name]: value for name, value in old.items() if name in _SETTINGS}
    match = old.get("match") if old.get("match") in evening_of else None
    device |= {"match": match, "screens": _screens(old, match, evening_of)}
    # The demo table is no longer a camera, since it would write its invented hands into a real match.
    if "camera" in old and old["camera"]["kind"] != "demo":
        device["camera"] = old["camera"]
    if "plan" in old:
        device["plan"] = _plan(old["plan"], people)
    if old.get("count"):
        device["tally"] = {"photo": old["count"]["photo"], "count": count_of(old["count"]["draft"])}
    if old.get("name"):
        device["person"] = people.find(old["name"], evening_of.get(match or 0))
    device["is_onlooker"] = old.get("name") == ""
    return device


def _screens(old: Json, match: int | None, evening_of: Mapping[int, int]) -> list[Json]:
    if "screens" in old:
        is_at_a_demo = any(each["type"] == "Scoreboard" and each["match"] not in evening_of for each in old["screens"])
        renamed = [each | {"type": _PLACES.get(each["type"], each["type"])} for each in old["screens"]]
        return [] if is_at_a_demo else renamed
    # The first releases stored only the names of the screens, which were all about the match in hand.
    was_at_the_match = any(name == "scoreboard" for name, _about in old.get("places", ()))
    return [{"type": "Scoreboard", "match": match}] if match and was_at_the_match else []


def _plan(old: Json, people: Directory) -> Json:
    seats = old.get("count", len(old["names"]))  # format 1 also kept the names of empty seats
    players = []
    for name, start in zip(old["names"][:seats], old["starts"], strict=False):
        person = people.find(name)
        players.append({"person": person, "name": name if person is None else "", "start": start})
    return {name: old[name] for name in ("rules", "teams", "tables") if name in old} | {"players": players}
