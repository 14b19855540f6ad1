"""Opens a stored count, also one that formats 1 and 2 first wrote: with no round, no ids and no senders."""

from dataclasses import replace
from itertools import count
from typing import Any

from companion.storage.formats.codec import converter
from companion.table.count.count import Count, Stated


@converter.register_structure_hook
def _count_from_json(stored: dict[str, Any], _kind: type) -> Count:
    """A count with `is_whole_table` left unsaid that its only player without a hand had gone out."""
    count = converter.structure_attrs_fromdict(stored, Count)
    empty = [seat for seat in count.order if not count.has_hand(seat)]
    if stored.get("is_whole_table") and len(empty) == 1 and count.out is None and not count.pooled:
        return replace(count, stated=(*count.stated, Stated(empty[0], None)))
    return count


def count_from_json(draft: dict[str, Any]) -> Count:
    if "serial" in draft:
        return converter.structure(draft, Count)
    ids = count()
    numbered = {name: [item | {"id": next(ids)} for item in draft[name]] for name in ("tiles", "spots")}
    went_out = [] if draft["out"] is None else [(draft["out"], None)]
    stated = [{"owner": seat, "pips": pips} for seat, pips in [*draft["typed"], *went_out]]
    kept = {name: value for name, value in draft.items() if name not in ("typed", "out")}
    return converter.structure(kept | numbered | {"stated": stated, "serial": next(ids)}, Count)
