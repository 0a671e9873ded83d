"""The rows are there, but a number in them is worked out wrongly."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from mrlab.checks.comparison import as_rows, number
from mrlab.checks.diagnoses import Evidence, diagnosis

GUESSES = (*range(1, 21), 50, 100)

type Texts = Mapping[str, str]
type Parameters = Mapping[str, int]
type Rows = Iterable[Iterable[object]]


def _works_as_if(e: Evidence, name: str, value: int) -> bool:
    def mistaken(texts: Texts, parameters: Parameters) -> Rows:
        return e.subject.reference(texts, {**parameters, name: value})

    return e.fits(mistaken)


def _writes_with(e: Evidence, name: str, value: int, as_if: int) -> bool:
    """Whether the job, given this value, writes what is right for another."""
    trial = e.found.trial
    given, other = (
        replace(trial.case, parameters={**trial.case.parameters, name: n}) for n in (value, as_if)
    )
    verdict = e.bench.run(e.subject, replace(trial, case=given))
    return not verdict.failure and not e.subject.layout.compare(
        e.subject.expected(other), verdict.actual
    )


@diagnosis("A parameter is fixed in the script.", "The grader varies it. Where does it arrive?")
def parameter_fixed(e: Evidence) -> object:
    """A parameter reaches a script as an environment variable, which is text. A number written
    into the script, or a default for a misspelt name, is right for one run alone."""
    if not e.may_rerun or not e.found.actual:
        return False
    for name, given in e.subject.parameters(e.found.trial.case).items():
        fitting = [value for value in GUESSES if _works_as_if(e, name, value)]
        # Past the number of rows, all values fit, and none can be named.
        if fitting and _writes_with(e, name, 1 if given > 1 else 2, as_if=fitting[0]):
            if len(fitting) > 1:
                return f"The job writes the same whatever {name} is."
            return f"The job works as if {name} were {fitting[0]}, but it is {given}."
    return False


@diagnosis("A parameter is off by one.", "Count on paper. Does your range start at 0 or at 1?")
def parameter_off_by_one(e: Evidence) -> object:
    """A slice and a `range` stop before their end, and `<` is not `<=`."""
    if not e.may_rerun or not e.found.actual:
        return False
    for name, given in e.subject.parameters(e.found.trial.case).items():
        for off, word in [(1, "more"), (-1, "less")][: 1 + (given > 1)]:
            if _works_as_if(e, name, given + off) and _writes_with(
                e, name, given + 1, as_if=given + 1 + off
            ):
                return f"The job works as if {name} were one {word} than it is."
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
