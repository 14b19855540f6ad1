"""A full collection of garbage drops several frames, so what lasts as long as the app is kept out of it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading_for_good() -> Iterator[None]:
    """Hides from the collector all that is made in the `with` block, such as modules."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
