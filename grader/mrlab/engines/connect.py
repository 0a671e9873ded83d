"""Picks an engine by the name that `--on` takes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from mrlab.engines.base import Engine, Observer
lazy from mrlab.cluster.compose import Cluster
lazy from mrlab.cluster.throwaway import throwaway_node
lazy from mrlab.engines.hadoop.clients import NodeClient, PathClient
lazy from mrlab.engines.hadoop.engine import HadoopEngine, Settings
lazy from mrlab.engines.local.engine import LocalEngine

EngineName = Literal["local", "cluster", "hadoop"]


def connect(
    name: EngineName, observer: Observer | None = None, time_limit: float | None = None
) -> Engine:
    """An engine that is ready to run a job. The observer hears of a slow start.

    Real Hadoop kills a job after `time_limit` seconds. The local engine has limits of its own.
    """
    if name == "local":
        return LocalEngine()
    if name == "hadoop":
        return HadoopEngine(PathClient(), Settings.from_environment(), time_limit)
    master = Cluster().running_master((observer or Observer()).note)
    return HadoopEngine(NodeClient(master.node), time_limit=time_limit)


@contextmanager
def throwaway_cluster(
    labels: Mapping[str, str], time_limit: float | None = None
) -> Iterator[Engine]:
    """An engine on a new cluster with no network: one container, which bears the labels."""
    with throwaway_node(labels) as node:
        yield HadoopEngine(NodeClient(node), time_limit=time_limit)
