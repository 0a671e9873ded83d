"""What runs, and what is wrong: for `mrlab cluster status` and `mrlab doctor`."""

import platform
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mrlab.cluster import host
from mrlab.cluster.compose import SERVICES, Cluster, Member
from mrlab.cluster.host import GB, docker_errors
from mrlab.cluster.image import has_image, image_name
from mrlab.cluster.node import Health
from mrlab.errors import MrlabError

MB = 1 << 20
LEAST_FREE = 512 * MB  # HDFS sets 128 MB aside for each file that is being written
MOST_NAMED = 10
KILLED = -9


class Finding(NamedTuple):
    is_good: bool
    text: str


def cluster_status(cluster: Cluster) -> Iterator[Finding]:
    members = cluster.members()
    if "master" not in members:
        kept = " Its files are kept." if cluster.volumes() else ""
        yield Finding(False, f"The cluster is down.{kept} Run: mrlab cluster up")
        return
    for service in SERVICES[: int(members["master"].settings["MRLAB_WORKERS"])]:
        member = members.get(service)
        if not member or member.state != "running":
            state = "is paused" if member and member.state == "paused" else "has stopped"
            yield Finding(False, f"{service} {state}. Run: mrlab cluster up")
            continue
        health = member.node.health()
        running = ", ".join(name for name, status in health.daemons.items() if status is None)
        if health.problem:
            yield Finding(False, f"{service}: {health.problem} {_cure(health)}")
        if running:
            yield Finding(True, f"{service} runs {running}")
        if service == "master" and not health.problem:
            yield from _storage(health)
            yield from _age(member)


def _cure(health: Health) -> str:
    if KILLED in health.daemons.values():
        return "It was killed, perhaps for lack of memory. Run: mrlab cluster up"
    if health.has_dead_daemon:
        return "`mrlab cluster logs` says why. Then run: mrlab cluster up"
    return "If that lasts, run: mrlab cluster down && mrlab cluster up"


def _storage(health: Health) -> Iterator[Finding]:
    nodes = f"Live DataNodes: {health.datanodes}. Live NodeManagers: {health.nodemanagers}."
    yield Finding(True, nodes)
    space = (
        f"HDFS holds {health.used_bytes / MB:.0f} MB, and has {health.free_bytes / GB:.1f} GB free."
    )
    if health.free_bytes < LEAST_FREE:
        yield Finding(
            False, f"{space} Remove files with `mrlab hadoop fs -rm -r`, or free the disk."
        )
    else:
        yield Finding(True, space)
    if health.damaged_files:
        yield Finding(False, damage(health))


def damage(health: Health) -> str:
    names = "".join(f"\n  {path}" for path in health.damaged_files[:MOST_NAMED])
    return (
        f"HDFS lacks blocks of these files:{names}\nIf a worker is down, start it. Otherwise "
        "remove them with `mrlab hadoop fsck / -delete`, and upload them again."
    )


def _age(master: Member) -> Iterator[Finding]:
    if master.image != image_name():
        yield Finding(True, f"It runs another image, {master.image}. To change: mrlab cluster up")


def examine_machine() -> Iterator[Finding]:
    yield Finding(True, f"Python {platform.python_version()}, which is all the local engine needs")
    try:
        cluster = Cluster()
        with docker_errors():
            machine, members = cluster.docker.info(), cluster.members()
        settings, is_built = cluster.settings(members), has_image(cluster.docker)
    except MrlabError as error:
        yield Finding(False, str(error))
        return
    yield Finding(True, f"Docker {machine['ServerVersion']} answers")

    def memory() -> str:
        host.require_memory(machine["MemTotal"], int(settings["MRLAB_WORKERS"]))
        return f"Docker has {machine['MemTotal'] / GB:.1f} GB of memory"

    def disk() -> str:
        free = host.require_disk(machine["DockerRootDir"], must_build=not is_built)
        return f"The disk has {free / GB:.0f} GB free"

    def ports() -> str:
        host.require_ports(cluster.ports_to_claim(members))
        return "The cluster's ports are free, or its own"

    yield from map(_outcome, (host.require_compose, memory, disk, ports))
    if any(member.state in ("running", "paused") for member in members.values()):
        yield from cluster_status(cluster)
    else:
        built = "is built" if is_built else "is not built yet"
        yield Finding(True, f"The Hadoop image {built}. To start the cluster: mrlab cluster up")


def _outcome(check: Callable[[], str]) -> Finding:
    try:
        return Finding(True, check())
    except MrlabError as error:
        return Finding(False, str(error))
