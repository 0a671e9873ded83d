"""Three workers, and `--on hadoop` from a client machine beside them."""

import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from clusters import WORDS, Once, get, job_in, own_cluster, put, rows
from mrlab.cluster.terminal import command_line
from support import LABS, ROOT, mrlab

pytestmark = [pytest.mark.docker, pytest.mark.full]

SAMPLE = LABS / "01-wordcount/data/lighthouse.txt"


@pytest.fixture(scope="module")
def own():
    with own_cluster() as own:
        own.up("--workers", "3")
        yield own


def test_blocks_and_replicas_spread(own):
    assert "Live DataNodes: 3. Live NodeManagers: 3." in own.mrlab("cluster", "status").stdout
    small_blocks = ["-D", "dfs.blocksize=4096"]
    done = own.mrlab("hadoop", "fs", *small_blocks, "-put", "-", "blocks", input="x" * 10_000)
    assert done.returncode == 0, done.stderr
    report = own.mrlab("hdfs", "fsck", "blocks", "-files", "-blocks").stdout
    assert report.count("Live_repl=3") == 3


def test_on_hadoop_from_a_client_container(own, tmp_path):
    store = own.engine().store
    store.upload(SAMPLE, "/data/sample.txt")
    code = [ROOT / "grader", Path(sysconfig.get_path("purelib"))]

    def run(output, **settings):
        env = {"PYTHONPATH": ":".join(map(str, code)), "MRLAB_HDFS_FOLDER": "/site/me"} | settings
        argv = ["python3", "-Bm", "mrlab", "run", "01", "--solution", "--step", "count"]
        argv += ["--on", "hadoop", "--input", "hdfs:///data", "--output", output]
        options = [f"--env={name}={value}" for name, value in env.items()]
        master = own.cluster.running_master()
        line = command_line(own.cluster, master, argv, tmp_path, *options, also=[ROOT, *code])
        return subprocess.run(line, capture_output=True, text=True, timeout=900)

    done = run("hdfs:///results", MRLAB_QUEUE="default", MRLAB_PYTHON="/usr/local/bin/python")
    assert done.returncode == 0, done.stdout + done.stderr
    local = ["--solution", "--step", "count", "--input", SAMPLE, "--output", tmp_path / "local"]
    assert mrlab("run", "01", *local).returncode == 0
    for part in ("count/part-00000", "count/part-00001"):
        assert get(store, f"/results/{part}") == (tmp_path / "local" / part).read_bytes()
    assert store.children("/site/me") == []

    done = run("hdfs:///never", MRLAB_QUEUE="nowhere")
    assert (done.returncode, "unknown queue: nowhere" in done.stderr) == (2, True)


@pytest.mark.browser
def test_a_workers_page_opens(own, page):
    page.set_default_timeout(120_000)
    page.goto(f"http://localhost:{own.env['MRLAB_PORT_YARN']}/cluster/nodes")
    page.get_by_role("link", name=re.compile("^worker2")).click()
    page.get_by_text("NodeManager information").first.wait_for()  # a script shows the page
    assert page.url.startswith("http://worker2.localhost:")


def test_tasks_spread_and_a_job_outlives_a_lost_worker(own):
    engine = own.engine()
    put(engine.store, "kept", WORDS)

    def busy_worker():
        """One that runs a task, and not the job's master."""
        for service in ("worker2", "worker3"):
            processes = own.container(service).exec_run(["ps", "-eo", "args"]).output
            if b"\nsleep 8" in processes and b"MRAppMaster" not in processes:
                lost.append(service)
                return True
        return False

    lost = []
    job = job_in(
        engine,
        "lost",
        b"line\n" * 6,
        mapper="sh -c 'cat; sleep 8; uname -n'",
        properties=(("mapreduce.job.maps", "6"),),
    )
    killer = Once(busy_worker, lambda: own.container(lost[0]).kill())
    counts = {
        row.split()[1]: int(row.split()[0]) for row in rows(engine, engine.run(job, None, killer))
    }
    assert counts.pop(b"line") == 6
    assert len(counts) == 2
    assert f"{lost[0]} has stopped" in own.mrlab("cluster", "status").stdout
    assert get(engine.store, "kept") == WORDS
