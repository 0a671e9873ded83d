"""Mistakes that belong to TF-IDF: a document's name, its frequencies, the formula, the ranks."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import unquote, unquote_plus, urlparse

from mrlab.checks.diagnoses import Evidence, crashes, diagnosis
from mrlab.course.step_args import MAP_KEY_FIELDS

from . import reference
from .inputs import renamed
from .reference import rows_in


def _in(e: Evidence, step: str) -> bool:
    return e.step == step and not e.subject.chained


def _right_after(e: Evidence, step: str, mend: Callable[[tuple[str, ...]], tuple]) -> bool:
    """Whether the output is right once each of its rows is mended so."""
    rows, layout = e.found.actual, e.subject.layout
    if not _in(e, step) or not rows or any(len(row) != len(layout.columns) for row in rows):
        return False
    return not layout.compare(e.found.expected, list(map(mend, rows)))


def _names_documents(e: Evidence, *namings: Callable[[str], str]) -> bool:
    """Whether the output is right for documents that are named in one of these ways."""

    def fits(naming):
        def mistaken(texts, parameters):
            merged = defaultdict(str)
            for name, text in texts.items():
                merged[naming(name)] += text + "\n"
            return reference.tf(merged, parameters)

        return e.fits(mistaken)

    return _in(e, "tf") and any(map(fits, namings))


@diagnosis(
    "Each document is called by more of its path than the file's name.",
    "mapreduce_map_input_file is a whole address. Which part of it is the name?",
)
def doc_is_whole_path(e: Evidence) -> bool:
    """The variable holds something like `hdfs://host:9000/books/moon.txt`. With that for a name,
    the same books give other results in another folder."""
    return _right_after(e, "tf", lambda row: (row[0], row[1].rpartition("/")[2], row[2]))


@diagnosis(
    "Each document's name is cut short at a dot.",
    "Are notes.txt and notes.md one document, or two?",
)
def doc_extension_dropped(e: Evidence) -> bool:
    """In this lab a document's name is its file's name with the extension. `Path.stem` and
    `splitext` drop it."""
    return _names_documents(e, lambda name: name.rsplit(".", 1)[0], lambda name: name.split(".")[0])


@diagnosis(
    "The file's path is read as a URL, which changes a name that has a ? or a % in it.",
    "It looks like a URL, but Hadoop encodes nothing in it. Is there anything to decode?",
)
def doc_read_as_url(e: Evidence) -> bool:
    """`urlparse` takes all after a `?` or a `#` for something else than the path, and `unquote`
    turns `%20` into a space. Hadoop hands the name over as it is."""

    def path(name: str) -> str:
        return urlparse(f"hdfs://host/{name}").path[1:]

    return _names_documents(e, path, unquote, unquote_plus, lambda name: unquote(path(name)))


@diagnosis(
    "All words are put into one document, whose name is no file's.",
    "The variable is mapreduce_map_input_file, with no dots, and only a mapper has it.",
)
def doc_defaulted(e: Evidence) -> bool:
    """`os.environ.get(name, "unknown")` hides that the variable was not found. Hadoop turns each
    dot of a property's name into `_`, and a reducer has no input file at all."""
    names = {row[1] for row in e.found.actual if len(row) == 3}
    if len(names) != 1 or names & e.found.trial.case.files.keys():
        return False
    return _names_documents(e, lambda _: min(names))


@diagnosis(
    "The reducer groups by word and document, but Hadoop sorts by the word alone.",
    "In a pipe, sort orders whole lines. Where does your key end?",
)
def grouped_by_more_than_key(e: Evidence) -> bool:
    """The values of a key come in any order, so one document's rows need not be neighbours, and
    its count comes out in pieces. It shows once a file spans two splits. Put the document into the
    key, or keep a count for each document of the word."""
    if not _in(e, "tf") or "values" not in e.hazards or e.args.get(MAP_KEY_FIELDS):
        return False
    return e.passes(args=replace(e.args, properties=(*e.args.properties, (MAP_KEY_FIELDS, "2"))))


def _with_names(e: Evidence, rename: Callable[[str], str]) -> bool:
    """Whether the failure goes away once the documents are renamed so."""
    case = e.found.trial.case
    other = renamed(e.subject.steps[0].name, case, rename)
    return other != case and e.passes_on(other)


