"""What is this lab's own: generated input, and how `mrlab run` sums up a result."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random

lazy from matplotlib.figure import Figure

from mrlab.checks import Case, as_records
from mrlab.checks.prose import long_prose, made_up_words, prose

from .reference import words

SHOWN = 10

type Row = tuple[str, ...]
type Outputs = Mapping[str, Iterable[list[str]]]


def generate(step: str, random: Random, round: int) -> Case:
    return Case({"text.txt": prose(random)})


def generate_large(step: str, random: Random, scale: int) -> Case:
    # Bytes are what fills a pipe, and words are what takes time.
    return Case({"text.txt": [long_prose(random, 12_000 * scale).replace(" ", " * " * 7)]})


def ones(random: Random, round: int) -> Case:
    """What the simplest mapper hands to a reducer."""
    keys = _keys(random)
    rows = [(key, 1) for key in keys for _ in range(random.randint(1, 3))] + [("the", 1)] * 11
    return Case({"rows.txt": as_records(sorted(rows + [(min(keys), 1), (max(keys), 1)] * round))})


def partial_counts(random: Random, round: int) -> Case:
    """What combiners hand on: counts of different widths, some of them twice."""
    keys = _keys(random)
    rows = [(key, random.randint(2, 9)) for key in keys]
    rows += [(key, random.choice([1, 10, 345, 6789])) for key in random.sample(keys, 8)]
    return Case({"rows.txt": as_records(sorted([*rows, *[("the", 1), ("the", 1200)] * 2]))})


def long_words(random: Random, scale: int) -> Case:
    """These fill a pipe with few rows."""
    rows = [(word * 50, 1) for word in sorted(made_up_words(random, 1_000 * scale) * 2)]
    return Case({"rows.txt": as_records(rows)})


def many_rows(random: Random, scale: int) -> Case:
    """Many words, and one word with many values: a reducer may hold neither."""
    rare = "\t1\n".join(made_up_words(random, 16_000 * scale)) + "\t1\n"
    return Case({"rows.txt": [rare, "the\t1\n" * 180_000 * scale]})


def _keys(random: Random) -> list[str]:
    return [
        "a",
        "an",
        "cat",
        "cats",
        "none",
        "the",
        "zoo",
        "café",
        "мир",
        *made_up_words(random, 3),
    ]


def added_up(rows: Sequence[Row]) -> list[Row]:
    """A mapper may write any partial counts, so only each word's total is compared."""
    total: Counter[str] = Counter()
    misshapen = []
    for row, times in Counter(rows).items():
        if len(row) == 2 and row[1].isascii() and row[1].isdecimal() and len(row[1]) < 20:
            total[row[0]] += int(row[1]) * times
        else:
            misshapen += [row] * times
    return [(word, str(n)) for word, n in sorted(total.items())] + misshapen


def measure(texts: Mapping[str, str]) -> tuple[str, int]:
    return "words", sum(len(words(text)) for text in texts.values())


def choose_steps(
    asked: str | None, holds: Callable[[str], bool], parameters: Mapping[str, int]
) -> list[str]:
    return [asked or "count"]


def summarise(
    outputs: Outputs, parameters: Mapping[str, int]
) -> Iterator[tuple[str, list[str], list[tuple[str, int]]]]:
    for title, sign in (("Most common", -1), ("Least common", 1)):
        best = heapq.nsmallest(SHOWN, ((sign * n, word) for word, n in _counts(outputs)))
        yield title, ["word", "count"], [(word, sign * n) for n, word in best]


def plot(outputs: Outputs, parameters: Mapping[str, int], figure: Figure) -> None:
    counts = sorted((n for _, n in _counts(outputs)), reverse=True)
    ranks = range(1, len(counts) + 1)
    axes = figure.subplots()
    axes.set(title="Words by rank", xlabel="rank", ylabel="count")
    if counts:
        # Scaled so that the law accounts for as many words as the text has.
        first = sum(counts) / sum(1 / rank for rank in ranks)
        axes.loglog(ranks, counts, ".", label="your counts", rasterized=True)
        axes.loglog([1, ranks[-1]], [first, first / ranks[-1]], "--", label="Zipf's law: 1 / rank")
        axes.legend(loc="upper right")


def _counts(outputs: Outputs) -> Iterator[tuple[str, int]]:
    [rows] = outputs.values()
    return ((word, int(n)) for word, n in rows)
