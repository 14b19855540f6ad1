"""A table drawn from above, with the players round it. It is laid out here, once, for the app, the page and posters."""
