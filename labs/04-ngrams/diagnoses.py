"""Mistakes that belong to n-grams: the sliding window, the prefix, and its total."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import batched

from mrlab.checks.diagnoses import Evidence, diagnosis

from . import reference
from .reference import continuations, rows_in, windows


def _in(e: Evidence, step: str) -> bool:
    return e.step == step and not e.subject.chained


def _cuts(e: Evidence, *cuts: Callable) -> bool:
    """Whether one of these, given a paragraph's words and N, gives what was counted."""
    return _in(e, "count") and any(e.fits(partial(reference.count, cut=cut)) for cut in cuts)


def _counts_text(e: Evidence, change: Callable[[str], str]) -> bool:
    def mistaken(texts, parameters):
        return reference.count({name: change(text) for name, text in texts.items()}, parameters)

    return _in(e, "count") and e.fits(mistaken)


@diagnosis(
    "N-grams run on from one paragraph into the next.",
    "Each line is a paragraph, and the next may go to another mapper. What must start anew?",
)
def ngrams_cross_paragraphs(e: Evidence) -> bool:
    """A window that keeps words from the line before makes n-grams that nobody wrote. It also
    starts empty in each split, so the counts change with the number of mappers."""
    return _counts_text(e, lambda text: text.replace("\n", " ")) or _counts_text(
        e, lambda text: re.sub(r"(?<=.)\n(?=.)", " ", re.sub(r"(?m)^ +$", "", text))
    )


@diagnosis(
    "N-grams stop at the end of a sentence.",
    "In this lab, what is the only thing that an n-gram may not cross?",
)
def ngrams_stop_at_sentences(e: Evidence) -> bool:
    """Some tools cut text into sentences first. Here punctuation only parts words, and an n-gram
    is any N words in a row of one paragraph."""
    ends = (r"\.", r"\. ", "[.!?]", "[.!?] ", "[.!?;]", "[.!?;:]", "[.!?;:,]", r"[^\w\s]")
    return any(_counts_text(e, partial(re.sub, end, "\n")) for end in ends)


@diagnosis(
    "The last n-gram of each paragraph is missing.",
    "How many windows of 2 fit into 2 words? How many does your range give?",
)
def last_ngram_lost(e: Evidence) -> bool:
    """A paragraph of L words has L - N + 1 n-grams, and `range` stops before its end."""
    return _cuts(e, lambda words, n: windows(words[:-1], n))


@diagnosis(
    "Some n-grams have fewer than N words.",
    "A slice that runs past the end of a list is cut short, with no error. Where should you stop?",
)
def ngrams_too_short(e: Evidence) -> bool:
    """A window that hangs over either end of a paragraph holds too few words. A paragraph of fewer
    than N words has no n-gram at all."""
    if not _in(e, "count") or not (difference := e.found.difference) or difference.missing:
        return False
    n = e.subject.parameters(e.found.trial.case)["N"]
    known = set(reference.words(" ".join(e.found.trial.case.texts.values())))
    lengths = [len(row[0].split()) for row in difference.extra]
    of_words = all(known.issuperset(row[0].split()) for row in difference.extra)
    return of_words and 0 < max(lengths) < n


@diagnosis(
    "The n-grams do not overlap.",
    "The window should move on by one word. By how many does yours?",
)
def ngrams_do_not_overlap(e: Evidence) -> bool:
    """`a b c` has the 2-grams `a b` and `b c`. `batched`, or a `range` with a step of N, cuts the
    text into pieces instead."""
    pieces = partial(batched, strict=False)
    return _cuts(e, pieces, lambda words, n: [p for p in pieces(words, n) if len(p) == n])


@diagnosis(
    "An n-gram counts once for each paragraph, however often it is there.",
    "What does a set do with an n-gram that comes twice?",
)
def ngram_repeats_dropped(e: Evidence) -> bool:
    """A `set` or a `dict` of a paragraph's n-grams forgets how often each came."""
    return _cuts(e, lambda words, n: set(windows(words, n)))


@diagnosis("An n-gram's words are not joined by single spaces.", "What stands between them?")
def ngram_joined_otherwise(e: Evidence) -> bool:
    """The next steps cut an n-gram at its spaces. With a tab between its words, Hadoop would take
    the first word for the key."""
    marks = ("", "_", ",", ", ", "-", "+", "|")
    return _cuts(
        e, *(lambda words, n, m=mark: ([m.join(w)] for w in windows(words, n)) for mark in marks)
    )


