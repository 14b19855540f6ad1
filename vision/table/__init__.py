"""The tiles as they lie: the table's plane, contacts, masks and outlined pictures."""
