"""A seeded renderer of tables and whole games, for training, tests and the demo.

Lengths are in tile widths. The table is the plane z = 0, and z points into it.
"""
