"""Trains the networks on rendered scenes. The product never imports this."""
