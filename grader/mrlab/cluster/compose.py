"""The user's own cluster, which Compose runs and whose HDFS lasts."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass

from mrlab.cluster import host
from mrlab.cluster.host import docker_errors
from mrlab.cluster.image import FOLDER, Say, ensure_image, image_name, one_at_a_time
from mrlab.cluster.node import START_SECONDS, Health, Node
from mrlab.errors import MrlabError

SERVICES = ("master", "worker2", "worker3")
PORTS = {
    "MRLAB_PORT_HDFS": 9870,
    "MRLAB_PORT_YARN": 8088,
    "MRLAB_PORT_HISTORY": 19888,
    "MRLAB_PORT_DATANODE": 9864,
    "MRLAB_PORT_NODEMANAGER": 8042,
}
PAGES = {
    "Files in HDFS": "http://localhost:{MRLAB_PORT_HDFS}/explorer.html#/user/hadoop",
    "Running jobs": "http://localhost:{MRLAB_PORT_YARN}/cluster/apps",
    "Finished jobs": "http://localhost:{MRLAB_PORT_HISTORY}/jobhistory",
}


@dataclass(frozen=True, kw_only=True)
class Member:
    """A service's container, running or not."""

    node: Node
    state: str  # Docker's word: running, paused, exited and so on
    image: str
    settings: Mapping[str, str]  # the MRLAB_ variables that it was started with


class Cluster:
    def __init__(self, settings: Mapping[str, str] | None = None) -> None:
        """`settings` adds to the environment's MRLAB_ variables."""
        self._env = {name: value for name, value in os.environ.items() if value} | {
            **(settings or {})
        }
        self.name = self._env.get("MRLAB_CLUSTER", "mrlab")
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", self.name):
            raise MrlabError("MRLAB_CLUSTER takes small letters, digits, - and _, as in my-cluster")
        self.docker = host.connect_docker()
        self.network = f"{self.name}_default"
        self._label = f"com.docker.compose.project={self.name}"

    @docker_errors()
    def members(self) -> dict[str, Member]:
        """By service, the master first."""
        members = {}
        for container in self.docker.containers.list(
            all=True, filters={"label": self._label}, ignore_removed=True
        ):
            config = container.attrs["Config"]
            variables = (entry.split("=", 1) for entry in config["Env"] if "MRLAB_" in entry)
            members[container.labels["com.docker.compose.service"]] = Member(
                node=Node(self.docker.api, container.attrs["Id"]),
                state=container.status,
                image=config["Image"],
                settings=dict(variables),
            )
        return dict(sorted(members.items()))

    def running_master(self, say: Say = lambda _: None) -> Member:
        """The master, once a job can run. A cluster that is healthy is left just as it is."""
        master = self.members().get("master")
        if master and master.state == "running" and not master.node.health().problem:
            return master
        self.up(say=say)
        return self.members()["master"]

    @docker_errors()
    def up(self, workers: int | None = None, say: Say = lambda _: None) -> Health:
        """Starts what does not run, and mends what it can. Settings not given stay as they are."""
        with one_at_a_time(f"cluster-{self.name}.lock"):
            members = self.members()
            settings = self.settings(members, workers)
            wanted = SERVICES[: int(settings["MRLAB_WORKERS"])]
            machine = self.docker.info()
            host.require_compose()
            host.require_memory(machine["MemTotal"], len(wanted))
            host.require_disk(machine["DockerRootDir"], must_build=False)
            host.require_ports(self.ports_to_claim(members))
            ensure_image(self.docker, say)

            for service, member in members.items():
                if member.state == "paused":
                    self.docker.api.unpause(member.node.id)
                is_up = member.state in ("running", "paused")
                if service not in wanted:
                    self.docker.api.remove_container(member.node.id, force=True)
                elif is_up and (health := member.node.health()).has_dead_daemon:
                    say(f"{health.problem} Restarting {service}.")
                    self.docker.api.stop(member.node.id)
            say("Starting Hadoop.")
            self._compose("up", "--detach", "--no-build", *wanted, settings=settings)

            members = self.members()
            for service in wanted:
                if problem := members[service].node.health(START_SECONDS).problem:
                    raise MrlabError(
                        f"The cluster's {service} did not start. {problem}\nSee: mrlab cluster logs"
                    )
            return members["master"].node.health()

    def down(self, *, erase: bool = False) -> None:
        host.require_compose()
        with one_at_a_time(f"cluster-{self.name}.lock"), docker_errors():
            for member in self.members().values():
                if member.state == "paused":
                    self.docker.api.unpause(member.node.id)
            self._compose("down", *["--volumes"] * erase)

    def logs(self, *, follow: bool, tail: int) -> int:
        """Prints them, and returns Compose's exit status."""
        host.require_compose()
        if not self.members():
            raise MrlabError("The cluster is down, so it has no logs. Run: mrlab cluster up")
        return subprocess.call(self._command("logs", f"--tail={tail}", *["--follow"] * follow))

    @docker_errors()
    def volumes(self) -> list[str]:
        return [volume.name for volume in self.docker.volumes.list(filters={"label": self._label})]

    def settings(self, members: Mapping[str, Member], workers: int | None = None) -> dict[str, str]:
        """The variables of compose.yaml: as given, else as they are now, else the defaults."""
        # Any volume may hold the only copy of a block, so each gets its worker back.
        settings = {"MRLAB_WORKERS": str(len(self.volumes()) or 1), "MRLAB_MEMORY": "2g"}
        settings |= {variable: str(port) for variable, port in PORTS.items()}
        for source in (members["master"].settings if "master" in members else {}, self._env):
            settings |= {name: source[name] for name in settings.keys() & source.keys()}
        if workers is not None:
            settings["MRLAB_WORKERS"] = str(workers)

        if settings["MRLAB_WORKERS"] not in ("1", "2", "3"):
            raise MrlabError("A cluster has 1, 2 or 3 workers.")
        for name in PORTS:
            if not (
                re.fullmatch(r"[1-9][0-9]{0,4}", settings[name]) and int(settings[name]) < 65536
            ):
                raise MrlabError(f"{name} takes a port from 1 to 65535, not {settings[name]!r}.")
        return settings

    def ports_to_claim(self, members: Mapping[str, Member]) -> dict[str, int]:
        """Those that the master needs, and does not have already."""
        master, settings = members.get("master"), self.settings(members)
        held = master.settings if master and master.state in ("running", "paused") else {}
        return {name: int(settings[name]) for name in PORTS if settings[name] not in held.values()}

    def addresses(self) -> dict[str, str]:
        settings = self.members()["master"].settings
        return {title: address.format_map(settings) for title, address in PAGES.items()}

    def _command(self, *arguments: str) -> list[str]:
        project = ["--file", str(FOLDER / "compose.yaml"), "--project-name", self.name]
        return ["docker", "compose", *project, "--profile", "3-workers", *arguments]

    def _compose(self, *arguments: str, settings: Mapping[str, str] | None = None) -> None:
        env = {**self._env, **(settings or {}), "MRLAB_IMAGE": image_name()}
        done = subprocess.run(self._command(*arguments), env=env, capture_output=True, text=True)
        if done.returncode:
            reason = done.stderr.strip().rpartition("\n")[2]
            raise MrlabError(f"`docker compose {arguments[0]}` failed: {reason}\nRun: mrlab doctor")
