"""Stretches of one array of bytes: a column of keys, say, without an object for each."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mrlab.streaming.keyfields import KeySpec

PADDING = bytes(8)  # after the data, so that 8 bytes can be read from anywhere in it
FEW = 64  # rows, for which a step in NumPy costs more than it saves
# By how many of a word's 8 bytes to keep.
MASKS = np.array([~((1 << 64 - 8 * n) - 1) % (1 << 64) for n in range(9)], np.uint64)

type Array = NDArray[Any]


@dataclass(frozen=True)
class Spans:
    data: Array
    starts: Array
    lengths: Array

    def texts(self, rows: Array | slice = slice(None)) -> list[bytes]:
        view, starts = self.data.data, self.starts[rows]
        bounds = zip(starts.tolist(), (starts + self.lengths[rows]).tolist(), strict=True)
        return [view[start:end].tobytes() for start, end in bounds]

    def words(self, rows: Array, depth: int, kept: Array) -> Array:
        """Up to 8 bytes of each row from `depth` on, as a number that sorts as they do."""
        words: Array = windows(self.data, ">u8")[self.starts[rows] + depth].astype(np.uint64)
        words &= MASKS[kept]
        return words

    def joined(self) -> Array:
        """The spans back to back, and the padding."""
        targets = np.cumsum(self.lengths) - self.lengths
        joined = np.zeros(int(self.lengths.sum()) + len(PADDING), np.uint8)
        # NumPy copies items of one width. Two of 16 bytes cover any span of 16 to 31, and so on.
        _, classes = np.frexp(self.lengths)
        for bits in np.flatnonzero(np.bincount(classes)[1:]).tolist():
            rows, width = np.flatnonzero(classes == bits + 1), 1 << bits
            source, target = windows(self.data, f"V{width}"), windows(joined, f"V{width}")
            here, there, rest = self.starts[rows], targets[rows], self.lengths[rows] - width
            target[there] = source[here]
            target[there + rest] = source[here + rest]
        return joined

    def count_changes(self) -> int:
        """How many spans differ from the one before."""
        rows = np.flatnonzero(self.lengths[1:] == self.lengths[:-1])
        equal = depth = 0
        while len(rows) > FEW:
            left = self.lengths[rows] - depth
            kept = np.minimum(left, 8)
            alike = self.words(rows, depth, kept) == self.words(rows + 1, depth, kept)
            equal += int(np.count_nonzero(alike & (left <= 8)))
            rows, depth = rows[alike & (left > 8)], depth + 8
        equal += sum(map(bytes.__eq__, self.texts(rows), self.texts(rows + 1), strict=True))
        return len(self.starts) - 1 - equal

    def fields(self, specs: tuple[KeySpec, ...], separator: int) -> list[tuple[Spans, Array]]:
        """`keyfields.cut` for each spec: the parts, and which keys have one."""
        marks = np.append(np.flatnonzero(self.data == separator), len(self.data))
        ends, first_mark = self.starts + self.lengths, np.searchsorted(marks, self.starts)

        def end_of(field: int) -> Array:
            found: Array = marks.take(first_mark + min(field, len(marks)) - 1, mode="clip")
            return np.minimum(found, ends, out=found)

        def start_of(field: int) -> Array:  # past the key's end, if it has no such field
            return end_of(field - 1) + 1 if field > 1 else self.starts

        parts = []
        for spec in specs:
            start, end = start_of(spec.first_field) + spec.first_byte - 1, ends
            if spec.last_field and spec.last_byte:
                end = np.minimum(start_of(spec.last_field) + spec.last_byte, ends)
            elif spec.last_field:
                end = end_of(spec.last_field)
            present = (self.starts <= start) & (start < ends)
            if spec.first_byte == 0:
                present &= start_of(spec.first_field) <= ends
            lengths = np.maximum(end - start, 0) * present
            parts.append(
                (Spans(self.data, np.where(present, start, self.starts), lengths), present)
            )
        return parts


def windows(data: Array, dtype: str) -> Array:
    """An item of this type at every offset of the data."""
    count = len(data) - np.dtype(dtype).itemsize + 1
    return np.ndarray(count, dtype, data, strides=1)
