"""Keeps sorted records on disk, between the map task that wrote them and the reduce task."""

import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO

from mrlab.engines.local.records import Batch

PAGE = 1 << 18  # bytes that are read back at a time


@dataclass
class Run:
    """Sorted records for one reducer."""

    pages: list[tuple[int, int]] = field(default_factory=list)  # each one's offset and length
    count: int = 0
    in_order: bool = True  # Hadoop trusts a combiner to keep it so


class SpillFile:
    """One for the whole job. Several threads may use it at once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = threading.Lock()

    def write(self, batches: Iterable[Batch], run: Run | None = None) -> Run:
        run = run or Run()
        for batch in batches:
            run.count += batch.count()
            for page in _pages(batch):
                data = pickle.dumps(page)
                with self._lock:
                    run.pages.append((self._file.seek(0, 2), self._file.write(data)))
        return run

    def read(self, run: Run) -> Iterator[Batch]:
        for offset, length in run.pages:
            with self._lock:
                self._file.seek(offset)
                data = self._file.read(length)
            yield pickle.loads(data)


def _pages(batch: Batch) -> Iterator[Batch]:
    rows = max(1, len(batch) * PAGE // (batch.size() + 1))
    return (batch[start : start + rows] for start in range(0, len(batch), rows))
