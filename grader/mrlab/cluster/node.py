"""One container of a cluster."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import docker

from mrlab.cluster.host import docker_errors
from mrlab.cluster.process import ContainerProcess, Process
from mrlab.errors import MrlabError

START_SECONDS = 240  # far more than a start needs, even on a laptop that is busy


@dataclass(frozen=True, kw_only=True)
class Health:
    """What cluster/node/health.py reports. Only the master counts nodes, bytes and files."""

    problem: str  # empty if a job can run
    daemons: dict[str, int | None] = field(default_factory=dict)  # exit status; None if it runs
    datanodes: int = 0
    nodemanagers: int = 0
    used_bytes: int = 0
    free_bytes: int = 0
    damaged_files: Sequence[str] = ()

    @property
    def has_dead_daemon(self) -> bool:
        return any(status is not None for status in self.daemons.values())


@dataclass(frozen=True)
class Node:
    api: docker.APIClient
    id: str

    def start(self, argv: Sequence[str]) -> Process:
        return ContainerProcess(self.api, self.id, argv)

    def health(self, wait: float = 0) -> Health:
        """Waits that many seconds, at most, for a start to end."""
        try:
            asking = self.start(["hadoop-node", "health", "--wait", str(wait)])
            return Health(**json.loads(asking.communicate(timeout=wait + 60).stdout))
        except MrlabError, ValueError:
            with docker_errors():
                is_running = self.api.inspect_container(self.id)["State"]["Running"]
                log = self.api.logs(self.id, tail=3).decode(errors="replace").strip()
            if is_running:
                return Health(problem="It does not answer.")
            return Health(problem=f"It has stopped. Its log ends:\n{log}\n")
