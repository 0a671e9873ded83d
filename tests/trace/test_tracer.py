"""A trace's totals are the job's own, and each key that it follows is followed all the way."""

import tracemalloc
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mrlab.checks import findings
from mrlab.checks.session import check_lab
from mrlab.course.course import built_in_course
from mrlab.engines.local.engine import LocalEngine
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.engines.tracing.sample import FIRST_KEYS, SPREAD_KEYS, Columns, KeySample, LaneSample
from mrlab.engines.tracing.tracer import MAPS_SHOWN, JobNotes, Observer, Tracer
from mrlab.streaming.counters import FRAMEWORK
from mrlab.streaming.job import Job
from mrlab.streaming.plan import Plan
from mrlab.streaming.schedule import Schedule
from submissions import entry
from support import LABS

LAB = built_in_course().lab("01")
COUNTERS = {
    "input": "Map input records",
    "map": "Map output records",
    "partition": "Map output records",
    "combine-input": "Combine input records",
    "combine": "Combine output records",
    "reduce-input": "Reduce input records",
    "reduce": "Reduce output records",
}


def traced(tmp_path, text, schedule=None, **options):
    (tmp_path / "in").write_text(text)
    job = Job(inputs=(str(tmp_path / "in"),), output=str(tmp_path / "out"), **options)
    tracer = Tracer()
    result = tracer.run("job", LocalEngine(), job, schedule)
    return tracer.jobs[0], result, job


def counts(trace, stage):
    found = Counter()
    for lane in (lane for lane in trace.lanes if lane.stage == stage):
        found.update({trace.followed[place]: n for place, n in lane.counts})
    return found


def test_a_large_job_is_sampled_by_key_and_counted_exactly(tmp_path):
    random = Random(1)
    names = ["".join(random.choices("abcdefgh", k=6)) for _ in range(3000)]
    words = random.choices(names, [1 / rank for rank in range(1, 3001)], k=30_000)
    text = "".join(" ".join(words[n : n + 10]) + "\n" for n in range(0, len(words), 10))
    scripts = {role: f"python3 {role}.py" for role in ("mapper", "combiner", "reducer")}
    files = tuple(map(str, LABS.glob("01-*/solution/*.py")))
    schedule = Schedule(split_size=len(text) // 14)
    trace, result, _ = traced(tmp_path, text, schedule, files=files, reducers=2, **scripts)

    assert trace.sampled
    assert (trace.map_count, len(trace.maps)) == (14, MAPS_SHOWN)
    for stage, counter in COUNTERS.items():
        total = sum(lane.total for lane in trace.lanes if lane.stage == stage)
        assert total == result.counters[FRAMEWORK][counter], stage
    truth = Counter(words)
    assert len(trace.followed) == FIRST_KEYS + SPREAD_KEYS
    assert names[0] in trace.followed
    assert (
        counts(trace, "map") == counts(trace, "partition") == {w: truth[w] for w in trace.followed}
    )
    assert counts(trace, "combine") == counts(trace, "reduce-input")
    written = {k: int(v) for x in trace.lanes if x.stage == "reduce" for k, v, _ in x.rows}
    assert set(trace.followed) <= written.keys()
    assert all(truth[word] == n for word, n in written.items())
    assert sum(reducer.keys for reducer in trace.reducers) == len(truth)


def test_tracing_changes_no_output(tmp_path):
    text = "".join(f"k{n % 3}\t{n % 7}\n" for n in range(50))
    trace, _, job = traced(tmp_path, text, mapper="cat", reducer="cat")
    LocalEngine().run(replace(job, output=str(tmp_path / "plain")))
    plain = (tmp_path / "plain/part-00000").read_text()
    assert (tmp_path / "out/part-00000").read_text() == plain
    [read] = (lane for lane in trace.lanes if lane.stage == "reduce-input")
    assert "".join(f"{key}\t{value}\n" for key, value, _ in read.rows) == plain
    assert not trace.sampled
    assert trace.reducers[0].busiest == ("k0", 17)


def test_a_key_of_several_fields_is_followed_by_its_first(tmp_path):
    text = "".join(f"{word}\tdoc{n}\t1\n" for word in ("cat", "dog") for n in range(4))
    fields = (("stream.num.map.output.key.fields", "2"),)
    trace, _, _ = traced(tmp_path, text, mapper="cat", reducer="cat", reducers=2, properties=fields)
    assert trace.long_keys
    for stage in ("map", "reduce-input", "reduce"):
        assert counts(trace, stage) == {"cat": 4, "dog": 4}


@given(st.lists(st.lists(st.tuples(st.integers(0, 599), st.integers(1, 40)), max_size=6)))
def test_counts_are_exact_however_the_records_arrive(batches):
    sample, lane, truth = KeySample(), LaneSample(3, 5), Counter()
    for batch in batches:
        keys = [b"%d" % n for first, _ in batch for n in range(first, first + 90)]
        repeats = [times for _, times in batch for _ in range(90)]
        lane.forget(sample.offer(keys))
        lane.add(Columns(keys, keys, keys, repeats), sample.keys)
        for key, times in zip(keys, repeats, strict=True):
            truth[key] += times
    assert lane.total == truth.total()
    assert lane.counts == {key: truth[key] for key in sample.keys}
    assert {k: len(rows) for k, rows in lane.rows.items()} == {
        key: min(5, truth[key]) for key in sample.keys
    }
    assert sample.is_partial == (len(sample.keys) < len(truth))


def test_what_is_kept_does_not_grow_with_the_job():
    def held(batches):
        notes = JobNotes(Plan(Job(inputs=("in",), output="out", mapper="cat")), {}, Observer())
        notes.split("m_000000", "in", 0, 1)
        tracemalloc.start()
        for batch in range(batches):
            keys = [b"%d-%d" % (batch, n) for n in range(1000)] + [b"the"] * 100
            notes.records("m_000000", "map", None, keys, keys, [1] * len(keys))
        size, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert held(100) < 1.3 * held(10)


class Counting(SubprocessRunner):
    starts = 0

    def run(self, *arguments):
        self.starts += 1
        return super().run(*arguments)


@pytest.mark.parametrize(
    "edit",
    [
        ("reducer.py", "# No new word", "current = None\n#"),
        ("mapper.py", "line.lower()", "line.lowr()"),
    ],
)
def test_a_failed_check_is_traced_with_no_script_started(tmp_path, monkeypatch, edit):
    runner, trace_of, starts = Counting(), findings._trace_of, []

    def counted(*arguments):
        before = runner.starts
        trace = trace_of(*arguments)
        starts.append(runner.starts - before)
        return trace

    monkeypatch.setattr(findings, "_trace_of", counted)
    folder = replace(entry("01-last-word-lost"), files={}, edits=[edit]).write(tmp_path)
    seed = 987654321987
    failure = check_lab(LAB, folder, runner=runner, seed=seed, steps=["count"]).first_failure
    assert set(starts) == {0}
    assert failure.trace["alone"] == edit[0].removesuffix(".py")
    [shown] = (exhibit.lines for exhibit in failure.exhibits if exhibit.label == "input")
    [read] = (lane for lane in failure.trace["jobs"][0]["lanes"] if lane["stage"] == "input")
    assert tuple("\t".join(filter(None, row[:2])) for row in read["rows"]) == shown
    assert str(seed) not in str(failure.trace)
