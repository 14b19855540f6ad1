"""How taps and photos change a count, and how an accepted one enters the log."""
