"""The long, seeded trials. Each exits with 1 if it misses its goal."""
