"""Holds a mapper's output until there is enough of it to sort and spill."""

from collections import Counter

from mrlab.engines.local.records import Batch, Records
from mrlab.streaming.plan import LineFormat

SPILL_BYTES = 24 << 20  # of memory, before the work of sorting
PER_LINE = 120  # bytes that Python needs for a line, besides the line


class Buffer:
    """Keeps lines in their order."""

    def __init__(self, form: LineFormat) -> None:
        self.form = form
        self.size = 0
        self._lines: list[bytes] = []

    def add(self, block: bytes) -> None:
        lines = block.splitlines()
        self._lines += lines
        self.size += len(block) + PER_LINE * len(lines)

    def empty(self) -> Batch:
        lines, self._lines, self.size = self._lines, [], 0
        return Records.parse(lines, self.form)


class QuickBuffer(Buffer):
    """For when the order of values is free, as it is on Hadoop. Equal lines are just counted."""

    def __init__(self, form: LineFormat) -> None:
        super().__init__(form)
        self._tally: Counter[bytes] = Counter()

    def add(self, block: bytes) -> None:
        lines, before = block.splitlines(), len(self._tally)
        self._tally.update(lines)
        self.size += (len(self._tally) - before) * (PER_LINE + len(block) // len(lines))

    def empty(self) -> Batch:
        tally, self._tally, self.size = self._tally, Counter(), 0
        # Backwards, so that a job that counts on the input's order fails here as on Hadoop.
        records = Records.parse(list(reversed(tally)), self.form)
        records.repeats = list(reversed(tally.values()))
        return records
