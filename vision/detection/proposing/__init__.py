"""Stage one of a reading: outlines that may be tiles."""
