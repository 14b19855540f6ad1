"""The stages from a picture to a reading, and the runtime of their networks."""
