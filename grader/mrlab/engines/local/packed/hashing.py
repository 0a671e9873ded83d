"""`java_hash` of many spans at once."""

from functools import cache

import numpy as np

from mrlab.engines.local.packed.spans import Array, Spans

MOST_BYTES = 1 << 20


def hash_spans(columns: list[Spans], start: int) -> Array:
    """Each row's hash over its spans in turn. All lie in one array of less than MOST_BYTES.

    The hash is a sum of bytes times falling powers of 31. With each byte divided by 31 once per
    offset (which works in 32 bits, as 31 is odd), one running sum serves every span.
    """
    data, (powers, inverses) = columns[0].data, _powers()
    sums = np.zeros(len(data) + 1, np.uint32)
    sums[1:] = data.view(np.int8)
    sums *= inverses[: len(sums)]
    np.cumsum(sums, out=sums)
    hashes = np.full(len(columns[0].starts), start, np.uint32)
    for spans in columns:
        ends = spans.starts + spans.lengths
        hashes = hashes * powers[spans.lengths] + (sums[ends] - sums[spans.starts]) * powers[ends]
    return hashes


@cache
def _powers() -> list[Array]:
    factors = np.repeat(np.array([[31], [pow(31, -1, 1 << 32)]], np.uint32), MOST_BYTES + 1, axis=1)
    factors[:, 0] = 1
    return list(np.cumprod(factors, axis=1, out=factors))
