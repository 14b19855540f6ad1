"""Trains the two networks on rendered scenes. The product never imports this."""
