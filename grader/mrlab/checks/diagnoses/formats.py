"""The answer is there, but not in the shape that was asked for."""

import re
from collections.abc import Callable
from itertools import permutations

from mrlab.checks.comparison import Row, number
from mrlab.checks.diagnoses import Evidence, diagnosis


def _right_after(e: Evidence, mend: Callable[[Row], Row | None]) -> bool:
    """Whether the output is right once each row is mended so, or dropped for None."""
    verdict = e.smallest
    if not verdict.difference or not verdict.written:
        return False
    rows = [mended for row in verdict.written if (mended := mend(row)) is not None]
    rows = list(e.subject.tidy(rows)) if e.subject.tidy else rows
    return e.subject.layout.compare(verdict.expected, rows) is None


def _mapper_lines(e: Evidence) -> list[bytes]:
    if e.subject.alone or not e.subject.step.reducer or e.args.properties:
        return []
    return [line for run in e.smallest.by("mapper") for line in run.stdout.splitlines()]


@diagnosis(
    "A reporter: line went to standard output, where it is data.",
    "Which stream does Hadoop watch for counters?",
)
def counter_on_stdout(e: Evidence) -> bool:
    """Hadoop reads `reporter:counter:GROUP,NAME,1` from standard error alone."""
    return any(re.search(rb"(?m)^reporter:(counter|status):", r.stdout) for r in e.smallest.runs)


@diagnosis(
    "Hadoop drops your reporter:counter line, which is not in its exact form.",
    "It wants three parts with commas between, a whole number last, no spaces, one to a line.",
)
def counter_malformed(e: Evidence) -> bool:
    """`reporter:counter:g,c, 1` and `reporter:counter:g,c,1.0` are dropped without a word, and a
    space after a comma becomes part of the name."""
    lines = [line for run in e.smallest.runs for line in run.outcome.stderr.splitlines()]
    exact = rb"reporter:counter:[^,\s]+,[^,\s]+,[-+]?\d+,?\s*"
    return bool(e.smallest.wrong_counters) and any(
        b"reporter" in line and b"counter" in line and not re.fullmatch(exact, line)
        for line in lines
    )


@diagnosis(
    "The rows are right, but the job never reports a counter that the step asks for.",
    "A counter is a line on sys.stderr. Are its group and name spelt as in the lab?",
)
def counter_missing(e: Evidence) -> bool:
    """A record that is skipped in silence is lost without trace. The step names the counter that
    must count it."""
    wrong = e.found.wrong_counters.values()
    return not e.found.difference and bool(wrong) and all(value == 0 for _, value in wrong)


@diagnosis(
    "{writer} has spaces around its tabs.",
    "What does print put between its arguments?",
)
def padded_fields(e: Evidence) -> bool:
    """`print(key, "\\t", value)` puts a space on each side of the tab. Hadoop trims nothing."""
    return _right_after(e, lambda row: tuple(field.strip(" ") for field in row))


@diagnosis(
    "{writer} prints Python's notation for a value, not the text itself.",
    "Brackets, quotes and b'' belong to Python. How do you join fields with a tab?",
)
def python_notation(e: Evidence) -> bool:
    """Printing a tuple, a list or bytes gives `('cat', 1)` or `b'cat'`. Hadoop sees one key."""

    def mend(row: Row) -> Row:
        text = re.sub(r"\bb'|['()\[\]]", "", "\t".join(filter(None, row)))
        return tuple(text.replace(", ", "\t").split("\t"))

    return _right_after(e, mend)


@diagnosis(
    "{writer} does not put a tab between its fields.",
    "Hadoop takes all before the first tab for the key. What is the key of your line?",
)
def wrong_separator(e: Evidence) -> object:
    """With a space or a comma in place of the tab, the whole line is the key. A shell's `sort`
    hides this. Hadoop sends such lines to different reducers, and adds a tab after each."""
    splits = len(e.subject.layout.columns) - 1
    for mark in (" ", ",", ", ", ":", ": ", ";", "|", "\\t", "/t", " - ", "="):
        if _right_after(e, lambda row: tuple(row[0].rsplit(mark, splits))):  # noqa: B023
            return True
    lines = _mapper_lines(e)
    if not lines or not all(
        b"\t" not in line and re.search(rb"\S[ ,;:|]\S", line) for line in lines
    ):
        return False
    # An n-gram alone on its line is a fair key, so look for a value at the line's end.
    if all(re.search(rb"[ ,;:|][-+.\de]*\d$", line) for line in lines):
        return f"{e.subject.step.mapper} does not put a tab between its key and its value."
    return False