@diagnosis(
    "The job is right only for documents with plain names.",
    "A name can hold anything but a tab or a slash. Where do you cut it, or change it?",
)
def doc_name_mangled(e: Evidence) -> object:
    """Files have names such as `Austen, Jane.txt`. `split()` cuts one at its space, a comma as a
    separator cuts it at the comma, and `lower()` on a whole row changes it."""
    if e.hazards or crashes.eval_on_input.detect(e):
        return False
    if not _with_names(e, lambda name: re.sub(r"[^a-z0-9.]", "x", name)):
        return False
    kinds = {" ": "a space", ",": "a comma", "'": "an apostrophe", "[A-Z]": "a capital"}
    for pattern, kind in kinds.items():
        if _with_names(e, lambda name: re.sub(pattern, "x", name)):  # noqa: B023
            return f"The job goes wrong when a document's name has {kind} in it."
    return True


def _df_is(e: Evidence, measure: Callable[[list[str]], int]) -> bool:
    """`measure` gets the tf of a word in each of its documents."""

    def mistaken(texts, parameters):
        counts = defaultdict(list)
        for word, _, tf in rows_in(texts):
            counts[word].append(tf)
        return [(*row, measure(counts[row[0]])) for row in rows_in(texts)]

    return _in(e, "df") and e.fits(mistaken)


@diagnosis(
    "The job adds up a word's counts, and does not count its documents.",
    "A word comes ten times in one document, and in no other. What is its df?",
)
def df_adds_counts(e: Evidence) -> bool:
    """The sum of a word's `tf` is its count in the whole collection. `df` is the number of
    documents that hold it, however often."""
    return _df_is(e, lambda counts: sum(map(int, counts)))


@diagnosis(
    "Each row gets the number of documents seen so far, not the final number.",
    "When do you know a word's df? What must wait until then?",
)
def df_so_far(e: Evidence) -> bool:
    """A word's `df` is known only at its last row, and every row needs it. So the rows must be
    held until then, or the count must be made to arrive first."""
    if not _in(e, "df") or not e.found.difference or any(len(r) != 4 for r in e.found.actual):
        return False
    seen = Counter()
    for word, _, _, df in e.found.actual:
        seen[word] += 1
        if df != str(seen[word]):
            return False
    return sorted(r[:3] for r in e.found.actual) == sorted(r[:3] for r in e.found.expected)


@diagnosis(
    "Each word is written once, not once for each of its documents.",
    "The next step scores a word in each document. Which rows does it need?",
)
def df_row_per_word(e: Evidence) -> bool:
    """This step is a join: each row that goes in comes out, with one more field."""
    if not _in(e, "df") or not e.found.difference or e.found.difference.extra:
        return False
    return sorted(row[0] for row in e.found.actual) == sorted({row[0] for row in e.found.expected})


def _scored(e: Evidence, *formulas: Callable[[int, int, int], float]) -> bool:
    """Whether one of these, given tf, N_DOCS and df, gives the scores that were written."""

    def fits(formula):
        def mistaken(texts, parameters):
            for word, doc, tf, df in rows_in(texts):
                yield word, doc, formula(int(tf), parameters["N_DOCS"], int(df))

        return e.fits(mistaken)

    return _in(e, "tfidf") and any(map(fits, formulas))


@diagnosis("The scores use another logarithm.", "Which function of math is ln?")
def log_base(e: Evidence) -> object:
    """Any base ranks words alike, and books differ. This lab uses the natural logarithm."""
    for base in (10, 2):
        if _scored(e, lambda tf, n, df: tf * math.log(n / df, base)):  # noqa: B023
            return f"The scores fit a logarithm to base {base}, not the natural one."
    return False


@diagnosis("The scores have no logarithm in them.", "What should a word in every document score?")
def log_missing(e: Evidence) -> bool:
    """Some tutorials divide `tf` by `df`, or by the share of the documents. Without a logarithm,
    a word that is in every document never drops to 0."""
    return _scored(e, lambda tf, n, df: tf * n / df, lambda tf, n, df: tf / df)


