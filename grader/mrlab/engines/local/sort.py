"""Orders records by key: as bytes, or as KeyFieldBasedComparator is told to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter, le
from random import Random
from typing import Any

from mrlab.engines.local.records import Batch, Records
from mrlab.streaming.keyfields import KeySpec, cut_all
from mrlab.streaming.plan import KeyFields
from mrlab.streaming.schedule import ValueOrder

NUMBER = re.compile(rb"(-?)0*(\d*)(?:\.(\d*)|(.))?", re.DOTALL)
INVERTED = bytes(reversed(range(256)))

type Rank = Any  # of two records, the one with the smaller rank comes first


@dataclass(frozen=True)
class Order:
    fields: KeyFields | None  # None compares whole keys, byte by byte
    by_value: bool = False  # breaks ties as `sort` in a shell pipe does, which Hadoop never would

    def ranks(self, records: Records) -> Sequence[Rank]:
        columns: list[Sequence[Rank]] = [records.keys]
        if fields := self.fields:
            columns = [
                _ranks(cut_all(records.keys, spec, fields.separator), spec) for spec in fields.specs
            ]
        if self.by_value:
            columns += [records.keys, records.values]
        return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))

    def rank(self, batch: Batch, row: int) -> Rank:
        return self.ranks(batch[row : row + 1].unpacked())[0]

    def holds_for(self, batch: Batch) -> bool:
        """Whether the keys are sorted."""
        if not isinstance(batch, Records) and (done := batch.sorted(self.fields, by_value=False)):
            return bool((done.starts[:-1] < done.starts[1:]).all())  # none has moved
        ranks = Order(self.fields).ranks(batch.unpacked())
        return all(map(le, ranks, ranks[1:], strict=False))


def sort(batch: Batch, order: Order) -> Batch:
    """Records that tie stay in their order."""
    if not isinstance(batch, Records) and (
        done := batch.sorted(order.fields, by_value=order.by_value)
    ):
        return done
    ranks = order.ranks(batch.unpacked())
    return batch.take(sorted(range(len(batch)), key=ranks.__getitem__))


def arrange_values(
    batches: Iterable[Batch], order: Order, how: ValueOrder, random: Random
) -> Iterator[Batch]:
    """Hadoop promises no order among the records that tie. A schedule may pick an awkward one."""
    if how not in ("reversed", "shuffled"):
        yield from batches
        return
    ranked = (
        row
        for records in (batch.unpacked() for batch in batches)
        for row in zip(order.ranks(records), records.keys, records.values, strict=True)
    )
    arranged = Records([], [], [])
    for _, ties in groupby(ranked, itemgetter(0)):
        rows = list(ties)[::-1]
        if how == "shuffled":
            random.shuffle(rows)
        arranged.keys += [key for _, key, _ in rows]
        arranged.values += [value for _, _, value in rows]
        if len(arranged) > 10_000:
            yield Records.of(arranged.keys, arranged.values)
            arranged = Records([], [], [])
    if arranged:
        yield Records.of(arranged.keys, arranged.values)


def _ranks(parts: Sequence[bytes | None], spec: KeySpec) -> Sequence[Rank]:
    known = {part: rank_of_field(part, spec) for part in set(parts)}
    return [known[part] for part in parts]


def rank_of_field(part: bytes | None, spec: KeySpec) -> Rank:
    """A missing field comes before all others."""
    rank = b"" if part is None else b"\1" + (rank_of_number(part) if spec.numeric else part)
    # The last character outranks any byte, so that "ab" comes before "a".
    return rank.translate(INVERTED).decode("latin-1") + "\u0100" if spec.reverse else rank


def rank_of_number(text: bytes) -> bytes:
    """Hadoop reads a minus sign, digits and a fraction. An exponent is mere text after those."""
    found = NUMBER.match(text)
    assert found
    minus, whole, fraction, stray = found.groups(b"")
    fraction = fraction.rstrip(b"0")
    # Between equal whole numbers, the next byte decides, or else the first: 007 < 7 < 7a.
    last = b"0" if fraction else stray or (text[:1] if whole else b"0")
    rank = len(whole).to_bytes(4) + whole + fraction + b"\0" + last
    return b"-" + rank.translate(INVERTED) if minus and (whole or fraction) else b"=" + rank
