"""Stage five of a reading: the reasons not to trust it."""
