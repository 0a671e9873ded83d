"""What is this lab's own: paragraphs as records, and how `mrlab run` sums up a result."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Mapping

lazy from matplotlib.figure import Figure

from mrlab.errors import MrlabError

from .inputs import generate, generate_large

__all__ = ["choose_steps", "generate", "generate_large", "plot", "prepare", "summarise"]

SHOWN = 10
MOST_SHOWN = 30

type Outputs = Mapping[str, Iterable[list[str]]]


def prepare(lines: Iterable[str]) -> Iterator[str]:
    """Joins a book's wrapped lines, so that each paragraph is one record."""
    in_paragraph = False
    for line in lines:
        if text := line.strip():
            yield f" {text}" if in_paragraph else text
        elif in_paragraph:
            yield "\n"
        in_paragraph = bool(text)
    if in_paragraph:
        yield "\n"


def choose_steps(
    asked: str | None, holds: Callable[[str], bool], parameters: Mapping[str, int]
) -> list[str]:
    has_prefix = parameters["N"] > 1
    if asked == "next" and not has_prefix:
        raise MrlabError("With N=1 no word has a prefix. Run the step next with --set N=2 or more.")
    return [asked] if asked else ["top", *["next"] * has_prefix]


def summarise(
    outputs: Outputs, parameters: Mapping[str, int]
) -> Iterator[str | tuple[str, list[str], list[tuple[str, object]]]]:
    n = parameters["N"]
    if not (commonest := _commonest(outputs)):
        yield f"No {n}-grams: no paragraph has that many words."
        return
    yield f"Most common {n}-grams", ["ngram", "count"], commonest
    if "next" in outputs:
        prefix = commonest[0][0].rpartition(" ")[0]
        rows = (row[1:3] for row in outputs["next"] if row[0] == prefix)
        likeliest = heapq.nsmallest(SHOWN, ((-float(p), word) for word, p in rows))
        yield f"After “{prefix}”", ["word", "probability"], [(word, -p) for p, word in likeliest]


def plot(outputs: Outputs, parameters: Mapping[str, int], figure: Figure) -> None:
    commonest = dict(_commonest(outputs))
    axes = figure.subplots()
    axes.bar_label(axes.barh(list(commonest), list(commonest.values())), fmt="{:,.0f}", padding=3)
    axes.set(title=f"Most common {parameters['N']}-grams", xlabel="count")
    axes.margins(x=0.1)
    axes.locator_params(axis="x", integer=True)
    axes.invert_yaxis()


def _commonest(outputs: Outputs) -> list[tuple[str, int]]:
    step, shown = ("top", MOST_SHOWN) if "top" in outputs else ("count", SHOWN)
    best = heapq.nsmallest(shown, ((-int(n), ngram) for ngram, n, *_ in outputs[step]))
    return [(ngram, -n) for n, ngram in best]
