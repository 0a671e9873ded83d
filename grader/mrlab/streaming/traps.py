"""Options that Hadoop accepts, though they do not do what their author meant."""

from collections.abc import Iterator

from mrlab.streaming import classes
from mrlab.streaming.command import split_command
from mrlab.streaming.plan import (
    COMPARATOR,
    COMPARATOR_OPTIONS,
    PARTITION_FIELDS,
    PARTITIONER_OPTIONS,
    Java,
    Plan,
)
from mrlab.streaming.properties import current_name

SHELL_WORDS = {"|", "||", "&&", ";", "<", ">", ">>", "2>"}


def traps(plan: Plan) -> Iterator[str]:
    """One line for each."""
    job, properties = plan.job, plan.properties
    given = dict(job.properties)
    for name, value in given.items():
        if given.get(current_name(name), value) != value:
            yield f"Hadoop ignores {name}, since its new name {current_name(name)} is set too."
    partitioner = job.partitioner or properties.get("mapred.partitioner.class", "")
    for name in (PARTITIONER_OPTIONS, PARTITION_FIELDS):
        if name in properties and classes.PARTITIONERS.get(partitioner) != "key-fields":
            yield (
                f"{name} does nothing without "
                f"-partitioner {classes.OLD}lib.KeyFieldBasedPartitioner"
            )
    if COMPARATOR_OPTIONS in properties and COMPARATOR not in properties:
        yield (
            f"{COMPARATOR_OPTIONS} does nothing without "
            f"-D {COMPARATOR}={classes.OLD}lib.KeyFieldBasedComparator"
        )
    for word in properties.get(COMPARATOR_OPTIONS, "").split():
        if word == "-rn":
            yield "Hadoop's comparator ignores -rn. Write -nr."
        elif word.startswith("-t"):
            yield "Hadoop's comparator ignores -t. Set mapreduce.map.output.key.field.separator."
    for fields in filter(None, [plan.partitioner, plan.comparator]):
        wanted = max((spec.first_field for spec in fields.specs), default=0)
        have = plan.map_output.key_fields
        if fields.separator == plan.map_output.separator and wanted > have:
            yield (
                f"-k{wanted} looks past the end of the key, which has {have} of a line's fields. "
                f"Add -D stream.num.map.output.key.fields={wanted}"
            )
    if job.input_reader and plan.input_format != "xml":
        yield "-inputformat overrides -inputreader, so the mapper reads lines. Leave it out."
    if job.combiner and not plan.reducers:
        yield "With no reducers, Hadoop does not run the combiner."
    if job.combiner and plan.combiner is Java.AGGREGATE:
        yield "-reducer aggregate brings its own combiner, so Hadoop does not run yours."
    if isinstance(plan.combiner, str) and (
        plan.map_output.key_fields != plan.reduce_output.key_fields
    ):
        yield (
            "A combiner's keys are cut by stream.num.reduce.output.key.fields, "
            "which differs from stream.num.map.output.key.fields."
        )
    for name, value in job.env:
        if " " in value:
            yield f"Hadoop cuts -cmdenv {name} at its first space. -D {name}=... keeps spaces."
    for program in (plan.mapper, plan.combiner, plan.reducer):
        if isinstance(program, str) and SHELL_WORDS & {*program.split()} & {
            *split_command(program)
        }:
            yield f"No shell reads {program!r}, so its | or > is a plain word. Use sh -c '...'."
