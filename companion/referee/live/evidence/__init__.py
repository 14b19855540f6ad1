"""What a sight adds to the evidence: that a tile of the line has gone or strayed, or that a new one lies there.

Each frame counts by its weight, so a blurred one shows nothing.
"""
