"""Generated input. Each round holds its hazards whatever the seed, which varies the rest."""

from itertools import batched, cycle
from random import Random

from mrlab.checks import Case, as_records
from mrlab.checks.prose import in_some_order, long_words, made_up_words, prose

# Names that break a script which cuts at white space or at a comma, parses a URL, drops an
# extension or quotes by hand. None has a #, which a step's options may make a separator.
ODD_NAMES = ("Bob's Café, 2.v1.txt", "why?%20+not_a-b")
NAMES = ("a.txt", "a.txt.bak", "b.txt", "notes", "notes 2", "007", *ODD_NAMES)
# Some begin with others, and some mean something to Python.
WORDS = ("a", "an", "cat", "cats", "inf", "nan", "none", "the", "zoo", "café", "мир")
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
    return {"tf": _documents, "df": _counts, "tfidf": _frequencies, "keywords": _scores}[step](
        random, round
    )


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


def _documents(random: Random, round: int) -> Case:
    """Two of about one size, so that both are split. Most words are in both, and in each split."""
    first, second = ODD_NAMES if round % 2 else ("a.txt", "b.txt")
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
    tie = random.uniform(1, 9)
    leaders = {word * 2: 10 + random.random() for word in made_up_words(random, 9)[: K[round] - 3]}
    leaders = leaders if K[round] > 3 else {}
    documents = [
        {"the": 123456 + tie, "cat": 9999.5, "zoo": 100.25, "an": 20.0, "nan": 9.5},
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
