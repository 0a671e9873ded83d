"""Generated input. Each round holds its hazards whatever the seed, which varies the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import batched, cycle
from random import Random

from mrlab.checks import Case, as_records
from mrlab.checks.prose import in_some_order, long_words, made_up_words, prose

# Names that break a script which cuts at white space or at a comma, parses a URL, drops an
# extension or quotes by hand. None has a #, which a step's options may make a separator.
ODD_NAMES = ("Bob's Café, 2.v1.txt", "why?%20+not_a-b")
NAMES = ("a.txt", "a.txt.bak", "b.txt", "notes", "notes 2", "007", *ODD_NAMES)
# Some begin with others, and some mean something to Python.
WORDS = ("a", "an", "café", "мир", "inf", "nan", "none", "zoo", "cats", "the", "cat")
COUNTS = (1, 1, 2, 3, 9, 10, 47, 345, 6789, 123456)

N_DOCS = (7, 12, 1_000_003, 1)
K = (3, 4, 12, 1)

LARGE_ROWS = 12_000
LARGE_VALUES = 160_000


def generate(step: str, random: Random, round: int) -> Case:
    if step == "chain":
        names = ("a.txt", *ODD_NAMES)
        files = {name: prose(random, 30) for name in names} | {"empty.txt": []}
        files["a.txt"].append("an owl and an owl\n")
        files[names[1]].append("owl\n")
        return Case(files, {"K": 12})
    make = {"tf": _documents, "df": _counts, "tfidf": _frequencies, "keywords": _scores}[step]
    return make(random, round)


def generate_large(step: str, random: Random, scale: int) -> Case:
    """The input grows with `scale`, but one word's documents and one document's words do not."""
    words = long_words(random, LARGE_ROWS * scale)
    if step == "tf":
        files = {
            f"book-{number}.txt": ["\n".join(book) + "\n"]
            for number, book in enumerate(batched(words, LARGE_ROWS, strict=True))
        }
        return Case(files | {"the.txt": ["the\n" * LARGE_VALUES * scale]})
    if step == "df":
        rows = [(word, f"{n % 7}.txt", 1 + n % 5) for n, word in enumerate(words)]
    elif step == "tfidf":
        rows = [(word, "a.txt", 1 + n % 5, 1 + n % 7) for n, word in enumerate(words[::3])]
    else:
        rows = [(word, f"{n // 12}.txt", n % 7 / 2) for n, word in enumerate(words)]
    return Case({"part-00000": ["".join(as_records(rows))]}, {"N_DOCS": 7, "K": 10})


def renamed(step: str, case: Case, rename: Callable[[str], str]) -> Case:
    """The same input, with other names for its documents."""
    if step == "tf":
        return replace(case, files={rename(name): lines for name, lines in case.files.items()})
    return case.rewritten(
        lambda row: re.sub(r"(?<=\t)[^\t]+", lambda doc: rename(doc[0]), row, count=1)
    )


def simplify_case(step: str, case: Case) -> Iterator[Case]:
    """Plainer inputs to report a failure with. An odd name misleads, unless it is the cause."""
    if step == "tf":
        # Removing lines moves the splits' borders, so the shrinker would hardly find this one.
        yield replace(case, files=dict.fromkeys(["a.txt", "c.txt"], ("cat\n",) * 5))
    plain: defaultdict[str, str] = defaultdict(lambda: f"{chr(ord('a') + len(plain))}.txt")
    yield renamed(step, case, plain.__getitem__)


def _documents(random: Random, round: int) -> Case:
    """Two of about one size, so that both are split. Most words are in both, and in each split."""
    # Hashed for two reducers, a word in a.txt goes where it goes in c.txt, so their rows can mix.
    first, second = ODD_NAMES if round % 2 else ("a.txt", "c.txt")
    files = {first: [*prose(random, 30), "aardvark abacus\n"], second: prose(random, 30)}
    shared = " ".join(WORDS) + "\n"
    return Case({name: [shared, *lines, shared] for name, lines in files.items()})


def _counts(random: Random, round: int) -> Case:
    names = [*NAMES, "c.txt", "d.txt", "e.txt"]
    # The first word and the last have one document in some rounds, and several in the others.
    spread = {"the": len(names), "a": 2 - round % 2, "мир": 2 - round % 2}
    counts = cycle(COUNTS)
    rows = [
        (word, doc, next(counts))
        for word, usual in zip([*WORDS, *made_up_words(random, 2)], cycle([3, 1, 2]), strict=False)
        for doc in random.sample(names, spread.get(word, usual))
    ]
    return _table(random, round, list({row[:2]: row for row in rows}.values()))


def _frequencies(random: Random, round: int) -> Case:
    """A df of all the documents scores 0, and one of all but one scores next to nothing."""
    total = N_DOCS[round]
    spreads = cycle([1, total, max(1, total - 1), min(2, total), min(5, total)])
    words = dict.fromkeys([*WORDS, *made_up_words(random, 4)])
    rows = [
        (word, doc, count, next(spreads))
        for word, doc, count in zip(words, cycle(NAMES[: total - 1] or NAMES[:1]), cycle(COUNTS))
    ]
    rows += [("aardvark", doc, 2, min(2, total)) for doc in ODD_NAMES[:total]]
    return _table(random, round, rows, N_DOCS=total)


def _scores(random: Random, round: int) -> Case:
    """One document for each way to get an order wrong. Ties lie across the cut."""
    tie = random.randrange(101, 900) / 100
    fillers = made_up_words(random, max(0, K[round] - 3))
    leaders = {word * 2: 10.5 + place for place, word in enumerate(fillers)}
    documents = [
        {"the": 123456.123456789, "cat": 9999.5, "zoo": 100.25, "an": 20.0, "nan": 9.5},
        {"zoo": 0.5, "inf": 0.002, "the": 9.5e-05, "a": 1e-05, "cat": 0.0},
        leaders | dict.fromkeys(["cat", "none", "zoo", "école", "мир"], tie),
        leaders | dict.fromkeys(["a", "an", "cat", "cats", "the"], tie),
        {"zoo": 2.000004, "cat": 2.000001},
        {"zoo": 1234.5004, "an": 1234.5001},
        {"café": tie, "and": 0.0, "the": 0.0, "then": 0.0},
        {"the": 0.0},
    ]
    rows = [
        (word, doc, score)
        for doc, scores in zip(NAMES, documents, strict=True)
        for word, score in scores.items()
    ]
    return _table(random, round, rows, K=K[round])


def _table(random: Random, round: int, rows: list[tuple], **parameters: int) -> Case:
    return Case({"part-00000": in_some_order(random, round, as_records(rows))}, parameters)
