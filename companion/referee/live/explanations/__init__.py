"""What may have happened between two sights of the line, and how the likeliest is chosen."""
