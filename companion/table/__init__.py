"""One match in hand, as a value and a function: `TableState`, and `handle`. No storage, no thread and no clock."""
