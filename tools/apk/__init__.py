"""Builds the Android package, and checks all of it that can be checked without an SDK."""
