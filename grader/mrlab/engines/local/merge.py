"""Merges sorted runs into one sorted stream, with only a page or two of each in memory."""

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import batched
from operator import itemgetter

from mrlab.engines.local.records import Batch, Records
from mrlab.engines.local.sort import Order, Rank, sort
from mrlab.engines.local.spill import PAGE, Run, SpillFile

MOST_RUNS = 48  # at a time; with more, some are merged first


def merge(runs: Sequence[Run], file: SpillFile, order: Order) -> Iterator[Batch]:
    """Of records that tie, those of an earlier run come first."""
    in_order = all(run.in_order for run in runs)
    if len(runs) > MOST_RUNS:
        groups = batched(runs, MOST_RUNS, strict=False)
        fewer = [file.write(merge(group, file, order), Run(in_order=in_order)) for group in groups]
        return merge(fewer, file, order)
    streams = [file.read(run) for run in runs]
    if len(streams) == 1:
        return streams[0]
    return _by_pages(streams, order) if in_order else _by_records(streams, order)


def _by_records(streams: list[Iterator[Batch]], order: Order) -> Iterator[Batch]:
    """Hadoop's way: take the least of the runs' first records, again and again."""

    def rows(stream: Iterator[Batch]) -> Iterator[tuple[Rank, bytes, bytes, int]]:
        for page in (batch.unpacked() for batch in stream):
            yield from zip(order.ranks(page), page.keys, page.values, page.repeats, strict=True)

    for some in batched(heapq.merge(*map(rows, streams), key=itemgetter(0)), 4096, strict=False):
        _, keys, values, repeats = map(list, zip(*some, strict=True))
        yield Records(keys, values, repeats)


def _by_pages(streams: list[Iterator[Batch]], order: Order) -> Iterator[Batch]:
    """The same result, with no step per record.

    Of the pages in memory, one ends on the least key. Nothing on disk comes before that key, so
    all records up to it can be sorted together and sent on.
    """
    heads: list[Batch] = [Records([], [], []) for _ in streams]
    while True:
        limits = []
        for number, stream in enumerate(streams):
            while heads[number].size() < PAGE // 2 and (page := next(stream, None)):
                heads[number] = join([heads[number], page])
            if head := heads[number]:
                limits.append((order.rank(head, len(head) - 1), number))
        if not limits:
            return
        limit, first_to_end = min(limits)
        ready = []
        for number, head in enumerate(heads):
            bisect = bisect_right if number <= first_to_end else bisect_left
            count = bisect(range(len(head)), limit, key=partial(order.rank, head))
            ready.append(head[:count])
            heads[number] = head[count:]
        yield sort(join(ready), order)


def join(batches: Sequence[Batch]) -> Batch:
    for batch in batches:
        if not isinstance(batch, Records):
            return batch.join(batches)
    return Records.join([batch.unpacked() for batch in batches])
