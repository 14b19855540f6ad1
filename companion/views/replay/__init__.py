"""A scored round seen again, move by move, with what its analysis has found."""
