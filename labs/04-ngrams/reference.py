"""The right answers, worked out in memory. It shares no code with the solution."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

type Texts = Mapping[str, str]
type Parameters = Mapping[str, int]
type Rows = Iterable[tuple[object, ...]]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def rows_in(texts: Texts) -> list[list[str]]:
    return [line.split("\t") for text in texts.values() for line in text.split("\n") if line]


def windows(items: list[str], n: int) -> Iterable[Iterable[str]]:
    return zip(*(items[skipped:] for skipped in range(n)), strict=False)


def count(
    texts: Texts, parameters: Parameters, cut: Callable[[list[str], int], Any] = windows
) -> Rows:
    total: Counter[str] = Counter()
    for paragraph, times in Counter("\n".join(texts.values()).split("\n")).items():
        for ngram in cut(words(paragraph), parameters["N"]):
            total[" ".join(ngram)] += times
    return sorted(total.items())


def best_first(row: list[str]) -> tuple[int, bytes]:
    return -int(row[-1]), row[0].encode()


def top(
    texts: Texts, parameters: Parameters, order: Callable[[list[str]], Any] = best_first
) -> Rows:
    return [(ngram, n) for ngram, n in sorted(rows_in(texts), key=order)[: parameters["K"]]]


def continuations(texts: Texts) -> list[tuple[str, str, int]]:
    """Each n-gram's prefix, last word and count."""
    return sorted((*ngram.rsplit(" ", 1), int(n)) for ngram, n in rows_in(texts))


def next(texts: Texts, parameters: Parameters) -> Rows:
    rows = continuations(texts)
    total: Counter[str] = Counter()
    for prefix, _, n in rows:
        total[prefix] += n
    return [(prefix, word, n / total[prefix]) for prefix, word, n in rows]
