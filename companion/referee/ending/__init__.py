"""Reads the end of a round from a picture of the table, and from all else that the table knows."""
