"""The right answers, worked out in memory. It shares no code with the solution."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

type Texts = Mapping[str, str]
type Parameters = Mapping[str, int]
type Rows = Iterator[tuple[object, ...]]


def rows_in(texts: Texts) -> list[list[str]]:
    return [line.split("\t") for text in texts.values() for line in text.split("\n") if line]


def tf(texts: Texts, parameters: Parameters) -> Rows:
    yield from sorted(
        (word, doc, n)
        for doc, text in texts.items()
        for word, n in Counter(re.findall(r"[^\W\d_]+", text.lower())).items()
    )


def df(texts: Texts, parameters: Parameters) -> Rows:
    rows = sorted(rows_in(texts))
    documents = Counter(word for word, _, _ in rows)
    return ((word, doc, n, documents[word]) for word, doc, n in rows)


def tfidf(texts: Texts, parameters: Parameters) -> Rows:
    for word, doc, n, documents in rows_in(texts):
        yield word, doc, int(n) * math.log(parameters["N_DOCS"] / int(documents))


def best_first(row: list[str]) -> tuple[float, bytes]:
    return -float(row[-1]), row[0].encode()


def keywords(
    texts: Texts, parameters: Parameters, order: Callable[[list[str]], Any] = best_first
) -> Rows:
    ranked = defaultdict(list)
    for word, doc, score in sorted(rows_in(texts), key=order):
        ranked[doc].append((word, score))
    for doc in sorted(ranked):
        for rank, (word, score) in enumerate(ranked[doc][: parameters["K"]], 1):
            yield doc, rank, word, score