@diagnosis(
    "The ratio inside the logarithm is upside down.",
    "Should a rare word score above a common one, or below it?",
)
def idf_inverted(e: Evidence) -> bool:
    """`ln(df / N_DOCS)` is the right number with the wrong sign. Tutorials that call that ratio
    the document frequency invert it later."""
    return _scored(e, lambda tf, n, df: tf * math.log(df / n))


@diagnosis(
    "The scores follow another variant of TF-IDF, with a 1 added or tf damped.",
    "Compare your formula with the lab's, sign by sign.",
)
def idf_smoothed(e: Evidence) -> bool:
    """Libraries add 1 here and there to avoid a division by 0 or a score of 0. Here every word is
    in some document, and the score is plain `tf * ln(N_DOCS / df)`."""
    return _scored(
        e,
        lambda tf, n, df: tf * math.log(n / (1 + df)),
        lambda tf, n, df: tf * math.log((1 + n) / (1 + df)),
        lambda tf, n, df: tf * math.log(1 + n / df),
        lambda tf, n, df: tf * (1 + math.log(n / df)),
        lambda tf, n, df: tf * (1 + math.log(n / (1 + df))),
        lambda tf, n, df: tf * (1 + math.log((1 + n) / (1 + df))),
        lambda tf, n, df: (1 + math.log(tf)) * math.log(n / df),
    )


@diagnosis(
    "N_DOCS / df loses its fraction before the logarithm is taken.",
    "How do / and // differ?",
)
def ratio_floored(e: Evidence) -> bool:
    """With `//`, a word in 4 of 7 documents scores 0, as if it were in all of them."""
    return _scored(e, lambda tf, n, df: tf * math.log(n // df))


@diagnosis(
    "The logarithm is rounded before it is multiplied by tf.",
    "What does a tf of 100,000 do to an error in the sixth decimal?",
)
def idf_rounded(e: Evidence) -> bool:
    """A product multiplies the error of its factors. Round at the very end, if at all."""
    return _scored(
        e, *(lambda tf, n, df, d=digits: tf * round(math.log(n / df), d) for digits in range(1, 11))
    )


@diagnosis(
    "The mapper counts the documents in its own input, and does not use N_DOCS.",
    "One mapper sees one split, and no row names an empty document. Who knows the real number?",
)
def documents_counted_in_task(e: Evidence) -> bool:
    """No task sees the whole collection. A number that all of them need is worked out before the
    job starts, and passed in."""

    def mistaken(texts, parameters):
        return reference.tfidf(texts, {"N_DOCS": len({row[1] for row in rows_in(texts)})})

    return _in(e, "tfidf") and e.fits(mistaken)


@diagnosis("Rows with a score of 0 are left out.", "Is 0 a score? What does `if score:` say of it?")
def zero_scores_dropped(e: Evidence) -> bool:
    """A word that is in every document scores 0. It keeps its row, and can be a keyword of a
    document that has too few better ones."""

    def mistaken(texts, parameters):
        return [row for row in e.subject.reference(texts, parameters) if float(row[-1])]

    return e.step in ("tfidf", "keywords") and e.fits(mistaken)


@diagnosis("The ranks start at 0.", "Where does enumerate start, unless you tell it?")
def rank_from_zero(e: Evidence) -> bool:
    """A document's best word has rank 1."""
    return _right_after(
        e,
        "keywords",
        lambda row: (row[0], str(int(row[1]) + 1) if row[1].isdecimal() else "", *row[2:]),
    )


@diagnosis(
    "The job writes K words in all, not K for each document.",
    "One reducer gets many documents. What must start anew with each?",
)
def best_of_all_documents(e: Evidence) -> bool:
    """A counter that is never reset, one heap for the whole input, or a `break` after K rows
    leaves the other documents with nothing."""
    if not _in(e, "keywords") or not e.found.difference or e.hazards:
        return False
    k = e.subject.parameters(e.found.trial.case)["K"]
    documents = {row[0] for row in e.found.expected}
    ranks = [row[1] for row in e.found.actual if len(row) == 4 and row[0] in documents]
    return len(documents) > k > 1 and ranks == [str(rank) for rank in range(1, k + 1)]
