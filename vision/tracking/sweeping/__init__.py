"""Gathers the frames of a phone that is moved over a table into one reading."""
