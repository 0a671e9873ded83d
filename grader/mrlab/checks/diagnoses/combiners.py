"""A combiner that breaks its contract: it may run any number of times, and must keep its keys."""

from dataclasses import replace

from mrlab.checks.diagnoses import Evidence, diagnosis
from mrlab.course.step_args import MAP_KEY_FIELDS, REDUCE_KEY_FIELDS


def _keys(data: bytes) -> list[bytes]:
    return list(dict.fromkeys(line.partition(b"\t")[0] for line in data.splitlines()))


def _keys_in_and_out(e: Evidence) -> list[tuple[list[bytes], list[bytes]]]:
    """Of each run of the combiner, if the combiner is to blame."""
    if e.subject.alone == "combiner":
        runs = e.found.by("reducer")
    else:
        runs = e.found.by("combiner") if _is_to_blame(e) else []
    return [(_keys(r.stdin), _keys(r.stdout)) for r in runs if r.outcome.status == 0]


def _is_to_blame(e: Evidence) -> bool:
    return bool(e.found.by("combiner")) and e.passes(combiner_passes=0)


@diagnosis(
    "The job is right only if the combiner runs.",
    "Hadoop may skip it. Can the reducer read what the mapper writes?",
)
def combiner_required(e: Evidence) -> bool:
    """A combiner is a hint. Its output must have the form of the mapper's, so that the reducer
    can take either."""
    return e.hazards.get("combiner_passes") == 0


@diagnosis(
    "The combiner's output is cut into key and value otherwise than the mapper's.",
    "A combiner is run as a reducer. Which setting tells where a reducer's key ends?",
)
def combiner_key_fields(e: Evidence) -> bool:
    """`stream.num.map.output.key.fields` does not apply to a combiner, which goes by
    `stream.num.reduce.output.key.fields`. With only the first set, the combiner cuts the key."""
    fields = e.args.get(MAP_KEY_FIELDS)
    if not fields or fields == e.args.get(REDUCE_KEY_FIELDS) or not e.found.by("combiner"):
        return False
    properties = (*e.args.properties, (REDUCE_KEY_FIELDS, fields))
    return e.passes(args=replace(e.args, properties=properties))


@diagnosis(
    "The combiner writes its keys in another order than it read them.",
    "Hadoop does not sort a combiner's output again. What does the reducer rely on?",
)
def combiner_reorders(e: Evidence) -> bool:
    """`most_common`, a set, or sorting by count puts keys out of order. The merge then hands the
    reducer one key in several pieces."""
    return any(
        read != written and set(read) == set(written) for read, written in _keys_in_and_out(e)
    )


@diagnosis(
    "The combiner writes keys that it did not read.",
    "Its output goes on as if the mapper had written it. May a key change on the way?",
)
def combiner_changes_keys(e: Evidence) -> bool:
    """The rows are already partitioned and sorted when a combiner sees them. A changed key is in
    the wrong place."""
    harmless = {b"None", b""}  # a slip of the loop, which has a diagnosis of its own
    return any(set(written) - set(read) - harmless for read, written in _keys_in_and_out(e))


@diagnosis(
    "The combiner is right only if it runs exactly once.",
    "Hadoop may run it again on its own output. What does it make of a row that it wrote?",
)
def combiner_not_repeatable(e: Evidence) -> bool:
    """A combiner runs on each spill, and again when spills are merged. Counting lines, averaging
    or changing the format is right only the first time."""
    return e.hazards.get("combiner_passes", 0) != 0


@diagnosis(
    "The job is right without the combiner, and wrong with it.",
    "Can the reducer tell a combiner's row from a mapper's? It must not need to.",
)
def combiner_changes_result(e: Evidence) -> bool:
    """A combiner may only do early what the reducer would do anyway, and the reducer must add up
    the partial results that it writes."""
    return _is_to_blame(e)
