"""The best rows are picked or ordered by another rule.

A step is a ranking if its reference takes `order`: a sort key for its input rows, each of which
has a text first and a number last.
"""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from mrlab.checks.comparison import as_rows
from mrlab.checks.diagnoses import Evidence, diagnosis


def _ranked_by_number(e: Evidence, measure: Callable[[str], Any], *, falling: bool) -> bool:
    """Whether the rows are ranked by this measure of their numbers, ties broken in any way."""
    reference: Callable[..., Any] = e.subject.reference
    is_ranking = "order" in inspect.signature(reference).parameters
    if not is_ranking or not e.found.difference or e.found.trial.large:
        return False
    case, written = e.found.trial.case, [set(row) for row in e.found.actual]
    lines = "".join(case.texts.values()).splitlines()
    ladder = sorted({measure(line.rpartition("\t")[2]) for line in lines}, reverse=falling)

    def order(row: list[str]) -> tuple[int, int]:
        places = (place for place, fields in enumerate(written) if fields >= set(row[:-1]))
        return ladder.index(measure(row[-1])), next(places, len(written))

    rows = as_rows(reference(case.texts, e.subject.parameters(case), order=order))
    return not e.subject.layout.compare(rows, e.found.actual)


@diagnosis(
    "Rows with equal numbers are not in the order that the lab asks for.",
    "Of two equal numbers, the text that sorts first wins. What settles it in your job?",
)
def ties_broken_otherwise(e: Evidence) -> bool:
    """Ties go by the text's UTF-8 bytes, ascending. `reverse=True` and `nlargest` turn the texts
    round along with the numbers, and sorting by the number alone leaves ties as they came."""
    return _ranked_by_number(e, float, falling=True)


@diagnosis("The lowest numbers come first, not the highest.", "Which way round is your sort?")
def lowest_first(e: Evidence) -> bool:
    """`sorted`, a heap and Hadoop all put the smallest first, unless told otherwise."""
    return _ranked_by_number(e, float, falling=False)


@diagnosis(
    "The rows are ranked by their numbers as text.",
    "As text, 9 is more than 10. What is the type of the value that you sort by?",
)
def ranked_as_text(e: Evidence) -> bool:
    """All that a script reads is text, which Python compares one character at a time. `int` or
    `float` makes a number of it."""
    return any(
        _ranked_by_number(e, as_text, falling=falling)
        for as_text in (str, lambda text: f"{float(text):.12f}")
        for falling in (True, False)
    )


@diagnosis(
    "Numbers that are close, but differ, are ranked as if they were equal.",
    "How many digits are left of the number that you sort by?",
)
def rounded_before_ranking(e: Evidence) -> bool:
    """A number that is rounded on its way into a sort key ties with its neighbours. Keep at least
    six decimals, however large it is."""
    formats = ["g", *(f".{digits}f" for digits in range(6))]
    return any(
        _ranked_by_number(e, partial(_rounded, spec), falling=True) for spec in formats
    ) or _ranked_by_number(e, lambda text: int(float(text)), falling=True)


def _rounded(spec: str, text: str) -> float:
    return float(format(float(text), spec))
