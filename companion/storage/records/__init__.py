"""The written record of a match, read and written. docs/records.md gives the format."""
