"""The live referee. docs/referee.md walks through its stages; `judging` runs them."""
