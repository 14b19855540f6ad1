"""What can be written on the score sheet besides a count: bonuses, corrections and changes of seats."""
