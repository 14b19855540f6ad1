"""One round: its tiles on the table, its moves, its hands and its points."""
