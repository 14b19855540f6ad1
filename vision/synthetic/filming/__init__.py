"""Whole rounds, planned move by move and then filmed."""
