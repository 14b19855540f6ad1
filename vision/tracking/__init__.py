"""Steadying, motion, votes and registration between views: state that can be thrown away."""
