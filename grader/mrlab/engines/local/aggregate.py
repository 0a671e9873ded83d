"""`-reducer aggregate`: a key such as LongValueSum:cats names what to do with its values."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import batched, groupby
from operator import itemgetter

from mrlab.engines.local.errors import FrameworkError
from mrlab.engines.local.records import Batch, Records

type Values = Iterable[tuple[str, int]]  # each with how often it repeats


def aggregate(batches: Iterable[Batch], *, final: bool) -> Iterator[Records]:
    """As a combiner it keeps each key's type. As the reducer, which is `final`, it drops it."""
    for some in batched(_results(batches, final), 4096, strict=False):
        yield Records.of([key for key, _ in some], [value.encode() for _, value in some])


def _results(batches: Iterable[Batch], final: bool) -> Iterator[tuple[bytes, str]]:
    pages = (batch.unpacked() for batch in batches)
    rows = (row for p in pages for row in zip(p.keys, p.values, p.repeats, strict=True))
    for key, group in groupby(rows, itemgetter(0)):
        kind, colon, name = key.decode(errors="replace").partition(":")
        if not colon or kind not in AGGREGATORS:
            raise FrameworkError(
                f"aggregate needs keys such as LongValueSum:name, and got {kind + colon + name!r}. "
                f"The types are {', '.join(AGGREGATORS)}."
            )
        values = ((value.decode(errors="replace"), times) for _, value, times in group)
        for result in AGGREGATORS[kind](values, final):
            yield (name.encode() if final else key), result


def _long(text: str) -> int:
    if not re.fullmatch(r"[+-]?0*\d{1,19}", text) or _wrapped(int(text)) != int(text):
        raise FrameworkError(f"aggregate needs a whole number of 64 bits, and got {text[:80]!r}")
    return int(text)


def _wrapped(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def _double_sum(values: Values, _: bool) -> list[str]:
    total = 0.0
    for text, times in values:
        pattern = r"([+-]?(?:NaN|Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?))[dDfF]?"
        if not (found := re.fullmatch(pattern, text.strip(), re.ASCII)):
            raise FrameworkError(f"aggregate needs a number, and got {text[:80]!r}")
        number = float(found[1])
        for _time in range(times):  # a product would round differently
            total += number
    return [java_double(total)]


def _unique(values: Values, final: bool) -> list[str]:
    distinct = {text for text, _ in values}
    return [str(len(distinct))] if final else sorted(distinct)


def _histogram(values: Values, final: bool) -> list[str]:
    seen: Counter[str] = Counter()
    for text, times in values:
        name, tab, count = text.rpartition("\t")
        seen[name if tab else text] += times * (_long(count) if tab else 1)
    if not final:
        return [f"{name}\t{count}" for name, count in sorted(seen.items())]
    counts = sorted(seen.values())
    mean, squares = sum(counts) / len(counts), 0.0
    for times in counts:  # `sum` is more exact than Java
        squares += (times - mean) * (times - mean)
    whole = [len(counts), counts[0], counts[len(counts) // 2], counts[-1]]
    deviation = math.sqrt(squares / len(counts))
    return ["\t".join([*map(str, whole), java_double(mean), java_double(deviation)])]


def _as_java_compares(text: str) -> bytes:
    return text.encode("utf-16-be")


def java_double(number: float) -> str:
    if not math.isfinite(number):
        return repr(number).replace("inf", "Infinity").replace("nan", "NaN")
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    exact = Decimal(repr(number)).normalize()
    first, *rest = map(str, exact.as_tuple().digits)
    return f"{'-' * (number < 0)}{first}.{''.join(rest) or 0}E{exact.adjusted()}"


AGGREGATORS: dict[str, Callable[[Values, bool], list[str]]] = {
    "LongValueSum": lambda values, _: [str(_wrapped(sum(_long(v) * n for v, n in values)))],
    "LongValueMax": lambda values, _: [str(max(_long(v) for v, _ in values))],
    "LongValueMin": lambda values, _: [str(min(_long(v) for v, _ in values))],
    "DoubleValueSum": _double_sum,
    "StringValueMax": lambda values, _: [max((v for v, _ in values), key=_as_java_compares)],
    "StringValueMin": lambda values, _: [min((v for v, _ in values), key=_as_java_compares)],
    "UniqValueCount": _unique,
    "ValueHistogram": _histogram,
}
