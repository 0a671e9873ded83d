"""A running command, on this machine or in a container, behind one small interface."""

import os
import socket
import struct
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Buffer, Mapping, Sequence
from contextlib import closing, suppress
from threading import Thread, Timer
from time import sleep
from typing import Any

lazy import docker

from mrlab.errors import MrlabError
lazy from mrlab.cluster.host import docker_errors

BLOCK = 1 << 20
MOST_STDERR = 1 << 20  # its end is kept


class Process(ABC):
    """Its stdin and stdout are the far end of one socket."""

    def __init__(self, argv: Sequence[str], channel: socket.socket) -> None:
        self.argv, self._channel = argv, channel

    @abstractmethod
    def read(self, most: int = BLOCK) -> bytes:
        """The next bytes of stdout; none at its end."""

    @abstractmethod
    def wait(self) -> tuple[int, bytes]:
        """The exit status and stderr. Call it once stdout has ended."""

    def write(self, data: Buffer) -> None:
        self._channel.sendall(data)

    def end_input(self) -> None:
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_WR)

    def hang_up(self) -> None:
        """Stops listening, and wakes any thread that waits to read."""
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.hang_up()
        self._channel.close()

    def communicate(
        self, input: bytes = b"", *, timeout: float = 300, most: int = 1 << 30
    ) -> subprocess.CompletedProcess[bytes]:
        def feed() -> None:
            with suppress(OSError, ValueError):
                self.write(input)
                self.end_input()

        def give_up() -> None:
            problems.append(f"did not end in {timeout:g} s")
            self.hang_up()

        problems: list[str] = []
        stdout = bytearray()
        timer = Timer(timeout, give_up)
        with closing(self):
            timer.start()
            try:
                Thread(target=feed, daemon=True).start()
                while len(stdout) <= most and (block := self.read()):
                    stdout += block
            finally:
                timer.cancel()
            if len(stdout) > most:
                problems.append(f"wrote more than {most} bytes")
            if problems:
                raise MrlabError(f"`{' '.join(self.argv[:3])}` {problems[0]}. Is Hadoop running?")
            status, stderr = self.wait()
        return subprocess.CompletedProcess(self.argv, status, bytes(stdout), stderr)

    def _receive(self, size: int, flags: int = 0) -> bytes:
        try:
            return self._channel.recv(size, flags)
        except ConnectionResetError:  # It ended with input unread.
            return b""


class LocalProcess(Process):
    def __init__(self, argv: Sequence[str], env: Mapping[str, str]) -> None:
        channel, far_end = socket.socketpair()
        super().__init__(argv, channel)
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115
        with far_end:
            # A session of its own keeps Ctrl-C away, so that we can end it in good order.
            self._child = subprocess.Popen(
                argv,
                stdin=far_end.fileno(),
                stdout=far_end.fileno(),
                stderr=self._stderr,
                env={**os.environ, **env},
                start_new_session=True,
            )

    def read(self, most: int = BLOCK) -> bytes:
        return self._receive(most)

    def wait(self) -> tuple[int, bytes]:
        status = self._child.wait()
        self._stderr.seek(max(0, self._stderr.seek(0, os.SEEK_END) - MOST_STDERR))
        return status, self._stderr.read()

    def close(self) -> None:
        super().close()
        self._child.kill()
        self._child.wait()
        self._stderr.close()


class ContainerProcess(Process):
    """`docker exec`, through the SDK."""

    # The SDK loses output that arrives with Docker's reply, so the command waits for a first line.
    GATE = ("sh", "-c", 'read -r _ && exec "$@"', "sh")

    def __init__(self, api: docker.APIClient, container: str, argv: Sequence[str]) -> None:
        self._api, self._stderr, self._left_in_frame = api, b"", 0
        with docker_errors():
            self._id = api.exec_create(container, [*self.GATE, *argv], stdin=True)["Id"]
            stream: Any = api.exec_start(self._id, socket=True)
            with closing(stream._response):
                channel = socket.socket(fileno=os.dup(stream.fileno()))
        channel.setblocking(True)
        super().__init__(argv, channel)
        self.write(b"\n")

    def read(self, most: int = BLOCK) -> bytes:
        # Docker sends both streams as frames: which stream, how many bytes, and then those.
        while not self._left_in_frame:
            header = self._receive(8, socket.MSG_WAITALL)
            if len(header) < 8:
                return b""
            stream, size = struct.unpack(">BxxxL", header)
            if stream == 1:
                self._left_in_frame = size
            elif size:
                self._stderr = self._stderr[-MOST_STDERR:] + self._receive(size, socket.MSG_WAITALL)
        data = self._receive(min(most, self._left_in_frame))
        self._left_in_frame -= len(data)
        return data

    def wait(self) -> tuple[int, bytes]:
        with docker_errors():
            while (state := self._api.exec_inspect(self._id))["Running"]:
                sleep(0.01)
        return state["ExitCode"], self._stderr
