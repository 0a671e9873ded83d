"""One locked-down container, in which an agent runs a submission's scripts."""

import io
import random
import socket
import struct
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import cast

import docker
import docker.errors
from docker.types import LogConfig, Ulimit

from mrlab.engines.local.sandbox.remote import AGENT, AgentRunner
from mrlab.engines.local.sandbox.wire import SandboxError, Wire, read_exactly

MEMORY_BYTES = 1536 << 20  # a script's own limit, the scratch space and the agent
PROCESSES = 400  # threads too; a script's own limit is lower
SILENT_SECONDS = 300  # the agent reports many times a second

# For the agent alone, to start scripts as another user and to clear up after them.
AGENT_CAPABILITIES = ["SETUID", "SETGID", "KILL", "DAC_OVERRIDE", "FOWNER"]
SCRATCH = {
    "/tmp": "size=256m,nr_inodes=4096,mode=1777,exec",
    "/dev/shm": "size=16m,nr_inodes=256,mode=1777",
}
# System V's objects would outlive the script that made them.
NO_SYSTEM_V = {"kernel.shmmni": "0", "kernel.msgmni": "0", "kernel.sem": "0 0 0 0"}


@contextmanager
def container_runner(
    client: docker.DockerClient, image: str, labels: Mapping[str, str]
) -> Iterator[AgentRunner]:
    """The container ends with its stdin, so it goes even if this process is killed."""
    # The kernel keeps some quotas per user id, across containers.
    user = random.SystemRandom().randrange(20_000, 60_000, 2)
    container = client.containers.create(
        image,
        ["python3", "-S", "-m", AGENT, str(user)],
        labels=dict(labels),
        hostname="sandbox",
        stdin_open=True,
        auto_remove=True,
        network_mode="none",
        network_disabled=True,  # spares Docker setting one up, which is half of the start
        ipc_mode="none",
        read_only=True,
        tmpfs=SCRATCH,
        cap_drop=["ALL"],
        cap_add=AGENT_CAPABILITIES,
        security_opt=["no-new-privileges"],
        sysctls=NO_SYSTEM_V,
        mem_limit=MEMORY_BYTES,
        memswap_limit=MEMORY_BYTES,
        pids_limit=PROCESSES,
        ulimits=[Ulimit(name="nofile", soft=8192, hard=8192)],
        log_config=LogConfig(type="none"),
    )
    with ExitStack() as stack:
        stack.callback(remove, client, str(container.id))
        streams = {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
        attached = container.attach_socket(params=streams)
        connection = cast(socket.socket, getattr(attached, "_sock", attached))
        stack.callback(connection.close)
        stack.callback(getattr(attached, "_response", attached).close)
        connection.settimeout(SILENT_SECONDS)
        container.start()
        yield AgentRunner(Wire(_Stdout(connection).read, connection.sendall))


def remove(client: docker.DockerClient, container: str) -> None:
    """Returns once the container is gone, whoever removes it."""
    with suppress(docker.errors.NotFound):
        try:
            client.api.remove_container(container, force=True, v=True)
        except docker.errors.APIError as error:
            if error.status_code != 409:  # Docker is removing it already
                raise
            client.api.wait(container, timeout=SILENT_SECONDS, condition="removed")


class _Stdout:
    """Takes a container's stdout out of the stream that Docker shares with its stderr."""

    HEADER = struct.Struct(">BxxxI")

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._piece = io.BytesIO()
        self._stderr = b""

    def read(self, size: int) -> bytes:
        while not (data := self._piece.read(size)):
            try:
                stream, length = self.HEADER.unpack(self._exactly(self.HEADER.size))
                piece = self._exactly(length)
            except SandboxError as error:
                raise SandboxError(f"{error} {self._stderr.decode(errors='replace')}") from None
            if stream == 1:
                self._piece = io.BytesIO(piece)
            else:
                self._stderr = (self._stderr + piece)[-500:]
        return data

    def _exactly(self, size: int) -> bytes:
        return read_exactly(self._connection.recv, size)
