"""The rows are there, but a number in them is worked out wrongly."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from mrlab.checks.comparison import as_rows, number
from mrlab.checks.diagnoses import Evidence, diagnosis

GUESSES = (*range(1, 21), 50, 100)

type Texts = Mapping[str, str]
type Parameters = Mapping[str, int]
type Rows = Iterable[Iterable[object]]


@diagnosis("A parameter is fixed in the script.", "The grader varies it. Where does it arrive?")
def parameter_fixed(e: Evidence) -> object:
    """A parameter reaches a script as an environment variable, which is text. A number written
    into the script is right for one run alone."""

    def fixed(name: str, value: int, texts: Texts, parameters: Parameters) -> Rows:
        return e.subject.reference(texts, {**parameters, name: value})

    for name, given in e.subject.parameters(e.found.trial.case).items():
        if any(
            name in e.source(script) and "environ" in e.source(script)
            for script in e.subject.scripts
        ):
            continue
        for value in GUESSES:
            if e.found.actual and e.fits(partial(fixed, name, value)):
                return f"The job works as if {name} were {value}, but it is {given}."
    return False


@diagnosis(
    "{script} counts its lines, and does not add up their values.",
    "A value need not be 1: a combiner may have been there first.",
)
def counts_lines(e: Evidence) -> bool:
    """Adding 1 for each line is right only while every value is 1. After a combiner, or in a later
    step, a line stands for many."""

    def all_ones(texts: Texts, parameters: Parameters) -> Rows:
        ones = {name: re.sub(r"(?m)\t\d+$", "\t1", text) for name, text in texts.items()}
        return e.subject.reference(ones, parameters)

    return e.fits(all_ones)


@diagnosis("{script} joins its counts as text.", "What is '1' + '1'?")
def counts_joined_as_text(e: Evidence) -> bool:
    """All that a script reads is text. `+` joins two texts; `int` makes numbers of them first."""
    expected = {row[:-1]: row[-1] for row in e.found.expected}
    actual = {row[:-1]: row[-1].lstrip("0") for row in e.found.actual}
    joined = {key: "1" * int(n) for key, n in expected.items() if n.isdecimal() and len(n) < 5}
    return bool(e.found.difference and actual) and actual == joined


def _fits_each_number(e: Evidence, digits: int | None) -> bool:
    layout = e.subject.layout

    def cut(texts: Texts, parameters: Parameters) -> Rows:
        for row in as_rows(e.subject.reference(texts, parameters)):
            yield [
                field
                if column not in layout.numbers or (value := number(field)) is None
                else (int(value) if digits is None else round(value, digits))
                for column, field in zip(layout.columns, row, strict=True)
            ]

    return bool(layout.numbers) and e.fits(cut)


@diagnosis("{script} drops the fraction of its results.", "How do / and // differ?")
def integer_division(e: Evidence) -> bool:
    """`//` and `int` cut a result down to a whole number, so a probability becomes 0."""
    return _fits_each_number(e, None)


@diagnosis("{script} rounds its results too much.", "They are compared to within 0.000001.")
def rounded(e: Evidence) -> bool:
    """Round for people, at the very end. A number that another job reads should keep its digits."""
    return any(_fits_each_number(e, digits) for digits in range(6))
