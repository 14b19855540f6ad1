"""Flat pictures: the faces and backs of tiles, and table tops."""
