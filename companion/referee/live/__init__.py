"""The live referee. docs/internals.md walks through its stages: align, list what differs, judge."""
