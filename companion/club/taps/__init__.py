"""The commands that belong to no one table, by their subject."""
