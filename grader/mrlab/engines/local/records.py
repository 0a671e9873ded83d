"""Keys and values, a batch at a time."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from operator import mul, ne
from typing import TYPE_CHECKING

from mrlab.engines.local.lines import BLOCK
from mrlab.streaming.plan import LineFormat

if TYPE_CHECKING:
    from mrlab.engines.local.packed.batch import Packed

NO_VALUE = b"(null)"  # how Java prints the value that a line of `keyonlytext` does not have

# Very many different records are packed into arrays, which have the same methods.
type Batch = Records | Packed


@dataclass(slots=True)
class Records:
    keys: list[bytes]
    values: list[bytes]
    repeats: list[int]  # a word count writes "the 1" a million times; it is kept once

    @classmethod
    def of(cls, keys: list[bytes], values: list[bytes]) -> Records:
        return cls(keys, values, [1] * len(keys))

    @classmethod
    def parse(cls, lines: list[bytes], form: LineFormat) -> Records:
        """The key ends at the Nth separator. A line with fewer is all key."""
        separator, fields = form.separator, form.key_fields
        if separator is None:
            return cls.of(lines, [NO_VALUE] * len(lines))
        if fields == 1:
            flat = list(chain.from_iterable(map(bytes.partition, lines, repeat(separator))))
            return cls.of(flat[::3], flat[2::3])
        rows = [line.split(separator, fields) for line in lines]
        keys = [separator.join(row[:fields]) for row in rows]
        return cls.of(keys, [row[fields] if len(row) > fields else b"" for row in rows])

    @classmethod
    def join(cls, batches: Sequence[Records]) -> Records:
        joined = cls([], [], [])
        for batch in batches:
            joined.keys += batch.keys
            joined.values += batch.values
            joined.repeats += batch.repeats
        return joined

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, part: slice) -> Records:
        return Records(self.keys[part], self.values[part], self.repeats[part])

    def take(self, rows: Sequence[int]) -> Records:
        keys, values, repeats = self.keys, self.values, self.repeats
        return Records(
            [keys[r] for r in rows], [values[r] for r in rows], [repeats[r] for r in rows]
        )

    def unpacked(self) -> Records:
        return self

    def key(self, row: int) -> bytes:
        return self.keys[row]

    def count(self) -> int:
        return sum(self.repeats)

    def count_groups(self) -> int:
        """How many stretches of equal keys there are."""
        return bool(self.keys) + sum(map(ne, self.keys, self.keys[1:], strict=False))

    def size(self) -> int:
        """Roughly, the bytes that it holds."""
        return sum(map(len, self.keys)) + sum(map(len, self.values)) + 32 * len(self)

    def serialized_size(self, *, keys: bool, values: bool) -> int:
        """What the keys, the values or both take in Hadoop's buffer."""
        columns = [self.keys] * keys + [self.values] * values
        return sum(
            sum(map(mul, _text_sizes(column), self.repeats, strict=True)) for column in columns
        )

    def lines(self, form: LineFormat) -> Iterator[bytes]:
        """Blocks of key, separator, value and line feed."""
        if form.separator is None:
            lines = self.keys
        else:
            lines = list(map(form.separator.join, zip(self.keys, self.values, strict=True)))
        if self.count() > len(lines):
            yield from repeated([line + b"\n" for line in lines], self.repeats)
        elif lines:
            yield b"\n".join([*lines, b""])


def _text_sizes(texts: list[bytes]) -> Iterable[int]:
    """Hadoop puts a text's length in front of it: one byte up to 127, and more from there."""
    lengths = list(map(len, texts))
    sizes = {n: n + 1 if n < 128 else n + 1 + (n.bit_length() + 7) // 8 for n in set(lengths)}
    return map(sizes.__getitem__, lengths)


def repeated(lines: list[bytes], repeats: list[int]) -> Iterator[bytes]:
    """Each line as often as it repeats, in blocks."""
    offsets = [0, *accumulate(map(mul, map(len, lines), repeats, strict=True))]
    row = 0
    while row < len(lines):
        end = bisect_right(offsets, offsets[row] + BLOCK) - 1
        if end > row:
            yield b"".join(map(mul, lines[row:end], repeats[row:end], strict=True))
        else:  # this line alone fills blocks
            step = BLOCK // len(lines[row]) + 1
            yield from (lines[row] * min(step, left) for left in range(repeats[row], 0, -step))
        row = max(end, row + 1)
