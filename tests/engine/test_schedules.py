"""A Schedule fixes the choices that Hadoop leaves open, and changes no right job's result."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cramped import cramp
from mrlab.engines.base import Observer
from mrlab.engines.local import map as map_stage
from mrlab.streaming.counters import FRAMEWORK
from mrlab.streaming.schedule import Schedule

ORDERS = ["any", "arrival", "reversed", "shuffled", "sorted"]
TOTAL = """
    import sys
    from itertools import groupby
    for key, rows in groupby(map(str.split, sys.stdin), lambda row: row[0]):
        print(key, sum(int(row[1]) for row in rows), sep="\\t")
"""


def values_under(run, **choices):
    data = b"".join(b"k\t%d\n" % n for n in (3, 1, 4, 5, 9, 2, 6))
    output = run(data, Schedule(**choices), mapper="cat")[1]
    return "".join(output.decode().split()[1::2])


def test_value_orders(run):
    assert values_under(run, value_order="arrival", split_size=8) == "3145926"
    assert values_under(run, value_order="reversed", split_size=8) == "6295413"
    assert values_under(run, value_order="sorted", split_size=8) == "1234569"
    assert values_under(run) not in ("3145926", "1234569")
    shuffled = [values_under(run, value_order="shuffled", seed=seed) for seed in (1, 1, 2)]
    assert shuffled[0] == shuffled[1] != shuffled[2]


@pytest.mark.parametrize("passes", [0, 1, 2, 3])
def test_each_record_passes_the_combiner_so_often(run, passes):
    _, output = run(
        b"a\tx\nb\tx\n", Schedule(combiner_passes=passes), mapper="cat", combiner="sed s/x/xx/"
    )
    assert output == b"a\t%s\nb\t%s\n" % (b"x" * (passes + 1), b"x" * (passes + 1))


def test_only_the_second_attempt_counts(run):
    source = """
        import os, sys
        print(sys.stdin.read() + os.environ["mapreduce_task_attempt_id"][-10:])
        print("reporter:counter:g,runs,1", file=sys.stderr)
    """
    result, output = run(b"", Schedule(retry=True), mapper=source, reducer=source)
    assert output.split() == [b"m_000000_1", b"r_000000_1"]
    assert result.counters["g"] == {"runs": 2}


def test_attempts_that_the_job_asks_for(run):
    source = "import os\nassert os.environ['mapreduce_task_attempt_id'].endswith('_1')\n"
    assert not run(b"", mapper=source)[0].succeeded
    assert run(b"", mapper=source, properties=(("mapreduce.map.maxattempts", "2"),))[0].succeeded


def test_two_tasks_hash_differently_but_a_rerun_does_not(run):
    first, second = (run(b"a\nb\n", mapper="\nprint(hash('x'))")[1] for _ in range(2))
    assert first == second
    assert len(set(first.split())) == 2


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.builds(
        Schedule,
        split_size=st.integers(500, 3000),
        value_order=st.sampled_from(ORDERS),
        combiner_passes=st.integers(0, 2),
        retry=st.booleans(),
    ),
    st.integers(1, 2),
    st.integers(0, 1000),
)
def test_many_spills_and_merges_lose_nothing(run, monkeypatch, schedule, reducers, seed):
    cramp(monkeypatch)
    monkeypatch.setattr(map_stage, "SPILL_BYTES", 8000)
    random = Random(seed)
    words = [f"w{int(random.paretovariate(0.4))}" for _ in range(300)]
    data = "".join(f"{word}\t1\n" for word in words).encode()
    result, output = run(
        data, schedule, mapper="cat", combiner="cat", reducer=TOTAL, reducers=reducers
    )
    assert sorted(output.decode().splitlines()) == sorted(
        f"{w}\t{n}" for w, n in Counter(words).items()
    )
    assert result.counters[FRAMEWORK]["Reduce input groups"] == len(set(words))


def test_an_observer_hears_each_stage(run):
    class Listener(Observer):
        wants_records = True

        def records(self, task, stage, partition, keys, values, repeats):
            heard.append((task, stage, partition, sum(repeats)))

        def progress(self, mapped, reduced):
            shares.append((mapped, reduced))

    heard, shares = [], []
    data = b"b\t1\na\t1\nb\t1\n"
    run(data, Schedule(split_size=99), Listener(), mapper="cat", combiner=TOTAL, reducer=TOTAL)
    assert heard == [
        ("m_000000", "input", None, 3),
        ("m_000000", "map", None, 3),
        ("m_000000", "partition", 0, 3),
        ("m_000000", "combine-input", 0, 3),
        ("m_000000", "combine", 0, 2),
        ("r_000000", "reduce-input", 0, 2),
        ("r_000000", "reduce", 0, 2),
    ]
    assert shares == sorted(shares)
    assert shares[-1] == (1, 1)


def test_a_small_job_loads_no_numpy_and_with_one_worker_starts_no_thread(tmp_path):
    (tmp_path / "in").write_text("b\na\n")
    program = """if True:
        import sys, threading
        from mrlab.engines.local.engine import LocalEngine
        from mrlab.streaming.job import Job
        threading.Thread = None
        job = Job(inputs=("in",), output="out", mapper="cat", combiner="cat", reducers=2)
        assert LocalEngine(workers=1).run(job).succeeded and "numpy" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
