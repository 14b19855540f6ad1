"""Who played, drew and passed, worked out from weak evidence of the arms, the order of turns, and the hands left."""
