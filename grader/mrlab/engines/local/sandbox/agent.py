"""Serves a runner over stdin and stdout: `python -m mrlab.engines.local.sandbox.agent USER_ID`.

It needs root and the standard library alone. Scripts run one at a time as the given user, so they
can neither signal nor inspect it, and it does all the measuring. After each script it ends every
process of that user and deletes all that they left. It exits when its stdin closes.
"""

import json
import os
import select
import shutil
import signal
import sys
import tempfile
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from mrlab.engines.local.runner import Launch, Limits, Outcome
from mrlab.engines.local.sandbox.wire import FRAME_BYTES, Closed, Kind, Wire, frames, write_all
from mrlab.engines.local.subprocess_runner import SubprocessRunner

OPEN_TO_ALL = ("/tmp", "/var/tmp", "/run/lock", "/dev/shm", "/dev/mqueue")


class Agent:
    def __init__(self, requests: int, replies: int, user: int, scratch: Path) -> None:
        self.requests, self.user, self.scratch = requests, user, scratch
        self.wire = Wire(partial(os.read, requests), partial(write_all, replies))
        self.runner = SubprocessRunner(user)

    def serve(self) -> None:
        # Every process of these ids is killed after each script, so none may be someone else's.
        if any(map(self.has_processes, (self.user, self.user + 1))):
            raise PermissionError(f"user id {self.user} or {self.user + 1} is in use")
        while True:
            kind, request = self.wire.receive()
            if kind != Kind.LAUNCH:
                continue  # an ABANDON that came too late
            try:
                outcome = self.run(request)
            finally:
                self.end_processes()
                self.delete_files()
            figures = json.dumps(asdict(outcome) | {"stderr": ""}).encode()
            self.wire.write(frames(Kind.STDERR, outcome.stderr) + frames(Kind.OUTCOME, figures))

    def run(self, request: bytes) -> Outcome:
        fields = json.loads(request)
        # The input is taken whole first, so a slow sender never looks like a script that sleeps.
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as stdin:
            for name, is_folder in fields["tree"]:
                path = Path(folder, name)
                (path if is_folder else path.parent).mkdir(parents=True, exist_ok=True)
                if not is_folder:
                    with path.open("wb") as file:
                        file.writelines(self.wire.receive_stream())
            stdin.writelines(self.wire.receive_stream())
            stdin.seek(0)
            launch = Launch(
                role=fields["role"],
                argv=tuple(fields["argv"]),
                files={name: Path(folder, path) for name, path in fields["files"].items()},
                env=fields["env"],
                limits=Limits(**fields["limits"]),
                abandoned=self.is_abandoned,
            )
            blocks = iter(partial(stdin.read, FRAME_BYTES), b"")
            return self.runner.run(launch, blocks, partial(self.wire.send, Kind.DATA))

    def is_abandoned(self) -> bool:
        """All that can arrive while a script runs is ABANDON, or the end of the pipe."""
        self.wire.send(Kind.ALIVE)
        return bool(select.select([self.requests], [], [], 0)[0])

    def end_processes(self) -> None:
        # No process can fork its way out of one kill(-1), which reaches what our ids may signal.
        # The real id is the unused one after the user's, so that they cannot signal back.
        os.setresuid(self.user + 1, self.user, 0)
        try:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(-1, signal.SIGKILL)
        finally:
            os.setresuid(0, 0, 0)
        while self.has_processes(self.user):
            select.select([], [], [], 0.002)

    def has_processes(self, user: int) -> bool:
        with suppress(ChildProcessError):  # as a container's first process, we inherit orphans
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
            with suppress(OSError):
                status = Path("/proc", pid, "status").read_bytes()
                is_ours_to_reap = os.getpid() == 1 or b"\nState:\tZ" not in status
                if b"\nUid:\t%d\t" % user in status and is_ours_to_reap:
                    return True
        return False

    def delete_files(self) -> None:
        folders = [*OPEN_TO_ALL, str(self.scratch)]
        for folder in folders:
            with suppress(FileNotFoundError), os.scandir(folder) as entries:
                for entry in list(entries):
                    with suppress(FileNotFoundError):
                        is_folder = entry.is_dir(follow_symlinks=False)
                        if entry.stat(follow_symlinks=False).st_uid == self.user:
                            (shutil.rmtree if is_folder else os.unlink)(entry.path)
                        elif is_folder and folder not in OPEN_TO_ALL:
                            folders.append(entry.path)


def main(user: int) -> None:
    # Nothing that is started from here may inherit the pipes.
    requests, replies = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    with tempfile.TemporaryDirectory(prefix="mrlab-agent-", dir="/tmp") as scratch:
        Path(scratch).chmod(0o711)
        tempfile.tempdir = scratch
        agent = Agent(requests, replies, user, Path(scratch))
        try:
            agent.serve()
        except Closed, BrokenPipeError:
            pass
        except Exception as error:
            agent.wire.send(Kind.FAULT, repr(error).encode())
        finally:
            if os.getpid() == 1:
                os._exit(0)  # the container takes all the rest with it
            agent.runner.close()


if __name__ == "__main__":
    main(int(sys.argv[1]))
