"""Whose each arm is that reaches over the table, and what it may have done. An arm is weak evidence."""
