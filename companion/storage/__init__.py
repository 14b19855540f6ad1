"""Matches on disk, and their written forms. The names below are the public ones."""

from companion.storage.database import StorageError
from companion.storage.records.reader import Record, RecordError, parse_record, read_record
from companion.storage.records.writer import format_record
from companion.storage.sheet import score_sheet_csv
from companion.storage.store import Store

__all__ = [
    "Record", "RecordError", "StorageError", "Store", "format_record", "parse_record", "read_record",
    "score_sheet_csv",
]  # fmt: skip
