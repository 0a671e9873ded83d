"""What is this lab's own: which rankings are right, and how `mrlab run` sums up a result."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

lazy from matplotlib.figure import Figure

from mrlab.checks.comparison import is_close

from .inputs import generate, generate_large, simplify_case
from .reference import best_first, rows_in

__all__ = ["accepts", "generate", "generate_large", "plot", "simplify_case", "summarise"]

MAY_SWAP = 2.0002e-6  # 2e-6, and room for the rounding of a subtraction
SHOWN_WORDS = 10
SHOWN_DOCUMENTS = 12
TITLES = {"tf": "tf", "df": "df", "tfidf": "score", "keywords": "score"}

type Outputs = Mapping[str, Iterable[list[str]]]


def accepts(
    step: str,
    texts: Mapping[str, str],
    parameters: Mapping[str, int],
    actual: Sequence[tuple[str, ...]],
    chained: bool,
) -> bool:
    """Words whose scores all but agree may swap. Chained, equal ones may too, since the
    student's own scores for them may differ in the last digit."""
    if step != "keywords" or any(len(row) != 4 for row in actual):
        return False
    written = {(doc, rank): (word, score) for doc, rank, word, score in actual}
    left = defaultdict(dict)  # each document's words that have no rank yet, best first
    for word, doc, score in sorted(rows_in(texts), key=best_first):
        left[doc][word] = score
    places = [
        (doc, str(rank))
        for doc, scores in left.items()
        for rank in range(1, min(parameters["K"], len(scores)) + 1)
    ]
    if len(actual) != len(places) or written.keys() != set(places):
        return False
    for doc, rank in places:
        word, score = written[doc, rank]
        if word not in left[doc] or not is_close(left[doc][word], score):
            return False
        for passed_over, its_score in left[doc].items():
            if passed_over == word:
                break
            gap = float(its_score) - float(left[doc][word])
            if gap > MAY_SWAP or (gap == 0 and not chained):
                return False
        del left[doc][word]
    return True


def summarise(
    outputs: Outputs, parameters: Mapping[str, int]
) -> Iterator[str | tuple[str, list[str], list[tuple[str, float]]]]:
    column, best = _best_words(outputs)
    if not best:
        yield "No document has a word in it."
    for doc in islice(best, SHOWN_DOCUMENTS):
        yield doc, ["word", column], best[doc]
    if len(best) > SHOWN_DOCUMENTS:
        yield f"The output has {len(best) - SHOWN_DOCUMENTS:,} more documents."
    if column == "score" and parameters["N_DOCS"] == 1:
        yield "With one document every score is 0. Give --input several files."


def plot(outputs: Outputs, parameters: Mapping[str, int], figure: Figure) -> None:
    column, best = _best_words(outputs)
    shown = list(best)[:6]
    columns = min(len(shown), 3 if len(shown) > 4 else 2)
    for number, doc in enumerate(shown):
        axes = figure.add_subplot(-(-len(shown) // columns), columns, number + 1)
        words, values = zip(*best[doc], strict=True)
        axes.barh(words, values, color=f"C{number}")
        axes.set_title(doc, parse_math=False)
        axes.set_xlabel(column)
        axes.tick_params(axis="y", labelsize="small")
        axes.invert_yaxis()


def _best_words(outputs: Outputs) -> tuple[str, dict[str, list[tuple[str, float]]]]:
    """The last step's name for its number, and each document's words with the highest."""
    step = list(outputs)[-1]
    best = defaultdict(list)
    for row in outputs[step]:
        if step == "keywords":
            doc, _, word, text = row[:4]
        else:
            word, doc, *_, text = row[: 4 if step == "df" else 3]
        best[doc].append((-(int(text) if step in ("tf", "df") else float(text)), word))
        if len(best[doc]) > 10 * SHOWN_WORDS:
            best[doc] = heapq.nsmallest(SHOWN_WORDS, best[doc])
    return TITLES[step], {
        doc: [(word, -value) for value, word in heapq.nsmallest(SHOWN_WORDS, best[doc])]
        for doc in sorted(best)
    }
