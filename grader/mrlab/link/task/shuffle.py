"""Pairs on their way to a reducer: on each line a rank, the value and the key, between tabs.

Hadoop sorts by the rank. The key is left out where the rank spells it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, Literal, TextIO

from mrlab.link.task.pairs import Pair, Write, as_pair, blocks
from mrlab.link.task.ranks import TEXT, directed_rank, rank
from mrlab.link.task.values import decode, encode

type Direction = Literal["ascending", "descending"]
type Row = tuple[str, Any, str]  # the key's rank, the value, and the key, still encoded

JOINT = "."  # in a secondary sort, between the key's rank and the value's
NOTHING = object()


@dataclass(frozen=True)
class Shuffle:
    keys: Direction
    values: Direction | None

    @property
    def is_plain(self) -> bool:
        return self.keys == "ascending" and not self.values

    def write(self, pairs: Iterable[object], write: Write) -> None:
        is_plain, middle, known = self.is_plain, "", NOTHING
        for pair in pairs:
            key, value = pair if type(pair) is tuple and len(pair) == 2 else as_pair(pair)
            if value is not known:  # the same 1, again and again, is encoded once
                middle = f"\t{encode(value)}\t"
                known = value if type(value) is int else NOTHING
            if is_plain and type(key) is str and key.isprintable():
                write(f"{TEXT}{key}{middle}\n")
            else:
                exact = encode(key)
                write(f"{rank(key) if is_plain else self._rank(key, value)}{middle}{exact}\n")

    def pairs(self, file: TextIO) -> Iterator[Pair]:
        return ((_key(row), row[1]) for row in self._rows(file))

    def groups(self, file: TextIO) -> Iterator[tuple[Any, Iterator[Any]]]:
        """Of keys that are equal but not alike, such as 1 and 1.0, the first stands for all."""
        for _, rows in groupby(self._rows(file), itemgetter(0)):
            first = next(rows)
            yield _key(first), chain([first[1]], map(itemgetter(1), rows))  # noqa: B031

    def _rank(self, key: object, value: object) -> str:
        first = directed_rank(key, self.keys == "descending")
        if not self.values:
            return first
        return first + JOINT + directed_rank(value, self.values == "descending")

    def _rows(self, file: TextIO) -> Iterator[Row]:
        return chain.from_iterable(map(self._parse, blocks(file)))

    def _parse(self, block: str) -> Iterator[Row]:
        fields = block.replace("\n", "\t").split("\t")
        ranks = fields[::3]
        if self.values:
            ranks = [both.partition(JOINT)[0] for both in ranks]
        return zip(ranks, decode(f"[{','.join(fields[1::3])}]"), fields[2::3], strict=True)


def _key(row: Row) -> Any:
    return decode(row[2]) if row[2] else row[0].removeprefix(TEXT)
