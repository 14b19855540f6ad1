"""Solid things on a table, as a camera sees them under a lamp."""
