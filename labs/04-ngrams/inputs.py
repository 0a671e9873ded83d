"""Generated input. Each round holds its hazards whatever the seed, which varies the rest."""

from itertools import batched
from random import Random

from mrlab.checks import Case, as_records
from mrlab.checks.prose import in_some_order, long_words, made_up_words, prose

# For each round. `top` and `next` are not told N, but their n-grams have that many words.
N = (2, 3, 5, 1)
N_FOR_NEXT = (3, 2, 4, 5)
K = (5, 12, 40, 1)

# Each n-gram's first word and last, in the order that settles a tie. No other order gives it:
# not the last word's, the length's, or a dictionary's.
TIED = (
    ("a", "zoo"),
    ("an", "a"),
    ("the", "cat"),
    ("the", "cats"),
    ("zoo", "a"),
    ("école", "a"),
    ("мир", "a"),
)
TIED_COUNT = 20
LEADING_COUNTS = (1000, 99, 12_345_678, 999, 100, 100, 54_321)
TRAILING_COUNTS = (19, 10, 9, 9, 3, 2, 2, *[1] * 9)
# How many counts lead the tie in each round, so that the cut falls inside it.
LEADERS = (2, 7, 7, 0)

LARGE_ROWS = 12_000
LARGE_VALUES = 160_000


def generate(step: str, random: Random, round: int) -> Case:
    if step == "top":
        return _ranked(random, round)
    if step == "next":
        return _continued(random, round)
    return _paragraphs(random, round)


def generate_large(step: str, random: Random, scale: int) -> Case:
    """The input grows with `scale`, but one prefix's next words and K do not."""
    words = long_words(random, LARGE_ROWS * scale)
    if step == "count":
        rare = "".join(" ".join(line) + "\n" for line in batched(words, 40, strict=True))
        return Case({"text.txt": [rare, "of the\n" * LARGE_VALUES * scale]}, {"N": 2})
    if step == "next":
        rows = [(f"{words[n - n % 3]} {word}", 1 + n % 5) for n, word in enumerate(words)]
        return Case({"part-00000": ["".join(as_records(rows))]})
    # Nearly all counts are 1, so the cut lies in a tie that is too large to hold. The best K of
    # each part are so long that Hadoop's buffer cannot hide a reducer which leaves after K rows.
    rows = [(f"{word} {word}", 1) for word in words[300:]]
    rows += [(f"{'a' * 1500} {word}", 1) for word in words[:300]]
    rows += [(f"the {word}", n) for n, word in enumerate(words[:9], 5)]
    parts = {f"part-0000{n}": ["".join(as_records(rows[n::3]))] for n in range(3)}
    return Case(parts, {"K": 100})


def _paragraphs(random: Random, round: int) -> Case:
    n = N[round]
    words = made_up_words(random, n + 1)
    # The text begins and ends alike, so that several mappers count one n-gram.
    refrain = "Ωμέγα's Straße. The cat sat. The cat sat on the mat\n"
    lengths = [" ".join(words[:length]) + "\n" for length in (n - 1, n, n + 1)]
    chant = " ".join(["la"] * (n + 11)) + "\n"
    lines = [refrain, *lengths, *prose(random, 30), chant, refrain]
    return Case({"text.txt": lines}, {"N": n, "K": K[round]})


def _ngram(first: str, last: str, n: int) -> str:
    return " ".join([first, *["of"] * (n - 2), last]) if n > 1 else first + last


def _ranked(random: Random, round: int) -> Case:
    counts = [*LEADING_COUNTS[: LEADERS[round]], *TRAILING_COUNTS]
    names = batched(made_up_words(random, 2 * len(counts)), 2, strict=True)
    rows = [*zip(names, counts, strict=True), *((pair, TIED_COUNT) for pair in TIED)]
    return _table(random, round, [(_ngram(*pair, N[round]), n) for pair, n in rows], K=K[round])


def _continued(random: Random, round: int) -> Case:
    """Prefixes that share their first word or their last, and words that look like marks."""
    n = N_FOR_NEXT[round]
    made_up = [word * 2 for word in made_up_words(random, 4)]
    following = {
        ("a", "a"): {"a": 1, "an": 2} if round % 2 else {"a": 3},
        ("of", "the"): {"all": 3, "cat": 3, "cats": 10, "total": 7, "zoo": 1, "école": 345},
        ("of", "then"): {"cat": 12_345_678, "none": 1, "мир": 200},
        ("on", "them"): dict.fromkeys(made_up[:3], 1),
        ("the", "cat"): {"cat": 5},
        ("the", "cats"): {"cat": 2, "sum": 9, "the": random.choice([2, 6, 8])},
        (made_up[3], "none"): {"nan": 1, "none": 6},
        ("мир", "東京"): {"café": 4} if round % 2 else {"café": 4, "мир": 9},
    }
    if n > 2:
        following["to", "the"] = {"cat": 1, "zoo": 2}
    rows = [
        (f"{_ngram(*prefix, n - 1)} {word}", count)
        for prefix, counts in following.items()
        for word, count in counts.items()
    ]
    return _table(random, round, rows)


def _table(random: Random, round: int, rows: list[tuple[str, int]], **parameters: int) -> Case:
    return Case({"part-00000": in_some_order(random, round, as_records(rows))}, parameters)
