"""Runs the combiner over one reducer's share of a spill."""

from collections.abc import Iterable, Iterator

from mrlab.engines.local.aggregate import aggregate
from mrlab.engines.local.buffer import parse_block
from mrlab.engines.local.records import Batch, Records
from mrlab.engines.local.sort import arrange_values, sort
from mrlab.engines.local.spill import Run
from mrlab.engines.local.task import Task
from mrlab.streaming.plan import Java


def combine(task: Task, reducer: int, batches: Iterable[Batch]) -> Run:
    """What it writes is neither partitioned nor sorted again, so it must keep its keys."""
    plan, context = task.plan, task.context
    run, last = Run(), Records([], [], [])

    def given() -> Iterator[Batch]:
        how = context.schedule.value_order
        for batch in arrange_values(batches, context.order, how, task.random()):
            task.count("Combine input records", batch.count())
            task.trace("combine-input", batch, reducer)
            yield batch

    def keep(block: bytes) -> None:
        nonlocal last
        records = parse_block(block, plan.reduce_output, large=context.large)
        seam = Records.join([last, records[:1].unpacked()])
        task.trace("combine", records, reducer)
        run.in_order = run.in_order and all(map(context.order.holds_for, [seam, records]))
        last = records[-1:].unpacked()
        by_value = run.in_order and context.order.by_value
        context.spills.write([sort(records, context.order) if by_value else records], run)

    with task.acting_as("combiner"):
        if plan.combiner is Java.IDENTITY:
            context.spills.write(given(), run)
        elif plan.combiner is Java.AGGREGATE:
            context.spills.write(aggregate(given(), final=False), run)
        else:  # Hadoop treats it as a reducer, with the reducer's separators and key fields
            task.run_script(
                "combiner",
                (block for batch in given() for block in batch.lines(plan.reduce_input)),
                keep,
            )
    task.count("Combine output records", run.count)
    if not run.in_order:
        context.note(
            "combiner",
            "The combiner wrote its keys out of order. Hadoop does not sort them again, "
            "so the reducer may see one key in several places.",
        )
    return run
