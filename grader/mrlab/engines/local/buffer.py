"""Holds a mapper's output until there is enough of it to sort and spill."""

import sys
from collections import Counter
from typing import Protocol

from mrlab.engines.local.records import Batch, Records
from mrlab.streaming.plan import LineFormat

SPILL_BYTES = 24 << 20  # of memory, before the work of sorting
PER_LINE = 120  # bytes that Python needs for a line, besides the line
# NumPy takes longer to load than a small job takes to run. Either of these repays it.
LARGE_INPUT = 2 << 20
MANY_LINES = 30_000


class Buffer(Protocol):
    size: int  # roughly, the memory that it holds

    def add(self, block: bytes) -> None: ...

    def empty(self) -> Batch: ...


def new_buffer(form: LineFormat, *, keep_order: bool, large: bool) -> Buffer:
    if keep_order:
        return OrderedBuffer(form)
    if large and _can_pack(form):
        from mrlab.engines.local.packed.buffer import PackedBuffer

        return PackedBuffer(form)
    return TallyBuffer(form)


class OrderedBuffer:
    def __init__(self, form: LineFormat) -> None:
        self.size = 0
        self._form = form
        self._lines: list[bytes] = []

    def add(self, block: bytes) -> None:
        lines = block.splitlines()
        self._lines += lines
        self.size += len(block) + PER_LINE * len(lines)

    def empty(self) -> Batch:
        lines, self._lines, self.size = self._lines, [], 0
        return Records.parse(lines, self._form)


class TallyBuffer:
    """Hadoop promises no order of values, so equal lines need only be counted."""

    def __init__(self, form: LineFormat) -> None:
        self.size = 0
        self._form = form
        self._tally: Counter[bytes] = Counter()

    def add(self, block: bytes) -> None:
        lines, before = block.splitlines(), len(self._tally)
        self._tally.update(lines)
        self.size += (len(self._tally) - before) * (PER_LINE + len(block) // len(lines))

    def empty(self) -> Batch:
        tally, self._tally, self.size = self._tally, Counter(), 0
        block, many = b"\n".join([*tally, b""]), len(tally) >= MANY_LINES
        return parse_block(block, self._form, list(tally.values()), large=many)


def parse_block(
    block: bytes, form: LineFormat, repeats: list[int] | None = None, *, large: bool
) -> Batch:
    if large and _can_pack(form):
        from mrlab.engines.local.packed.batch import Packed

        return Packed.parse(block, form, repeats)
    records = Records.parse(block.splitlines(), form)
    return Records(records.keys, records.values, repeats or records.repeats)


def _can_pack(form: LineFormat) -> bool:
    has_numpy = sys.platform != "emscripten"  # the site's editor does not download it
    return has_numpy and form.separator is not None and len(form.separator) == 1
