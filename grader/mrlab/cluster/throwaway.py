"""A cluster for code that nobody trusts. It has no network, and nothing of it outlasts its use."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from docker.errors import APIError
from docker.types import LogConfig

from mrlab.cluster.host import connect_docker, docker_errors
from mrlab.cluster.image import Say, ensure_image
from mrlab.cluster.node import START_SECONDS, Node
from mrlab.errors import MrlabError

MEMORY_BYTES = 3 << 30  # its two disks are in memory, and count
DISK = "size=768m,uid=1000,gid=1000,exec"
LIFETIME = "2h"  # It then ends itself, should whoever started it have been killed.


@contextmanager
def throwaway_node(labels: Mapping[str, str], say: Say = lambda _: None) -> Iterator[Node]:
    with closing(connect_docker()) as client:
        with docker_errors():
            container = client.containers.create(
                ensure_image(client, say),
                ["timeout", "-s", "KILL", LIFETIME, "hadoop-node", "master", "--no-gateway"],
                labels=dict(labels),
                hostname="master.localhost",
                network_mode="none",
                extra_hosts={"master": "127.0.0.1", "master.localhost": "127.0.0.1"},
                read_only=True,
                tmpfs={"/data": DISK, "/tmp": DISK},
                cap_drop=["ALL"],
                security_opt=["no-new-privileges:true"],
                mem_limit=MEMORY_BYTES,
                memswap_limit=MEMORY_BYTES,
                pids_limit=2048,
                log_config=LogConfig(type="json-file", config={"max-size": "1m"}),
                init=True,
                auto_remove=True,
            )
        node = Node(client.api, container.attrs["Id"])
        try:
            with docker_errors():
                container.start()
            if problem := node.health(START_SECONDS).problem:
                raise MrlabError(f"A throw-away cluster did not start. {problem}")
            yield node
        finally:
            # Docker refuses if the container is gone, or on its way.
            with docker_errors(), suppress(APIError):
                container.remove(force=True)
