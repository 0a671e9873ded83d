"""What the tests of real Hadoop share."""

import socket
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from uuid import uuid4

from mrlab.cluster.compose import PORTS, Cluster
from mrlab.engines.base import Observer
from mrlab.engines.hadoop.clients import NodeClient
from mrlab.engines.hadoop.engine import HadoopEngine
from mrlab.streaming.job import Job
from support import mrlab

WORDS = b"cat\ndog\ncat\n"
COUNTS = [b"1 dog", b"2 cat"]
ONE_MAP = (("mapreduce.job.maps", "1"),)
ONE_ATTEMPT = (("mapreduce.map.maxattempts", "1"), ("mapreduce.reduce.maxattempts", "1"))


def free_ports():
    with ExitStack() as stack:
        servers = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in PORTS]
        return {name: str(s.getsockname()[1]) for name, s in zip(PORTS, servers, strict=True)}


@dataclass
class OwnCluster:
    """One that a test may break."""

    env: dict

    def mrlab(self, *arguments, **options):
        return mrlab(*arguments, env=self.env, timeout=900, **options)

    def up(self, *arguments):
        done = self.mrlab("cluster", "up", *arguments)
        assert done.returncode == 0, done.stderr
        return done

    @property
    def cluster(self):
        return Cluster(self.env)

    def container(self, service="master"):
        return self.cluster.docker.containers.get(self.cluster.members()[service].node.id)

    def engine(self):
        return HadoopEngine(NodeClient(self.cluster.running_master().node), time_limit=600)


@contextmanager
def own_cluster():
    own = OwnCluster({"MRLAB_CLUSTER": f"mrlab-test-{uuid4().hex[:8]}"} | free_ports())
    try:
        yield own
    finally:
        own.cluster.down(erase=True)


def put(store, path, data):
    with store.write(path) as file:
        file.write(data)


def get(store, path):
    with store.read(path) as file:
        return file.read()


def job_in(engine, folder, data=WORDS, **fields):
    put(engine.store, f"{folder}/in", data)
    fields = {"mapper": "cat", "reducer": "uniq -c", "properties": ONE_MAP} | fields
    return Job(inputs=(f"{folder}/in",), output=f"{folder}/out", **fields)


def rows(engine, result):
    assert result.failures == ()
    lines = b"".join(get(engine.store, part) for part in result.parts).splitlines()
    return sorted(line.strip() for line in lines)


def assert_runs_a_job(engine):
    with engine.store.scratch() as folder:
        assert rows(engine, engine.run(job_in(engine, folder))) == COUNTS


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.5)
    return outcome


def is_running(engine, marker):
    """Whether the master runs this command, whose program Hadoop starts by its full path."""
    return engine.client.run(["pgrep", "-xf", f"[/a-z]*{marker}"]).returncode == 0


def endless_command():
    """It differs each time, so that tests can share a cluster."""
    return f"sleep 9999.{uuid4().int % 10**9}"


class Once(Observer):
    """Acts in mid-job, as soon as the condition holds."""

    def __init__(self, condition, action):
        self.condition, self.action = condition, action

    def progress(self, mapped, reduced):
        if self.action and self.condition():
            action, self.action = self.action, None
            action()
