"""Picks each key's reducer by a hash, so that equal keys meet, whichever mapper wrote them."""

import re
from array import array
from collections.abc import Iterable

from mrlab.engines.local.records import Batch, Records
from mrlab.streaming import classes
from mrlab.streaming.keyfields import cut_all
from mrlab.streaming.plan import KeyFields, Plan

# Java takes this for one bad character, and Python for one per byte.
SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]?")


def partition(batch: Batch, plan: Plan) -> dict[int, Batch]:
    """The records of each reducer that gets any, in their old order."""
    if plan.reducers == 1:
        return {0: batch}
    if not isinstance(batch, Records) and (
        shares := batch.partition(plan.partitioner, plan.reducers)
    ):
        return shares
    keys = batch.unpacked().keys
    if plan.key_class == classes.LONG:
        hashes: Iterable[int] = map(int, keys)
    else:
        hashes = hash_keys(keys, plan.partitioner)
    rows: dict[int, list[int]] = {}
    for row, number in enumerate(hashes):
        rows.setdefault((number & 0x7FFFFFFF) % plan.reducers, []).append(row)
    return {reducer: batch.take(rows[reducer]) for reducer in sorted(rows)}


def hash_keys(keys: list[bytes], fields: KeyFields | None) -> list[int]:
    if fields is None:  # HashPartitioner
        return [java_hash(array("b", key), 1) for key in keys]
    # KeyFieldBasedPartitioner goes by way of a Java string, which mends bad UTF-8.
    texts = [SURROGATE.sub(b"\xff", key).decode(errors="replace") for key in keys]
    if not fields.specs:
        return [java_hash(array("H", text.encode("utf-16"))[1:], 0) for text in texts]
    keys = [text.encode() for text in texts]
    columns = [cut_all(keys, spec, fields.separator) for spec in fields.specs]
    chosen = (b"".join(filter(None, parts)) for parts in zip(*columns, strict=True))
    return [java_hash(array("b", part), 0) for part in chosen]


def java_hash(numbers: Iterable[int], result: int) -> int:
    for number in numbers:
        result = (result * 31 + number) & 0xFFFFFFFF
    return result
