"""The size of a trial's sample. A trial that measured nothing has not passed."""

import argparse


def sample_size(text: str) -> int:
    """The type of an option that says how many cases to try."""
    size = int(text)
    if size < 1:
        raise argparse.ArgumentTypeError("an empty sample measures nothing")
    return size
