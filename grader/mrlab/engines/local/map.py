"""A map task: one split goes through the mapper, and comes out as sorted runs for the reducers."""

import re
from collections.abc import Callable, Iterator

from mrlab.engines.local.buffer import SPILL_BYTES, new_buffer
from mrlab.engines.local.combine import combine
from mrlab.engines.local.errors import FrameworkError
from mrlab.engines.local.merge import merge
from mrlab.engines.local.partition import partition
from mrlab.engines.local.read import is_plain_text, read_plain_text, read_records
from mrlab.engines.local.records import Batch, Records
from mrlab.engines.local.sort import sort
from mrlab.engines.local.spill import Run
from mrlab.engines.local.split import Split
from mrlab.engines.local.task import Task
from mrlab.streaming import classes
from mrlab.streaming.keyfields import cut_all
from mrlab.streaming.plan import LineFormat

type Runs = dict[int, list[Run]]  # by reducer


def run_map(task: Task) -> Runs:
    assert task.split
    with task.acting_as("mapper"):
        if task.plan.reducers:
            shuffle = Shuffle(task)
            _map(task, task.split, shuffle.collect_lines, shuffle.collect)
            return shuffle.finish()
        with task.context.output.part(task.number) as part:
            form = task.plan.map_output
            _map(task, task.split, lambda block: part.write_lines(block, form), part.write)
        task.count("Map output records", part.count)
        return {}


def _map(
    task: Task, split: Split, take_lines: Callable[[bytes], None], take: Callable[[Records], None]
) -> None:
    def take_traced_lines(block: bytes) -> None:
        task.trace("map", Records.parse(block.splitlines(), task.plan.map_output))
        take_lines(block)

    if isinstance(task.plan.mapper, str):
        lines = _mapper_input(task, split)
        task.run_script("mapper", lines, take_traced_lines if task.traced else take_lines)
    else:
        for records in _input_records(task, split):
            task.trace("map", records)
            take(records)


def _mapper_input(task: Task, split: Split) -> Iterator[bytes]:
    if is_plain_text(task.plan) and not task.traced:
        done = 0
        for block in read_plain_text(split):
            task.count("Map input records", block.count(b"\n"))
            task.progress((done := done + len(block)) / (split.length + 1))
            yield block
        return
    for records in _input_records(task, split):
        if task.plan.hides_input_key:
            yield from Records.of(records.values, []).lines(LineFormat(None))
        else:
            yield from records.lines(task.plan.map_input)


def _input_records(task: Task, split: Split) -> Iterator[Records]:
    done = 0
    for records in read_records(split, task.plan):
        task.check_wanted()
        task.count("Map input records", len(records))
        task.trace("input", records)
        task.progress((done := done + records.size() - 32 * len(records)) / (split.length + 1))
        yield records


class Shuffle:
    """The map side of the shuffle: collect, then partition, sort, combine and spill."""

    def __init__(self, task: Task) -> None:
        self._task, plan, schedule = task, task.plan, task.context.schedule
        self._passes = schedule.combiner_passes if plan.combiner else 0
        keep_order = schedule.value_order not in ("any", "sorted") or self._passes > 1
        self._buffer = new_buffer(plan.map_output, keep_order=keep_order, large=task.context.large)
        megabytes = plan.properties.number("mapreduce.task.io.sort.mb", 100)
        self._capacity = min(SPILL_BYTES, megabytes << 20)
        self._held: list[Records] = []  # of the identity mapper, whose records are not lines
        self._held_size = 0
        self._runs: Runs = {}

    def collect_lines(self, block: bytes) -> None:
        self._buffer.add(block)
        if self._buffer.size >= self._capacity:
            self._spill(self._buffer.empty())

    def collect(self, records: Records) -> None:
        plan = self._task.plan
        if records and plan.input_key_class != plan.key_class:
            raise FrameworkError(
                f"Type mismatch in key from map: expected {plan.key_class}, "
                f"received {plan.input_key_class}. Add -mapper cat."
            )
        self._held.append(records)
        self._held_size += 4 * records.size()
        if self._held_size >= self._capacity:
            self._spill(Records.join(self._held))
            self._held, self._held_size = [], 0

    def finish(self) -> Runs:
        rest = Records.join(self._held) if self._held else self._buffer.empty()
        if self._passes < 2:
            self._spill(rest)
            return self._runs
        # Hadoop may combine each of several spills, and then their merged output again.
        self._spill(rest[: len(rest) // 2])
        self._spill(rest[len(rest) // 2 :])
        context = self._task.context
        for reducer, runs in self._runs.items():
            for _ in range(self._passes - 1):
                if any(run.count for run in runs):
                    merged = merge(runs, context.spills, context.order)
                    runs[:] = [combine(self._task, reducer, merged)]
        return self._runs

    def _spill(self, batch: Batch) -> None:
        if not batch:
            return
        task, context = self._task, self._task.context
        self._count(batch)
        self._warn_of_exponents(batch)
        for reducer, share in partition(batch, task.plan).items():
            task.check_wanted()
            task.trace("partition", share, reducer)
            # Backwards, so that a job that counts on the input's order fails here as on Hadoop.
            backwards = context.schedule.value_order == "any"
            ordered = [sort(share[::-1] if backwards else share, context.order)]
            run = combine(task, reducer, ordered) if self._passes else context.spills.write(ordered)
            self._runs.setdefault(reducer, []).append(run)

    def _count(self, batch: Batch) -> None:
        plan, count = self._task.plan, batch.count()
        offsets = plan.key_class == classes.LONG
        size = batch.serialized_size(keys=not offsets, values=plan.map_output.separator is not None)
        self._task.count("Map output records", count)
        self._task.count("Map output bytes", size + 8 * count * offsets)

    def _warn_of_exponents(self, batch: Batch) -> None:
        fields = self._task.plan.comparator
        if not fields or not (numeric := [spec for spec in fields.specs if spec.numeric]):
            return
        keys = batch[:20_000].unpacked().keys
        for spec in numeric:
            column = b"\n".join(filter(None, cut_all(keys, spec, fields.separator)))
            if found := re.search(rb"(?m)^-?[\d.]+[eE][+-]?\d+", column):
                self._task.context.note(
                    "exponent",
                    f"Hadoop's -n reads {found[0][:40].decode()} only up to the e, so it is "
                    'sorted wrongly. Write such keys with fixed decimals: f"{x:.9f}".',
                )
