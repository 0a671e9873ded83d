"""What stands between a submission and the instructor's machine."""

import hashlib
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import docker
import docker.errors

from mrlab.cluster import image as hadoop_image
from mrlab.cluster import throwaway
from mrlab.cluster.host import connect_docker, docker_errors
from mrlab.engines.base import Engine
from mrlab.engines.connect import throwaway_cluster
from mrlab.engines.local.runner import Runner
from mrlab.engines.local.sandbox.container import MEMORY_BYTES, container_runner, remove
from mrlab.engines.local.sandbox.image import ensure_image
from mrlab.engines.local.subprocess_runner import SubprocessRunner
from mrlab.errors import MrlabError
lazy from mrlab.checks.real_jobs import TIME_LIMIT

RESULTS_LABEL = "mrlab.grade.results"
WORKER_LABEL = "mrlab.grade.worker"
DOCKER_SECONDS = 180  # for one request, on a machine whose every core is busy

UNPROTECTED = "--no-isolation"


@dataclass(frozen=True, kw_only=True)
class Isolation:
    kind: Literal["none", "container", "cluster"]
    workers: int
    image: str = ""
    api_version: str = ""
    results: str = ""  # stands for the folder of results, in the containers' labels

    @contextmanager
    def surround(self, worker: str) -> Iterator[tuple[Runner, Engine | None]]:
        """A runner and, for `--on cluster`, a cluster, both for one submission alone."""
        with ExitStack() as stack:
            if self.kind == "none":
                yield stack.enter_context(closing(SubprocessRunner())), None
                return
            client = stack.enter_context(self._client())
            labels = {RESULTS_LABEL: self.results, WORKER_LABEL: worker}
            runner = stack.enter_context(container_runner(client, self.image, labels))
            if self.kind == "container":
                yield runner, None
            else:
                yield runner, stack.enter_context(throwaway_cluster(labels, TIME_LIMIT))

    def sweep(self, worker: str | None = None) -> None:
        """Removes the containers of one worker, or all that served this folder of results."""
        if self.kind == "none":
            return
        label = f"{WORKER_LABEL}={worker}" if worker else f"{RESULTS_LABEL}={self.results}"
        # If Docker is gone, so are they.
        with suppress(docker.errors.DockerException, OSError), self._client() as client:
            for container in client.api.containers(all=True, filters={"label": label}):
                remove(client, container["Id"])

    def _client(self) -> closing[docker.DockerClient]:
        return closing(docker.from_env(version=self.api_version, timeout=DOCKER_SECONDS))


def isolate(
    results: Path, on: Literal["local", "cluster"], *, isolated: bool, say: Callable[[str], None]
) -> Isolation:
    """Makes ready what the workers need, or says why grading would not be safe."""
    cores = os.process_cpu_count() or 1
    if not isolated:
        if on == "cluster":
            raise MrlabError(f"--on cluster needs Docker, and so is isolated. Drop {UNPROTECTED}.")
        say("No isolation: the students' code runs as you, with your files and your network.")
        return Isolation(kind="none", workers=cores + 1)
    try:
        client = connect_docker()
    except MrlabError as error:
        raise MrlabError(
            f"Students' code could read or destroy your files, so it runs in containers. {error}\n"
            f"To grade work that you trust without Docker, add {UNPROTECTED}."
        ) from None
    with closing(client), docker_errors():
        machine = client.info()
        _require_limits(machine)
        image = ensure_image(client, say)
        if on == "cluster":
            hadoop_image.ensure_image(client, say)
    cores = min(cores, machine["NCPU"])
    if on == "cluster":
        workers = min(cores // 2, machine["MemTotal"] // (throwaway.MEMORY_BYTES + MEMORY_BYTES))
    else:
        # One more than the cores, since a worker also waits for Docker.
        workers = min(cores + 1, machine["MemTotal"] // MEMORY_BYTES)
    return Isolation(
        kind="cluster" if on == "cluster" else "container",
        workers=max(1, workers),
        image=image,
        api_version=client.api.api_version,
        results=label_of(results),
    )


def label_of(results: Path) -> str:
    place = socket.gethostname().encode() + bytes(results.resolve())
    return hashlib.sha256(place).hexdigest()[:16]


def _require_limits(machine: dict[str, object]) -> None:
    """Without cgroups, Docker takes a limit and then ignores it."""
    if machine.get("MemoryLimit") is False or machine.get("PidsLimit") is False:
        raise MrlabError(
            "This Docker cannot limit a container's memory and processes, so one submission could "
            "bring the machine down. Turn on cgroup v2, or grade on another machine."
        )
