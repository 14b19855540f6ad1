"""A match as a log of rounds, and what is worked out from it: the sheet, the results and the next pairings."""
