"""Mistakes in a step's .args file. Each is confirmed by running the job with mended options."""

import re
from dataclasses import replace

from mrlab.checks.comparison import number
from mrlab.checks.diagnoses import Evidence, diagnosis
from mrlab.course.step_args import (
    COMPARATOR,
    COMPARATOR_OPTIONS,
    KEY_FIELD_PARTITIONER,
    MAP_KEY_FIELDS,
    PARTITIONER_OPTIONS,
    StepArgs,
)

KEY_FIELD_COMPARATOR = "org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator"
EXPONENT = re.compile(rb"(?:^|\t)-?[\d.]+e-?\d+\t", re.MULTILINE)


def _with(args: StepArgs, **settings: str) -> StepArgs:
    return replace(args, properties=(*args.properties, *settings.items()))


def _partitions_by_field(e: Evidence) -> bool:
    return e.args.partitioner == KEY_FIELD_PARTITIONER


def _cured_by_partitioning(e: Evidence) -> bool:
    if "reducers" not in e.hazards or e.args.get(MAP_KEY_FIELDS) in (None, "1"):
        return False
    by_first = _with(e.args, **{PARTITIONER_OPTIONS: "-k1,1", "num.key.fields.for.partition": "1"})
    return e.passes(args=replace(by_first, partitioner=KEY_FIELD_PARTITIONER))


def _mapper_fields(e: Evidence) -> list[list[str]]:
    if e.subject.alone or e.subject.chained or not e.subject.step.reducer:
        return []
    lines = [line for run in e.found.by("mapper") for line in run.stdout.splitlines()]
    return [line.decode(errors="replace").split("\t") for line in lines]


def _by_number(e: Evidence, width: int) -> StepArgs | None:
    """Options that sort by the first `width` fields, with numbers as numbers, highest first."""
    rows = _mapper_fields(e)
    if not rows or width > min(map(len, rows)):
        return None
    flags = ["nr" * all(number(row[n]) is not None for row in rows) for n in range(width)]
    if not any(flags):
        return None
    specs = " ".join(f"-k{n},{n}{flag}" for n, flag in enumerate(flags, 1))
    settings = {MAP_KEY_FIELDS: str(width), COMPARATOR: KEY_FIELD_COMPARATOR}
    return _with(e.args, **settings, **{COMPARATOR_OPTIONS: specs})


@diagnosis(
    "The partitioner's options are set, but no partitioner is there to read them.",
    "Hadoop's default partitioner hashes the whole key. Which option picks another?",
)
def partitioner_options_ignored(e: Evidence) -> bool:
    """`mapreduce.partition.keypartitioner.options` does nothing without `-partitioner`, and Hadoop
    does not warn you. With one reducer it never shows."""
    is_set = e.args.get(PARTITIONER_OPTIONS) or e.args.get("num.key.fields.for.partition")
    return bool(is_set) and not _partitions_by_field(e) and _cured_by_partitioning(e)


@diagnosis(
    "Rows that belong together go to different reducers, since the whole key is hashed.",
    "Your key has several fields. Which of them should choose the reducer?",
)
def partitioner_missing(e: Evidence) -> bool:
    """With a key of several fields, the default partitioner scatters the rows of one group.
    `KeyFieldBasedPartitioner` hashes only the fields that you name."""
    return not _partitions_by_field(e) and _cured_by_partitioning(e)


@diagnosis(
    "The partitioner hashes more of the key than the part that a group shares.",
    "Where does -k1 end? Where does -k1,1?",
)
def partitioner_wrong_fields(e: Evidence) -> bool:
    """A spec with no end runs to the end of the key, and with no options the whole key is hashed.
    Either scatters a group over the reducers."""
    return _cured_by_partitioning(e)


@diagnosis(
    "The comparator's options are set, but no comparator is there to read them.",
    "By default keys sort as bytes. Which property picks another comparator?",
)
def comparator_options_ignored(e: Evidence) -> bool:
    """`mapreduce.partition.keycomparator.options` does nothing without
    `mapreduce.job.output.key.comparator.class`."""
    if not e.args.get(COMPARATOR_OPTIONS) or e.args.get(COMPARATOR):
        return False
    return e.passes(args=_with(e.args, **{COMPARATOR: KEY_FIELD_COMPARATOR}))


@diagnosis(
    "The options sort by a field that is not part of the key.",
    "A comparator sees the key alone. How many fields does yours have?",
)
def sort_field_outside_key(e: Evidence) -> bool:
    """The key ends at the first tab unless `stream.num.map.output.key.fields` says otherwise. The
    fields after it are the value, by which Hadoop never sorts."""
    fields = [int(n) for n in re.findall(r"-k ?(\d{1,2})", e.args.get(COMPARATOR_OPTIONS) or "")]
    width = e.args.get(MAP_KEY_FIELDS) or "1"
    if not fields or not width.isdecimal() or max(fields) <= int(width):
        return False
    return e.passes(args=_with(e.args, **{MAP_KEY_FIELDS: str(max(fields))}))


@diagnosis(
    "The comparator does not sort by the key's first field, so a group's rows arrive apart.",
    "A comparator uses only the fields that you name. Which must come first?",
)
def group_not_sorted_first(e: Evidence) -> bool:
    """A partitioner sends a group to one reducer, but only the sort keeps its rows together. Sort
    by the group's field first, and then by the field that orders its rows."""
    options = e.args.get(COMPARATOR_OPTIONS) or ""
    if not e.args.get(COMPARATOR) or not re.match(r"\s*-k ?[2-9]", options):
        return False
    return e.passes(args=_with(e.args, **{COMPARATOR_OPTIONS: f"-k1,1 {options}"}))


@diagnosis(
    "A number with an exponent, such as 1e-05, is sorted as if it were 1.",
    "Hadoop's -n reads digits and a point, and stops at the e. How else can you print a float?",
)
def exponent_in_sort_key(e: Evidence) -> bool:
    """Python prints small floats with an exponent, which `KeyFieldBasedComparator` does not
    understand, so `1e-05` sorts above `0.5`."""
    if "n" not in (e.args.get(COMPARATOR_OPTIONS) or ""):
        return False
    if not any(EXPONENT.search(run.stdin) for run in e.smallest.by("reducer")):
        return False

    def without_tiny(record: str) -> str:
        values = map(number, record.rstrip("\n").split("\t"))
        return "" if any(value and abs(value) < 1e-4 for value in values) else record

    return e.passes_on(e.found.trial.case.rewritten(without_tiny))


@diagnosis(
    "The numbers in your keys are not sorted as numbers, highest first.",
    "As text, 9 comes after 10. Which flags make the comparator read a number, and reverse it?",
)
def numbers_sorted_as_text(e: Evidence) -> bool:
    """Hadoop sorts keys as bytes. `KeyFieldBasedComparator` with `n` compares a field as a number,
    and `r` reverses it. Written alone, `-rn` is ignored where `-nr` works."""
    options = e.args.get(COMPARATOR_OPTIONS) or ""
    if e.args.get(COMPARATOR) and re.search(r"\d(nr|rn)|-nr", options):
        return False
    if "values" in e.hazards:  # It is right with values sorted as text, so text is not the cause.
        return False
    widths = range(1, 1 + min(map(len, _mapper_fields(e)), default=0))[:3]
    return any((args := _by_number(e, width)) and e.passes(args=args) for width in widths)
