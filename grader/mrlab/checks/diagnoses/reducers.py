"""Slips in a reducer's loop over its keys. Each is confirmed by feeding the reducer other lines."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from mrlab.checks.diagnoses import Evidence, diagnosis
from mrlab.checks.recording import ScriptRun

MAX_GROUPS = 4

# Runs a script with a `groupby` whose groups can be read twice.
WITH_GROUPS_AS_LISTS = """
import itertools, runpy, sys
groupby = itertools.groupby
itertools.groupby = lambda *a, **k: ((key, list(group)) for key, group in groupby(*a, **k))
runpy.run_path(sys.argv.pop(), run_name="__main__")
"""


def _groups(run: ScriptRun) -> list[list[bytes]]:
    lines = run.stdin.splitlines(keepends=True)
    return [list(group) for _, group in groupby(lines, lambda line: line.partition(b"\t")[0])]


def _appears_when_padded(e: Evidence, *, at_end: bool) -> bool:
    """Whether rows that were missing appear once another key follows, or goes before."""
    run, difference = e.only_run(e.found, "reducer"), e.found.difference
    if not run or not difference or difference.extra or len(groups := _groups(run)) < 2:
        return False
    lines = [run.stdin, *groups[0]] if at_end else [*groups[-1], run.stdin]
    mended = e.subject.layout.compare(e.found.expected, e.rerun(run, lines) or [])
    return bool(difference.missing) and not (mended and mended.missing)


def _right_key_by_key(e: Evidence) -> bool:
    """Whether the reducer is right when started anew for each key."""
    run = e.only_run(e.smallest, "reducer")
    if not run or not e.smallest.difference or not 2 <= len(groups := _groups(run)) <= MAX_GROUPS:
        return False
    rows = [row for group in groups for row in e.rerun(run, group) or []]
    return not e.subject.layout.compare(e.smallest.expected, rows)


@diagnosis(
    "{script} never writes its last {key}.",
    "A key is written when the next one arrives. What happens when none does?",
)
def last_key_lost(e: Evidence) -> bool:
    """A reducer that writes a key's result when the key changes must write once more, after its
    loop."""
    return _appears_when_padded(e, at_end=True)


@diagnosis("{script} never writes its first {key}.", "What happens to the very first line?")
def first_key_lost(e: Evidence) -> bool:
    """A reducer's input has no header line to skip, and its first key counts like any other."""
    return _appears_when_padded(e, at_end=False)


@diagnosis(
    "{script} writes a row before it has read any key.",
    "At the first line the key changes too. Is there anything to write yet?",
)
def row_before_first_key(e: Evidence) -> bool:
    """The reducer writes its starting values, such as `None` and `0`, as if they were a key and
    its result."""
    difference = e.found.difference
    if not difference or difference.missing or not difference.extra or not e.found.by("reducer"):
        return False
    return all(row[0] in ("None", "") for row in difference.extra) and all(
        run.stdout.startswith((b"None\t", b"\t")) for run in e.found.by("reducer") if run.stdin
    )


@diagnosis(
    "{script} leaves out the first value of each new {key}.",
    "The line that shows a new key has a value too. Where does it go?",
)
def first_value_lost(e: Evidence) -> bool:
    """Starting the total at 0 when the key changes drops the value on that very line."""
    run = e.only_run(e.found, "reducer")
    has_wrong_row = e.found.difference and e.found.difference.extra
    if not run or not has_wrong_row or len(groups := _groups(run)) < 3:
        return False
    doubled = [b"".join([group[0], *group]) for group in groups]
    return any(
        not e.subject.layout.compare(e.found.expected, e.rerun(run, [first, *doubled[1:]]) or [])
        for first in (b"".join(groups[0]), doubled[0])
    )


@diagnosis(
    "{script} writes a result under its neighbour's {key}.",
    "When the key changes you hold two keys. Whose result is ready?",
)
def neighbours_key(e: Evidence) -> bool:
    """At the moment a result is written, the current line already belongs to the next key."""
    run = e.only_run(e.found, "reducer")
    if not run or not e.found.difference or len(e.found.actual) != len(e.found.expected):
        return False
    keys = [group[0].partition(b"\t")[0].decode(errors="replace") for group in _groups(run)]
    following = dict(zip(keys, keys[1:] + keys[-1:], strict=True))
    shifted = [(following.get(row[0], row[0]), *row[1:]) for row in e.found.expected]
    return Counter(shifted) == Counter(e.found.actual)


@diagnosis(
    "{script} reads a groupby group twice, and finds it empty the second time.",
    "A group is an iterator. What is left of it after one pass?",
)
def group_read_twice(e: Evidence) -> bool:
    """`itertools.groupby` hands out each line once. `len(list(group))`, `sum` or a first loop uses
    the group up."""
    run = e.only_run(e.found, "reducer")
    if not run or not any("groupby" in e.source(name) for name in e.bench.submission.shipped):
        return False
    argv = ("python3", "-c", WITH_GROUPS_AS_LISTS, run.script)
    rows = e.rerun(replace(run, launch=replace(run.launch, argv=argv)), [run.stdin])
    return rows is not None and not e.subject.layout.compare(e.found.expected, rows)


@diagnosis(
    "{script} writes one {key} several times, and never merges its rows.",
    "Equal keys arrive one after the other. When is a key finished?",
)
def keys_not_merged(e: Evidence) -> bool:
    """A reducer is called once for all its keys, not once per key. It must see for itself where a
    key ends, and write one row then."""
    verdict = e.found
    if not verdict.difference or not verdict.by("reducer") or e.hazards:
        return False
    expected, actual = (
        Counter(r[:-1] for r in rows) for rows in (verdict.expected, verdict.actual)
    )
    if expected.keys() != actual.keys() or actual.total() <= expected.total():
        return False
    return max(expected.values()) == 1 and not e.passes(values="reversed")


@diagnosis(
    "{script} takes one {key} for another, and merges their rows.",
    "It is right for each key alone. How does it tell that the key has changed?",
)
def different_keys_merged(e: Evidence) -> bool:
    """Compare whole keys, with `==`. `startswith`, `in` and a comparison of a part of the key take
    `cat` and `cats` for the same."""
    verdict = e.smallest
    if not verdict.difference or not verdict.difference.extra or e.subject.step.ordered:
        return False
    return len(verdict.actual) < len(verdict.expected) and not e.hazards and _right_key_by_key(e)


@diagnosis(
    "{script} carries something over from one {key} to the next.",
    "It is right for each key alone. What must start anew when the key changes?",
)
def total_not_reset(e: Evidence) -> bool:
    """A total, a list or a set that belongs to one key must be emptied when the next key begins."""
    difference = e.found.difference
    # Where rows are ordered, each depends on those before it by design.
    is_wrong_row = bool(difference and difference.extra) and not e.subject.step.ordered
    return is_wrong_row and not e.hazards and _right_key_by_key(e)


@diagnosis(
    "{script} fails when it has no input at all.",
    "A partition or a file can be empty. What does the code after your loop do then?",
)
def empty_input_crash(e: Evidence) -> bool:
    """Hadoop starts every reducer, also one to which no key was sent, and a mapper for an empty
    file. Each must end with status 0."""
    run = e.smallest.failed_run
    return bool(run and not run.stdin) and any(
        other.script == e.script and other.stdin and other.outcome.status == 0
        for other in e.bench.history.values()
    )
