"""HDFS comes back whole, and runs a job, whatever befell the cluster."""

import random
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from clusters import (
    Once,
    assert_runs_a_job,
    endless_command,
    get,
    is_running,
    job_in,
    own_cluster,
    put,
    wait_until,
)
from mrlab.cluster.image import FOLDER, ensure_image
from mrlab.errors import MrlabError

pytestmark = [pytest.mark.docker, pytest.mark.full]

KEPT = random.Random(0).randbytes(1_000_000)


@pytest.fixture(scope="module")
def own():
    """Started with plain Compose, and killed twice in that first start."""
    with own_cluster() as own:
        env = own.env | {"MRLAB_IMAGE": ensure_image(own.cluster.docker, print)}
        up = ["env", *map("=".join, env.items()), "docker", "compose", "up", "--no-build"]
        for moment in ("name.draft", "blocks/current"):
            subprocess.run([*up, "--detach"], cwd=FOLDER, check=True)
            wait = f"until [ -e /data/{moment} ]; do sleep 0.01; done"
            own.container().exec_run(["timeout", "300", "sh", "-c", wait])
            own.container().kill()
        subprocess.run([*up, "--wait"], cwd=FOLDER, check=True)
        put(own.engine().store, "kept", KEPT)
        yield own


def assert_whole(own):
    engine = own.engine()
    assert get(engine.store, "kept") == KEPT
    assert b"is HEALTHY" in engine.client.run(["hdfs", "fsck", "/"]).stdout
    assert_runs_a_job(engine)


def test_after_down_and_with_a_rebuilt_image(own):
    assert own.mrlab("cluster", "down").returncode == 0
    status = own.mrlab("cluster", "status")
    assert (status.returncode, "Its files are kept" in status.stdout) == (1, True)

    client = own.cluster.docker
    rebuild = f"FROM {ensure_image(client, print)}\nLABEL rebuilt={own.cluster.name}\n"
    subprocess.run(
        ["docker", "build", "-qt", own.cluster.name, "-"], input=rebuild, text=True, check=True
    )
    try:
        env = own.env | {"MRLAB_IMAGE": own.cluster.name}
        up = ["env", *map("=".join, env.items()), "docker", "compose", "up", "--no-build", "--wait"]
        subprocess.run(up, cwd=FOLDER, check=True)
        assert_whole(own)
        assert "another image" in own.mrlab("cluster", "status").stdout
        assert f"localhost:{own.env['MRLAB_PORT_HDFS']}" in own.up().stdout
    finally:
        client.images.remove(own.cluster.name, force=True)


def test_after_a_kill_in_mid_job_and_mid_upload(own):
    engine, command = own.engine(), endless_command()
    job = job_in(engine, "killed", mapper=command)

    def upload():
        with engine.store.write("half") as file:
            while True:
                file.write(KEPT)
                time.sleep(0.2)

    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(upload)
        with pytest.raises(MrlabError, match="did not finish the job"):
            engine.run(job, None, Once(lambda: is_running(engine, command), own.container().kill))
        assert isinstance(uploading.exception(), MrlabError)
    assert "master has stopped" in own.mrlab("cluster", "status").stdout
    assert_whole(own)
    store = own.engine().store
    assert not store.exists("half")
    put(store, "half", b"again")


def test_after_a_pause_longer_than_yarn_waits(own):
    own.engine()
    own.container().pause()
    assert "is paused" in own.mrlab("cluster", "status").stdout
    time.sleep(45)
    assert_whole(own)


def test_a_dead_daemon_shows_and_up_mends_it(own):
    client = own.engine().client
    [process] = client.run(["pgrep", "-f", "proc_nodemanager"]).stdout.decode().split()
    client.run(["kill", "-KILL", process])
    wait_until(lambda: own.container().health == "unhealthy")
    status = own.mrlab("cluster", "status")
    assert (status.returncode, "The NodeManager has stopped" in status.stdout) == (1, True)
    assert "[nodemanager]" in own.mrlab("cluster", "logs", "--tail", "5000").stdout
    assert "Restarting master" in own.up().stderr
    assert own.mrlab("cluster", "status").returncode == 0


def test_reset_asks_first(own):
    own.engine()
    for answer in ("", "n\n"):
        assert own.mrlab("cluster", "reset", input=answer).returncode == 2
        assert own.cluster.volumes()
    assert own.mrlab("cluster", "reset", input="y\n").returncode == 0
    assert own.cluster.volumes() == []


def test_the_image_travels_as_a_file(own, tmp_path):
    assert own.mrlab("cluster", "save", cwd=tmp_path).returncode == 0
    done = own.mrlab("cluster", "load", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, "The image is loaded. Next: mrlab cluster up\n")
    (tmp_path / "mrlab-hadoop.tar.gz").unlink()
