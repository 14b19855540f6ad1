"""Benchmarks, screenshots and packaging. None of it ships."""
