"""Waits for the student to save a file."""

from collections.abc import Iterator
from pathlib import Path

import watchfiles


def saves(folder: Path) -> Iterator[None]:
    """Yields at once, and then after each save."""
    changes = watchfiles.watch(
        folder,
        watch_filter=lambda _, path: path.endswith((".py", ".args")),
        recursive=False,
        # WSL2's mounted drives, and folders shared with a container, send no events.
        force_polling=True,
        poll_delay_ms=200,
        rust_timeout=1,
        yield_on_timeout=True,
    )
    next(changes)  # Starts watching, so that a save during the first check is not missed.
    yield
    for change in changes:
        if change:
            yield