@diagnosis(
    "{script} trips over the tab that Hadoop adds after a key with no value.",
    "Look at the end of each line that it read.",
)
def trailing_tab(e: Evidence) -> bool:
    """A reducer always reads `key`, a tab, then the value, even if the mapper wrote no tab, or the
    key took the whole line. In a shell pipe that tab is not there."""
    failed = e.smallest.failed_run
    if e.subject.chained and e.may_rerun and failed and b"\t\n" in failed.stdin:
        return e.rerun(failed, [failed.stdin.replace(b"\t\n", b"\n")]) is not None
    run = e.only_run(e.found, "reducer")
    if not run or b"\t\n" not in run.stdin:
        return False
    rows = e.rerun(run, [run.stdin.replace(b"\t\n", b"\n")])
    return rows is not None and not e.subject.layout.compare(e.found.expected, rows)


@diagnosis(
    "{writer} prints lines that are not results.",
    "All that goes to standard output is data. Where could other text go?",
)
def stray_output(e: Evidence) -> object:
    """A header, a blank line or a debugging `print` becomes a record, and reaches the reducer or
    the result. Messages belong on `sys.stderr`."""
    verdict, layout = e.found, e.subject.layout
    numeric = [
        column
        for column in range(len(layout.columns))
        if all(number(row[column]) is not None for row in verdict.expected)
    ]

    def is_result(row: Row) -> bool:
        if len(row) != len(layout.columns) or not any(row):
            return False
        return all(number(row[column]) is not None for column in numeric)

    # The mapper's stray lines differ from its others in their number of tabs.
    lines = _mapper_lines(e) and [x for r in verdict.by("mapper") for x in r.stdout.splitlines()]
    reducer = e.only_run(verdict, "reducer")
    if reducer and len(stray := {line + b"\t\n" for line in lines if b"\t" not in line}) > 0:
        kept = [line for line in reducer.stdin.splitlines(keepends=True) if line not in stray]
        rows = e.rerun(reducer, kept) if kept else None
        if rows is not None and not layout.compare(verdict.expected, rows):
            return f"{e.subject.step.mapper} prints lines that are not records."
    if not verdict.difference or not verdict.expected:
        return False
    rows = [row for row in verdict.written if is_result(row)]
    return not layout.compare(verdict.expected, e.subject.tidy(rows) if e.subject.tidy else rows)


@diagnosis("{writer} writes its fields in another order.", "Compare with the lab's columns.")
def columns_swapped(e: Evidence) -> bool:
    """The first field is the key, by which Hadoop sorts and groups, and the next step reads the
    fields by position."""
    width = len(e.subject.layout.columns)
    return (
        width <= 5
        and any(
            _right_after(e, lambda row: tuple(row[n] for n in order) if len(row) == width else row)  # noqa: B023
            for order in list(permutations(range(width)))[1:]
        )
    )


@diagnosis("{script} writes a whole number with a decimal point.", "Is a count an int or a float?")
def count_as_float(e: Evidence) -> bool:
    """`3.0` is not `3` to the next script, whose `int("3.0")` fails."""
    return _right_after(e, lambda row: tuple(re.sub(r"^(\d+)\.0+$", r"\1", field) for field in row))


@diagnosis(
    "{script} does not end its lines, so its rows run together.",
    "print ends a line for you. Does sys.stdout.write?",
)
def no_line_ends(e: Evidence) -> object:
    """A record ends at a line feed. Without one, all of a task's output is one record."""
    for run in e.found.runs:
        if b"\n" not in run.stdout and run.stdout.count(b"\t") > 2 * len(e.subject.layout.columns):
            return f"{run.script} does not end its lines, so its rows run together."
    return False
