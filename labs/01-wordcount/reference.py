"""The right answers, worked out in memory. It shares no code with the solution."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

type Counts = Iterable[tuple[str, int]]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def count(texts: Mapping[str, str], parameters: Mapping[str, int]) -> Counts:
    return sorted(Counter(words("\n".join(texts.values()))).items())


combine = count


def totals(texts: Mapping[str, str], parameters: Mapping[str, int]) -> Counts:
    """What a reducer or a combiner makes of `word<TAB>n` lines."""
    total: Counter[str] = Counter()
    for line, times in Counter("".join(texts.values()).splitlines()).items():
        word, n = line.split("\t")
        total[word] += int(n) * times
    return sorted(total.items())
