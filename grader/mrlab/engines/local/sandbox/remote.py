"""A Runner whose scripts an agent starts. Nothing that the agent sends is trusted."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec

from mrlab.engines.local.runner import Launch, Outcome
from mrlab.engines.local.sandbox.wire import (
    FRAME_BYTES,
    Kind,
    SandboxError,
    Wire,
    frames,
    stream,
    write_all,
)
from mrlab.errors import MrlabError

AGENT = "mrlab.engines.local.sandbox.agent"
UNCONTAINED = "mrlab.engines.local.sandbox.uncontained"
STDERR_BYTES = 16 << 20  # well above what the agent keeps of a log
IN_MEMORY = 4 << 20


class AgentRunner:
    """Runs one script at a time, so that no two can see each other."""

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._lock = threading.Lock()
        self._fault: str | None = None

    def run(
        self, launch: Launch, stdin: Iterable[bytes], stdout: Callable[[bytes], object]
    ) -> Outcome:
        # `stdin` and `stdout` may start scripts themselves, so they are used outside the lock.
        with SpooledTemporaryFile(IN_MEMORY) as request, SpooledTemporaryFile(IN_MEMORY) as output:
            for frame in _request(launch, stdin):
                request.write(frame)
            with self._lock:
                if self._fault:
                    raise SandboxError(self._fault)
                self._fault = "The sandbox was interrupted."  # until this exchange is complete
                try:
                    with suppress(BrokenPipeError):  # the reply says why
                        for block in _blocks(request):
                            self._wire.write(block)
                    outcome = self._reply(launch, output)
                except (SandboxError, OSError, msgspec.DecodeError) as error:
                    is_ours = isinstance(error, SandboxError)
                    self._fault = str(error) if is_ours else f"The sandbox failed: {error}"
                    raise SandboxError(self._fault) from error
                self._fault = None
            for block in _blocks(output):
                stdout(block)
        return outcome

    def _reply(self, launch: Launch, output: IO[bytes]) -> Outcome:
        stderr = bytearray()
        abandoned = False
        while True:
            kind, payload = self._wire.receive()
            match kind:
                case Kind.DATA:
                    output.write(payload)
                case Kind.STDERR:
                    stderr += payload
                case Kind.ALIVE:
                    if not abandoned and (abandoned := launch.abandoned()):
                        self._wire.send(Kind.ABANDON)
                case Kind.OUTCOME:
                    outcome = msgspec.json.decode(payload, type=Outcome)
                    return replace(outcome, stderr=bytes(stderr))
                case _:
                    raise SandboxError(f"The sandbox failed: {payload[:500]!r}")
            limit = launch.limits.output_bytes
            if len(stderr) > STDERR_BYTES or (limit is not None and output.tell() > limit):
                raise SandboxError("The sandbox sent more than a script may write.")


@contextmanager
def as_user(user: int) -> Iterator[AgentRunner]:
    """Runs scripts on this machine under a user id that nothing else uses, nor the one after it.

    That user has no network, but only the files' permissions keep it from reading them.
    It takes Linux and pyseccomp.
    """
    if os.geteuid() != 0:
        raise MrlabError("Only root can run scripts as another user. Run this as root.")
    command = [sys.executable, "-P", "-m", UNCONTAINED, str(user)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, start_new_session=True) as agent:
        assert agent.stdin and agent.stdout
        yield AgentRunner(Wire(agent.stdout.read, partial(write_all, agent.stdin.fileno())))


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, FRAME_BYTES), b"")


def _request(launch: Launch, stdin: Iterable[bytes]) -> Iterator[bytes]:
    files: dict[str, str] = {}
    tree: dict[str, Path] = {}
    for number, (name, source) in enumerate(launch.files.items()):
        files[name] = f"{number}/{source.name}"
        for path in (source, *source.rglob("*")):
            tree[str(Path(files[name], path.relative_to(source)))] = path
    fields = {
        "role": launch.role,
        "argv": launch.argv,
        "env": dict(launch.env),
        "limits": asdict(launch.limits),
        "files": files,
        "tree": [(name, path.is_dir()) for name, path in tree.items()],
    }
    yield frames(Kind.LAUNCH, msgspec.json.encode(fields))
    for path in tree.values():
        if not path.is_dir():
            with path.open("rb") as file:
                yield from stream(_blocks(file))
    yield from stream(stdin)
