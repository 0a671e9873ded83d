"""Records as lines in one array of bytes. To pick or reorder them moves no text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mrlab.engines.local.packed.hashing import MOST_BYTES, hash_spans
from mrlab.engines.local.packed.sorting import Sorter, decimal_columns
from mrlab.engines.local.packed.spans import PADDING, Array, Spans
from mrlab.engines.local.records import Batch, Records, repeated
from mrlab.streaming.plan import KeyFields, LineFormat

TAB, LINE_FEED = b"\t\n"


@dataclass(slots=True)
class Packed:
    """Each record is its key, a tab, its value and a line feed."""

    data: Array
    starts: Array
    lengths: Array
    key_lengths: Array
    repeats: Array

    @classmethod
    def parse(
        cls, block: bytes, form: LineFormat, repeats: list[int] | Array | None = None
    ) -> Packed:
        """`Records.parse` for a block of lines, with a separator of one byte."""
        assert form.separator
        data = np.frombuffer(bytearray(block + PADDING), np.uint8)
        text = data[: len(block)]
        marks = np.flatnonzero((text == form.separator[0]) | (text == LINE_FEED))
        last_marks = np.flatnonzero(data[marks] == LINE_FEED)
        first_marks = np.append(0, last_marks[:-1] + 1)
        key_ends = marks[np.minimum(first_marks + form.key_fields - 1, last_marks)]
        ends = marks[last_marks] + 1
        starts = np.append(0, ends[:-1])
        lengths, all_key = ends - starts, key_ends == ends - 1
        data[key_ends[~all_key]] = TAB
        if all_key.any():
            data, lengths = np.insert(data, key_ends[all_key], TAB), lengths + all_key
        times = np.ones(len(ends), int) if repeats is None else np.asarray(repeats)
        return _back_to_back(data, lengths, key_ends - starts, times)

    @classmethod
    def of(cls, batch: Batch) -> Packed:
        if isinstance(batch, Packed):
            return batch
        lines = list(map(b"\t".join, zip(batch.keys, batch.values, strict=True)))
        return _back_to_back(
            np.frombuffer(b"\n".join([*lines, PADDING]), np.uint8),
            np.fromiter(map(len, lines), int, len(lines)) + 1,
            np.fromiter(map(len, batch.keys), int, len(lines)),
            np.array(batch.repeats, int),
        )

    @classmethod
    def join(cls, batches: Sequence[Batch]) -> Packed:
        parts = [cls.of(batch)._compact() for batch in batches]
        texts = [part.data[: -len(PADDING)] for part in parts]
        return _back_to_back(
            np.concatenate([*texts, np.frombuffer(PADDING, np.uint8)]),
            np.concatenate([part.lengths for part in parts]),
            np.concatenate([part.key_lengths for part in parts]),
            np.concatenate([part.repeats for part in parts]),
        )

    def __reduce__(self) -> tuple[object, ...]:
        """A spill holds only these records' text, and their numbers in the smallest type."""
        columns = (self.lengths, self.key_lengths, self.repeats)
        small = (column.astype(np.min_scalar_type(column.max())) for column in columns)
        return _back_to_back, (self._compact().data, *small)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Array) -> Packed:
        columns = (self.starts, self.lengths, self.key_lengths, self.repeats)
        return Packed(self.data, *(column[rows] for column in columns))

    def take(self, rows: Sequence[int]) -> Packed:
        return self[np.array(rows, int)]

    def unpacked(self) -> Records:
        return Records(self._keys().texts(), self._values().texts(), self.repeats.tolist())

    def key(self, row: int) -> bytes:
        return self._keys().texts(slice(row, row + 1))[0]

    def count(self) -> int:
        return int(self.repeats.sum())

    def count_groups(self) -> int:
        return self._keys().count_changes() + 1

    def size(self) -> int:
        return int(self.lengths.sum()) + 16 * len(self)

    def serialized_size(self, *, keys: bool, values: bool) -> int:
        total = 0
        for lengths in [self.key_lengths] * keys + [self._values().lengths] * values:
            total += int(((lengths + 1) * self.repeats).sum())
            for longer in (1 << 7, 1 << 8, 1 << 16, 1 << 24):
                total += int(self.repeats[lengths >= longer].sum())
        return total

    def lines(self, form: LineFormat) -> Iterator[bytes]:
        if form.separator != b"\t":
            yield from self.unpacked().lines(form)
        elif self.count() < 1.5 * len(self):
            rows = self[np.repeat(np.arange(len(self)), self.repeats)]
            yield from (page._text() for page in rows._pages())
        else:
            yield from repeated(self._text().splitlines(keepends=True), self.repeats.tolist())

    def partition(self, fields: KeyFields | None, reducers: int) -> dict[int, Batch] | None:
        """None if the keys or the options are of a rare kind, which only partition.py handles."""
        pages = []
        for page in self._pages():
            if (hashes := page._compact()._hashes(fields)) is None:
                return None
            pages.append(hashes)
        numbers = (np.concatenate(pages) & 0x7FFFFFFF) % reducers
        rows = np.argsort(numbers.astype(np.min_scalar_type(reducers)), kind="stable")
        bounds = pairwise([0, *np.cumsum(np.bincount(numbers)).tolist()])
        return {number: self[rows[a:b]] for number, (a, b) in enumerate(bounds) if a < b}

    def sorted(self, fields: KeyFields | None, *, by_value: bool) -> Packed | None:
        """None if the keys or the options are of a rare kind, which only sort.py handles."""
        sorter, batch = Sorter(len(self)), self._compact() if fields else self
        if fields:
            if len(fields.separator) > 1:
                return None
            parts = batch._keys().fields(fields.specs, fields.separator[0])
            for spec, (spans, present) in zip(fields.specs, parts, strict=True):
                sorter.by_integers(present, reverse=spec.reverse)
                if not spec.numeric:
                    sorter.by_bytes(spans, reverse=spec.reverse)
                    continue
                if (columns := decimal_columns(spans)) is None:
                    return None
                for column in columns:
                    sorter.by_integers(column, reverse=spec.reverse)
        if by_value or not fields:
            sorter.by_bytes(batch._keys(), reverse=False)
        if by_value:
            sorter.by_bytes(batch._values(), reverse=False)
        return batch[sorter.result()]

    def _hashes(self, fields: KeyFields | None) -> Array | None:
        if len(self.data) >= MOST_BYTES:
            return None
        if fields is None:
            return hash_spans([self._keys()], 1)
        if fields.specs and len(fields.separator) == 1:
            with suppress(UnicodeDecodeError):
                self._text().decode()
                parts = self._keys().fields(fields.specs, fields.separator[0])
                return hash_spans([spans for spans, _ in parts], 0)
        return None

    def _keys(self) -> Spans:
        return Spans(self.data, self.starts, self.key_lengths)

    def _values(self) -> Spans:
        before = self.key_lengths + 1
        return Spans(self.data, self.starts + before, self.lengths - before - 1)

    def _text(self) -> bytes:
        return self._compact().data[: -len(PADDING)].tobytes()

    def _pages(self) -> Iterator[Packed]:
        """Pieces that fit a processor's cache."""
        cuts = np.flatnonzero(np.diff(np.cumsum(self.lengths) // (MOST_BYTES // 2))) + 1
        return (self[a:b] for a, b in pairwise([0, *cuts.tolist(), len(self)]))

    def _compact(self) -> Packed:
        """The same records, with a `data` that holds them in order, and no others."""
        ends = self.starts + self.lengths
        if len(self) and np.array_equal(self.starts[1:], ends[:-1]):
            data = self.data[self.starts[0] : ends[-1] + len(PADDING)]
        else:
            data = Spans(self.data, self.starts, self.lengths).joined()
        return _back_to_back(data, self.lengths, self.key_lengths, self.repeats)


def _back_to_back(data: Array, *columns: Array) -> Packed:
    lengths, key_lengths, repeats = (column.astype(np.int64, copy=False) for column in columns)
    return Packed(data, np.cumsum(lengths) - lengths, lengths, key_lengths, repeats)
