"""A lock between processes, which the system frees if its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from specs.errors import Busy


@contextmanager
def exclusively(path: Path, otherwise: Busy) -> Iterator[None]:
    try:
        held = FileLock(path).acquire(blocking=False)
    except Timeout:
        raise otherwise from None
    with held:
        yield
