"""A half-counted round, in any of the forms that formats 1 and 2 gave it."""

from itertools import count
from typing import Any

Json = dict[str, Any]


def count_of(stored: Json) -> Json:
    counted = dict(stored) if "serial" in stored else _from_a_draft(stored)
    # A photo of the whole table left unsaid that its only player without a hand had gone out.
    if counted.pop("is_whole_table", False) and not counted["pooled"]:
        with_a_hand = {part["owner"] for part in (*counted["tiles"], *counted["stated"])}
        without = [seat for seat in counted.get("order", ()) if seat not in with_a_hand]
        is_anyone_out = any(part["pips"] is None for part in counted["stated"])
        if len(without) == 1 and not is_anyone_out:
            counted["stated"] = [*counted["stated"], {"owner": without[0], "pips": None}]
    return counted


def _from_a_draft(draft: Json) -> Json:
    """The first form had no ids and no senders."""
    ids = count()
    counted = {name: value for name, value in draft.items() if name not in ("typed", "out")}
    for name in ("tiles", "spots"):
        counted[name] = [item | {"id": next(ids)} for item in draft[name]]
    counted["stated"] = [{"owner": seat, "pips": pips} for seat, pips in draft["typed"]]
    if draft["out"] is not None:
        counted["stated"].append({"owner": draft["out"], "pips": None})
    counted["serial"] = next(ids)
    return counted
