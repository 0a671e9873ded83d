"""Where Hadoop's commands start: on this machine, or in the cluster's master."""

import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from io import BufferedWriter
from pathlib import Path
from uuid import uuid4
lazy import tarfile

from mrlab.cluster.process import LocalProcess, Process
from mrlab.engines.hadoop.streams import Writer
from mrlab.errors import MrlabError
lazy from mrlab.cluster.node import Node

MOST_OUTPUT = 1 << 28


class Client(ABC):
    fs: tuple[str, ...] = ("hadoop", "fs")

    @abstractmethod
    def start(self, argv: Sequence[str]) -> Process: ...

    @abstractmethod
    def bring(self, paths: Sequence[Path]) -> AbstractContextManager[Sequence[Path]]:
        """For the length of the block, where commands find these files and folders of ours."""

    def run(
        self, argv: Sequence[str], input: bytes = b"", timeout: float = 300
    ) -> subprocess.CompletedProcess[bytes]:
        """Runs any command, such as `mapred streaming dumptb PATH`, to its end."""
        return self.start(argv).communicate(input, timeout=timeout, most=MOST_OUTPUT)


class PathClient(Client):
    def __init__(self) -> None:
        if missing := [name for name in ("hadoop", "mapred") if not shutil.which(name)]:
            raise MrlabError(
                f"There is no `{missing[0]}` on PATH. Log in to a machine that has Hadoop's "
                "commands, or use mrlab's own cluster: --on cluster"
            )

    def start(self, argv: Sequence[str]) -> Process:
        # Some sites turn the client's log down, and it alone tells a job's id and progress.
        return LocalProcess(argv, {"HADOOP_ROOT_LOGGER": "INFO,console"})

    def bring(self, paths: Sequence[Path]) -> AbstractContextManager[Sequence[Path]]:
        return nullcontext(paths)


class NodeClient(Client):
    fs = ("webfs",)

    def __init__(self, node: Node) -> None:
        self.node = node

    def start(self, argv: Sequence[str]) -> Process:
        return self.node.start(argv)

    @contextmanager
    def bring(self, paths: Sequence[Path]) -> Iterator[Sequence[Path]]:
        if not paths:
            yield ()
            return
        # The command removes the folder once its stdin ends, even if that is because we died.
        unpack = 'trap \'rm -rf "$0"\' EXIT; mkdir -p "$0" && tar -xC "$0" && echo && cat'
        folder = Path("/tmp/hadoop/shipped", uuid4().hex)
        copies = [folder / str(number) / path.name for number, path in enumerate(paths)]
        with closing(self.start(["sh", "-c", unpack, str(folder)])) as keeper:
            with (
                suppress(BrokenPipeError, ConnectionResetError),
                BufferedWriter(Writer(keeper)) as stream,
                tarfile.open(fileobj=stream, mode="w|", dereference=True) as archive,
            ):
                for path, copy in zip(paths, copies, strict=True):
                    archive.add(path, copy.relative_to(folder), filter=_readable)
            if not keeper.read():
                reason = keeper.wait()[1].decode(errors="replace").strip()
                raise MrlabError(f"The scripts did not reach the cluster: {reason}")
            yield copies


def _readable(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(mode=0o755, mtime=int(entry.mtime), deep=False)
