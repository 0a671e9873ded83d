"""A script does not treat all lines of its input alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from mrlab.checks.diagnoses import Evidence, diagnosis


def _as_if_given(e: Evidence, kept: Callable[[Sequence[str]], Sequence[str]]) -> bool:
    """Whether the output is that of a mapper which sees just these records of each file."""
    case = e.found.trial.case
    if e.subject.alone not in (None, "mapper") or e.subject.chained:
        return False
    if not e.found.difference or not e.found.actual or e.found.trial.splits > 1:
        return False
    fewer = replace(case, files={name: kept(records) for name, records in case.files.items()})
    return not e.subject.layout.compare(e.subject.expected(fewer), e.found.actual)


@diagnosis(
    "{script} skips the first line that it reads.",
    "A task's input has no header. What reads a line before your loop does?",
)
def first_line_skipped(e: Evidence) -> object:
    """`next(sys.stdin)` or `readline()` before the loop throws a record away, and does so in every
    task, since each starts the script anew."""
    says = "{} skips the first line that it reads."
    reducer = e.only_run(e.found, "reducer")
    if reducer and e.found.difference:
        rows = e.rerun(reducer, [*reducer.stdin.splitlines(keepends=True)[:1], reducer.stdin])
        if rows and not e.subject.layout.compare(e.found.expected, rows):
            return says.format(reducer.script)
    return _as_if_given(e, lambda records: records[1:]) and says.format(e.subject.step.mapper)


@diagnosis(
    "{script} writes only for its last record.",
    "One task gets many records. Is your print inside the loop, or after it?",
)
def last_record_only(e: Evidence) -> object:
    """The mapper keeps each record in a variable, where the next one replaces it, and prints once
    at the end. That works on an input of one record."""
    says = f"{e.subject.step.mapper} writes only for its last record."
    return _as_if_given(e, lambda records: records[-1:]) and says
