"""A reading and a verdict as the JSON that docs/commands.md promises."""

from typing import Any

from companion.i18n import say
from companion.referee.verdict import Verdict, doubt_reason
from vision.reading import Reading


def reading_json(reading: Reading) -> dict[str, Any]:
    return {
        "total": reading.total,
        "sure": reading.sure,
        "tiles": [
            {
                "pips": tile.pips,
                "center": [round(value, 1) for value in tile.center],
                "corners": [[round(x), round(y)] for x, y in tile.corners],
                "confidence": round(tile.confidence, 4),
                "sure": tile.sure,
            }
            for tile in reading.tiles
        ],
        "doubts": [
            {"kind": doubt.kind, "tiles": doubt.tiles, "message": say(doubt_reason(doubt))} for doubt in reading.doubts
        ],
    }


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "verdict": verdict.verdict,
        "message": say(verdict.reason),
        "chain": verdict.chain,
        "loose": verdict.loose,
        "open_ends": verdict.open_ends,
        "faults": [
            {"kind": fault.kind, "tiles": fault.tiles, "message": say(fault.reason)} for fault in verdict.faults
        ],
    }