@diagnosis(
    "{script} cuts its lines at spaces, and an n-gram has some.",
    "How does split() differ from split('\\t')?",
)
def split_at_spaces(e: Evidence) -> bool:
    """`line.split()` was good enough while a key was one word. Fields end at tabs alone."""
    run, error = e.smallest.failed_run, e.smallest.error
    if not run or not e.may_rerun or not error.startswith("ValueError") or b" " not in run.stdin:
        return False
    return e.rerun(run, [run.stdin.replace(b" ", b"_")]) is not None


@diagnosis(
    "The prefix is not all but the last word.",
    "The step is not told N, and its n-grams may have any length. At which space should you cut?",
)
def prefix_cut_elsewhere(e: Evidence) -> bool:
    """Cutting at the first space, or after a fixed number of words, is right for one N alone."""

    def cut_at(length, texts, parameters, *, whole):
        rows = [(ngram.split(), int(n)) for ngram, n in rows_in(texts)]
        total = Counter()
        for words, n in rows:
            total[" ".join(words[:length])] += n
        for words, n in rows:
            prefix, rest = " ".join(words[:length]), words[length:]
            yield prefix, " ".join(rest if whole else rest[-1:]), n / total[prefix]

    return _in(e, "next") and any(
        e.fits(partial(cut_at, length, whole=whole))
        for length in (1, 2, 3)
        for whole in (True, False)
    )


def _divides_by(e: Evidence, total: Callable[[list[int], list[int]], float]) -> bool:
    """`total` gets the counts of one prefix, and those of all."""

    def mistaken(texts, parameters):
        rows, counts = continuations(texts), defaultdict(list)
        for prefix, _, n in rows:
            counts[prefix].append(n)
        everything = [n for _, _, n in rows]
        return [(prefix, word, n / total(counts[prefix], everything)) for prefix, word, n in rows]

    return _in(e, "next") and e.fits(mistaken)


@diagnosis(
    "Each count is divided by the number of its prefix's words, not by their total count.",
    "A prefix's probabilities must add up to 1. Do yours?",
)
def divided_by_number_of_words(e: Evidence) -> bool:
    """A row of this step's input stands for as many n-grams as its count says. The total is the
    sum of those counts, not the number of rows."""
    return _divides_by(e, lambda own, _: len(own))


@diagnosis(
    "Each count is divided by the total of all n-grams, not of its own prefix.",
    "A prefix's probabilities must add up to 1. Do yours?",
)
def divided_by_grand_total(e: Evidence) -> bool:
    """That is the share of the n-gram in the whole text, or in one reducer's part of it. The step
    asks how likely a word is once its prefix has been read."""
    return _divides_by(e, lambda _, everything: sum(everything))


def _with_totals(e: Evidence, mend: Callable[[list[list[bytes]]], list[list[bytes]]]) -> bool:
    """Whether the reducer is right when each prefix's marked rows are mended so, and come first."""
    run = e.only_run(e.found, "reducer")
    if not _in(e, "next") or not run or e.hazards:
        return False
    ngrams = {(prefix, word) for prefix, word, _ in continuations(e.found.trial.case.texts)}
    groups = defaultdict(lambda: ([], []))
    for line in run.stdin.splitlines():
        fields = line.split(b"\t")
        if len(fields) != 3 or not fields[2].isdigit():
            return False
        is_word = tuple(field.decode(errors="replace") for field in fields[:2]) in ngrams
        groups[fields[0]][is_word].append(fields)
    if not groups or not all(marked and words for marked, words in groups.values()):
        return False
    lines = [b"\t".join(row) + b"\n" for m, words in groups.values() for row in mend(m) + words]
    rows = e.rerun(run, lines)
    return rows is not None and not e.subject.layout.compare(e.found.expected, rows)


@diagnosis(
    "The rows for a prefix's total do not reach the reducer before its words.",
    "Keys sort as bytes. Does your mark come before every letter?",
)
def total_arrives_late(e: Evidence) -> bool:
    """Order inversion needs a mark that sorts before every word, and is no word itself. `~` and
    `total` sort among the words or after them."""
    return _with_totals(e, lambda marked: marked)


@diagnosis(
    "{script} takes one row for a prefix's whole total.",
    "Each n-gram sends a row for the total. How many does a prefix get?",
)
def total_not_summed(e: Evidence) -> bool:
    """The total arrives in pieces, at least one from each mapper. The reducer must add them up."""

    def summed(marked):
        return [[*marked[0][:2], b"%d" % sum(int(row[2]) for row in marked)]]

    return _with_totals(e, summed)
