"""Picks the keys that a trace follows, and keeps their records.

A key is picked when it is first seen or never, so all that is counted of it is exact.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from itertools import chain, compress, count, islice, repeat
from zlib import crc32

FIRST_KEYS = 120  # these take in the commonest keys, and match the input lines that are shown
SPREAD_KEYS = 130  # those with the smallest hashes, which come from all over the job
ROWS_PER_KEY = 20  # in one lane
WIDTH = 200

type Place = tuple[int, int]  # of a record in its lane, and among its own repeats
type Kept = tuple[Place, str, str, bytes]  # with its key, its value, and what it is followed by


def clipped(data: bytes, width: int = WIDTH) -> str:
    text = data[: 4 * width + 4].decode(errors="backslashreplace")
    return text if len(text) <= width else text[:width] + "…"


@dataclass(frozen=True)
class Columns:
    """Records. `leads` is what each is followed by."""

    leads: Sequence[bytes]
    keys: Sequence[bytes]
    values: Sequence[bytes]
    repeats: Sequence[int]


class KeySample:
    def __init__(self) -> None:
        self.keys: set[bytes] = set()
        self.is_partial = False
        self._spread: list[tuple[int, bytes]] = []
        self._highest = 1 << 32

    def offer(self, keys: Sequence[bytes]) -> set[bytes]:
        """Returns the keys that had to make room."""
        if not (new := set(keys) - self.keys):
            return set()
        if room := FIRST_KEYS - (len(self.keys) - len(self._spread)):
            first = list(islice(filter(new.__contains__, dict.fromkeys(keys)), room))
            self.keys.update(first)
            new.difference_update(first)
        self.is_partial |= len(self._spread) + len(new) > SPREAD_KEYS
        if not (low := list(compress(new, map(self._highest.__ge__, map(crc32, new))))):
            return set()
        before = {key for _, key in self._spread}
        self._spread = nsmallest(SPREAD_KEYS, self._spread + [(crc32(key), key) for key in low])
        if len(self._spread) == SPREAD_KEYS:
            self._highest = self._spread[-1][0]
        after = {key for _, key in self._spread}
        self.keys = (self.keys - before) | after
        return before - after


@dataclass
class LaneSample:
    head_size: int  # so many of the first records are kept, whatever their keys
    rows_per_key: int
    total: int = 0
    head: list[Kept] = field(default_factory=list)
    rows: dict[bytes, list[Kept]] = field(default_factory=dict)
    counts: Counter[bytes] = field(default_factory=Counter)

    def add(self, records: Columns, followed: set[bytes]) -> None:
        leads, repeats, total = records.leads, records.repeats, sum(records.repeats)
        for row in range(min(len(leads), self.head_size - len(self.head))):
            self.head += self._kept(records, row, self.head_size - len(self.head))

        found: Counter[bytes] = Counter()
        if total == len(leads):
            found.update(filter(followed.__contains__, leads))
        else:
            for row in compress(count(), map(followed.__contains__, leads)):
                found[leads[row]] += repeats[row]
        if wanted := {lead for lead in found if self.counts[lead] < self.rows_per_key}:
            for row in compress(count(), map(wanted.__contains__, leads)):
                kept = self.rows.setdefault(leads[row], [])
                kept += self._kept(records, row, self.rows_per_key - len(kept))
                if len(kept) == self.rows_per_key:
                    wanted.remove(leads[row])
        self.counts.update(found)
        self.total += total

    def forget(self, leads: set[bytes]) -> None:
        for lead in leads & self.counts.keys():
            del self.counts[lead]
            self.rows.pop(lead, None)

    def shown(self, per_key: int) -> list[Kept]:
        return sorted({*self.head, *chain.from_iterable(r[:per_key] for r in self.rows.values())})

    def _kept(self, records: Columns, row: int, most: int) -> list[Kept]:
        places = zip(repeat(self.total + row), range(min(most, records.repeats[row])), strict=False)
        key, value = clipped(records.keys[row]), clipped(records.values[row])
        return [(place, key, value, records.leads[row]) for place in places]


@dataclass
class Groups:
    """Counts a reducer's keys as they go by in order, and finds the one with the most records."""

    count: int = 0
    most: int = 0
    busiest: bytes = b""
    _key: bytes | None = None
    _size: int = 0

    def add(self, keys: Sequence[bytes], repeats: Sequence[int]) -> None:
        current, size = self._key, self._size
        for key, times in zip(keys, repeats, strict=True):
            if key != current:
                current, size = key, 0
                self.count += 1
            size += times
            if size > self.most:
                self.most, self.busiest = size, key
        self._key, self._size = current, size
