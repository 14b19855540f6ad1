"""The line of the open round, whoever has seen it: its fouls, and changes to its plays."""
