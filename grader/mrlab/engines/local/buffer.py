"""Holds a mapper's output until there is enough of it to sort and spill."""

from collections import Counter

from mrlab.engines.local.records import Batch, Records
from mrlab.streaming.plan import LineFormat

SPILL_BYTES = 24 << 20  # of memory, before the work of sorting
PER_LINE = 120  # bytes that Python needs for a line, besides the line
PER_PACKED_LINE = 48


class Buffer:
    """Keeps lines in their order."""

    def __init__(self, form: LineFormat) -> None:
        self.form = form
        self.size = 0
        self._blocks: list[bytes] = []

    def add(self, block: bytes) -> None:
        self._blocks.append(block)
        self.size += len(block) + PER_LINE * block.count(b"\n")

    def empty(self) -> Batch:
        text, self._blocks, self.size = b"".join(self._blocks), [], 0
        return Records.parse(text.splitlines(), self.form)


class QuickBuffer(Buffer):
    """For when the order of values is free, as it is on Hadoop.

    While many lines are equal, as in a word count, it just counts them. If most differ, it keeps
    the text as it is. Either way, `worth_packing` lines or more are handed on as arrays.
    """

    def __init__(self, form: LineFormat, worth_packing: int) -> None:
        super().__init__(form)
        self._worth_packing = worth_packing
        self._tally: Counter[bytes] | None = Counter()
        self._lines = 0

    def add(self, block: bytes) -> None:
        if (tally := self._tally) is None:
            self._blocks.append(block)
            self.size += len(block) + PER_PACKED_LINE * block.count(b"\n")
            return
        lines, before = block.split(b"\n"), len(tally)
        lines.pop()
        tally.update(lines)
        self._lines += len(lines)
        self.size += (len(tally) - before) * (PER_LINE + len(block) // len(lines))
        if 2 * len(tally) > self._lines and _packs(self.form, len(tally), self._worth_packing):
            self._tally, self.size = None, 0
            self.add(b"\n".join([*tally.elements(), b""]))

    def empty(self) -> Batch:
        tally, self.size, self._lines = self._tally, 0, 0
        if tally is None:
            text, self._blocks = b"".join(self._blocks), []
            return parse_block(text, self.form, self._worth_packing)
        self._tally = Counter()
        text = b"\n".join([*tally, b""])
        return parse_block(text, self.form, self._worth_packing, list(tally.values()))


def parse_block(
    block: bytes, form: LineFormat, worth_packing: int, repeats: list[int] | None = None
) -> Batch:
    if _packs(form, block.count(b"\n"), worth_packing):
        # Not at the top: a small job is over in less time than NumPy takes to load.
        from mrlab.engines.local.packed.batch import Packed

        return Packed.parse(block, form, repeats)
    records = Records.parse(block.splitlines(), form)
    return Records(records.keys, records.values, repeats or records.repeats)


def _packs(form: LineFormat, lines: int, worth_packing: int) -> bool:
    return lines >= worth_packing and len(form.separator or b"") == 1
