"""A mapper's output as text, behind a hash table that counts the lines which keep coming."""

import numpy as np

from mrlab.engines.local.packed.batch import LINE_FEED, Packed
from mrlab.engines.local.packed.spans import PADDING, Array, Spans, windows
from mrlab.engines.local.records import Batch, Records
from mrlab.streaming.plan import LineFormat

PER_LINE = 48  # bytes that sorting needs for a line, besides the line
SLOT_BITS = 18
WIDEST = 32
MIXER = np.uint64(0x9E3779B97F4A7C15)
RESTING = 16  # blocks that bypass the table after one that it did not shrink


class PackedBuffer:
    def __init__(self, form: LineFormat) -> None:
        self.size = 0
        self._form = form
        self._texts: list[bytes] = []
        self._repeats: list[Array] = []
        self._table: Table | None = None
        self._resting = 0

    def add(self, block: bytes) -> None:
        data = np.frombuffer(block + bytes(WIDEST), np.uint8)
        if self._resting:
            self._resting -= 1
            self._keep(block, np.ones(np.count_nonzero(data == LINE_FEED), int))
            return
        ends = np.flatnonzero(data == LINE_FEED) + 1
        lengths = np.diff(ends, prepend=0)
        lines = Spans(data, ends - lengths, lengths)
        table = self._table = self._table or Table(lengths, len(block))
        before = table.used
        missed = table.count(lines)
        self._keep_lines(Spans(data, lines.starts[missed], lengths[missed]), np.ones_like(missed))
        if len(missed) + table.used - before > 0.8 * len(ends):
            self._resting = RESTING
        if table.is_crowded():
            self._drain()

    def empty(self) -> Batch:
        self._drain()
        text, repeats = b"".join(self._texts), self._repeats
        self._texts, self._repeats, self.size = [], [], 0
        return (
            Packed.parse(text, self._form, np.concatenate(repeats)) if text else Records.of([], [])
        )

    def _drain(self) -> None:
        if self._table:
            self._keep_lines(*self._table.contents())
            self._table = None

    def _keep_lines(self, lines: Spans, repeats: Array) -> None:
        self._keep(lines.joined()[: -len(PADDING)].tobytes(), repeats)

    def _keep(self, text: bytes, repeats: Array) -> None:
        self._texts.append(text)
        self._repeats.append(repeats)
        self.size += len(text) + PER_LINE * len(repeats)


class Table:
    """The first line to reach a slot keeps it. Others, and long lines, are missed."""

    def __init__(self, lengths: Array, block_size: int) -> None:
        self.used = 0
        self._width = 16 if np.mean(lengths <= 16) > 0.9 else WIDEST
        self._bits = min(SLOT_BITS, block_size.bit_length())
        self._lines = np.zeros((1 << self._bits, self._width // 8), np.uint64)
        self._lengths = np.zeros(1 << self._bits, np.uint8)
        self._counts = np.zeros(1 << self._bits, int)
        # Row n keeps n bytes. A line includes its line feed, so the zeros after it hide nothing.
        self._masks = (np.tri(self._width + 1, self._width, -1, np.uint8) * 255).view(np.uint64)

    def is_crowded(self) -> bool:
        return 2 * self.used > len(self._counts)

    def count(self, lines: Spans) -> Array:
        """Returns the rows that it missed."""
        item, fits = f"V{self._width}", lines.lengths <= self._width
        words = windows(lines.data, item)[lines.starts].view(np.uint64).reshape(len(fits), -1)
        words &= self._masks.take(lines.lengths, axis=0, mode="clip")
        mixed = words[:, 0] * MIXER
        for column in words.T[1:]:
            mixed = (mixed ^ mixed >> 32 ^ column) * MIXER
        slots = (mixed >> 64 - self._bits).view(np.int64)

        new = np.flatnonzero(fits & (self._lengths.take(slots) == 0))
        claimed, first = np.unique(slots[new], return_index=True)
        self._lines[claimed], self._lengths[claimed] = words[new[first]], lines.lengths[new[first]]
        self.used += len(claimed)

        for kept, given in zip(self._lines.take(slots, axis=0).T, words.T, strict=True):
            fits &= kept == given
        np.add.at(self._counts, slots[fits], 1)
        return np.flatnonzero(~fits)

    def contents(self) -> tuple[Spans, Array]:
        slots = np.flatnonzero(self._lengths)
        data = self._lines.view(np.uint8).ravel()
        return Spans(data, slots * self._width, self._lengths[slots].astype(int)), self._counts[
            slots
        ]
