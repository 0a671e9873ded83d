"""The cluster engine, on real HDFS and YARN."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from clusters import (
    ONE_ATTEMPT,
    ONE_MAP,
    Once,
    assert_runs_a_job,
    endless_command,
    is_running,
    job_in,
    rows,
    wait_until,
)
from mrlab.engines.connect import throwaway_cluster
from mrlab.engines.hadoop.engine import HadoopEngine
from mrlab.streaming.arguments import to_args
from mrlab.streaming.errors import BadPathError, RejectedJobError
from support import start_mrlab

pytestmark = pytest.mark.docker


def test_a_failed_task_shows_its_traceback_and_spares_the_job_beside_it(cluster, folder, tmp_path):
    script = tmp_path / "my scripts, é" / "reducer.py"
    script.parent.mkdir()
    script.write_text("import sys\nsys.stdin.read()\n1 / 0\n")
    fields = {"files": (str(script),), "properties": ONE_MAP + ONE_ATTEMPT}
    job = job_in(cluster, folder, reducer="python3 reducer.py", **fields)
    with ThreadPoolExecutor() as pool:
        beside = pool.submit(assert_runs_a_job, cluster)
        [failure] = cluster.run(job).failures
        beside.result()
    assert (failure.task, failure.role) == ("r_000000", "reducer")
    assert (failure.cause, failure.status) == ("exit", 1)
    assert failure.stderr.startswith(
        'Traceback (most recent call last):\n  File "reducer.py", line 3'
    )
    assert failure.stderr.endswith("ZeroDivisionError: division by zero\n")


def test_a_job_that_cannot_start_says_why(cluster, folder):
    job = job_in(cluster, folder)
    with pytest.raises(BadPathError, match=r"^Input path does not exist: .*/nowhere$"):
        cluster.run(replace(job, inputs=(f"{folder}/nowhere",)))
    with pytest.raises(BadPathError, match=r"^Output directory .* already exists$"):
        cluster.run(replace(job, output=folder))
    with pytest.raises(RejectedJobError, match=r"class not found : Nonsense"):
        cluster.run(replace(job, partitioner="Nonsense"))
    with pytest.raises(RejectedJobError, match=r"Cannot ship missing\.py"):
        cluster.run(replace(job, files=("missing.py",)))


def test_ctrl_c_kills_the_yarn_job(cluster, folder):
    def interrupt():
        raise KeyboardInterrupt

    command = endless_command()
    job = job_in(cluster, folder, mapper=command)
    with pytest.raises(KeyboardInterrupt):
        cluster.run(job, None, Once(lambda: is_running(cluster, command), interrupt))
    wait_until(lambda: not is_running(cluster, command), 60)


@pytest.mark.full
def test_a_killed_mrlab_leaves_no_job(cluster, folder):
    command = endless_command()
    job = job_in(cluster, folder, mapper=command)
    with start_mrlab("streaming", "--on", "cluster", *to_args(job)) as process:
        try:
            wait_until(lambda: is_running(cluster, command))
        finally:
            process.kill()
    wait_until(lambda: not is_running(cluster, command), 120)


@pytest.mark.full
def test_a_loop_ends_at_the_time_limit(cluster, folder):
    command = endless_command()
    job = job_in(cluster, folder, mapper=command)
    # A busy machine may not start the job in the first limit.
    for seconds in (10, 120):
        try:
            [failure] = HadoopEngine(cluster.client, time_limit=seconds).run(job).failures
            break
        except Exception as error:
            assert "never started" in str(error)
            cluster.store.delete(job.output)
    assert (failure.role, failure.cause) == ("mapper", "cpu")
    wait_until(lambda: not is_running(cluster, command), 60)


def kills_by_the_kernel(cluster):
    files = ["/sys/fs/cgroup/memory.events", "/sys/fs/cgroup/memory/memory.oom_control"]
    found = cluster.client.node.start(["grep", "-sh", "^oom_kill ", *files]).communicate()
    return int(found.stdout.split()[1])


@pytest.mark.full
def test_each_failure_has_its_cause_and_fails_alone(cluster, tmp_path):
    (tmp_path / "greedy.py").write_text("kept = []\nwhile True:\n    kept.append('x' * 10**6)\n")

    def fail(fields):
        with cluster.store.scratch() as folder:
            job = job_in(cluster, folder, properties=ONE_MAP + ONE_ATTEMPT, **fields)
            return cluster.run(job).failures[0]

    jobs = [
        {"mapper": "python3 greedy.py", "files": (str(tmp_path / "greedy.py"),)},
        {"mapper": "python3 -c 'bytearray(2 << 30)'"},
        {"mapper": "no-such-program"},
        {"combiner": "sh -c 'cat; echo broken >&2; exit 3'"},
    ]
    earlier_kills = kills_by_the_kernel(cluster)
    with ThreadPoolExecutor() as pool:
        greedy, huge, missing, combiner = pool.map(fail, jobs)
    assert greedy.cause == "memory"
    assert kills_by_the_kernel(cluster) == earlier_kills  # which would come after a long stall
    assert missing.cause == "not-started"
    assert (combiner.role, combiner.status, combiner.stderr) == ("combiner", 3, "broken\n")
    assert (huge.cause, huge.status) == ("memory", 1)
    assert huge.stderr.endswith("MemoryError\n")
    assert cluster.client.node.health().problem == ""


@pytest.mark.full
def test_a_throwaway_cluster_has_no_network_and_leaves_nothing(cluster, tmp_path):
    labels = {"mrlab.test": tmp_path.name}
    look = "sh -c 'cat >&2; grep -c ^eth /proc/net/route; id -u; test -w ~hadoop || echo read-only'"
    with throwaway_cluster(labels) as engine, engine.store.scratch() as folder:
        api, container = engine.client.node.api, engine.client.node.id
        result = engine.run(job_in(engine, folder, mapper=look, reducer="NONE"))
        assert rows(engine, result) == [b"0", b"1000", b"read-only"]
        assert api.inspect_container(container)["Config"]["Labels"] == labels
    assert cluster.client.node.api.containers(all=True, filters={"id": container}) == []
