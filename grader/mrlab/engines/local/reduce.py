"""A reduce task: its runs from all map tasks are merged, and go through the reducer."""

from collections.abc import Iterator, Sequence

from mrlab.engines.local.aggregate import aggregate
from mrlab.engines.local.merge import merge
from mrlab.engines.local.records import Batch, Records
from mrlab.engines.local.sort import arrange_values
from mrlab.engines.local.spill import Run
from mrlab.engines.local.task import Task
from mrlab.streaming.plan import Java


def run_reduce(task: Task, runs: Sequence[Run]) -> None:
    plan, batches = task.plan, _sorted_input(task, runs)
    with task.acting_as("reducer"), task.context.output.part(task.number) as part:

        def take_lines(block: bytes) -> None:
            if task.traced:
                records = Records.parse(block.splitlines(), plan.reduce_output)
                task.trace("reduce", records, task.number)
            part.write_lines(block, plan.reduce_output)

        if isinstance(plan.reducer, str):
            lines = (block for batch in batches for block in batch.lines(plan.reduce_input))
            # Hadoop starts to listen at the first record, so with none, all output is lost.
            task.run_script("reducer", lines, take_lines, heard=any(run.count for run in runs))
        else:
            results = batches if plan.reducer is Java.IDENTITY else aggregate(batches, final=True)
            for batch in results:
                task.trace("reduce", batch, task.number)
                part.write(batch)
    task.count("Reduce output records", part.count)


def _sorted_input(task: Task, runs: Sequence[Run]) -> Iterator[Batch]:
    context = task.context
    total, done, last_key = sum(run.count for run in runs), 0, None
    merged = merge(runs, context.spills, context.order)
    for batch in arrange_values(merged, context.order, context.schedule.value_order, task.random()):
        task.check_wanted()
        count = batch.count()
        task.count("Reduce input groups", batch.count_groups() - (batch.key(0) == last_key))
        task.count("Reduce input records", count)
        task.trace("reduce-input", batch, task.number)
        last_key = batch.key(len(batch) - 1)
        yield batch
        task.progress((done := done + count) / total)
