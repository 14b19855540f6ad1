"""What each play of a finished round was worth, and whether its player could have known better."""
